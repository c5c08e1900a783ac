"""Scores computed afresh from the shipped measurements, and the controls on them."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from tests.learning.synthetic import dealt_out_wrongly

from connectary.experiments.attributes.baselines import looked_up
from connectary.experiments.attributes.strict import unrevised, without_gum
from connectary.experiments.attributes.task import Task
from connectary.experiments.connectives import evaluate_connectives
from connectary.experiments.relations.gold import Gold
from connectary.experiments.relations.held_out import FORMS_ALONE, HeldOut
from connectary.experiments.similarity import evaluate_similarity
from connectary.experiments.tuning import tune, tuning_pairs
from connectary.learning.attributes import predict_attributes
from connectary.learning.senses.classifier import shipped_classifier
from connectary.learning.tuning import shipped_tuning
from connectary.learning.views import View
from connectary.lexicon.facts import published
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.vocabulary import Attribute
from connectary.pipeline.measuring import reference_measurements
from connectary.taxonomy.codes import HYPERNYM, HYPONYM
from connectary.taxonomy.ensemble import Ensemble
from connectary.taxonomy.pairs.cues import CueSource

GOLD = published()


@pytest.fixture(scope="module")
def evidence():
    return reference_measurements().evidence(load_inventory())


@pytest.fixture(scope="module")
def shuffled(evidence):
    judged = replace(evidence, profiles=evidence.profiles.rows(evidence.forms))
    return dealt_out_wrongly(judged, seed=0)


@pytest.fixture(scope="module")
def results(evidence):
    return evaluate_connectives(evidence, GOLD, headline_only=True).results


def relations(evidence, member):
    """Gold and predicted. One member and every third fold, since the whole takes a minute."""
    gold = Gold(evidence, GOLD)
    gold.folds = gold.folds[::3]
    held_out = HeldOut(gold, Ensemble(evidence, gold.forms), [member])
    return gold.relations[np.isin(gold.held_out, [fold.held_out for fold in gold.folds])], held_out


def test_attributes_and_similarity_keep_to_their_floors(results):
    floors = {"polarity": 0.9, "veridicality": 0.87, "type": 0.87, "direction": 0.89}
    scores = {result.task: result.value for result in results if result.headline}
    assert not {
        task for task, floor in (floors | {"similarity": 0.75}).items() if scores[task] < floor
    }


def test_the_stored_figures_are_those_that_this_code_computes(results):
    """When this fails, run: python -m connectary.cli.reference"""
    stored = {(r.task, r.system, r.metric): r for r in reference_lexicon().accuracy.results}
    for ours in results:
        theirs = stored[ours.task, ours.system, ours.metric]
        assert ours.n == theirs.n
        assert (ours.value, ours.baseline) == pytest.approx(
            (theirs.value, theirs.baseline), abs=0.005
        )


def test_a_headline_stands_against_the_strongest_of_its_baselines(results):
    for headline in (r for r in results if r.headline and r.task != "ratings"):
        rivals = {
            r.system.removeprefix("baseline: "): r.value
            for r in results
            if r.task == headline.task and r.system.startswith("baseline") and r.n == headline.n
        }
        assert len(rivals) == 3
        assert headline.baseline == rivals[headline.against] == max(rivals.values())


@pytest.mark.slow
def test_relations_keep_to_their_floors_and_fall_when_the_profiles_are_shuffled(evidence, shuffled):
    def kappa(gold, held_out):
        return cohen_kappa_score(gold, held_out.predictions().relations)

    gold, held_out = relations(evidence, frozenset(CueSource))
    votes = held_out.votes()
    narrower = votes[:, HYPONYM] > votes[:, HYPERNYM]
    ordered = np.isin(gold, [HYPONYM, HYPERNYM])
    assert np.mean(narrower[ordered] == (gold[ordered] == HYPONYM)) >= 0.85
    ours, nothing = kappa(gold, held_out), kappa(*relations(evidence, FORMS_ALONE))
    wrong = kappa(*relations(shuffled, frozenset(CueSource)))
    assert ours >= 0.4
    assert wrong < max(nothing, 0) + 0.1 < ours


@pytest.mark.slow
def test_attributes_and_similarity_fall_when_the_profiles_are_shuffled(shuffled):
    views = tuple(view for view in View if view is not View.FORM)
    judgements = predict_attributes(shuffled, GOLD.labels, views=views)
    for task in (Task.of(shuffled, GOLD.labels, attribute) for attribute in Attribute):
        commonest = np.bincount(task.classes).max() / len(task.gold)
        assert np.mean(task.correct(judgements)) < commonest + 0.05, task.attribute
    low, high = evaluate_similarity(shuffled, GOLD, headline_only=True).results[0].interval
    assert low < 0 < high


def test_looking_a_form_up_in_gum_is_a_strong_baseline(results):
    rows = [r for r in results if r.system.endswith("GUM can answer for")]
    assert [(round(r.value * r.n), r.n) for r in rows] == [(27, 28), (24, 24), (18, 19), (12, 13)]
    assert looked_up("lest of all", Attribute.TYPE) is None


def test_without_gum_a_forms_own_counts_have_no_bearing_on_its_senses(evidence, monkeypatch):
    few = replace(evidence, profiles=evidence.profiles.rows(["because", "since"]))
    whole = shipped_classifier()
    counts, row = whole.counts.copy(), whole.forms.index("since")
    counts[row] = 100 * whole.shares({"example": 1})
    before = without_gum(few).senses["since"]
    falsified = replace(whole, counts=counts)
    monkeypatch.setattr(
        "connectary.experiments.attributes.strict.shipped_classifier", lambda: falsified
    )
    assert without_gum(few).senses["since"] == before != evidence.senses["since"]


def test_the_unrevised_table_of_senses_differs_in_the_two_cells(evidence):
    first = unrevised(evidence).meanings
    assert {
        name: sense.implies.get(Attribute.VERIDICALITY)
        for name, sense in first.items()
        if sense != evidence.meanings[name]
    } == {"exception": None, "concession": "veridical"}


@pytest.mark.slow
def test_the_shipped_settings_are_chosen_on_pairs_that_no_gold_table_names(evidence):
    pairs = tuning_pairs(GOLD)
    gold = {label.form for label in GOLD.labels}
    gold |= {form for pair in (*GOLD.statements, *GOLD.ratings) for form in (pair.a, pair.b)}
    assert not gold & {form for pair in pairs for form in (pair.a, pair.b)}
    assert tune(evidence, pairs) == shipped_tuning()

"""Scores computed afresh from the shipped measurements, and the controls on them."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from tests.learn.synthetic import dealt_out_wrongly

from connectary.evaluation.attributes.site import STRICT, ablations
from connectary.evaluation.attributes.task import AttributeTask, looked_up
from connectary.evaluation.experiment import collect
from connectary.evaluation.relations.gold import Gold, KnottGold
from connectary.evaluation.relations.scoring import Scorer
from connectary.evaluation.relations.taxonomy import always_counts
from connectary.evaluation.run import on_connectives
from connectary.evaluation.similarity import similarity
from connectary.evaluation.statistics import DETECTION
from connectary.evaluation.tuning import tune, tuning_pairs
from connectary.learn.attributes.prediction import predict_attributes
from connectary.learn.evidence import shipped_tuning
from connectary.learn.taxonomy.constraints import mentioned
from connectary.learn.taxonomy.prediction import Prediction
from connectary.learn.taxonomy.shares import shares_of
from connectary.lexicon.facts import published
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.vocabulary import Attribute
from connectary.workflow.reference import reference_measurements

pytestmark = pytest.mark.slow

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
    return collect(on_connectives(evidence, GOLD, headline_only=True)).results


def test_attributes_and_similarity_keep_to_their_floors(results):
    floors = {"polarity": 0.9, "veridicality": 0.85, "type": 0.83, "direction": 0.94}
    scores = {result.task: result.value for result in results if result.headline}
    assert not {
        task for task, floor in (floors | {"similarity": 0.75}).items() if scores[task] < floor
    }


def test_the_stored_figures_are_those_that_this_code_computes(results):
    """When this fails, run: python -m connectary.cli.training learn"""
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
        assert len(rivals) == (3 if headline.task == "similarity" else 4)
        assert headline.baseline == rivals[headline.against] == max(rivals.values())


@pytest.fixture(scope="module")
def relation_scores(evidence):
    """κ and F with the real shares and with shuffled ones, among the gold tables' forms alone."""
    studied = [form for form in mentioned(GOLD.statements + GOLD.knott) if form in evidence.forms]
    inventory = {form: evidence.inventory[form] for form in studied}
    few = replace(evidence, inventory=inventory, profiles=evidence.profiles.rows(studied))
    gold, knott = Gold(few, GOLD), KnottGold(few, GOLD)

    def scores(shares):
        prediction = Prediction(shares, few, GOLD)
        always = always_counts(knott, Scorer(knott, prediction).predicted).sum(axis=0)
        kappa = cohen_kappa_score(gold.relations, Scorer(gold, prediction).predicted)
        return kappa, DETECTION["F"](always)

    shares, order = shares_of(few), np.random.default_rng(0).permutation(len(studied))
    # The counts are evidence too, and move with their shares.
    moved = {name: getattr(shares, name)[:, order] for name in ("by_sense", "fits", "tried")}
    return scores(shares), scores(replace(shares, **moved))


def test_relations_keep_to_their_floor_on_the_thesiss_pairs(relation_scores):
    (kappa, _), _ = relation_scores
    assert kappa >= 0.5


@pytest.mark.xfail(
    reason="Not met: half of Knott's claims fail in over a quarter of the passages, and so are "
    "not predicted. See Relations in docs/accuracy.md.",
    strict=True,
)
def test_always_keeps_to_its_floor_against_knott(relation_scores):
    (_, always), _ = relation_scores
    assert always >= 0.55


def test_relations_fall_when_the_shares_are_shuffled(relation_scores):
    real, (kappa, always) = relation_scores
    assert kappa < 0.2 and always < 0.1
    assert min(real) > 0.45


def test_attributes_and_similarity_fall_when_the_profiles_are_shuffled(shuffled):
    judgements = predict_attributes(shuffled, GOLD.labels)
    for task in (AttributeTask(shuffled, GOLD.labels, attribute) for attribute in Attribute):
        commonest = np.bincount(task.classes).max() / len(task.gold)
        assert np.mean(task.correct(judgements)) < commonest + 0.05, task.attribute
    low, high = collect(similarity(shuffled, GOLD, headline_only=True)).results[0].interval
    assert low < 0 < high


def test_looking_a_form_up_in_gum_is_a_strong_baseline(results):
    rows = [r for r in results if r.system.endswith("GUM can answer for")]
    assert [(round(r.value * r.n), r.n) for r in rows] == [(31, 32), (26, 29), (21, 23), (14, 15)]
    assert looked_up("lest of all", Attribute.TYPE) is None


def test_a_forms_senses_have_no_bearing_on_the_strict_scores(evidence):
    labelled = [form for form in evidence.forms if form in {label.form for label in GOLD.labels}]
    few = replace(evidence, profiles=evidence.profiles.rows(labelled))
    alike = replace(
        few,
        senses=dict.fromkeys(labelled, few.senses["because"]),
        listed=dict.fromkeys(labelled, few.listed["because"]),
    )
    tasks = [AttributeTask(few, GOLD.labels, attribute) for attribute in Attribute]
    strict = collect(ablations(few, GOLD.labels, tasks, STRICT))
    assert strict.results and strict == collect(ablations(alike, GOLD.labels, tasks, STRICT))
    assert predict_attributes(few, GOLD.labels) != predict_attributes(alike, GOLD.labels)


def test_the_shipped_settings_are_chosen_on_pairs_that_no_gold_table_names(evidence):
    pairs = tuning_pairs(GOLD)
    gold = {label.form for label in GOLD.labels}
    gold |= {
        form for pair in (*GOLD.statements, *GOLD.knott, *GOLD.ratings) for form in (pair.a, pair.b)
    }
    assert not gold & {form for pair in pairs for form in (pair.a, pair.b)}
    assert tune(evidence, pairs) == shipped_tuning()

from functools import cache

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from tests.learn.synthetic import synthetic_evidence

from connectary.evaluation.experiment import collect
from connectary.evaluation.relations.ensembles import insert, tally
from connectary.evaluation.relations.gold import Gold, KnottGold
from connectary.evaluation.relations.metrics import KINDS, accuracy, confusions, kappa
from connectary.evaluation.relations.taxonomy import always_counts
from connectary.evaluation.run import evaluate, on_relations
from connectary.learn.taxonomy.codes import CONTINGENT, EXCLUSIVE, HYPONYM, SYNONYM, UNKNOWN
from connectary.lexicon.facts import published
from connectary.lexicon.vocabulary import Relation

FORMS = (
    *("although", "and", "but", "but then", "despite the fact that", "even though", "except"),
    *("much as", "notwithstanding that", "now", "now that", "only if", "whereas", "yet"),
    *("because", "however", "nevertheless", "so", "therefore", "unless"),
)


@cache
def evaluated():
    return collect(on_relations(synthetic_evidence(forms=FORMS, substitution=False), published()))


def fold_of(gold, form):
    return next(fold for fold in gold.folds if gold.forms[fold.held_out] == form)


@pytest.mark.slow
def test_every_experiment_reports_figures_with_n_baseline_and_interval():
    results = evaluated().results
    assert {(result.experiment, result.task) for result in results if result.headline} == {
        (7, "variance"),
        (8, "pseudodisambiguation"),
        (9, "hyponymy-order"),
        (10, "taxonomy"),
        (11, "ensemble"),
        (12, "knott"),
    }
    assert all(r.n > 0 and r.interval[0] <= r.value <= r.interval[1] for r in results)
    assert not any(result.headline and result.optimistic for result in results)
    assert len({(r.task, r.system, r.metric) for r in results}) == len(results)
    assert (
        msgspec.json.decode(msgspec.json.encode(evaluated()), type=type(evaluated())) == evaluated()
    )


@pytest.mark.slow
def test_the_headline_rows_are_the_same_on_their_own():
    headlines = tuple(result for result in evaluated().results if result.headline)
    evidence = synthetic_evidence(forms=FORMS, substitution=False)
    alone = evaluate(evidence, published(), headline_only=True).results
    assert tuple(result for result in alone if result.experiment >= 7) == headlines


@pytest.mark.slow
def test_the_stored_verdicts_beat_chance():
    first = {r.task: r for r in reversed(evaluated().results) if r.headline}
    assert first["taxonomy"].metric == "kappa" and first["taxonomy"].interval[0] > 0
    assert first["knott"].metric == '"always" F'
    assert first["pseudodisambiguation"].value > 0.5 < first["hyponymy-order"].value


def test_an_unknown_pair_is_a_miss():
    gold = np.array([EXCLUSIVE, EXCLUSIVE, SYNONYM, SYNONYM])
    confusion = confusions(gold, np.array([EXCLUSIVE, UNKNOWN, SYNONYM, UNKNOWN])).sum(axis=0)
    assert (accuracy(confusion), kappa(confusion)) == pytest.approx((1 / 2, 1 / 3))


@pytest.mark.slow
def test_the_tallies_are_the_columns_of_the_confusion_matrix():
    found = evaluated()
    rows = next(table.rows for table in found.tables if table.header[0] == "Gold")
    counts = np.array([row[1:] for row in rows], int)
    for one, codes in zip(found.tallies, KINDS.values(), strict=True):
        assert one.right == counts[codes, codes].sum()
        assert one.predictions / 2 <= one.pairs <= one.predictions == counts[:, codes].sum()


def test_a_fold_knows_nothing_that_was_derived_through_the_held_out_connective():
    gold = Gold(synthetic_evidence(forms=FORMS), published())
    fold = fold_of(gold, "but")
    through_but = gold.forms.index("except"), gold.forms.index("yet")
    assert gold.codes[through_but] != UNKNOWN
    assert fold.known[through_but] == UNKNOWN
    assert (fold.known[fold.held_out, fold.partners] == UNKNOWN).all()


@pytest.mark.slow
def test_the_held_out_connectives_own_relations_and_labels_change_none_of_its_predictions():
    real = published()
    falsified = replace(
        real,
        statements=tuple(
            replace(s, relation=Relation.CONTINGENT) if "yet" in (s.a, s.b) else s
            for s in real.statements
        ),
        labels=tuple(
            replace(label, value=next(v for v in label.attribute.values if v != label.value))
            if label.form == "yet"
            else label
            for label in real.labels
        ),
    )
    falsified = replace(
        falsified,
        knott=tuple(
            replace(s, relation=Relation.CONTINGENT) if "yet" in (s.a, s.b) else s
            for s in real.knott
        ),
    )
    evidence, answers = synthetic_evidence(forms=FORMS), []
    for tables in real, falsified:
        gold = Gold(evidence, tables)
        answers.append(insert(gold, fold_of(gold, "yet")._replace(partners=np.arange(13))))
    assert all(np.array_equal(*both) for both in zip(*answers, strict=True))


def test_a_pair_that_knott_does_not_list_is_not_always():
    gold = KnottGold(synthetic_evidence(forms=FORMS), published())
    everything = always_counts(gold, np.full_like(gold.relations, SYNONYM))
    assert (everything[gold.listed == UNKNOWN] == [0, 2, 0]).all()
    assert (everything[gold.listed == HYPONYM] == [1, 2, 1]).all()
    assert {CONTINGENT} <= set(gold.relations[gold.listed == UNKNOWN])


def test_an_information_weighted_vote_for_a_rare_relation_outweighs_two_for_a_common_one():
    predictions = np.array([[EXCLUSIVE, HYPONYM], [EXCLUSIVE, HYPONYM], [SYNONYM, CONTINGENT]])
    assert tally(predictions).tolist() == [[1, 0, 0, 0, 2], [0, 2, 0, 1, 0]]
    weighted = tally(predictions, np.array([1 / 8, 1 / 16, 1 / 16, 1 / 4, 1 / 2]))
    assert weighted.tolist() == [[3, 0, 0, 0, 2], [0, 8, 0, 2, 0]]


@pytest.mark.parametrize(("forms", "first"), [(("hence",), 7), (("and", "but", "or"), 8)])
def test_with_too_few_gold_pairs_it_says_so_and_runs_the_rest(forms, first):
    found = collect(on_relations(synthetic_evidence(forms=forms, substitution=False), published()))
    assert {result.experiment for result in found.results} == set(range(7, first))
    assert f"Experiments {first} to 12 need 20 gold pairs" in found.notes[-1]
    assert "of 216 gold pairs" in found.notes[0]

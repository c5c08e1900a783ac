import json

import msgspec
import numpy as np
import pytest
from tests.learn.synthetic import dealt_out_wrongly, synthetic_evidence

from connectary.evaluation.attributes import site
from connectary.evaluation.attributes.task import AttributeTask
from connectary.evaluation.attributes.thesis import thesis_classifiers
from connectary.evaluation.experiment import collect
from connectary.evaluation.run import on_connectives
from connectary.learn.attributes.prediction import predict_attributes
from connectary.lexicon.entries import Judgement, PredictedValue
from connectary.lexicon.facts import published
from connectary.lexicon.vocabulary import Attribute

GOLD = published()
POLARITY = msgspec.structs.replace(
    GOLD, labels=tuple(label for label in GOLD.labels if label.attribute is Attribute.POLARITY)
)


def evaluate_connectives(evidence, tables, headline_only=False):
    return collect(on_connectives(evidence, tables, headline_only))


def headlines(accuracy):
    return {result.task: result for result in accuracy.results if result.headline}


@pytest.fixture(scope="module")
def accuracy():
    return evaluate_connectives(synthetic_evidence(senses=True), GOLD, headline_only=True)


@pytest.fixture(scope="module")
def in_full():
    return evaluate_connectives(synthetic_evidence(senses=True, uses=100), POLARITY)


def test_each_task_has_one_headline_with_the_thesiss_n_and_figure(accuracy):
    rows = [r for r in accuracy.results if r.headline]
    assert [(r.experiment, r.task, r.metric, r.n, r.thesis) for r in rows] == [
        (1, "polarity", "accuracy", 43, 0.907),
        (2, "veridicality", "accuracy", 49, 0.98),
        (3, "type", "accuracy", 31, 0.935),
        (4, "direction", "accuracy", 37, 0.973),
        (5, "ratings", "spearman", 48, None),
        (6, "similarity", "spearman", 48, 0.52),
    ]
    commonest = [r.value for r in accuracy.results if r.system == "baseline: the commonest value"]
    assert commonest == pytest.approx([0.674, 0.735, 0.581, 0.811], abs=0.001)
    assert all(row.value > share for row, share in zip(rows, commonest, strict=False))


def test_a_withheld_prediction_is_a_miss_in_every_score():
    task = AttributeTask(synthetic_evidence(), POLARITY.labels, Attribute.POLARITY)
    judgements = {
        form: {task.attribute: Judgement(value, 1.0)} for form, value in task.gold.items()
    }
    judgements["but"] = {task.attribute: Judgement()}
    scores = {r.metric: (r.value, r.n) for r in collect(site.scores(task, judgements)).results[:3]}
    assert scores == {"accuracy": (0.9767, 43), "brier": (0.0233, 43), "coverage": (0.9767, 43)}


@pytest.mark.parametrize(("usual", "right"), [("negative", 43), ("positive", 42)])
def test_mixed_is_scored_as_its_likeliest_value_and_in_a_second_row_as_a_miss(usual, right):
    task = AttributeTask(synthetic_evidence(), POLARITY.labels, Attribute.POLARITY)
    judgements = {
        form: {task.attribute: Judgement(value, 1.0)} for form, value in task.gold.items()
    }
    judgements["but"] = {task.attribute: Judgement("mixed", 0.9, usual=PredictedValue(usual, 0.6))}
    results = collect(site.scores(task, judgements)).results
    as_miss = next(result for result in results if "counted as a miss" in result.system)
    assert [round(43 * result.value) for result in (results[0], as_miss)] == [right, 42]


def test_the_headline_scores_exactly_what_the_pages_show(accuracy):
    shown = predict_attributes(synthetic_evidence(senses=True), GOLD.labels)
    for attribute in Attribute:
        labels = [label for label in GOLD.labels if label.attribute is attribute]
        wrong = {g.form for g in labels if shown[g.form][attribute].predicted != g.value}
        table = next(t for t in accuracy.tables if t.task == attribute and "wrong" in t.title)
        assert {row[0] for row in table.rows} == wrong
        assert headlines(accuracy)[attribute].value == round(1 - len(wrong) / len(labels), 4)


def test_the_mean_ratings_by_relation_are_the_thesiss(accuracy):
    means = [result for result in accuracy.results if result.metric == "mean rating"]
    assert [result.n for result in means] == [12] * 4
    assert [r.value for r in means] == pytest.approx([r.thesis for r in means], abs=0.15)


@pytest.mark.slow
def test_dealt_to_the_wrong_connectives_the_evidence_scores_no_better_than_none():
    evidence = synthetic_evidence(senses=True)
    task = AttributeTask(evidence, POLARITY.labels, Attribute.POLARITY)
    scores, correlations, nested, peeking = [], [], [], []
    for seed in range(4):
        wrong = dealt_out_wrongly(evidence, seed)
        judgements = predict_attributes(wrong, POLARITY.labels)
        scores.append(np.mean(task.correct(judgements)))
        unlabelled = msgspec.structs.replace(GOLD, labels=())
        rows = headlines(evaluate_connectives(wrong, unlabelled, headline_only=True))
        correlations.append(rows["similarity"].value)
        results = collect(thesis_classifiers(wrong.profiles, [task])).results
        nested += [r.value for r in results if "in the fold" in r.system or "five" in r.system]
        peeking += [r.value for r in results if r.system.startswith("best of all")]
    majority = 29 / 43
    assert np.mean(scores) < majority + 0.03
    assert np.mean(nested) < majority + 0.03
    assert abs(np.mean(correlations)) < 0.15
    assert np.mean(peeking) > majority + 0.05, "choosing on the test data must show as a leak"


@pytest.mark.slow
def test_every_method_of_the_thesis_has_a_row_and_only_peeking_ones_are_optimistic(in_full):
    rows = {r.system.partition(":")[0]: r for r in in_full.results if r.task == "polarity"}
    assert rows["1-NN, skew divergence, adverbs"].thesis == 0.837
    assert rows["1-NN, Jaccard-t, markers"].value > 29 / 43
    assert {"1-NN, L2, all words, first clause", "vote of five classifiers"} <= rows.keys()
    assert {"senses alone", "all evidence but senses"} <= rows.keys()
    assert {name: row.thesis for name, row in rows.items() if row.optimistic} == {
        "naive Bayes, markers selected on the test data": 0.907,
        "1-NN, skew divergence, markers selected on the test data": 0.698,
        "naive Bayes, abstract features selected on the test data": 0.721,
        "best without feature selection": 0.837,
        "best of all": 0.907,
    }


@pytest.mark.slow
def test_divergence_falls_as_ratings_rise_and_is_least_between_synonyms(in_full):
    rows = {result.system: result.value for result in in_full.results if result.experiment == 6}
    assert rows["skew divergence, markers"] < -0.3
    assert rows["synonym pairs"] < rows["contingent pairs"] < rows["exclusive pairs"]


@pytest.mark.slow
def test_every_figure_is_a_number_within_its_interval(in_full):
    assert all(r.interval[0] <= r.value <= r.interval[1] and r.n for r in in_full.results)
    json.dumps(msgspec.to_builtins(in_full), allow_nan=False)
    assert all(len(row) == len(table.header) for table in in_full.tables for row in table.rows)
    assert len(in_full.plots) == 4


@pytest.mark.parametrize("uses", [3, 400])
def test_with_too_little_data_it_says_so_and_runs_the_rest(uses):
    tiny = synthetic_evidence(forms=("and", "because", "but"), uses=uses, substitution=False)
    accuracy = evaluate_connectives(tiny, GOLD)
    assert {result.task for result in accuracy.results} == {"ratings"}
    assert sum("too little data" in note for note in accuracy.notes) == 5


def test_connectives_with_under_ten_uses_are_left_out_and_named():
    evidence = synthetic_evidence(uses=16, substitution=False)
    accuracy = evaluate_connectives(evidence, POLARITY, headline_only=True)
    rare = sorted(label.form for label in POLARITY.labels if label.form not in evidence.forms)
    assert headlines(accuracy)["polarity"].n == 43 - len(rare) < 43
    assert accuracy.notes[0].endswith(f"Left out: {', '.join(rare)}.")

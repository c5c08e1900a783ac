"""The model's scores, computed afresh. These tests need no PyTorch."""

import pytest
from tests.detect.constructed import default_detector

from connectary.corpus.starter import read_starter
from connectary.evaluation.run import model_accuracy
from connectary.training import labelled, scores


def test_scores_on_gums_dev_file_keep_to_their_floors_and_are_those_stored(shared):
    """When the last check fails, run: python -m connectary.cli.training score DATA"""
    found = {r.metric: r for r in scores.score_gum(shared / "identification", default_detector())}
    assert found["F"].value >= 0.89 and found["F"].value > found["F"].baseline >= 0.88
    assert found["senses right"].value >= max(0.74, found["senses right"].baseline)
    stored = {r.metric: r.value for r in model_accuracy().results if r.task == found["F"].task}
    # Another processor rounds differently, which may tip a use or two.
    assert {metric: r.value for metric, r in found.items()} == pytest.approx(stored, abs=0.01)


def test_scores_on_the_held_out_addresses_beat_their_baselines_and_are_those_stored():
    found = list(
        scores.score_starter_sample(labelled.whole_texts(read_starter()), default_detector())
    )
    assert all(r.value > r.baseline for r in found if r.metric.startswith(("F", "senses")))
    tasks = {r.task for r in found}
    stored = [r.value for r in model_accuracy().results if r.task in tasks]
    assert [r.value for r in found] == pytest.approx(stored, abs=0.01)


def test_a_second_labelling_agrees_and_few_substitutes_go_unasked():
    use, sense, verdicts, recall = scores.score_labels()
    assert all(one.value > one.baseline for one in (use, sense, verdicts))
    assert verdicts.value == pytest.approx(0.9, abs=0.05) and recall.value > 0.85


@pytest.mark.parametrize("table", ["test", "starter_test"])
def test_no_training_sees_a_document_of_a_test_sample(table):
    documents = {document for document, _ in labelled.table_labels(table)}
    assert documents and all(map(labelled.is_held_out, documents))

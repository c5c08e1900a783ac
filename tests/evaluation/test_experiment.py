import pytest

from connectary.evaluation.experiment import Experiment, collect
from connectary.evaluation.statistics import detections, share, wilson
from connectary.files.shipped import shipped_rows
from connectary.lexicon.storage import reference_lexicon

POLARITY = Experiment(1, "polarity", "ours")


def test_a_result_stands_beside_the_first_of_its_strongest_baselines():
    result = POLARITY.result("ours", "accuracy", share([1, 0]), {"a": 0.2, "b": 0.7, "c": 0.7})
    assert (result.headline, result.baseline, result.against) == (True, 0.7, "b")


def test_precision_and_recall_are_compared_with_the_baseline_that_has_the_best_f():
    gold = [True, True, True, False]
    said = {"ours": [True, True, False, False], "one": [True, False, False, False], "all": True}
    counts = {name: detections(gold, found) for name, found in said.items()}
    results = list(POLARITY.detection(counts, range(4)))
    assert [(one.value, one.baseline) for one in results] == [(0.8, 0.8571), (1, 0.75), (0.6667, 1)]
    assert {one.against for one in results} == {"all"}


def test_findings_are_sorted_by_experiment_with_the_headline_first():
    later = Experiment(2, "veridicality").result("ours", "accuracy", share([1]), 0)
    other, ours = (POLARITY.result(name, "accuracy", share([1]), 0) for name in ("other", "ours"))
    accuracy = collect(iter([later, "A note.", other, ours]))
    assert (accuracy.results, accuracy.notes) == ((ours, other, later), ("A note.",))


def test_with_no_items_a_share_could_be_anything():
    assert wilson(0, 0) == (0, 1)


@pytest.mark.slow
def test_every_figure_of_the_thesis_stands_beside_a_stored_result():
    """The figures are looked up by name, so one that fails here was lost by renaming a system."""
    shown = {
        (result.task, system, result.metric, result.thesis)
        for result in reference_lexicon().accuracy.results
        for system in (result.system, result.system.partition(":")[0])
    }
    rows = shipped_rows("experiments/thesis.tsv")
    assert {(r["task"], r["system"], r["metric"], float(r["value"])) for r in rows} <= shown

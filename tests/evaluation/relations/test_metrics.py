import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, f1_score

from connectary.evaluation.relations.ensembles import second_person, winners
from connectary.evaluation.relations.metrics import METRICS, accuracy, confusions
from connectary.evaluation.statistics import bootstrap

GOLD, PREDICTED = np.random.default_rng(0).integers(0, 5, (2, 200))
ITEMS = confusions(GOLD, PREDICTED)


def test_kappa_and_f_agree_with_scikit_learn():
    confusion = ITEMS.sum(axis=0)
    assert METRICS["kappa"](confusion) == pytest.approx(cohen_kappa_score(GOLD, PREDICTED))
    hyponyms = f1_score(GOLD, PREDICTED, labels=[1, 2], average="micro")
    assert METRICS["hyponym F"](confusion) == pytest.approx(hyponyms)


def test_information_measures_by_hand():
    # Priors 1/4, 1/4 and 1/2, so 6 bits in all. One pair of the commonest relation is wrong.
    confusion = confusions(np.array([0, 3, 4, 4]), np.array([0, 3, 4, 3])).sum(axis=0)
    assert METRICS["obtained information"](confusion) == pytest.approx(2 + 2 + 1)
    assert METRICS["relative information"](confusion) == pytest.approx((5 - 1) / 6)


def test_the_thesis_baseline_follows_from_its_counts():
    confusion = np.zeros((5, 5))
    confusion[:, 4] = 40, 52, 52, 1756, 4420
    assert accuracy(confusion) == pytest.approx(0.699, abs=1e-3)
    assert METRICS["obtained information"](confusion) == pytest.approx(2280, abs=1)
    assert METRICS["kappa"](confusion) == 0


def test_a_tie_is_split():
    assert winners(np.array([[2.0, 0, 0, 2, 1]])).tolist() == [[0.5, 0, 0, 0.5, 0]]


def test_a_second_person_never_confuses_a_synonym_with_an_exclusive_pair():
    answers = second_person(np.array([0, 4]))
    assert answers == pytest.approx(
        np.array([[0.861, 0.0695, 0.0695, 0, 0], [0, 0, 0, 0.139, 0.861]])
    )


def test_scoring_each_item_twice_does_not_narrow_the_interval():
    once = bootstrap(accuracy, ITEMS, np.arange(200))
    twice = bootstrap(accuracy, np.tile(ITEMS, (2, 1, 1)), np.arange(400), np.arange(400) % 200)
    assert twice.interval == once.interval
    assert once.interval[0] < once.value < once.interval[1]

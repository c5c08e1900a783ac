import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from connectary.experiments.statistics import bootstrap, kappa, majority, share, spearman, wilson


@pytest.mark.parametrize(("successes", "n"), [(0, 5), (7, 8), (36, 43), (49, 49)])
def test_wilsons_interval_agrees_with_scipy(successes, n):
    expected = stats.binomtest(successes, n).proportion_ci(method="wilson")
    assert wilson(successes, n) == pytest.approx(tuple(expected), abs=1e-4)


def test_a_share_and_its_majority_baseline():
    assert share([True, True, True, False])[:2] == (0.75, 4)
    assert majority(["a", "b", "b", "b", "c"]) == 0.6


def test_kappa_agrees_with_scikit_learn():
    gold, predicted = np.random.default_rng(1).choice(["x", "y", "z"], (2, 40))
    predicted[:20] = gold[:20]
    value, n, (low, high) = kappa(gold, predicted)
    assert value == pytest.approx(cohen_kappa_score(gold, predicted), abs=1e-4)
    assert n == 40
    assert 0 < low < value < high < 1


def test_spearman_agrees_with_scipy_where_values_tie():
    x, noise = np.random.default_rng(2).integers(0, 6, (2, 30))
    expected = stats.spearmanr(x, x + noise).statistic
    assert spearman(x, x + noise).value == pytest.approx(expected, abs=1e-4)


def test_a_constant_gives_zero_and_never_nan():
    assert spearman([1, 2, 3], [4, 4, 4]) == (0, 3, (0, 0))
    assert kappa(["a", "a"], ["a", "a"]) == (0, 2, (0, 0))


def test_repeating_each_row_within_its_group_does_not_narrow_the_interval():
    values = np.random.default_rng(3).normal(size=20)
    grouped = bootstrap(np.mean, np.repeat(values, 9), groups=np.repeat(np.arange(20), 9))
    assert grouped.interval == pytest.approx(bootstrap(np.mean, values).interval, abs=1e-4)

from collections import Counter

import numpy as np
import pytest

from connectary.annotation.counts.differences import compare
from connectary.annotation.counts.ratios import Rate, RatioTest
from connectary.annotation.counts.tallies import Kind, Tally
from connectary.lexicon.vocabulary import Category


def simulated(random, texts, per_1000):
    """Writers differ in length and in habit."""
    words = random.lognormal(6, 0.6, texts).astype(int)
    return Rate.of(random.poisson(words * per_1000 / 1000 * random.gamma(2, 0.5, texts)), words)


@pytest.mark.parametrize(("texts", "ratio"), [(8, 1), (30, 1), (30, 2)])
def test_the_interval_holds_the_true_ratio_though_writers_differ(texts, ratio):
    random = np.random.default_rng(0)
    tests = [RatioTest(*(simulated(random, texts, 10 * r) for r in (ratio, 1))) for _ in range(500)]
    held = [low < np.log2(ratio) < high for low, high in (one.interval(0.05) for one in tests)]
    assert 0.91 < np.mean(held) < 0.99


def row_for_so(first, second, forms=("so",)):
    kinds = [Kind(form, Category.ADVERBIAL, "result", "Contingency") for form in forms]
    groups = ("a", first), ("b", second)
    tallies = [
        Tally("", g, 500, Counter(dict.fromkeys(kinds, n))) for g, its in groups for n in its
    ]
    return next(row for row in compare(tallies, Category).table().rows if row["item"] == "so")


def test_one_writers_habit_is_no_difference_between_groups():
    even, habit = (row_for_so(counts, [1] * 10) for counts in ([6] * 10, [51] + [1] * 9))
    assert even["log_ratio"] == habit["log_ratio"] == round(np.log2(6), 3)
    assert (even["differs"], habit["differs"]) == (True, False)


def test_more_comparisons_widen_each_interval():
    few, many = (row_for_so([6] * 10, [1] * 10, ["so", *more]) for more in ("", "abcdef"))
    assert (few["comparisons"], many["comparisons"]) == (4, 10)
    assert many["low"] < few["low"] < few["high"] < many["high"]
    assert many["p_adjusted"] == pytest.approx(10 * many["p"], rel=0.01)

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from connectary.evaluation.divergences import (
    FUNCTIONS,
    SYMMETRISATIONS,
    narrower,
    surprise_variance,
    weeds_precision,
)
from connectary.evaluation.relations.choices import linear_misfit
from connectary.evaluation.relations.gold import prior
from connectary.evaluation.relations.mdl import data_lengths, gaussian_misfit
from connectary.learn.taxonomy.codes import EXCLUSIVE, HYPERNYM, HYPONYM, SYNONYM, UNKNOWN
from connectary.mine.features.profiles import FIRST, MARKER, Feature, Profiles


def test_variance_by_hand():
    # With α = 1/2 the mixture is (1/2, 1/4, 1/4): surprises of 1 and 2 bits, equally likely.
    assert surprise_variance([[1, 1, 0], [1, 0, 1]], alpha=0.5)[0, 1] == pytest.approx(0.25)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(arrays(np.int64, (2, 6), elements=st.integers(0, 5)).filter(lambda c: c.sum(axis=1).all()))
def test_variance_is_the_weighted_variance_of_surprise(counts):
    p, q = counts / counts.sum(axis=1, keepdims=True)
    surprise = -np.log2((0.95 * q + 0.05 * p)[p > 0])
    expected = np.cov(surprise, aweights=p[p > 0], ddof=0)
    assert surprise_variance(counts)[0, 1] == pytest.approx(expected, abs=1e-9)


def test_weeds_precision_by_hand():
    # Row 0 favours feature 0 by 1 bit. Row 1 favours it by 1 bit too, and feature 1 by 2 bits.
    precision = weeds_precision([[3, 0, 1], [3, 1, 0], [0, 0, 8]])
    assert precision[0, 1] == pytest.approx(1)
    assert precision[1, 0] == pytest.approx(1 / 3)
    assert precision[0, 2] == 0


@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_statistic_takes_the_connective_of_fewer_contexts_for_the_hyponym(function):
    rows = {"narrow": [8, 8, 0, 0, 0], "wide": [5, 5, 5, 5, 0], "other": [0, 0, 0, 0, 90]}
    counts = {
        form: {Feature(MARKER, FIRST, str(column)): n for column, n in enumerate(row)}
        for form, row in rows.items()
    }
    profiles = Profiles.of(counts, dict.fromkeys(rows, 20)).rows(["narrow", "wide", "other"])
    assert narrower(profiles, function, "markers")[0, 1] > 0


def test_symmetrisations_by_hand():
    found = {name: float(f(np.float64(1), np.float64(4))) for name, f in SYMMETRISATIONS.items()}
    assert list(found.values()) == pytest.approx([4, 1, 2.5, np.log(2), 9, 3.6], abs=1e-4)


def test_fitness_functions_against_scipy():
    sample, values = np.array([1.0, 2, 6]), np.array([0.0, 4])
    assert linear_misfit(values, sample).tolist() == [3, 1]
    expected = -np.log2(stats.norm(*stats.norm.fit(sample)).pdf(values))
    assert gaussian_misfit(values, sample) == pytest.approx(expected)


def test_a_value_costs_least_under_the_relation_whose_pairs_it_resembles():
    known, values = np.full((6, 6), UNKNOWN, np.int8), np.zeros((6, 6))
    known[0, 1:3], known[1:3, 0], known[0, 3:5], known[3:5, 0] = HYPONYM, HYPERNYM, *[EXCLUSIVE] * 2
    values[0, 1:] = values[1:, 0] = 1, 2, 8, 9, 1.4
    lengths = data_lengths(values, known)[0, 5]
    assert lengths[HYPONYM] == lengths[HYPERNYM] < lengths[SYNONYM] < lengths[EXCLUSIVE]
    assert prior(known) * 13 == pytest.approx([1, 3, 3, 1, 5])

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from connectary.evaluation.divergences import entropy, jaccard_t, l2_distance, skew_divergence

counts = arrays(np.int64, (4, 6), elements=st.integers(0, 9)).filter(lambda c: c.sum(axis=1).all())


@settings(derandomize=True, max_examples=25, deadline=None)
@given(counts)
def test_skew_divergence_l2_and_entropy_agree_with_scipy(rows):
    shares = rows / rows.sum(axis=1, keepdims=True)
    skew = [[stats.entropy(p, 0.95 * q + 0.05 * p, base=2) for q in shares] for p in shares]
    assert skew_divergence(csr_array(rows)) == pytest.approx(np.array(skew), abs=1e-9)
    assert l2_distance(rows) == pytest.approx(cdist(shares, shares), abs=1e-7)
    assert entropy(rows) == pytest.approx(stats.entropy(shares, base=2, axis=1))


def test_a_row_with_no_counts_is_as_far_as_can_be_from_every_other():
    divergences = skew_divergence([[0, 0], [1, 2]])
    assert divergences[0, 1] == divergences[1, 0] == pytest.approx(np.log2(20))


def test_jaccard_t_on_a_case_worked_by_hand():
    # Of 12 counts, each row has 4, and the first two features have 5 and 3.
    overlap = jaccard_t([[3, 1, 0], [2, 2, 0], [0, 0, 4]])

    def weight(count, total):
        return (count / 12 - total / 36) / np.sqrt(total / 36)

    assert overlap[0, 1] == pytest.approx(weight(2, 5) / (weight(3, 5) + weight(2, 3)))
    assert overlap[0, 2] == 0
    assert np.diag(overlap) == pytest.approx(1)

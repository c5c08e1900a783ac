import pytest
from scipy.stats import pearsonr

from connectary.mine.features.profiles import Feature, Profiles
from connectary.mine.features.representativeness import representativeness

ONE, OTHER = [50, 20, 9, 5, 3, 1, 0], [40, 31, 4, 0, 6, 2, 2]


def profiles(uses=None, **rows):
    counts = {
        form: {Feature("marker", "second", f"marker {i}"): n for i, n in enumerate(row) if n}
        | {Feature("NN", "first", "cat"): 1000}
        for form, row in rows.items()
    }
    return Profiles.of(counts, uses or dict.fromkeys(rows, 100))


def test_the_correlation_is_pearsons_over_marker_pairs():
    found = representativeness(profiles(but=ONE), profiles(but=OTHER)).connectives["but"]
    assert found.r == pytest.approx(pearsonr(ONE, OTHER).statistic, abs=0.001)
    assert (found.n, found.pairs) == (7, (88, 85))
    assert found.interval[0] < found.r < found.interval[1]


def test_a_connectives_number_of_uses_plays_no_part_overall():
    more = profiles({"but": 1000, "so": 100}, but=[10 * n for n in ONE], so=OTHER)
    assert representativeness(profiles(but=ONE, so=OTHER), more).overall.r == 1


def test_too_few_pairs_give_no_figure():
    found = representativeness(profiles(but=ONE, so=ONE), profiles(but=[3, 2, 1, 1, 1]))
    assert (found.overall, found.connectives) == (None, {})

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectary.corpus.documents import Dropped
from connectary.corpus.reading import read_corpus
from connectary.files.errors import ConnectaryError
from connectary.lexicon.sources import Source
from connectary.site.views.frequency import clearest
from connectary.stats.designs import StudyDesign
from connectary.stats.frequency import Frequency
from connectary.stats.keyness import compare, compare_parts, compare_rates, corpus_sums
from connectary.stats.parts import MOST_PARTS, default_fields, divide, genre_frequencies


def corpus(words=1000, weight=1.0, **genres):
    """A corpus from the sampled uses of "if" in each document of each genre."""
    sources, weights = [], []
    for genre, counts in genres.items():
        for number, count in enumerate(counts):
            source = Source(f"{genre}{number}", "A title", genre=genre)
            sources.append((source, words))
            weights += [("if", source, weight)] * count
    return weights, sources


def difference(part="news", **described):
    found = compare_parts(*corpus(**described), "genre").differences
    return next(each for each in found if each.part == part)


def width(found):
    return found.interval[1] - found.interval[0]


def test_a_case_worked_by_hand():
    found = difference(news=[6, 2, 0, 0], fiction=[1, 1, 0, 0])
    assert (found.per_million, found.per_million_elsewhere, found.log_ratio) == (2000, 500, 2)
    assert found.dispersion == (0.5 + 0 + 0.25 + 0.25) / 2


def test_clumped_uses_widen_the_interval():
    even = difference(news=[4] * 20, fiction=[1] * 20)
    clumped = difference(news=[80] + [0] * 19, fiction=[1] * 20)
    assert even.log_ratio == clumped.log_ratio
    assert even.interval[0] > 0 > clumped.interval[0]


def test_a_cap_leaves_the_interval_of_the_uses_that_were_sampled():
    all_counted = difference(news=[40] * 20, fiction=[10] * 20)
    capped = difference(news=[4] * 20, fiction=[1] * 20, weight=10.0)
    assert capped.per_million == all_counted.per_million
    assert width(capped) > 3 * width(all_counted)


def test_intervals_cover_the_truth_under_clumping_and_a_cap():
    random = np.random.default_rng(0)
    _, sources = corpus(news=[0] * 30, fiction=[0] * 30)
    means = np.repeat([40, 20], 30)[:, None] * random.gamma(0.5, 2, (60, 300))
    sampled = np.ndenumerate(random.binomial(random.poisson(means), 0.2))
    weights = [(str(form), sources[n][0], 5.0) for (n, form), k in sampled for _ in range(k)]
    found = compare_parts(weights, sources, "genre").differences
    held = [one.interval[0] <= 1 <= one.interval[1] for one in found if one.part == "news"]
    assert len(held) == 300 and 0.92 <= np.mean(held) <= 0.99


@settings(derandomize=True, max_examples=60, deadline=None)
@given(*[st.lists(st.integers(0, 9), min_size=1, max_size=5)] * 2)
def test_two_parts_mirror_each_other_and_nothing_is_infinite(news, fiction):
    found = compare_parts(*corpus(news=news, fiction=fiction), "genre").differences
    assert len(found) == (2 if sum(news + fiction) else 0)
    for one, other in zip(found, found[::-1], strict=True):
        assert np.isfinite(one.interval).all()
        assert one.interval[0] <= one.log_ratio <= one.interval[1]
        assert one.interval[0] == pytest.approx(-other.interval[1], abs=0.002)
        assert np.sign(one.log_ratio) == np.sign(one.per_million - one.per_million_elsewhere)
        assert (one.dispersion is None) == (one.per_million == 0)


def test_only_differences_beyond_chance_are_listed():
    alike = compare_parts(*corpus(news=[2, 3] * 9, fiction=[2, 2] * 9), "genre")
    unlike = compare_parts(*corpus(news=[9, 8] * 9, fiction=[2, 2] * 9), "genre")
    assert clearest(alike, 5) == []
    assert [each.form for each in clearest(unlike, 5)] == ["if"]


def test_random_halves_of_one_population_have_no_markers():
    random, marked = np.random.default_rng(0), {"none": 0, None: 0}
    for _ in range(10):
        sources = [(Source(str(n), "", genre="ab"[n % 2]), 1000) for n in range(40)]
        counts = random.poisson(random.gamma(2, 0.5, (40, 117)))
        weights = [
            (str(f), sources[n][0], 1.0) for (n, f), k in np.ndenumerate(counts) for _ in range(k)
        ]
        for adjust in marked:
            found = compare_parts(weights, sources, "genre", StudyDesign(adjust=adjust))
            marked[adjust] += any(one.marks for one in found.differences)
    assert found.tests == 117
    assert marked["none"] >= 8 and marked[None] == 0


def test_stored_sums_give_the_comparison_that_the_documents_do():
    genres = {"news": [6, 2, 0, 9, 4], "fiction": [1, 1, 0, 0]}
    stored = {
        name: corpus_sums(*corpus(weight=2.5, **{name: counts})) for name, counts in genres.items()
    }
    assert compare("genre", stored) == compare_parts(*corpus(weight=2.5, **genres), "genre")


def test_under_five_uses_mark_no_part_however_rare_they_are_elsewhere():
    for count, marks in ((3, False), (4, False), (5, True)):
        found = difference(news=[1] * count + [0] * (10 - count), fiction=[0] * 500)
        assert (found.uses, found.margin > 0, found.marks) == (count, True, marks)
    capped = difference(news=[1, 1], fiction=[0] * 500, weight=10.0)
    assert (capped.uses, capped.sampled, capped.marks) == (20, 2, False)


def test_an_absence_marks_a_part_where_many_uses_were_expected():
    found = difference(news=[0] * 20, fiction=[2] * 20)
    assert found.marks and found.uses == found.per_million_interval[0] == 0


def test_rates_alone_give_the_comparison_that_independent_uses_would():
    weights, sources = corpus(news=[1] * 40 + [0] * 160, fiction=[1] * 10 + [0] * 190)
    overall = Frequency.estimate(50, [source.id for _, source, _ in weights], 400_000)
    sizes, rates = {"news": 200_000, "fiction": 200_000}, genre_frequencies(weights, sources)
    differences = compare_parts(weights, sources, "genre").differences
    [counted] = (each for each in differences if each.part == "news")
    found = compare_rates("genre", sizes, rates, {"if": overall.interval}).differences[0]
    assert (found.uses, found.log_ratio, found.dispersion) == (40, 2, None)
    assert found.interval == pytest.approx(counted.interval, abs=0.01)
    assert found.per_million_interval == pytest.approx((142.9, 272.3), abs=0.2)  # Poisson's, for 40
    clumped = compare_rates("genre", sizes, rates, {"if": (40.0, 300.0)}).differences[0]
    assert width(clumped) > 2 * width(found)


@pytest.mark.parametrize(
    ("paths", "parts"),
    [
        (["."], {"A/essay1.txt", "B/essay1.txt", "essay2"}),
        (["A", "B"], {"essay1.txt", "essay1.txt~2", "essay2"}),
    ],
)
def test_files_of_one_name_are_a_part_each(tmp_path, paths, parts):
    for name in ("A/essay1.txt", "B/essay1.txt", "B/essay2.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("We left because it rained.")
    documents = read_corpus([tmp_path / path for path in paths], Dropped())
    assert set(compare_parts([], [(d.source, 5) for d in documents], "title").parts) == parts


def test_the_chapters_of_one_title_stay_together():
    sources = [(Source(f"book{n}.jsonl#1", "Emma"), 10) for n in range(3)]
    assert list(divide(sources, "title")) == ["Emma"]


def test_selected_sources_never_count():
    weights, sources = corpus(news=[2], fiction=[1])
    selected = Source("found", "A search result", genre="news", selected=True)
    more = [*weights, ("if", selected, 1.0)], [*sources, (selected, 5000)]
    assert genre_frequencies(*more) == {"if": {"fiction": 1000, "news": 2000}}


def test_years_are_binned_into_round_periods_in_order():
    sources = [(Source(str(year), "", year=year), 10) for year in range(2024, 1789, -1)]
    comparison = compare_parts([], [*sources, (Source("undated", ""), 10)], " Year")
    assert comparison.ordered
    assert list(comparison.parts.items())[:2] == [("1790–1799", 100), ("1800–1819", 200)]
    assert list(comparison.parts)[-1] == "2020–2024"


def test_letter_case_and_spaces_divide_nothing():
    values = ["News", "news ", "NEWS", "fiction", ""]
    sources = [(Source(value, "", fields={"kind": value}), 10) for value in values]
    assert [len(part) for part in divide(sources, "kind").values()] == [3, 1]


def test_the_smallest_of_very_many_parts_are_merged():
    sources = [(Source(str(n), "", author=f"Writer {n}"), n) for n in range(1, 80)]
    parts = compare_parts([], sources, "author").parts
    assert len(parts) == MOST_PARTS
    assert sum(parts.values()) == sum(range(80))


def test_an_unknown_field_is_refused_with_the_known_ones():
    with pytest.raises(ConnectaryError, match='Did you mean "genre"'):
        compare_parts(*corpus(news=[1], fiction=[1]), "gnere")


def test_default_fields_divide_most_of_the_text_in_a_new_way():
    sources = []
    for n in range(40):
        fields = {"shelf": "ab"[n % 2], "party": "xyz"[n % 3], "language": "en", "key": str(n)}
        source = Source(str(n), f"Title {n}", genre="cd"[n % 2], fields=fields)
        sources.append((msgspec.structs.replace(source, author=str(n) if n < 4 else None), 5000))
    assert default_fields(sources) == ["genre", "party"]

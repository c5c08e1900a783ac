import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from msgspec.structs import replace
from pypdf import PdfReader
from tests.site.sample import sample

from connectary.corpus.own_output import is_own_output
from connectary.lexicon.accuracy import Plot, Point
from connectary.lexicon.comparison import Comparison
from connectary.site import plots
from connectary.site.diagrams.axes import round_ticks
from connectary.site.plots import accuracy_plot, plot_file

BY_YEAR, BY_GENRE = sample().comparisons


def comparison_plot(comparison, format):
    return plot_file(plots.comparison_plot(comparison), format)


def words_of(svg):
    return etree.fromstring(svg).xpath("//*[local-name()='text']/text()")


@pytest.mark.parametrize(("format", "magic"), [("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_a_comparison_is_plotted_in_the_format_asked_for(format, magic):
    assert comparison_plot(BY_GENRE, format).startswith(magic)


def test_periods_show_the_steepest_fall_first_and_the_steepest_rise_last():
    words = words_of(comparison_plot(BY_YEAR, "svg"))
    forms = [word for word in words if word in ("although", "because", "but")]
    assert forms == ["although", "but", "because"]


def test_parts_show_only_clear_differences():
    assert "but" not in words_of(comparison_plot(BY_GENRE, "svg"))
    assert "although" in words_of(comparison_plot(BY_GENRE, "svg"))


@pytest.mark.parametrize("ordered", [True, False])
def test_a_comparison_with_no_differences_says_so(ordered):
    empty = Comparison("year", ordered, {"1990": 10, "1991": 10}, ())
    assert "No connective differs" in " ".join(words_of(comparison_plot(empty, "svg")))


def test_a_saved_plot_is_a_sound_pdf_that_is_not_taken_for_a_text(tmp_path):
    (path := tmp_path / "genres.pdf").write_bytes(comparison_plot(BY_GENRE, "pdf"))
    assert "although" in PdfReader(path, strict=True).pages[0].extract_text()
    assert is_own_output(path)


def test_the_name_of_a_part_stays_text():
    name, part = "<b>&amp; $x$ проза", next(iter(BY_GENRE.parts))
    renamed = replace(
        BY_GENRE,
        parts={name if one == part else one: n for one, n in BY_GENRE.parts.items()},
        differences=tuple(replace(d, part=name) for d in BY_GENRE.differences if d.part == part),
    )
    assert name in words_of(comparison_plot(renamed, "svg"))


@pytest.mark.parametrize(("log_x", "xs"), [(False, (0, 50, 100)), (True, (10, 50, 1000))])
def test_a_point_is_plotted_above_its_number_on_the_axis(log_x, xs):
    series = {"all": tuple(Point(x, 0.5) for x in xs)}
    svg = etree.fromstring(accuracy_plot(Plot("", "", "", "x", "y", series, log_x=log_x)))
    at = {text.text: float(text.get("x")) for text in svg.iter("{*}text")}
    [line] = svg.xpath("//*[@class='line']/@d")
    plotted = list(map(float, re.findall(r"[\d.]+", line)[::2]))
    middle = at["50"] if log_x else (at["40"] + at["60"]) / 2
    assert plotted == pytest.approx([at[f"{xs[0]:,}"], middle, at[f"{xs[2]:,}"]], abs=0.1)


@settings(derandomize=True, max_examples=100)
@given(st.integers(-(10**6), 10**6), st.integers(0, 10**6), st.integers(0, 6))
def test_a_few_ticks_cover_any_range(start, length, places):
    low, high = start / 10**places, (start + length) / 10**places
    ticks = round_ticks(low, high)
    assert 2 <= len(ticks) <= 7
    assert ticks[0] - 1e-6 <= low <= high <= ticks[-1] + 1e-6

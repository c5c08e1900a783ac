"""The diagrams and plots that a reader saves."""

import csv

import pytest
from msgspec.structs import replace
from tests.site.reading import page, text
from tests.site.sample import sample

from connectary.lexicon.comparison import Comparison, Difference
from connectary.site.diagrams.timeline import sense_trends, timeline_drawing
from connectary.site.edition import Edition
from connectary.site.figures import plot_files, plot_paths
from connectary.site.views.frequency import contrasts, trends


def words_of(site, path):
    return " ".join(page(site, path).xpath("//*[local-name()='text']/text()"))


def test_every_saved_diagram_has_a_title_and_a_credit_and_no_link_that_needs_the_site(site):
    files = [*site.glob("diagrams/*.svg"), *site.glob("connectives/*/*.svg")]
    assert {"matrix.svg", "family-and.svg", "taxonomy.svg", "over-time.svg"} <= {
        file.name for file in files
    }
    for file in files:
        svg, words = page(site, file), words_of(site, file)
        assert words.startswith(svg.findtext("{*}title")), file
        assert "version 0.1.0" in words and not svg.xpath("//@href"), file


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("matrix", "no mark is a prediction. Pairs: 51 predicted, 3 published, 1 curated."),
        ("hierarchy", "Every branch is predicted"),
        ("taxonomy", "can always be replaced by (predicted)"),
    ],
)
def test_a_diagram_says_what_is_predicted_on_its_page_and_in_its_file(site, name, said):
    assert said in words_of(site, f"diagrams/{name}.svg")
    assert said in text(page(site, name), "//*[@class='viewer']/figcaption")


def test_an_entry_has_its_frequency_over_time_as_a_plot_a_table_and_a_csv(site):
    section = page(site, "connectives/although").get_element_by_id("over-time")
    assert "Uses per million words" in text(section, "svg//text")
    assert text(section, ".//tbody/tr/th | .//tbody/tr/td[3]") == (
        "1900-1949 200 1950-1999 100 2000-2020 50.0"
    )
    with (site / "connectives/although/over-time.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["per_million"]) for row in rows] == [200, 100, 50]
    assert {(row["form"], row["corpus"]) for row in rows} == {("although", "Sample examples")}


def test_a_rate_is_plotted_at_its_height_on_the_axis_and_above_its_period():
    differences = (
        Difference("if", "1990", 40.0, 0, 0, (0, 0), None, per_million_interval=(20.0, 60.0)),
        Difference("if", "1991", 0.0, 0, 0, (0, 0), None, per_million_interval=(0.0, 9000.0)),
    )
    trend = trends(Comparison("year", True, {"1990": 10, "1991": 10}, differences))["if"]
    drawing = timeline_drawing("if", trend)
    at = {label.text: label for label in drawing.labels}
    [line] = (shape for shape in drawing.shapes if shape.style.name == "rate")
    assert line.points[1] == (at["1991"].x, at["0"].y)
    assert line.points[0] == pytest.approx((at["1990"].x, 0.6 * at["0"].y + 0.4 * at["100"].y))
    assert list(drawing.legend.values()) == ["95% interval, cut off at the top"]


def test_senses_divide_each_periods_rate_by_their_uses():
    rates = {"1990": 40.0, "1991": 0.0, "1992": 10.0}
    differences = tuple(Difference("as", year, n, 0, 0, (0, 0), None) for year, n in rates.items())
    trend = trends(Comparison("year", True, dict.fromkeys(rates, 10), differences))["as"]
    uses = {"1990": {"reason": 15, "manner": 5}, "1992": {"manner": 4, "comment": 1}}
    assert sense_trends(trend, uses) == {"reason": [30, 0, 0], "manner": [10, 0, 8]}
    legend = timeline_drawing("as", trend, uses).legend
    assert list(legend.values()) == ["all senses", "reason", "manner"]
    assert not sense_trends(trend, {"1990": {"reason": 20}})


def test_a_difference_with_too_few_uses_is_no_marker_on_the_page():
    by_genre = sample().comparisons[1]
    scant = tuple(replace(found, too_few=True) for found in by_genre.differences)
    assert any(contrasts(by_genre).values())
    assert not any(contrasts(replace(by_genre, differences=scant)).values())


def test_the_plots_that_mkdocs_is_told_of_are_those_that_are_drawn():
    edition = Edition(sample(), "Sample")
    drawn = sorted(path for path, _ in plot_files(edition))
    assert drawn and sorted(plot_paths(edition)) == drawn

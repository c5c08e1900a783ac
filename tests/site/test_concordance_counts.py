"""What an entry and its concordance say of their counts. Every number is invented."""

import csv

import pytest
from msgspec.structs import replace
from tests.site.by_sense import by_sense
from tests.site.reading import page, text

from connectary.lexicon.accuracy import PROTOCOL, Accuracy, Result
from connectary.lexicon.comparison import Comparison, Difference
from connectary.lexicon.usage import SenseTallies
from connectary.site.site import write_site
from connectary.site.views.accuracy import GUM, OLD_TEXT
from connectary.site.views.concordance import reliability

# Each period has two lines. The first has one of each sense, and the second two of "reason".
USES = {"1900-1949": {"reason": 30, "earlier event": 10}, "1950-1999": {"reason": 2}}


@pytest.fixture(scope="module")
def lexicon():
    plain = by_sense()
    tallies = {
        "since": SenseTallies({"reason": 32, "earlier event": 10}, {"year": USES}),
        "but": SenseTallies({"contrast": 3}),
    }
    differences = (
        Difference("since", "1900-1949", 800.0, 20.0, 5.3, (4, 7), 0.1, uses=80, sampled=40),
        Difference("since", "1950-1999", 20.0, 800.0, -5.3, (-7, -4), 0.1, uses=2, sampled=2),
    )
    results = tuple(
        Result(13, task, "the model", True, metric, value, 500, (0.5, 1.0), 0.5)
        for task, metric, value in (
            (GUM, "precision", 0.91),
            (GUM, "senses right", 0.64),
            (OLD_TEXT, "precision", 0.83),
            (OLD_TEXT, "senses right, of forms with several", 0.57),
        )
    )
    return replace(
        plain,
        connectives=tuple(
            replace(one, sense_uses=tallies.get(one.form, SenseTallies()))
            for one in plain.connectives
        ),
        concordance={"since": plain.concordance["since"]},
        comparisons=(Comparison("year", True, dict.fromkeys(USES, 100_000), differences),),
        accuracy=Accuracy(results, protocol=PROTOCOL),
    )


@pytest.fixture(scope="module")
def dated(lexicon, tmp_path_factory):
    project = tmp_path_factory.mktemp("dated")
    write_site(lexicon, project / "site", project)
    return project / "site"


@pytest.mark.parametrize(
    ("path", "links"),
    [
        ("connectives/since/concordance", ["2 lines", "1 line", "1 line", "2", "2"]),
        ("connectives/since", ["2 lines", "2"]),
        ("frequencies", ["2 lines", "2"]),
    ],
)
def test_a_link_says_how_many_lines_it_opens(dated, path, links):
    assert page(dated, path).xpath("//td/a[contains(@href, 'period=')]/text()") == links


def test_groups_whose_senses_were_not_counted_have_no_columns_of_zeros(lexicon, tmp_path):
    since = replace(lexicon.entry("since"), sense_uses=SenseTallies({"reason": 42}))
    entries = tuple(since if one.form == "since" else one for one in lexicon.connectives)
    write_site(replace(lexicon, connectives=entries), tmp_path / "site", tmp_path)
    shown = page(tmp_path / "site", "connectives/since/concordance")
    assert text(shown, "//*[@id='counts']//thead//th") == "Period Words Sampled uses Per million"


def test_the_download_of_a_plot_over_time_has_each_senses_line(dated):
    with (dated / "connectives/since/over-time.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["sense_reason_sampled"] for row in rows] == ["30", "2"]
    assert [float(row["sense_earlier_event_per_million"]) for row in rows] == [200, 0]


def test_lines_and_plots_say_how_far_they_can_be_trusted(dated):
    saved = page(dated, "connectives/since/over-time.svg")
    for said in (
        text(page(dated, "connectives/since/concordance")),
        text(page(dated, "connectives/since"), "//*[@id='over-time']"),
        " ".join(" ".join(saved.itertext()).split()),
    ):
        assert "91% of what it found were connectives, and 64% of connectives got the right" in said
        assert "before 1900, 83% were connectives, and 57% got the right sense" in said


@pytest.mark.parametrize("changes", [{"results": ()}, {"protocol": 0}])
def test_no_accuracy_is_claimed_without_a_current_measure(lexicon, changes):
    unmeasured = replace(lexicon, accuracy=replace(lexicon.accuracy, **changes))
    assert reliability(unmeasured, lexicon.entry("since")).endswith("no measure of how many.")


@pytest.mark.parametrize(("slug", "why"), [("but", "private"), ("if", "gave no use of it")])
def test_an_entry_without_a_concordance_says_why(dated, slug, why):
    said = text(page(dated, f"connectives/{slug}"), "//*[@class='frequency']")
    assert why in said.partition("No concordance: Sample examples")[2]

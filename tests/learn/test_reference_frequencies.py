"""A user's frequencies beside the reference's: in the lexicon, `show`, the exports and a page."""

import csv

import pytest
from msgspec.structs import replace
from tests.site.reading import page, text
from tests.site.sample import essay

from connectary.cli.lookup import print_entry
from connectary.learn.measurements import Summary
from connectary.learn.reference_frequencies import beside_reference, genre_comparisons
from connectary.lexicon.sources import Corpus
from connectary.site.exports import export
from connectary.site.site import write_site
from connectary.site.views.frequency import contrasts
from connectary.stats.frequency import Frequency
from connectary.workflow.reference import reference_measurements

ESSAYS = Corpus("essays", 30, 12_000)


@pytest.fixture(scope="module")
def reference():
    return reference_measurements().summary


@pytest.fixture(scope="module")
def lexicon(reference):
    rates = {"although": Frequency(415.0, (135.0, 970.0)), "because": Frequency(0.0, (0.0, 307.0))}
    genres = {"although": {"fiction": 830.0, "reports": 0.0}}
    own = Summary(1, "", ESSAYS, rates, genres, {})
    pooled = Corpus("essays, with the reference", 1000, 25_000_000)
    compared = essay().comparisons + genre_comparisons(
        reference, {e.form for e in essay().connectives}
    )
    learnt = replace(essay(), corpus=pooled, example_corpus=ESSAYS, comparisons=compared)
    return beside_reference(learnt, own, reference)


def test_show_names_the_corpus_of_each_frequency(lexicon, reference, capsys):
    print_entry(lexicon, lexicon.entry("although"))
    theirs = reference.frequencies["although"].per_million
    assert (
        f"415 per million words in essays; {theirs} per million words in {reference.corpus.name}"
        in " ".join(capsys.readouterr().out.split())
    )


def test_the_tables_keep_the_two_apart_even_in_a_genre_that_both_have(lexicon, reference):
    def rates(table, **wanted):
        rows = csv.DictReader(export(lexicon, "csv")[table].decode().splitlines())
        [row] = [row for row in rows if wanted.items() <= row.items()]
        return float(row["per_million"]), float(row["reference_per_million"])

    overall, fiction = reference.frequencies["although"], reference.genres["although"]["fiction"]
    assert rates("connectives.csv", form="although") == (415, overall.per_million)
    assert rates("genres.csv", form="although", genre="fiction") == (830, fiction)


def test_pages_lead_with_the_users_frequency(lexicon, reference, tmp_path):
    write_site(replace(lexicon, comparisons=()), tmp_path / "site", tmp_path)
    although, because, home = (
        page(tmp_path / "site", path)
        for path in ("connectives/although", "connectives/because", ".")
    )
    theirs = f"{reference.frequencies['although'].per_million:.0f}"
    assert text(although, "//*[@class='frequency']//strong") == "415"
    assert text(although, "//*[@id='reference-frequency']/b") == theirs
    assert text(because, "//*[@id='reference-frequency']").startswith("Not found in essays. In")
    assert text(home, "//tr[@data-slug='although']/td[last()]") == f"415 ({theirs})"
    assert "Words counted for frequency 12,000" in text(home, "//dl[@class='figures']//dt | //dd")


def test_the_references_genres_are_compared_under_its_own_name(lexicon, reference):
    [genres] = lexicon.comparisons
    assert genres.corpus == reference.corpus.name
    assert len(genres.parts) == 7 and sum(genres.parts.values()) == reference.corpus.words
    markers = {part: {d.form: d.log_ratio for d in ds} for part, ds in contrasts(genres).items()}
    assert markers["science/technical"]["although"] > 0 > markers["conversation"]["although"]

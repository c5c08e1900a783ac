from urllib.parse import quote

import pytest
from pybtex.database import parse_string
from tests.site.reading import page
from tests.site.sample import awkward, sample

from connectary.lexicon.storage import reference_lexicon
from connectary.site.citation import citation
from connectary.site.edition import Edition


def test_a_citation_has_the_entry_the_version_the_corpus_and_the_address():
    lexicon = sample()
    cited = citation(Edition(lexicon, "Ours", "https://example.org/"), lexicon.entry("if ... then"))
    for written in (cited.text, cited.bibtex):
        assert "if ... then" in written
        assert "Version 0.1.0. Corpus: Sample corpus" in written
        assert "https://example.org/connectives/if-then/" in written
    assert cited.bibtex.startswith("@misc{connectary-if-then-0-1-0,")


def test_tex_syntax_in_a_title_stays_text_and_braces_balance():
    bibtex = citation(Edition(sample(), r"100% {Law \input")).bibtex
    assert r"100\% \textbraceleft{}Law \textbackslash{}input" in bibtex
    assert bibtex.count("{") == bibtex.count("}")


@pytest.mark.parametrize("lexicon", [reference_lexicon, awkward])
def test_a_bibtex_parser_reads_every_record_with_its_year_and_address(lexicon):
    edition = Edition(lexicon(), "Law & {order", "https://example.org/a{b/", year=2031)
    entries = [None, *edition.entries]
    records = parse_string(
        "\n".join(citation(edition, e).bibtex for e in entries), "bibtex"
    ).entries
    for entry, record in zip(entries, records.values(), strict=True):
        assert record.fields["year"] == "2031"
        assert record.fields["url"].startswith("https://example.org/a%7Bb/")
        assert not entry or record.fields["url"].endswith(f"/{quote(entry.slug)}/")


@pytest.mark.parametrize(
    ("author", "surnames"),
    [
        ("Ada Moss and Bo Lee", ["Moss", "Lee"]),
        ("Moss, Ada; Lee, Bo", ["Moss", "Lee"]),
        ("Moss, Lee, Roe, Orr", ["{Moss, Lee, Roe, Orr}"]),
    ],
)
def test_a_bibtex_parser_reads_any_list_of_authors(author, surnames):
    bibtex = citation(Edition(sample(), "Ours", author=author)).bibtex
    (record,) = parse_string(bibtex, "bibtex").entries.values()
    assert [person.last_names[0] for person in record.persons["author"]] == surnames


def test_a_figures_credit_has_the_year_the_licence_and_the_address():
    assert Edition(sample(), "Ours", "https://example.org/", year=2031).credit == (
        "Ours (2031), version 0.1.0. Corpus: Sample corpus. CC BY 4.0. https://example.org/"
    )


def test_the_year_is_that_of_the_build(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")
    assert citation(Edition(sample(), "Ours")).text.startswith("Ours (2001). ")


def test_an_entrys_page_gives_reference_managers_what_it_shows(site):
    entry = page(site, "connectives/if-then")
    said = {meta.get("name"): meta.get("content") for meta in entry.iter("meta")}
    assert entry.xpath("string(//p[@class='citation'])").startswith(
        "{citation_author} ({citation_publication_date}). “{citation_title}”. "
        "In {citation_inbook_title}. Version".format_map(said)
    )

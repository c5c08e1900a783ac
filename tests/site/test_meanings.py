from urllib.parse import urlsplit

from msgspec.structs import replace
from tests.site.by_sense import by_sense
from tests.site.reading import page, text

from connectary.lexicon.senses import senses
from connectary.site.site import write_site
from connectary.site.views.lookup import topics


def test_a_meanings_page_gives_the_frequency_syntax_and_register_of_that_sense(dictionary):
    (since,) = page(dictionary, "meanings/reason").xpath("//tr[@data-form='since']")
    assert text(since, ".//blockquote") == "Since you ask, I did."
    assert [text(cell) for cell in since[-4:]] == [
        *["subordinator usually before both clauses", "formal", "–", "144"]  # 60% of 240
    ]


def test_a_users_site_names_its_corpus_and_sets_the_references_senses_beside_it(tmp_path):
    lexicon = by_sense()
    since = lexicon.entry("since")
    uses = replace(since.sense_uses, reference={"reason": 3, "earlier event": 1})
    rates = {"reference_per_million": 400, "reference_per_million_interval": (300, 500)}
    since = replace(since, sense_uses=uses, **rates)
    entries = tuple(since if one.form == "since" else one for one in lexicon.connectives)
    own = replace(lexicon, connectives=entries, reference_corpus=lexicon.corpus)
    write_site(own, tmp_path / "site", tmp_path)
    reason = page(tmp_path / "site", "meanings/reason")
    assert text(reason, "//tr[@data-form='since']/td[last()]") == "144 (300)"
    assert own.frequency_corpus.name in text(page(tmp_path / "site", ""), "//*[@id='own']")


def test_a_sense_with_too_few_uses_borrows_no_register_from_its_other_senses(dictionary):
    assert text(page(dictionary, "meanings/earlier-event"), "//tbody/tr/td[3]") == "not known"


def test_a_meanings_page_can_be_cited(dictionary):
    cited = text(page(dictionary, "meanings/reason"), "//p[@class='citation']")
    assert "“Give a reason: the causals”. In Connectary" in cited


def test_every_kind_of_sense_has_a_readers_names():
    assert senses().keys() <= topics().meanings.keys()


def test_every_term_of_the_lookup_is_explained_at_its_address(dictionary):
    for term in topics().terms.values():
        _, _, path, _, anchor = urlsplit(term.address)
        assert page(dictionary, path).get_element_by_id(anchor or "content") is not None


def test_the_glossary_explains_the_genres_and_veridicality(dictionary):
    glossary = page(dictionary, "glossary")
    assert "speech Addresses to the United Nations" in text(glossary, "//dt | //dd")
    assert "presents both clauses as true" in text(glossary, "//*[@id='veridicality']")
    assert "second clause joins" not in text(glossary)


def test_about_credits_the_verdicts_to_the_large_model_and_not_to_the_encoder(site):
    assert "A large language model wrote" in text(page(site, "about"))
    assert "sample-encoder" not in text(page(site, "about"))


def test_a_download_gives_its_size_or_says_that_it_is_empty(site):
    files = dict(text(item).split(" ", 1) for item in page(site, "downloads").xpath("//dd//li"))
    assert files["sense_corrections.csv"] == "no rows"
    assert files["lexicon.json"] == f"{(site / 'data/lexicon.json').stat().st_size / 1000:.1f} kB"

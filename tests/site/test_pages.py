import json
import re

import pytest
from msgspec.structs import replace
from tests.site.reading import page, text
from tests.site.sample import AWKWARD_FORM, AWKWARD_TEXT, CURATOR, awkward, sample

from connectary.lexicon.numbers import as_shown, figure, percent
from connectary.lexicon.precision import Precision
from connectary.site.site import write_site
from connectary.site.templating import web_address


def entry(site, slug):
    return page(site, f"connectives/{slug}")


def download(site, name):
    return json.loads((site / name).read_bytes())


def test_every_entrys_summary_and_own_json_agree_with_the_whole_lexicons(site):
    relations = download(site, "data/relations.json")["relations"]
    for exported in download(site, "data/lexicon.json")["connectives"]:
        shown = entry(site, exported["slug"])
        assert text(shown, "//h1") == exported["form"]
        assert text(shown, "//*[@class='frequency']//strong") == figure(exported["per_million"])
        for name, said in exported["attributes"].items():
            leading = said["curated"] or said["published"] or said["predicted"] or "no value"
            value = text(shown, f"//*[@id='{name}']/dd/span[1]")
            assert value == leading.replace("not-", "not ")
        own = [pair for pair in relations if exported["form"] in (pair["a"], pair["b"])]
        telling = [pair for pair in own if pair["relation"] != "exclusive" or "values" in pair]
        assert download(site, f"connectives/{exported['slug']}/entry.json")["relations"] == telling


def test_an_entry_gives_its_precision_beside_its_frequency_only_where_that_is_low(tmp_path):
    measured = {"since": Precision(27, 33), "because": Precision(30, 33)}
    measured |= {"but": Precision(7, 8), "if": Precision(1, 5)}
    entries = (replace(one, precision=measured.get(one.form)) for one in sample().connectives)
    site = tmp_path / "site"
    write_site(replace(sample(), connectives=tuple(entries)), site, tmp_path)
    warning = "//*[@class='frequency']/*[@id='precision']"
    assert text(entry(site, "since"), warning).endswith(
        "in a model-labelled test sample, 27 of 33 uses that the model found were right."
    )
    assert text(entry(site, "since"), warning).startswith("This may be somewhat too high")
    assert text(entry(site, "if"), warning).startswith("This may be much too high")
    assert entry(site, "because").xpath(warning) == entry(site, "but").xpath(warning) == []
    assert download(site, "connectives/since/entry.json")["precision"] == {"right": 27, "n": 33}
    defined = download(site, "data/lexicon.schema.json")["$defs"]
    assert "precision" in defined["Entry"]["properties"]
    assert "category" in defined["Subentry"]["properties"]


def test_a_hyponym_is_listed_the_right_way_round_on_both_entries(site):
    assert text(entry(site, "whereas"), "//*[@id='hyponym']").startswith(
        "It can always be replaced by more general and published"
    )
    assert "whereas published" in text(entry(site, "and"), "//*[@id='hypernym']")


def test_published_predicted_and_curated_values_are_named_and_disagreements_shown(site):
    whereas = entry(site, "whereas")
    polarity, kind = (text(whereas, f"//*[@id='{name}']/dd") for name in ("polarity", "type"))
    assert polarity.startswith("negative published")
    assert polarity.endswith("Disagreement: positive predicted 55%")
    assert kind.startswith("additive curated") and "causal predicted 60%" in kind
    assert CURATOR in text(whereas, "//*[@id='why']")
    assert "Disagreement" not in text(entry(site, "although"))
    assert "since curated published as synonym" in text(entry(site, "because"))


def test_a_curator_sees_their_note_and_the_id_of_each_example(site):
    whereas = entry(site, "whereas")
    assert f"open a preamble. curator’s note: {CURATOR}" in text(whereas)
    assert text(whereas, "//*[@id='examples']//code") == sample().entry("whereas").examples[0].id


def test_a_rare_connective_keeps_its_facts_and_says_why_nothing_is_predicted(site):
    rare = text(entry(site, "except-since"))
    assert "No prediction. Too few uses: 1" in rare
    assert "temporal published" in rare
    assert "except since he fell. constructed" in rare


def test_an_entry_shows_its_senses_intervals_and_where_its_numbers_come_from(site, dictionary):
    since = entry(site, "since")
    assert text(since, "//*[@id='type']/dd").startswith("mixed predicted")
    assert "60%" in text(entry(dictionary, "since"), "//*[@id='senses']//li[1]")
    assert "Of 400 uses" in text(since, "//*[@id='position']")
    assert "95% interval 216–264" in text(since, "//*[@class='frequency']")
    assert "0.85–0.95" in text(since, "//*[@id='neighbours']")
    assert "400 uses in Sample corpus" in text(since, "//*[@class='frequency']")
    assert "2 from Sample examples" in text(since, "//*[@id='examples']")
    assert since.xpath("//main//a[@href='../../accuracy/index.html']")


def test_an_entry_says_once_where_its_values_come_from(dictionary):
    assert "a large language model’s glosses" in text(
        entry(dictionary, "since"), "//*[@id='sources']"
    )


def test_both_clauses_and_both_parts_of_a_paired_form_are_marked(site):
    example = entry(site, "if-then").xpath("//*[@id='examples']//blockquote")[0]
    assert text(example, "mark") == "If then"
    assert text(example, "span[@class='second']") == "the frost comes"
    assert text(example, "span[@class='first']") == "we cover the vines"


def test_the_accuracy_page_sets_each_score_beside_its_baseline_and_the_thesis(site):
    accuracy = page(site, "accuracy")
    rows = [[text(cell) for cell in row] for row in accuracy.xpath("//*[@id='polarity']//tbody/tr")]
    assert rows[0][1:7] == ["accuracy", "0.930", "0.81 to 0.98", "43", "0.674", "0.837"]
    assert rows[1][0].endswith("optimistic")
    assert ["negative", "2", "12"] in rows
    assert len(accuracy.xpath("//img")) == len(sample().accuracy.plots)
    assert sample().accuracy.notes[0] in text(accuracy)


def test_an_attributes_page_lists_connectives_under_the_value_that_leads(site):
    kinds = page(site, "attributes/type")
    assert text(kinds, "//*[@id='whole-additive']//a") == "and but however whereas"
    assert text(kinds, "//*[@id='whole-mixed']//a") == "since"


def test_frequencies_are_plotted_over_time_and_tabled_by_part(site):
    frequencies = page(site, "frequencies")
    assert text(frequencies, "//ul[@class='trends']//a") == "although because but"
    fiction = frequencies.xpath("//details[starts-with(summary, 'fiction')]//tbody/tr")
    assert [text(row, "th | td[4]") for row in fiction] == ["although +0.50"]
    assert frequencies.xpath("//ul[@class='trends']//polyline/@points")[0] == "0,0 50,50 100,75"


@pytest.mark.parametrize("name", ["taxonomy", "hierarchy", "matrix", "accuracy", "frequencies"])
def test_a_page_that_an_essay_cannot_fill_says_so(site_of, name):
    assert "corpus" in text(page(site_of("essay"), name), "//p[@class='notice']")


def test_other_languages_syntax_appears_literally(site_of):
    site, odd = site_of("awkward"), awkward().connectives[-1]
    shown = entry(site, odd.slug)
    assert text(shown, "//h1") == AWKWARD_FORM
    assert text(shown, "//*[@id='examples']//blockquote") == f"so {AWKWARD_TEXT}"
    assert AWKWARD_TEXT in text(shown, "//*[@id='examples']//*[@class='source']")
    for name in ("taxonomy", "hierarchy", "matrix"):
        assert AWKWARD_FORM in page(site, f"diagrams/{name}.svg").itertext()
    for file in site.rglob("*.html"):
        live = "//@onerror | //b[.='so'] | //a[starts-with(@href, 'javascript') or @href='x']"
        assert page(site, file).xpath(live) == [], file


@pytest.mark.parametrize(
    "url",
    ["javascript:alert(1)", " JavaScript:x", "data:text/html,x", "//host/a", "http://[", None],
)
def test_a_source_is_linked_only_by_http_or_https(url):
    assert web_address(url) is None
    assert web_address("HTTPS://example.org/a") == "HTTPS://example.org/a"


def test_the_tables_filters_go_by_the_figures_that_it_shows(site):
    assert [as_shown(share) for share in (0.796, 0.794, 0.996, 1)] == [0.8, 0.79, 0.996, 1]
    for row in page(site, ".").xpath("//*[@id='rows']/tbody/tr"):
        confidence, frequency = (text(cell) for cell in row[-2:])
        share = float(row.get("data-confidence"))
        assert confidence == ("not predicted" if share == 1 else f"{round(100 * share)}%")
        assert frequency.replace(",", "") == row.get("data-frequency")
        assert all(text(cell) for cell in row)


def test_each_size_of_the_corpus_says_what_it_counts(site):
    home = page(site, ".")
    figures = [text(found, "*") for found in home.xpath("//dl[@class='figures']/div")]
    assert "Words counted for frequency 1,500,000" in figures
    assert "More words, for uses only 40,000" in figures
    assert "1,500,000 words counted for frequency, and 40,000 more" in text(home, "//footer")


def test_every_page_calls_the_clauses_first_and_second_and_the_glossary_explains(site):
    for file in site.rglob("*.html"):
        assert not re.search(r"(own|other|its) clause\b", text(page(site, file))), file
    for path in ("compare", "connectives/since"):
        assert page(site, path).xpath("//a[contains(@href, 'glossary/index.html#clauses')]")
    assert "precision" in text(page(site, "glossary"), "//*[@id='f']")
    assert "chance" in text(page(site, "glossary"), "//*[@id='kappa']")


def test_rounding_never_makes_a_share_look_certain_or_absent():
    assert [percent(share) for share in (0.999, 0.974, 0.004, 0)] == [">99%", "97%", "<1%", "0%"]
    assert [figure(n) for n in (9120.4, 16.52, 0.0417, 7)] == ["9,120", "16.5", "0.042", "7"]

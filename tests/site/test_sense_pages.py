import pytest
from msgspec.structs import replace
from tests.site.by_sense import by_sense
from tests.site.reading import broken_links, page, text
from tests.site.sample import AWKWARD_TEXT, CURATOR

from connectary.lexicon.entries import Judgement, PredictedValue
from connectary.lexicon.inventory import exclusions
from connectary.lexicon.vocabulary import Attribute
from connectary.site.site import write_site
from connectary.site.views.attributes import verdicts
from connectary.site.views.senses import HEADS, further_examples, numbered, unlisted_in_gum


def sense(site, id):
    return page(site, f"connectives/{id.partition('_')[0]}").get_element_by_id(id)


def row(element, name):
    return text(element, f".//div[@class='{name}']/dd | .//span[@class='{name}']")


def test_every_sense_is_numbered_under_its_id_and_no_link_is_broken(dictionary):
    since = page(dictionary, "connectives/since")
    assert since.xpath("//*[@id='senses']/ol/li/@id") == ["since_reason", "since_earlier-event"]
    assert broken_links(dictionary) == []


def test_a_sense_says_what_a_model_wrote_and_what_was_measured(dictionary):
    reason = sense(dictionary, "since_reason")
    assert text(reason, ".//h2") == "1 reason for the reason that"
    assert row(reason, "pdtb") == "Contingency.Cause.Reason model-labelled"
    assert row(reason, "values") == "positive, veridical, causal, forward model-labelled"
    assert row(reason, "share") == "60% of 400 reference uses"
    assert row(reason, "lines") == "3 lines in this sense from another corpus"
    assert row(reason, "gum") == (
        "30 of 52 uses annotated Its annotators gave 2 uses a sense that is not listed here."
    )
    assert row(reason, "position") == "usually before both clauses 55% of 240 uses"
    assert row(reason, "punctuation") == "usually no comma 70% of 240 uses"
    assert row(reason, "register") == "Register: formal"
    assert text(reason, ".//blockquote") == "Since you ask, I did. constructed"


def test_senses_show_their_own_categories_where_those_differ(dictionary):
    ids = "since_reason", "since_earlier-event", "although_concession"
    shown = [row(sense(dictionary, id), "syntax") for id in ids]
    assert shown == ["subordinator", "preposition", ""]
    assert "subordinator or preposition" in text(page(dictionary, "connectives/since"), "//header")


def test_nothing_is_called_usual_or_measured_that_is_not(dictionary):
    assert row(sense(dictionary, "since_earlier-event"), "position") == (
        "varies: between the clauses 45%, or inside the first clause 35% of 160 uses"
    )
    assert row(sense(dictionary, "although_concession"), "share") == ""
    assert row(sense(dictionary, "whereas_contrast"), "share") == "share not measured"
    assert "The list of senses lacks however" in text(sense(dictionary, "however_concession"))


def test_only_exemplary_passages_head_a_sense_recent_first_and_none_is_shown_twice(dictionary):
    reason = page(dictionary, "connectives/since").get_element_by_id("examples-since_reason")
    assert text(reason, ".//*[@class='quoted']//blockquote") == (
        "We left since nobody came. We dug since the frost had gone."
    )
    assert reason.xpath(".//p/span/@class") == ["marked model-labelled", "marked predicted"]
    assert text(reason, "//*[@id='more-examples']//blockquote") == "It was so since that was that."


def test_a_passage_with_no_sense_heads_only_an_entrys_one_sense_and_a_surplus_follows():
    although, since = (by_sense().entry(form) for form in ("although", "since"))
    many = tuple(replace(although.examples[0], id=str(n)) for n in range(HEADS + 1))
    although, since = (replace(entry, examples=many) for entry in (although, since))
    assert further_examples(although, numbered(although)) == [many[-1]]
    assert further_examples(since, numbered(since)) == list(many)


def test_counts_that_two_senses_share_leave_no_remainder():
    since = by_sense().entry("since")
    shared = (replace(one, gum=replace(one.gum, shared_with=("x",))) for one in since.subentries)
    assert unlisted_in_gum(replace(since, subentries=tuple(shared))) == 0


def test_a_curators_values_lead_and_the_models_are_named_apart(dictionary):
    contrast = sense(dictionary, "whereas_contrast")
    assert text(contrast, ".//h2") == f"1 contrast {AWKWARD_TEXT} curated"
    assert text(contrast, ".//a[@class='marked curated']") == "additive"
    assert row(contrast, "values").endswith("the rest model-labelled")
    assert row(contrast, "correction") == (
        f"The gloss {CURATOR} It stands in place of the model’s “while on the other hand”. "
        f"The type {CURATOR} It stands in place of the model’s “temporal”."
    )
    assert text(contrast, ".//blockquote") == "Tea rose, whereas coffee fell. curated"
    assert text(contrast, "//*[@id='examples-whereas_contrast']//li") == (
        f"Tea rose, whereas coffee fell.{CURATOR} I sing, whereas he hums. constructed"
    )
    added = text(sense(dictionary, "whereas_reason"))
    assert "A curator added this sense" in added and "in place of" not in added


def test_the_whole_and_its_senses_never_differ_without_a_word(dictionary):
    def beside(form, attribute):
        return text(page(dictionary, f"connectives/{form}"), f"//*[@id='{attribute}']/dd")

    assert beside("since", "type").endswith("It is causal in sense 1; temporal in sense 2")
    assert beside("whereas", "type").endswith("But causal in sense 2")
    assert beside("if", "polarity").endswith("Disagreement: negative in sense 1")
    assert row(sense(dictionary, "if_condition"), "values").endswith(
        "For if as a whole, polarity is predicted as positive."
    )
    assert "Disagreement" not in text(page(dictionary, "connectives/since"))
    assert text(page(dictionary, "."), "//tr[@data-form='if']//*[@class='dispute']") == "≠"


@pytest.mark.parametrize(
    ("form", "predicted", "against"),
    [
        ("since", "mixed", False),
        ("since", "temporal", False),
        ("since", "additive", True),
        ("since", None, False),
        ("although", "mixed", True),
        ("because", "mixed", False),
    ],
)
def test_a_value_goes_against_the_senses_only_if_they_cannot_bear_it_out(form, predicted, against):
    entry = replace(by_sense().entry(form), attributes={Attribute.TYPE: Judgement(predicted)})
    assert verdicts(entry)[Attribute.TYPE].against_senses is against


@pytest.mark.parametrize(("published", "disputed"), [("causal", False), ("temporal", True)])
def test_mixed_disputes_only_a_value_that_most_uses_lack(published, disputed):
    said = Judgement("mixed", 0.9, published, usual=PredictedValue("causal", 0.7))
    entry = replace(by_sense().entry("since"), attributes={Attribute.TYPE: said})
    assert verdicts(entry)[Attribute.TYPE].disputed is disputed


def test_an_attributes_page_lists_a_sense_under_a_value_that_its_form_lacks(dictionary):
    temporal = page(dictionary, "attributes/type").get_element_by_id("apart-temporal")
    assert text(temporal) == "since earlier event"


def test_event_nouns_a_shortlist_and_exclusions_are_owned_up_to(dictionary, site):
    assert "takes a noun for an event" in text(page(dictionary, "connectives/if"), "//header")
    assert "no even sample" in text(page(dictionary, "connectives/since/concordance"))
    assert "A sample from" in text(page(site, "connectives/since/concordance"))
    assert f"Not listed because {exclusions()['even']}." in text(page(dictionary, "glossary"))


def test_a_sense_that_has_every_counted_use_has_100_per_cent(tmp_path):
    def whole(entry):
        shares = (replace(one, share=float(at == 0)) for at, one in enumerate(entry.subentries))
        return replace(entry, subentries=tuple(shares))

    lexicon = by_sense()
    entries = tuple(map(whole, lexicon.connectives))
    write_site(replace(lexicon, connectives=entries), tmp_path / "site", tmp_path)
    shares = page(tmp_path / "site", "connectives/since").xpath("//*[@class='share']/b/text()")
    assert shares[:2] == ["100%", "0%"]

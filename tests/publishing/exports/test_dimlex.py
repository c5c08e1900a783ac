import re

import pytest
from lxml import etree
from tests.publishing.exports.readers import read_dimlex
from tests.publishing.sample import awkward, essay, sample

# What dimlex.dtd of github.com/discourse-lab/Connective-Lex.info (commit 75c08cf) demands of the
# elements that we write: their children in order, then their required and optional attributes.
ID, ANY, TOKEN = r"[A-Za-z]\w*", r"(?s).*", r"[\w.:-]+"
RULES = {
    "dimlex": ("(entry )+", {}, {}),
    "entry": ("orths ambiguity focuspart (synonyms )?stts (syn )+", {"id": ID, "word": ANY}, {}),
    "orths": ("(orth )+", {}, {}),
    "orth": ("(part )+", {"canonical": "0|1", "onr": ID, "type": "cont|discont"}, {}),
    "part": ("", {"type": "single|phrasal"}, {}),
    "ambiguity": ("non_conn sem_ambiguity ", {}, {}),
    "non_conn": ("", {}, {}),
    "sem_ambiguity": ("", {}, {"edit": TOKEN}),
    "focuspart": ("", {}, {}),
    "synonyms": ("(synonym )*", {}, {}),
    "synonym": ("", {}, {"lexicon": TOKEN, "entry-id": TOKEN, "word": ANY}),
    "stts": ("(example )*", {}, {}),
    "syn": ("cat (sem )+", {}, {}),
    "cat": ("", {}, {}),
    "sem": ("(pdtb3_relation )*(example )*", {}, {"edit": TOKEN}),
    "pdtb3_relation": ("", {"sense": ANY}, {}),
    "example": ("", {}, {"type": TOKEN}),
}


def entry(form):
    return read_dimlex(sample()).find(f"entry[@word='{form}']")


@pytest.mark.parametrize("lexicon", [sample(), essay(), awkward()])
def test_the_file_has_the_structure_that_the_dtd_demands(lexicon):
    root = read_dimlex(lexicon)
    assert root.tag == "dimlex"
    for element in root.iter(etree.Element):
        children, required, optional = RULES[element.tag]
        found = "".join(f"{child.tag} " for child in element.iterchildren(etree.Element))
        assert re.fullmatch(children, found)
        assert set(required) <= set(element.attrib)
        for name, value in element.attrib.items():
            assert re.fullmatch((required | optional)[name], value)
    ids = root.xpath("//@id | //@onr")
    assert len(set(ids)) == len(ids)


def test_a_paired_form_is_discontinuous_and_a_long_one_phrasal():
    paired = entry("if ... then").find("orths/orth")
    assert (paired.get("type"), [part.text for part in paired]) == ("discont", ["if", "then"])
    assert entry("even though").xpath("orths/orth/@type | .//part/@type") == ["cont", "phrasal"]


def test_the_headword_is_the_one_canonical_spelling():
    orths = entry("although").iter("orth")
    assert {orth[0].text: orth.get("canonical") for orth in orths} == {
        "although": "1",
        "altho": "0",
    }


def test_synonyms_link_both_ways_and_say_who_says_so():
    for form, other in (("although", "though"), ("though", "although")):
        (synonym,) = entry(form).iter("synonym")
        assert synonym.get("entry-id") == entry(other).get("id")
        assert synonym.get("lexicon") == "connectary-published"


def test_an_example_stands_under_its_sense_which_is_marked_as_predicted():
    first, second, rest = entry("since").iter("sem")
    assert [sem.get("edit") for sem in (first, second, rest)] == ["predicted", "predicted", None]
    assert second.findtext("example") == "It has rained since you left."
    assert rest.find("example").get("type") == "constructed"


def test_a_sense_has_its_pdtb_name_and_no_count_as_if_it_were_annotated():
    relations = entry("although").iter("pdtb3_relation")
    assert [dict(relation.attrib) for relation in relations] == [
        {"sense": "Comparison.Concession"},
        {"sense": "Comparison.Contrast"},
    ]

import re
from pathlib import Path

import pytest
from tests.detect.constructed import default_detector, marks_in, sentences

from connectary.detect.detector import Detector
from connectary.detect.identifier import Decision
from connectary.detect.model import runtime
from connectary.detect.placeholders import PlaceholderParser, guess_category
from connectary.detect.spacy_model import parse
from connectary.english.rules import RULES
from connectary.english.tokens import tokens_at
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.subentries import ChosenBy
from connectary.lexicon.vocabulary import Category, Connective

# The shipped weights mark a connective in each of these. Take a line out when new ones do not.
KNOWN_MISTAKES = {"We did not need the ladder after all."}


def constructed():
    """Each kind of case, with its sentences."""
    text = Path(__file__).with_name("constructed.txt").read_text(encoding="utf-8")
    blocks = [block.strip().splitlines() for block in text.split("\n= ")[1:]]
    return {kind: lines for kind, *lines in blocks}


def bracketed(text):
    spans = sorted((span for mark in marks_in(text) for span in mark.spans), reverse=True)
    for start, end in spans:
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


def only_use(text):
    [(parsed, [found])] = default_detector().analyse([(text, None)])

    def words(clause):
        return clause and " ".join(parsed.words[token] for token in clause.tokens)

    return found, words(found.first), words(found.second)


@pytest.mark.parametrize("lines", constructed().values(), ids=constructed().keys())
def test_constructed_sentences_are_marked_as_a_linguist_would(lines):
    squared = str.maketrans("{}", "[]")
    marked = [bracketed(re.sub(r"[][]", "", line).translate(squared)) for line in lines]
    wrong = [
        line for line, ours in zip(lines, marked, strict=True) if ours != line.translate(squared)
    ]
    assert wrong == [line for line in lines if line in KNOWN_MISTAKES]


def test_a_citation_is_one_token_with_its_authors_name_for_a_lemma():
    [parsed] = PlaceholderParser(load_inventory()).parse(["Varga et al. [2011] found no effect."])
    assert (parsed.words[:2], parsed.lemmas[0]) == (["varga et al. [2011]", "found"], "varga")


def test_nearly_every_example_in_the_inventory_is_found_as_its_own_form():
    examples = {form: one.example.replace("*", "") for form, one in load_inventory().items()}
    missed = [
        form
        for form, example in examples.items()
        if form not in [mark.form for mark in marks_in(example)]
    ]
    assert len(missed) <= 0.03 * len(examples), missed


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES.keys())
def test_a_rule_accepts_and_rejects_the_sentences_in_its_docstring(rule):
    def accepted(marked):
        [parsed] = parse([marked.replace("*", "") + "."])
        places = parsed.tokens_of((marked.index("*"), marked.rindex("*") - 1))
        reading = rule(tokens_at(parsed, places))
        return reading is not None and not reading.objection

    true, false = re.fullmatch(r'True in "(.+)", false in "(.+)"\.', rule.__doc__).groups()
    assert (accepted(true), accepted(false)) == (True, False)


def test_a_hypothesis_that_the_rules_object_to_can_still_be_resolved():
    identifier = default_detector().identifier
    [parsed] = parse(["After all, it is her birthday."])
    [hypothesis] = (one for one in identifier.hypotheses(parsed) if one.form == "after")
    assert hypothesis.reading.objection
    assert [found.form for found in identifier.resolve(parsed, [Decision(hypothesis, 1)])] == [
        "after"
    ]


def test_the_longest_form_wins():
    found, first, second = only_use("She went swimming even though the water was icy.")
    assert (found.form, first, second) == ("even though", "she went swimming", "the water was icy")


@pytest.mark.parametrize(
    ("text", "clausal"),
    [
        ("We went for a walk after we had eaten.", True),
        ("After eating, we went for a walk.", False),
        ("The guard blew his whistle and waved the flag.", False),
    ],
)
def test_a_use_is_clausal_only_between_two_finite_clauses(text, clausal):
    assert only_use(text)[0].clausal is clausal


def test_an_opening_adverbial_has_its_first_clause_in_the_sentence_before():
    found, first, second = only_use("However, the bridge was closed.")
    assert (found.category, first, second) == (Category.ADVERBIAL, None, "the bridge was closed")


def test_a_connective_may_be_split_by_a_line_break():
    text = "She went swimming even\n   though the water was icy."
    assert bracketed(text) == "She went swimming [even\n   though] the water was icy."


def test_an_ampersand_is_a_spelling_of_and():
    assert [mark.form for mark in marks_in("Mia oiled the chain & she rode off.")] == ["and"]


def test_a_form_that_the_parser_has_never_seen_is_found():
    lines = sentences("wockerjabby", 20)
    category = guess_category("wockerjabby", lines)
    detector = Detector(load_inventory() | {"wockerjabby": Connective("wockerjabby", category)})
    assert category is Category.SUBORDINATOR
    assert [mark.form for mark in marks_in(" ".join(lines), detector)] == ["wockerjabby"] * 20


@pytest.mark.parametrize("model", [True, False])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("We have lived in this house since our daughter was born.", "earlier event"),
        ("The proof is invalid, since the second premise is false.", "reason"),
    ],
)
def test_the_two_sinces_are_told_apart_even_by_the_parse_alone(text, kind, model):
    [mark] = marks_in(text, Detector(load_inventory(), model))
    assert mark.sense == kind
    assert model or mark.chosen_by == "parse"


def test_a_form_with_one_sense_has_it_from_the_list():
    found, _, _ = only_use("She whispered, lest the baby should wake.")
    assert found.sense == ("negative purpose", 1, ChosenBy.LIST)


def test_the_encoder_runs_only_where_the_parse_leaves_a_doubt(monkeypatch):
    read, encode = [], runtime.encode
    monkeypatch.setattr(runtime, "encode", lambda excerpt: read.append(excerpt) or encode(excerpt))
    doubtful = "As he left, she laughed as she knew it, and while it rained she waited."
    assert marks_in(doubtful, Detector(load_inventory(), model=False))
    assert marks_in("We will miss the train unless we leave now.") and not read
    assert marks_in(doubtful) and len(read) == 1


@pytest.mark.parametrize(
    ("marked", "kinds"),
    [
        ("We have been neighbours *since* we were children.", {"earlier event"}),
        ("The bank failed in 1837, and its debts have *since* been paid.", {"later event"}),
        ("The captures *since* the war began number four hundred.", {"earlier event", None}),
        ("*Since* that period frequent promises have been made.", {None}),
        ("Some years *since*, the vessel was seized by that government.", {None}),
        ("Put the book back *where* it was.", {"place"}),
        ("*As* the report says, prices are rising.", {"comment"}),
        (
            "*Whereas* the tenant has failed to pay, it is hereby ordered that he leave.",
            {"reason"},
        ),
        ("The plan was cheap. It was risky, *though*.", {"reservation"}),
        ("Thanks *for* listening.", {"justification", None}),
        ("It seems *like* it works.", {None}),
        ("We found that the fake signal *and* the real signal use similar circuits.", {None}),
        ("*However* hard she pulled, the door stayed shut.", {"concessive condition"}),
    ],
)
def test_a_string_that_misleads_gets_its_own_sense_or_is_no_use(marked, kinds):
    found = {mark.extent[0]: mark.sense for mark in marks_in(marked.replace("*", ""))}
    assert found.get(marked.index("*")) in kinds


def test_the_adverb_though_denies_the_other_argument_than_the_conjunction():
    [adverb] = marks_in("The plan was cheap. It was risky, though.")
    [conjunction] = marks_in("Though the plan was cheap, it was risky.")
    assert adverb.pdtb.endswith("Arg2-as-denier") and conjunction.pdtb.endswith("Arg1-as-denier")


def test_adverbs_inside_their_clause_are_found():
    text = "It was initially a hurricane, and it finally reached land."
    assert [mark.form for mark in marks_in(text)] == ["initially", "and", "finally"]


def test_two_joined_reasons_have_the_same_first_argument():
    text = "He left because he was tired, and because he was hungry."
    reasons = [mark for mark in marks_in(text) if mark.form == "because"]
    assert [[text[a:b] for a, b in mark.arg1] for mark in reasons] == [["He left"]] * 2

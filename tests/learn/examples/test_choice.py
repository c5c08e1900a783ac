import pytest
from msgspec.structs import replace
from tests.mine.features.constructed import use_of

from connectary.learn.examples.choice import (
    choose,
    concordance,
    example_of,
    is_exemplary,
    leading,
    line_of,
)
from connectary.lexicon.sources import Source
from connectary.lexicon.usage import Example

GOOD = "The ferry stayed in the harbour *because* the wind was too strong."
ALSO_GOOD = "Our teacher closed all the windows *because* the street was noisy."
THIRD = "Many birds fly south in autumn *because* food becomes very scarce."


def lines(uses, n, hidden=()):
    return concordance([use.hit for use in uses], n, hidden)


def marked(example, spans):
    return [example.text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    "worse",
    [
        "the ferry stayed in the harbour *because* the wind was too strong",
        "It stayed *because* it did.",
        "But they kept it in the harbour *because* the wind was too strong.",
        "The ferry (see Fig. 3B) stayed in the harbour *because* the wind was too strong.",
        "The ferry, you know, kind of stayed in the harbour *because* the wind was strong.",
        "The sailors murdered the captain in the harbour *because* the food was bad.",
        "The ferry, which the town had bought from a firm that went out of business some years "
        "before the war, stayed in the harbour *because* the wind was too strong for its engines.",
    ],
)
def test_a_whole_short_plain_sentence_comes_first(worse):
    uses = [replace(use_of(worse), id="a"), replace(use_of(GOOD), id="b")]
    assert [use.id for use in choose(uses, 2)] == ["b", "a"]


def test_a_modern_source_comes_before_an_old_one():
    for old, new in ((GOOD, ALSO_GOOD), (ALSO_GOOD, GOOD)):
        uses = [
            use_of(old, source=Source("a", "A", year=1800)),
            use_of(new, source=Source("b", "B", year=2010)),
        ]
        assert choose(uses, 1)[0].id == new


@pytest.mark.parametrize("odd", [GOOD, ALSO_GOOD, THIRD])
def test_examples_vary_in_source(odd):
    texts = (GOOD, ALSO_GOOD, THIRD)
    uses = [use_of(text, source=Source(str(text == odd), str(text == odd))) for text in texts]
    assert odd in [use.id for use in choose(uses, 2)]


@pytest.mark.parametrize("select", [choose, lines])
def test_what_must_not_be_shown_never_is(select):
    uses = [
        use_of(GOOD),
        use_of(ALSO_GOOD),
        use_of(THIRD, source=Source("b", "A hearing", display=False)),
        use_of("We left *because* it rained.", source=Source("c", "Among the savages")),
        use_of("We left *because* the savages came."),
        use_of("Ring 202-555-0143 *if* you need help."),
        use_of("*However*, we stayed.", previous="The savages came."),
    ]
    assert [use.id for use in select(uses, 10, {ALSO_GOOD.replace("*", "")})] == [GOOD]


@pytest.mark.parametrize("select", [choose, lines])
def test_the_order_of_the_uses_plays_no_part(select):
    uses = [use_of(text) for text in (GOOD, ALSO_GOOD, THIRD)]
    assert len(select(uses, 2)) == 2
    assert select(uses, 2) == select(uses[::-1], 2)
    assert select([], 2) == select(uses, 0) == []


def test_a_rare_sense_has_as_many_lines_as_a_common_one():
    hit = use_of(GOOD).hit
    hits = [replace(hit, id=str(n), sense="rare" if n < 5 else "common") for n in range(500)]
    senses = [line.sense for line in concordance(hits, 5)]
    assert sorted(senses) == ["common"] * 5 + ["rare"] * 5


def test_a_line_is_the_same_passage_as_the_example():
    for use in use_of(GOOD), use_of("*However*, we stayed.", previous="It rained."):
        line, example = line_of(use.hit), example_of(use)
        assert (line.id, line.text, line.spans) == (example.id, example.text, example.spans)


def test_an_example_marks_the_connective_and_both_clauses():
    example = example_of(use_of("The team, *although* it was tired, won the match."))
    assert marked(example, example.spans) == ["although"]
    assert marked(example, example.first_clause) == ["The team", "won the match"]
    assert marked(example, example.second_clause) == ["it was tired"]


def test_the_sentence_before_is_joined_in_only_where_it_holds_the_first_clause():
    example = example_of(use_of("The others, *however*, left early.", "“We stayed.”"))
    assert example.text == "“We stayed.” The others, however, left early."
    assert marked(example, example.spans) == ["however"]
    assert marked(example, example.first_clause) == ["We stayed"]
    assert marked(example, example.second_clause) == ["The others", "left early"]
    assert example_of(use_of(GOOD, "We stayed.")).text == GOOD.replace("*", "")


@pytest.mark.parametrize(
    ("text", "previous"),
    [
        (GOOD, None),
        ("*However*, we found some bread at the farm.", "The village shop was already shut."),
    ],
)
def test_a_short_plain_use_that_stands_alone_is_exemplary(text, previous):
    assert is_exemplary(use_of(text, previous))


@pytest.mark.parametrize(
    "text",
    [
        "*However*, we found some bread at the farm.",
        "But they kept it in the harbour *because* the wind was too strong.",
        "the ferry stayed in the harbour *because* the wind was too strong",
        "The ferry of the little town on the far side of the lake stayed in the harbour for the "
        "whole of the last week of May *because* the wind from the hills was too strong.",
    ],
)
def test_a_passage_that_is_long_broken_or_leans_on_another_is_not(text):
    assert not is_exemplary(use_of(text))


def test_a_predicted_sense_must_be_sure():
    assert is_exemplary(use_of(GOOD), 0.95)
    assert not is_exemplary(use_of(GOOD), 0.7)


def example(id, sense="reason", year=2000, exemplary=True):
    return Example(id, "", (), Source("a", "A", year=year), sense=sense, exemplary=exemplary)


def test_each_sense_has_three_heads_recent_first_before_any_other_passage():
    examples = [
        example("doubtful", exemplary=False),
        example("old", year=1900),
        *map(example, "abcd"),
        example("rare", "earlier event", 1800),
    ]
    assert [one.id for one in leading(examples, 2)] == ["a", "b", "c", "rare"]
    assert [one.id for one in leading(examples, 9)][4:] == ["d", "old", "doubtful"]

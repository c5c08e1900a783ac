import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.detect.constructed import default_detector

from connectary.detect.prefilter import Prefilter
from connectary.detect.respelling import meant, respelt, slips
from connectary.lexicon.inventory import load_inventory

WORDS = ["um", "Um,", "uh,", "er", "ER", "Becuase", "eventhough", "even", "though", "we", ",", "İ"]


@pytest.mark.parametrize(
    ("said", "read"),
    [
        ("Um, uh, we left because, er, it rained.", "we left because it rained."),
        ("Becuase it rained we left.", "Because it rained we left."),
        ("Uh-huh, the ER is umbral, um.", "Uh-huh, the ER is umbral, um."),
        ("Um,", "Um,"),
    ],
)
def test_a_sentence_is_read_as_it_was_meant(said, read):
    assert respelt(said, slips(said)) == read


def test_no_slip_is_a_spelling_that_the_inventory_has():
    spellings = {s for one in load_inventory().values() for s in (one.form, *one.variants)}
    assert spellings.isdisjoint(meant())


def test_the_tokens_and_clauses_lie_in_the_sentence_as_it_was_said():
    [(parse, [found])] = default_detector().analyse(
        [("Um, we left even, uh, though it was, er, early.", None)]
    )
    assert parse.words == ["we", "left", "even", "though", "it", "was", "early", "."]
    assert (found.form, found.spans) == ("even though", ((12, 28),))
    assert [parse.words[token] for token in found.second.tokens] == ["it", "was", "early"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join))
def test_a_candidate_starts_and_ends_on_a_letter_of_the_sentence(sentence):
    inventory = {form: load_inventory()[form] for form in ("because", "even though", "though")}
    for _, [(start, end)] in Prefilter(inventory).candidates(sentence):
        assert sentence[start].isalpha() and sentence[start:end][-1].isalpha()
        assert end <= len(sentence) and not sentence[end : end + 1].isalpha()

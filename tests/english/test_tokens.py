import pytest

from connectary.detect.spacy_model import parse
from connectary.english.rules import RULES
from connectary.english.tokens import END, START, Tokens, sentence_of


def tokens(text):
    [parsed] = parse([text])
    return {token.word: token for token in sentence_of(parsed)}


def test_beyond_its_ends_a_sentence_has_only_full_stops():
    we, left = tokens("We left").values()
    assert (we.prev, we.prev.prev, left.next, left.next.next) == (START, START, END, END)
    assert START < we < left < END and we.follows_pause and left.next_word is None
    assert (we.until(END).words, left.earlier.words, END.onward) == (["we", "left"], ["we"], [])


def test_a_clause_has_its_subject_its_first_verb_and_the_clause_before():
    at = tokens("She has left, but we want to stay.")
    assert (at["left"].subject(), at["left"].first_verb) == (at["she"], at["has"])
    assert at["left"].is_finite() and not at["left"].is_finite(after=at["she"])
    assert not at["stay"].is_finite() and at["stay"].whole_predicate is at["want"]
    assert at["but"].path_ahead == [at["we"], at["want"]]
    assert at["want"].clause_before(at["but"]) is at["left"]


@pytest.mark.parametrize("text", ["If they were", "Had I known it, so as to", "But , no more"])
def test_no_rule_fails_at_the_edge_of_a_sentence(text):
    sentence = list(tokens(text).values())
    for rule in RULES.values():
        for words in (sentence, sentence[:2], sentence[-2:]):
            link = rule(Tokens(words))
            assert link is None or link.second in sentence
    assert RULES["inverted"](Tokens(sentence[-1:])) is None

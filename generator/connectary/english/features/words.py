"""The words of a clause, by class (thesis 3.2.1)."""

from collections.abc import Iterator
from functools import lru_cache

from connectary.english.clauses import AUXILIARIES
from connectary.english.features.signal_words import cues
from connectary.english.safety import is_offensive
from connectary.lexicon.language import NAME
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Argument

_LONGEST_WORD = 24
_CLASSES = {
    **dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"), "VB"),
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS"), "NN"),
    **dict.fromkeys(("JJ", "JJR", "JJS"), "JJ"),
    **dict.fromkeys(("RB", "RBR", "RBS"), "RB"),
    **dict.fromkeys(("PRP", "PRP$"), "PRP"),
    "MD": "AUX",
    "IN": "IN",
}


def words(clause: Argument) -> Iterator[tuple[str, str]]:
    """("NN", "cat"), ("AUX", "had") and ("VB", "eat") for "the cats had eaten"."""
    parse = clause.parse
    tags, deps, lemmas, spelt = parse.tags, parse.deps, parse.lemmas, parse.words
    for token in clause.tokens:
        tag = tags[token]
        family = _CLASSES.get(tag)
        if family is None:
            continue
        if family == "AUX" or (family == "VB" and deps[token] in AUXILIARIES):
            family, word = "AUX", auxiliary(parse, token)
        elif tag.startswith("NNP"):
            yield family, NAME
            continue
        else:
            word = "not" if spelt[token] == "n't" else lemmas[token]
        if _is_counted(word):
            yield family, word


@lru_cache(maxsize=1 << 16)
def _is_counted(word: str) -> bool:
    """A feature may be named on a page, as a typical word or as the reason for a prediction."""
    return word.isalpha() and len(word) <= _LONGEST_WORD and not is_offensive(word)


def auxiliary(parse: Parse, token: int) -> str:
    """An auxiliary in full: "will" for "'ll". It keeps its inflection, which carries the tense."""
    word = parse.words[token]
    if word == "'d" and parse.tags[token] != "MD":
        return "had"
    if word == "'s" and parse.deps[token] == "aux" and parse.tags[parse.heads[token]] == "VBN":
        return "has"
    return cues().contractions.get(word, word)

"""The words of a clause by class (thesis 3.2.1), and the word lists of the other features."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from connectary.english.features.arguments import Argument
from connectary.english.safety import is_offensive
from connectary.english.tokens import AUXILIARIES, Token
from connectary.files.shipped import shipped_toml
from connectary.lexicon.language import NAME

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


class Cues(Struct, frozen=True, forbid_unknown_fields=True):
    """The words that signal the abstract features, from `content/features/cues.toml`."""

    negative_subjects: frozenset[str]
    negative_adverbs: frozenset[str]
    polarity_items: frozenset[str]
    question_words: frozenset[str]
    time_words: frozenset[str]
    time_names: frozenset[str]
    modality: dict[str, frozenset[str]]
    pronouns: dict[str, frozenset[str]]
    contractions: dict[str, str]


CUES = shipped_toml("features/cues.toml", Cues)


def words(clause: Argument) -> Iterator[tuple[str, str]]:
    """("NN", "cat"), ("AUX", "had") and ("VB", "eat") for "the cats had eaten"."""
    for token in clause.tokens:
        if not (family := _CLASSES.get(token.tag)):
            continue
        word = "not" if token.word == "n't" else token.lemma
        if family == "AUX" or (family == "VB" and token.dep in AUXILIARIES):
            family, word = "AUX", auxiliary(token)
        if token.tag in ("NNP", "NNPS"):
            yield family, NAME
        elif _is_counted(word):
            yield family, word


@lru_cache(maxsize=1 << 16)
def _is_counted(word: str) -> bool:
    """False for odd or offensive words, since a page may print any feature's name."""
    return word.isalpha() and len(word) <= _LONGEST_WORD and not is_offensive(word)


def auxiliary(token: Token) -> str:
    """An auxiliary in full: "will" for "'ll". It keeps its inflection, which carries the tense."""
    if token.word == "'d" and token.tag != "MD":
        return "had"
    if token.word == "'s" and token.dep == "aux" and token.head.tag == "VBN":
        return "has"
    return CUES.contractions.get(token.word, token.word)

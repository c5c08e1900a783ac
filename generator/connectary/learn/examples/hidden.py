"""The sentences that a curator has hidden."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from connectary.lexicon.uses import possible_ids

_SHORTEST_PART = 12  # letters: a hidden "No." must not hide every sentence that holds "no"
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st"})


@dataclass
class HiddenSentences:
    """The sentences to hide: those that have a use with one of the `ids`, and `sentences`.

    Sentences are compared by their letters alone, and a part matches the whole. So a sentence stays
    hidden when a later release reads it with other punctuation, accents or boundaries.
    """

    ids: frozenset[str]
    letters: set[str]  # of each sentence

    def __init__(self, ids: Iterable[str] = (), sentences: Iterable[str] = ()) -> None:
        self.ids = frozenset(ids)
        self.letters = {_plain_letters(sentence) for sentence in sentences}

    def __contains__(self, sentence: object) -> bool:
        if not self.ids or not isinstance(sentence, str):
            return False
        letters = _plain_letters(sentence)
        return not self.ids.isdisjoint(possible_ids(sentence)) or any(
            letters in hidden or (len(hidden) >= _SHORTEST_PART and hidden in letters)
            for hidden in self.letters
        )


def _plain_letters(text: str) -> str:
    return re.sub("[^A-Za-z]+", "", text.translate(_LIGATURES)).lower()

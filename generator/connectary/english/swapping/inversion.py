"""Finding a clause's subject and verb without a parser, and making them change places.

Each function gives up where it is not sure, since a wrong sentence is worse than none.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from connectary.english.swapping import words
from connectary.english.swapping.words import is_adverb, is_participle, is_past, is_verb

INVERTS = "subject and verb change places"
CANNOT_INVERT = "subject and verb would have to change places"

_LONGEST_SUBJECT = 9
_NO_SUBJECTS = words.FUNCTION_WORDS - words.PRONOUNS - words.DETERMINERS
_CLITICS = {"m": "am", "re": "are", "ve": "have", "ll": "will"}
_NEGATED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}


class Unwritable(Exception):
    """No sentence can be made with this substitute. The message tells a reader why."""


class ClauseParts(NamedTuple):
    """A clause around its finite verb: "she", "never", "wrote", "to us"."""

    subject: str
    adverbs: str
    verb: str
    rest: str

    @property
    def has_auxiliary(self) -> bool:
        """True of "has left" and "is late", false of "has a car" and "did the washing"."""
        following = [word for word in _opening(self.rest) if word == "not" or not is_adverb(word)]
        word = following[0] if following else ""
        if self.verb in words.HAVE:
            return word == "not" or is_participle(word)
        if self.verb in words.DO:
            return word == "not" or word in words.PAST
        return self.verb in words.AUXILIARIES

    @property
    def plain(self) -> tuple[str, str] | None:
        """The verb with do-support: ("did", "leave") for "left"."""
        verb = self.verb
        if verb in words.PLAIN_OF_PAST:  # "put" may be present as well
            return "did", words.PLAIN_OF_PAST[verb]
        if verb in words.PLAIN_OF_PRESENT:
            return "does", words.PLAIN_OF_PRESENT[verb]
        return ("do", verb) if verb in words.PAST else None


def spaced(*pieces: str) -> str:
    """The pieces with a space between them, but none before punctuation."""
    text = ""
    for piece in filter(None, pieces):
        text = text.removesuffix(",") if piece[0] == "," else text
        text += piece if not text or piece[0] in ",.;:!?)" else f" {piece}"
    return text


@lru_cache(maxsize=256)  # a passage is written out with many substitutes in turn
def split(clause: str) -> ClauseParts | None:
    """A clause's parts. None if it has no subject or finite verb, or opens with something else."""
    tokens = _opening(clause)
    if not tokens or tokens[0] in _NO_SUBJECTS or words.is_negated(tokens[0]):
        return None
    written = clause.split(" ", len(tokens))
    for at, word in enumerate(tokens):
        host, _, clitic = word.partition("'")
        after = clause[len(" ".join(written[:at])) + bool(at) + len(word) :].lstrip(" ")
        if at == 0:
            if clitic and (host in words.PRONOUNS or host == "that"):
                return ClauseParts(clause[: len(host)], "", _in_full(clitic, after), after)
            continue
        end = at
        while end > 1 and is_adverb(tokens[end - 1]) and tokens[end - 2] not in words.DETERMINERS:
            end -= 1
        subject, adverbs = " ".join(written[:end]), " ".join(written[end:at])
        if words.is_negated(word):
            verb = _NEGATED.get(word, word[:-3])
            return ClauseParts(subject, adverbs, verb, spaced("not", after))
        if _is_finite(word, tokens[:end], words.first_word(after)):
            return ClauseParts(subject, adverbs, word, after)
        if word in words.EMBEDDING or word in words.PRONOUNS:
            break
    return None


def inverted(clause: str, notes: list[str], negative: bool = False) -> str:
    """Put the auxiliary before the subject: "she left" becomes "did she leave".

    After a `negative` connective such as "nor", "it is not good" becomes "is it good".
    """
    notes.append(INVERTS)
    parts = split(clause)
    if parts and negative and parts.rest.startswith("not "):
        notes.append("“not” is dropped")
        return spaced(parts.verb, parts.subject, parts.adverbs, parts.rest.removeprefix("not "))
    if parts and parts.has_auxiliary:
        return spaced(parts.verb, parts.subject, parts.adverbs, parts.rest)
    if parts and parts.plain:
        return spaced(parts.plain[0], parts.subject, parts.adverbs, parts.plain[1], parts.rest)
    raise Unwritable(CANNOT_INVERT)


def uninverted(clause: str, notes: list[str]) -> str:
    """Put the subject first again: "did she leave" becomes "she left"."""
    notes.append(INVERTS)
    auxiliary, _, clause = clause.partition(" ")
    auxiliary, tokens = auxiliary.lower(), _opening(clause)
    if auxiliary not in words.AUXILIARIES or not (length := _subject_length(auxiliary, tokens)):
        raise Unwritable(CANNOT_INVERT)
    subject = clause[: len(" ".join(tokens[:length]))]
    rest = clause[len(subject) :].lstrip(" ")
    verb = words.first_word(rest)
    if auxiliary in words.DO and verb in words.PAST:
        finite = {"did": words.PAST[verb], "does": words.PRESENT[verb], "do": verb}[auxiliary]
        return spaced(subject, finite + rest[len(verb) :])
    return spaced(subject, auxiliary, rest)


def conditional(auxiliary: str, clause: str) -> str | None:
    """An if-clause as it must be after "should", "had" or "were": "it rains" becomes "it rain"."""
    if not (parts := split(clause)):
        return None
    subject, adverbs, verb, rest = parts
    do, plain = parts.plain or ("", "")
    if verb == auxiliary or (auxiliary, verb) == ("were", "was"):
        return spaced(subject, adverbs, rest)
    if auxiliary == "were" and do == "did" and not parts.has_auxiliary:
        return spaced(subject, adverbs, "to", plain, rest)
    if auxiliary != "should":
        return None
    if verb in ("was", "were") and rest.startswith("to "):
        return spaced(subject, adverbs, rest.removeprefix("to "))
    if verb in words.BE - {"was", "were"}:
        plain = "be"
    elif do not in ("do", "does"):
        return None
    elif verb in words.DO and parts.has_auxiliary:
        plain = ""
    negation = "not" if rest.startswith("not ") else ""
    return spaced(subject, adverbs, negation, plain, rest.removeprefix("not "))


def _opening(clause: str) -> list[str]:
    """The first words in lower case, up to any punctuation."""
    tokens = []
    for written in clause.split(" ", _LONGEST_SUBJECT + 1)[: _LONGEST_SUBJECT + 1]:
        if found := words.WORD.match(written):
            tokens.append(found.group().lower().replace("’", "'"))
        if not found or found.end() < len(written):
            break
    return tokens


def _in_full(clitic: str, after: str) -> str:
    """The verb that a contraction stands for. What follows decides for "'d" and "'s"."""
    verb = next((word for word in _opening(after) if not is_adverb(word)), "")
    if clitic == "d":
        return "had" if is_participle(verb) and verb not in words.PAST else "would"
    if clitic == "s":
        return "has" if verb in ("been", "got", "had") else "is"
    return _CLITICS.get(clitic, clitic)


def _is_finite(word: str, subject: list[str], following: str) -> bool:
    """Whether a word is the finite verb of the subject that comes before it."""
    last = subject[-1]
    if len(subject) == 1 and last in words.PRONOUNS:
        return word in words.AUXILIARIES or not (is_adverb(word) or word in words.FUNCTION_WORDS)
    if len(subject) == 1 and last in ("this", "that", "these", "those"):
        return word in words.AUXILIARIES or (word in words.PLAIN_OF_PRESENT and last[-2] != "s")
    if last in words.DETERMINERS or last in words.PREPOSITIONS or "'" in last:
        return False
    if word in words.AUXILIARIES:
        return True
    if following in words.AUXILIARIES or following == "of" or following in words.PLAIN_OF_PAST:
        return False
    plural = last in words.PLURALS or bool(re.search("[^su]s$", last))
    if is_past(word):
        return following != "by" or plural
    return word in (words.PAST if plural else words.PLAIN_OF_PRESENT)


def _subject_length(auxiliary: str, tokens: list[str]) -> int | None:
    """How many of the words after an inverted auxiliary are its subject."""
    if tokens and tokens[0] in words.PRONOUNS:
        return 1
    for at, word in enumerate(tokens[1:], 1):
        if word in words.EMBEDDING:
            break
        if tokens[at - 1] in (words.DETERMINERS - {"this", "that"}) | words.PREPOSITIONS:
            continue
        if auxiliary in words.HAVE:
            ends = is_participle(word)
        elif auxiliary in words.BE:
            infinitive = word == "to" and not words.DETERMINERS.intersection(tokens[at + 1 :][:1])
            ends = is_participle(word) or infinitive or word in words.DETERMINERS
        else:
            ends = word == "be" or (is_verb(word) and word in words.PAST)
        if ends or word in words.ADVERBS:
            return at
    # "were the earth closer to the sun": a determiner, its noun, and one word that is said of it
    short = len(tokens) == 3 or (len(tokens) > 3 and tokens[3] in words.PREPOSITIONS)
    return 2 if auxiliary in words.BE and short and tokens[0] in words.DETERMINERS else None

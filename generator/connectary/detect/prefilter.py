"""The strings in a sentence that might be connectives, found without parsing it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick

from connectary.chosen_language import LANGUAGE
from connectary.detect.respelling import meant, original_spans, respelt, slips
from connectary.lexicon.vocabulary import GAP, Connective, Span

LOOK_BACK = 16  # characters that a context may inspect before a string
PARTNERS = 3  # how many later "then"s may answer one "if"

_LETTERS = bytes(
    ord(char.lower()) if char.isalnum() or char in "&_" else ord(" ")
    for char in map(chr, range(256))
)


class Candidate(NamedTuple):
    """A place where a form's string stands."""

    form: str
    spans: tuple[Span, ...]


class _Context(NamedTuple):
    """A row of `contexts.tsv`. A form that has rows is a candidate only where one matches."""

    before: re.Pattern[str] | None
    after: re.Pattern[str]


class _Spelling(NamedTuple):
    form: str
    text: str  # of the first part, where the form is paired
    later: tuple[re.Pattern[str], ...]
    contexts: list[_Context]


@cache
def _contexts() -> dict[str, list[_Context]]:
    names: dict[str, str] = {}
    contexts = defaultdict(list)
    for forms, *cells in LANGUAGE.table("contexts"):
        before, after = (re.sub(r"\{[a-z]+\}", lambda name: names[name[0]], c) for c in cells)
        if forms.startswith("{"):
            names[forms] = before
            continue
        context = _Context(
            re.compile(f"(?:{before})$", re.I) if before else None, re.compile(after, re.I)
        )
        for form in forms.split("; "):
            contexts[form].append(context)
    return dict(contexts)


@cache
def _patterns() -> dict[str, list[tuple[str, ...]]]:
    """For the forms that their spellings do not describe: a first part, and a pattern to follow."""
    return {
        form: [(first, *later) for first in firsts.split("; ")]
        for form, firsts, *later in LANGUAGE.table("patterns")
    }


def _strings(connective: Connective) -> list[tuple[str, ...]]:
    spellings = (spelling.split(GAP) for spelling in (connective.form, *connective.variants))
    return _patterns().get(connective.form) or [
        (first, *map(re.escape, rest)) for first, *rest in spellings
    ]


def _letters(text: str) -> bytes:
    """The text as the automaton reads it: in lower case, with spaces for punctuation and at the
    ends. Each character is one byte, so that offsets carry over.
    """
    return f" {text} ".encode("latin-1", "replace").translate(_LETTERS)


def _inside_compound(text: str, start: int, end: int) -> bool:
    """True of "so" in "so-called" and of "or" in "and/or"."""
    return (text[end : end + 1] in ("-", "/") and text[end + 1 : end + 2].isalpha()) or (
        start > 1 and text[start - 1] in "-/" and text[start - 2].isalpha()
    )


class Prefilter:
    """Matches whole words in any letter case, where the words around them allow a connective.

    Identification starts from these candidates, so it can accept nothing that this would miss.
    """

    def __init__(self, inventory: Mapping[str, Connective]) -> None:
        spellings = defaultdict(list)
        for form, connective in inventory.items():
            for first, *rest in _strings(connective):
                later = tuple(re.compile(rf"\b(?:{part})\b", re.I) for part in rest)
                contexts = _contexts().get(form, [])
                spellings[_letters(first)].append(_Spelling(form, first, later, contexts))
        self._spellings = list(spellings.values())
        self._automaton = BytesAhoCorasick([*spellings, *map(_letters, meant())])

    def forms(self, sentence: str) -> set[str]:
        """{"even though", "though"} for "We went even though it rained"."""
        return {form for form, _ in self._matches(sentence)}

    def candidates(self, sentence: str) -> list[Candidate]:
        """Every match with its place, overlapping ones included."""
        return [Candidate(*match) for match in self._matches(sentence)]

    def _matches(self, text: str, mend: bool = True) -> Iterator[tuple[str, tuple[Span, ...]]]:
        found = self._automaton.find_matches_as_indexes(_letters(text), overlapping=True)
        if found and max(found)[0] >= len(self._spellings):  # it may have a slip
            if mend and (changes := slips(text)):
                for form, spans in self._matches(respelt(text, changes), mend=False):
                    yield form, tuple(original_spans(spans, changes))
                return
            found = [match for match in found if match[0] < len(self._spellings)]
        for index, start, padded_end in found:
            end = padded_end - 2
            for form, spelling, later, contexts in self._spellings[index]:
                if contexts:
                    for before, after in contexts:
                        if after.match(text, end) and (
                            not before or before.search(text, max(0, start - LOOK_BACK), start)
                        ):
                            break
                    else:
                        continue
                written = text[start:end].lower().replace("’", "'").replace("‘", "'")
                if written != spelling or _inside_compound(text, start, end):
                    continue
                if later:
                    yield from ((form, spans) for spans in _paired(text, ((start, end),), later))
                else:
                    yield form, ((start, end),)


def _paired(
    text: str, spans: tuple[Span, ...], later: tuple[re.Pattern[str], ...]
) -> Iterator[tuple[Span, ...]]:
    """Each way to complete a paired form whose first parts are at `spans`."""
    if not later:
        yield spans
        return
    for match in islice(later[0].finditer(text, spans[-1][1]), PARTNERS):
        yield from _paired(text, (*spans, match.span()), later[1:])

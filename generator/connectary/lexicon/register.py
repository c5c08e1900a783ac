"""A sense's register (formal, conversational and so on), from its rates by genre and its gloss.

Every page, command and table takes it from `sense_register`.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from statistics import fmean, median
from typing import NamedTuple

from msgspec import Struct

from connectary.files.shipped import shipped_toml
from connectary.lexicon.entries import Entry
from connectary.lexicon.subentries import Subentry

# Ratios of two rates.
MARKED = 6  # of a formal or conversational word in its own style, to the other
WIDELY = 4  # of a formal word in most formal genres, to conversation
BOOKISH = 12  # of a literary or dated word in older books, to any present-day genre
# Uses per million words.
EVERYDAY = 200  # a word this common in the other style is neither formal nor conversational
ALIVE = 0.5  # a word this common in any present-day genre is neither literary nor dated
ENOUGH = 3  # below this, the uses are too few to tell
_ONE_USE = 0.25  # about one use in a genre, which is added to a ratio's denominator as smoothing


class Register(StrEnum):
    NEUTRAL = "neutral"
    FORMAL = "formal"
    CONVERSATIONAL = "conversational"
    LITERARY = "literary"
    DATED = "dated"


class SenseRegister(NamedTuple):
    """The register that is stated for a sense, and whose word it is."""

    label: Register | None
    basis: str | None  # "measured", or that of the gloss: "model-labelled" or "curated"
    measured: Register | None  # what the rates alone say


class Genre(Struct, frozen=True):
    """One genre of the reference corpus."""

    title: str  # in a reader's words: "UN addresses" for "speech"
    about: str
    style: str | None = None  # "conversation", "formal" or "books"
    narrative: bool = False


class GlossCues(Struct, frozen=True):
    hedges: tuple[str, ...]
    cues: dict[Register, tuple[str, ...]]


@cache
def reference_genres() -> dict[str, Genre]:
    return shipped_toml("words/genres.toml", dict[str, Genre])


def of_reference(rates: Mapping[str, object]) -> bool:
    """Whether these are the reference's genres. Another corpus's "speech" may be anything."""
    return rates.keys() == reference_genres().keys()


def sense_register(entry: Entry, sense: Subentry) -> SenseRegister:
    """The measured register, unless the sense's gloss names another."""
    measured, curated = register_of(reference_rates(entry, sense)), sense.correction("gloss")
    named = registers_named(curated.value if curated else sense.gloss)
    if named and measured not in named:
        return SenseRegister(named[0], "curated" if curated else "model-labelled", measured)
    return SenseRegister(measured, measured and "measured", measured)


def form_register(entry: Entry) -> SenseRegister:
    """That of the form's commonest sense, or of all its uses if it has no listed sense."""
    if entry.subentries:
        return sense_register(entry, max(entry.subentries, key=lambda one: one.usage.uses))
    measured = register_of(reference_rates(entry))
    return SenseRegister(measured, measured and "measured", measured)


def reference_rates(entry: Entry, sense: Subentry | None = None) -> dict[str, float]:
    """A form's or a sense's rates in the reference's genres. Empty where they were not measured."""
    whole = next(filter(of_reference, (entry.usage.reference_genres, entry.usage.genres)), {})
    if sense is None or len(entry.subentries) == 1:
        return whole
    own = sense.usage.genres  # with the reference, it has the user's genres too
    return {genre: own[genre] for genre in whole} if own.keys() >= whole.keys() else {}


def style_rates(rates: Mapping[str, float]) -> dict[str, float]:
    """The mean uses per million words of each style's genres. Empty for another corpus's genres."""
    styles = ("conversation", "formal", "books") if of_reference(rates) else ()
    return {style: fmean(_in_style(rates, style)) for style in styles}


def register_of(rates: Mapping[str, float]) -> Register | None:
    """The register that rates by genre bear out, or None if they bear out none."""
    if not of_reference(rates):
        return None
    talk, formal, books = style_rates(rates).values()
    genres = reference_genres()
    today = max(rate for name, rate in rates.items() if genres[name].style != "books")
    if today < ALIVE and books >= max(ENOUGH, BOOKISH * (today + _ONE_USE)):
        # The corpus has no recent fiction, so it cannot show that a narrator's word has died out.
        narrative = genres[max(rates, key=rates.__getitem__)].narrative
        return Register.LITERARY if narrative else Register.DATED
    if max(talk, formal) < ENOUGH:
        return None
    if talk < EVERYDAY and formal >= MARKED * (talk + _ONE_USE):
        # A word that only one genre favours may be a habit of that genre: "Next, we measured ...".
        widely = median(_in_style(rates, "formal")) >= max(ENOUGH, WIDELY * (talk + _ONE_USE))
        return Register.FORMAL if widely else None
    prose = max(
        rate
        for name, rate in rates.items()
        if genres[name].style in ("formal", "books") and not genres[name].narrative
    )
    spoken = prose < EVERYDAY and talk >= MARKED * (prose + _ONE_USE)
    return Register.CONVERSATIONAL if spoken else Register.NEUTRAL


@cache
def registers_named(gloss: str) -> tuple[Register, ...]:
    """Those that a gloss names, in its order: formal and literary in "formal or literary style"."""
    return tuple(Register(str(found.lastgroup)) for found in _cues().finditer(gloss))


@cache
def _cues() -> re.Pattern[str]:
    words = shipped_toml("words/registers.toml", GlossCues)
    unhedged = "".join(rf"(?<!\b{hedge} )" for hedge in words.hedges)
    groups = "|".join(f"(?P<{name}>{'|'.join(cues)})" for name, cues in words.cues.items())
    return re.compile(rf"{unhedged}\b(?:{groups})\b", re.IGNORECASE)


def _in_style(rates: Mapping[str, float], style: str) -> list[float]:
    return [rates[name] for name, genre in reference_genres().items() if genre.style == style]

"""Forms of two parts: taking the other half out of a passage, and putting one in."""

import re
from dataclasses import replace

from connectary.english.swapping import words
from connectary.english.swapping.habits import HABITS
from connectary.english.swapping.inversion import spaced, split, uninverted
from connectary.english.swapping.passage import (
    Gap,
    Place,
    Unwritable,
    gap_between,
    marked,
    sentence_start,
)
from connectary.english.swapping.placing import (
    CANNOT_INVERT,
    CANNOT_OPEN,
    INVERTS,
    in_place,
    joined,
    main_clause,
    turned,
)
from connectary.lexicon.vocabulary import GAP, Category

NO_PLACE = "no place was found for its other half"
_GRADED = re.compile(
    rf"\b((?:{'|'.join(words.BE)}|been|become|became|felt) )"
    rf"(?:(?:{'|'.join(words.INTENSIFIERS)}) )?(?=(?!\w+ing\b)\w+$)"
)


def kind_of(form: str) -> str:
    return HABITS.pairs.get(form, "correlative")


def exchanged(pieces: list[str], original: str, form: str) -> str | None:
    """Each half for its like, where two pairs are built alike. `pieces` lie around the halves."""
    left, middle, right = pieces
    one, other = form.split(GAP, 1)
    gap = gap_between(left, middle, Category.SUBORDINATOR)
    kind = kind_of(form)
    if kind != kind_of(original) or (kind == "correlative" and gap.place is Place.FRONTED):
        return None
    if kind == "degree":
        graded = re.fullmatch(r" an? (\w+) (\w+) ", middle)  # such a good cook: so good a cook
        if one != "so" or not graded:
            raise Unwritable(NO_PLACE)
        middle = f" {graded[1]} {'an' if graded[2][0] in 'aeiou' else 'a'} {graded[2]} "
    if other == "than" or one == "both":
        middle = middle.rstrip(", ") + " "
    return in_place(replace(gap, right=middle), one) + marked(other) + right


def halved(pieces: list[str], original: str, fronts: bool, notes: list[str]) -> Gap:
    """The gap that is left by one half, once the other is out."""
    left, middle, right = pieces
    kind = kind_of(original)
    notes.append("both halves are replaced")
    if kind == "condition":
        rest = f"{middle.rstrip(', ')}, {right.lstrip(', ')}"
        return gap_between(left, rest, Category.SUBORDINATOR)

    opening = gap_between(left, middle, Category.SUBORDINATOR)
    clause = middle.lstrip(" ")
    if opening.place is Place.FRONTED and words.first_word(clause) in words.AUXILIARIES:
        clause = uninverted(clause) or ""
        if not clause:
            raise Unwritable(CANNOT_INVERT)
        notes.append(INVERTS)
    if kind == "sequence" and fronts:  # "As soon as she had sat down, the baby woke."
        start = len(left) if opening.place is Place.FRONTED else sentence_start(left)
        rest = f" {words.uncapitalised(left[start:])}{clause.rstrip(', ')},{right}"
        notes += ["moves to the front of its clause"] if left[start:] else []
        return gap_between(left[:start], rest, Category.SUBORDINATOR)
    if opening.opens_sentence and not opening.support:
        clause = words.capitalised(clause)
    if kind == "correlative":
        return gap_between(left + clause, right, Category.COORDINATOR)
    return gap_between(f"{left}{clause.rstrip(', ')}, ", right, Category.SUBORDINATOR)


def paired(gap: Gap, form: str, notes: list[str]) -> str:
    """Both halves of a substitute, in a gap of one part."""
    one, other = form.split(GAP, 1)
    kind = kind_of(form)
    notes.append("brings its other half")
    if kind in ("condition", "sequence"):
        if gap.place is not Place.FRONTED:
            raise Unwritable("its clause would have to come first")
        own, main = main_clause(gap.second)
        if kind == "condition":
            return in_place(gap, one, f"{own}, {marked(other)} {main}")
        return in_place(gap, one, f"{turned(own, notes)} {marked(other)} {main}")
    if gap.place is Place.FRONTED:
        raise Unwritable(CANNOT_OPEN)
    if not gap.first or kind == "proportion" or gap.joint.strip() not in ("", ",", ";", "."):
        raise Unwritable(NO_PLACE)

    start = sentence_start(gap.first)
    earlier, first = gap.first[:start], gap.first[start:]
    if kind == "degree":
        if one != "so" or not (graded := _GRADED.search(first)):
            raise Unwritable(NO_PLACE)
        first = f"{first[: graded.end(1)]}{marked(one)} {first[graded.end() :]}"
        return f"{earlier}{first} {marked(other)} {gap.second}"

    second = spaced(marked(other), gap.second)
    if not gap.is_full:
        first = _before_verb(first, marked(one), words.first_word(gap.second))
        return joined(replace(gap, first=earlier + first), gap.joint, "", second, notes)
    first = words.uncapitalised(first)
    if one in ("both", "neither"):
        raise Unwritable("it cannot join two full clauses")
    if words.first_word(first) in words.EMBEDDING - words.DETERMINERS:
        raise Unwritable(NO_PLACE)
    if one.startswith("not "):
        first = turned(first, notes)
    if other.endswith(" also") and (parts := split(gap.second)):
        verb = parts.has_auxiliary and not parts.rest.startswith("not ")
        at = (
            len(gap.second.removesuffix(parts.rest))
            if verb
            else gap.second.find(" ", len(parts.subject)) + 1
        )
        second = f"{marked(other[:-5])} {gap.second[:at]}{marked('also')} {gap.second[at:]}"
    first = words.capitalised(f"{marked(one)} {first}")
    return joined(replace(gap, first=earlier + first), ", ", "", second, notes)


def _before_verb(clause: str, half: str, twin: str) -> str:
    """The first half goes before the verb that matches the one after the second half."""
    parts = split(clause)
    if not parts and ", " in clause:  # "To lose weight, you eat less"
        opening, comma, main = clause.partition(", ")
        return opening + comma + _before_verb(main, half, twin)
    if not parts or not (words.is_verb(twin) or words.is_participle(twin)):
        raise Unwritable(NO_PLACE)
    shares = twin in words.PAST if parts.verb in words.MODALS else words.is_participle(twin)
    if parts.has_auxiliary and shares and not parts.rest.startswith("not "):
        at = len(clause.removesuffix(parts.rest))
    elif twin in words.PAST and parts.rest.startswith("to "):
        at = len(clause.removesuffix(parts.rest.removeprefix("to ")))
    elif clause.startswith(f"{parts.subject} "):
        at = len(parts.subject) + 1
    else:
        raise Unwritable(NO_PLACE)
    return f"{clause[:at]}{half} {clause[at:]}"

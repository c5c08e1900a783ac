"""Forms of two parts: taking the other half out of a passage, and putting one in."""

import re

from msgspec.structs import replace

from connectary.english.swapping import words
from connectary.english.swapping.forms import FORMS
from connectary.english.swapping.insertion import CANNOT_OPEN, in_place, joined, main_clause
from connectary.english.swapping.inversion import Unwritable, inverted, spaced, split, uninverted
from connectary.english.swapping.slots import Slot, marked, sentence_start, slot_between
from connectary.lexicon.vocabulary import GAP, Category

NO_PLACE = "no place was found for its other half"
_GRADED = re.compile(
    rf"\b((?:{'|'.join(words.BE)}|been|become|became|felt) )"
    rf"(?:(?:{'|'.join(words.INTENSIFIERS)}) )?(?=(?!\w+ing\b)\w+$)"
)


def kind_of(form: str) -> str:
    """The construction that a pair makes, as `content/swapping/forms.toml` names it."""
    return FORMS.pairs.get(form, "correlative")


def exchanged(pieces: list[str], original: str, form: str) -> str | None:
    """Replace one pair by another of the same kind, half for half. None if their kinds differ.

    `pieces` are the text before, between and after the original's halves.
    """
    left, middle, right = pieces
    one, other = form.split(GAP, 1)
    slot = slot_between(left, middle, Category.SUBORDINATOR)
    kind = kind_of(form)
    if kind != kind_of(original) or (kind == "correlative" and slot.is_fronted):
        return None
    if kind == "degree":
        graded = re.fullmatch(r" an? (\w+) (\w+) ", middle)  # such a good cook: so good a cook
        if one != "so" or not graded:
            raise Unwritable(NO_PLACE)
        middle = f" {graded[1]} {'an' if graded[2][0] in 'aeiou' else 'a'} {graded[2]} "
    if other == "than" or one == "both":
        middle = middle.rstrip(", ") + " "
    return in_place(replace(slot, right=middle), one) + marked(other) + right


def halved(pieces: list[str], original: str, fronts: bool, notes: list[str]) -> Slot:
    """Take both halves of a pair out, and return the one slot that remains.

    `fronts` says that the substitute can open a clause that comes first.
    """
    left, middle, right = pieces
    kind = kind_of(original)
    notes.append("both halves are replaced")
    if kind == "condition":
        rest = f"{middle.rstrip(', ')}, {right.lstrip(', ')}"
        return slot_between(left, rest, Category.SUBORDINATOR)

    opening = slot_between(left, middle, Category.SUBORDINATOR)
    clause = middle.lstrip(" ")
    if opening.is_fronted and words.first_word(clause) in words.AUXILIARIES:
        clause = uninverted(clause, notes)
    if kind == "sequence" and fronts:  # "As soon as she had sat down, the baby woke."
        start = len(left) if opening.is_fronted else sentence_start(left)
        rest = f" {words.uncapitalised(left[start:])}{clause.rstrip(', ')},{right}"
        notes += ["moves to the front of its clause"] if left[start:] else []
        return slot_between(left[:start], rest, Category.SUBORDINATOR)
    if opening.opens_sentence and not opening.support:
        clause = words.capitalised(clause)
    if kind == "correlative":
        return slot_between(left + clause, right, Category.COORDINATOR)
    return slot_between(f"{left}{clause.rstrip(', ')}, ", right, Category.SUBORDINATOR)


def paired(slot: Slot, form: str, notes: list[str]) -> str:
    """The passage with both halves of a paired substitute, where the original had one part."""
    one, other = form.split(GAP, 1)
    kind = kind_of(form)
    notes.append("brings its other half")
    if kind in ("condition", "sequence"):
        if not slot.is_fronted:
            raise Unwritable("its clause would have to come first")
        own, main = main_clause(slot.second)
        if kind == "condition":
            return in_place(slot, one, f"{own}, {marked(other)} {main}")
        return in_place(slot, one, f"{inverted(own, notes)} {marked(other)} {main}")
    if slot.is_fronted:
        raise Unwritable(CANNOT_OPEN)
    if not slot.first or kind == "proportion" or slot.joint.strip() not in ("", ",", ";", "."):
        raise Unwritable(NO_PLACE)

    start = sentence_start(slot.first)
    earlier, first = slot.first[:start], slot.first[start:]
    if kind == "degree":
        if one != "so" or not (graded := _GRADED.search(first)):
            raise Unwritable(NO_PLACE)
        first = f"{first[: graded.end(1)]}{marked(one)} {first[graded.end() :]}"
        return f"{earlier}{first} {marked(other)} {slot.second}"

    second = spaced(marked(other), slot.second)
    if not slot.is_full:
        first = _before_verb(first, marked(one), words.first_word(slot.second))
        return joined(replace(slot, first=earlier + first), slot.joint, "", second, notes)
    first = words.uncapitalised(first)
    if one in ("both", "neither"):
        raise Unwritable("it cannot join two full clauses")
    if words.first_word(first) in words.EMBEDDING - words.DETERMINERS:
        raise Unwritable(NO_PLACE)
    if one.startswith("not "):
        first = inverted(first, notes)
    if other.endswith(" also") and (parts := split(slot.second)):
        at = slot.second.find(" ", len(parts.subject)) + 1
        if parts.has_auxiliary and not parts.rest.startswith("not "):
            at = len(slot.second.removesuffix(parts.rest))
        second = f"{marked(other[:-5])} {slot.second[:at]}{marked('also')} {slot.second[at:]}"
    first = words.capitalised(f"{marked(one)} {first}")
    return joined(replace(slot, first=earlier + first), ", ", "", second, notes)


def _before_verb(clause: str, half: str, twin: str) -> str:
    """Put a pair's first half before the verb that matches `twin`, the second half's verb."""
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

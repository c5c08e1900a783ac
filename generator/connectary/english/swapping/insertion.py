"""Putting a one-part substitute into a slot. Each function adds to `notes` what it changes."""

import re

from msgspec.structs import replace

from connectary.english.swapping import inversion, words
from connectary.english.swapping.forms import FORMS
from connectary.english.swapping.inversion import Unwritable, inverted, spaced, split
from connectary.english.swapping.slots import Position, Slot, clause_end, marked, sentence_start
from connectary.lexicon.vocabulary import Category

CANNOT_OPEN = "it cannot open a clause that comes first"


def in_place(slot: Slot, form: str, rest: str | None = None) -> str:
    """The passage with the form where the connective stood. `rest` replaces the text after it."""
    initial = slot.position in (Position.FRONTED, Position.BETWEEN) and not slot.support
    written = words.capitalised(marked(form)) if initial and slot.opens_sentence else marked(form)
    return slot.left + (written + slot.right if rest is None else spaced(written, rest))


def joined(slot: Slot, joint: str, support: str, clause: str, notes: list[str]) -> str:
    """Join the two clauses with the punctuation `joint` and the coordinator `support`, if any."""
    if support != slot.support:
        notes += [f"“{slot.support}” is dropped"] if slot.support else []
        notes += [f"“{support}” is added"] if support else []
    now = replace(slot, joint=joint)
    if slot.opens_sentence and not now.opens_sentence:
        notes.append("the two sentences become one")
    elif joint != slot.joint:
        notes.append({", ": "a comma before it", "; ": "a semicolon before it"}[joint])
    clause = spaced(support, clause)
    return slot.first + joint + (words.capitalised(clause) if now.opens_sentence else clause)


def main_clause(text: str) -> tuple[str, str]:
    """Divide a fronted clause from the main clause after its comma, and return both."""
    sentence = re.split(r"[.!?;]\s", text, maxsplit=1)[0]
    commas = [found.start() for found in re.finditer(", ", sentence)]
    if len(commas) > 1:
        commas = [at for at in commas if split(text[at + 2 :])]
    if not commas:
        raise Unwritable("the main clause could not be found")
    return text[: commas[0]], text[commas[0] + 2 :]


def subordinator(slot: Slot, form: str, category: Category, notes: list[str]) -> str:
    """The passage with a subordinator or a preposition in the slot."""
    second = slot.second
    if form in FORMS.conditionals:
        form = FORMS.conditionals[form]
        if not (second := inversion.conditional(form, second) or ""):
            raise Unwritable(f"the clause would have to be rebuilt around “{form}”")
        notes.append(inversion.INVERTS)
    if slot.is_fronted:
        if form in FORMS.following:
            raise Unwritable(CANNOT_OPEN)
        if form in FORMS.inverting_main:
            own, main = main_clause(second)
            second = spaced(own, inverted(main, notes))
        return in_place(slot, form, second)

    coordinated = slot.support or slot.category is Category.COORDINATOR
    coordinated = coordinated and category is Category.SUBORDINATOR
    if coordinated and slot.lacks_subject and form not in FORMS.elliptical:
        raise Unwritable("its clause would need a subject")
    joint = slot.joint if slot.category is Category.SUBORDINATOR else _joint_before(slot, notes)
    loose = form in FORMS.following or form in FORMS.loose
    if joint == " " and (loose or coordinated) and not slot.lacks_subject:
        joint = ", "
    return joined(slot, joint, "", spaced(marked(form), second), notes)


def coordinator(slot: Slot, form: str, notes: list[str]) -> str:
    """The passage with a coordinator in the slot."""
    joint, second = _joint_before(slot, notes), slot.second
    if slot.opens_sentence and (form in FORMS.supports or form in FORMS.inverting):
        joint = slot.joint
    if form in FORMS.inverting and slot.is_full:
        second = inverted(second, notes, negative=True)
    coordinated = slot.category is Category.COORDINATOR or slot.support
    tight = form in FORMS.tight if coordinated else slot.category is Category.PREPOSITION
    if joint == " " and not tight:
        joint = ", "
    support = ""
    if form == "so" and slot.lacks_subject:
        joint, support = slot.joint, "and"
    return joined(slot, joint, support, spaced(marked(form), second), notes)


def adverbial(slot: Slot, form: str, original: str, notes: list[str]) -> str:
    """The passage with an adverbial in the slot, and the semicolon or "and" that it needs."""
    if slot.position is not Position.BETWEEN and (stayed := _unmoved(slot, form, notes)):
        return stayed

    joint, support = slot.joint, slot.support
    clause = _within(slot, form, notes)
    if form in FORMS.appositive and (not slot.is_full or form in FORMS.unpunctuated):
        joint, support = (", " if joint == " " else joint), ""
    elif original == "so" and words.first_word(slot.second).endswith("ing") and not slot.is_full:
        pass  # "It fell, *so* cutting us off" needs no "and" before "thereby"
    elif slot.category is Category.COORDINATOR and (not slot.is_full or form in FORMS.final):
        kept = original.split()[0]
        support = support or (kept if kept in ("but", "or") else "and")
        slot = replace(slot, support=support) if support == kept else slot
        notes += [f"“{support}” stays"] if support == kept else []
    elif original == "then" and slot.lacks_subject and slot.position is Position.BETWEEN:
        support = support or "and"  # only "then" can do without it in "He rose, then left"
    elif not support and joint.strip() in ("", ",") and not _follows_condition(slot):
        joint = "; " if slot.is_full and slot.first else ", " if slot.first else joint
    if support and form in FORMS.unsupported:
        if not slot.is_full:
            raise Unwritable(f"it cannot follow “{support}”")
        joint, support = ("; " if slot.first and joint.strip() in ("", ",") else joint), ""
    if support and clause.startswith(f"{marked(form)},") and not slot.is_full:
        clause = f", {clause}"
    return joined(slot, joint, support, clause, notes)


def _follows_condition(slot: Slot) -> bool:
    """True of the "then" in "If it rains, then we stay", which a semicolon would cut off."""
    first = slot.first[sentence_start(slot.first) :]
    opening = words.first_word(first) in words.EMBEDDING - FORMS.supports - words.DETERMINERS
    return slot.category is Category.ADVERBIAL and opening and "," not in first


def _joint_before(slot: Slot, notes: list[str]) -> str:
    """The punctuation before a conjunction. A stop becomes a comma, unless a question follows."""
    if slot.position is not Position.BETWEEN:
        if not slot.first:
            raise Unwritable("the start of its clause could not be found")
        notes.append("moves to the front of its clause")
    asks = slot.second[clause_end(slot.second) :].startswith("?")
    return ", " if slot.joint.strip() in (".", ";", ":") and not asks else slot.joint


def _unmoved(slot: Slot, form: str, notes: list[str]) -> str | None:
    """The passage with the adverbial left in mid-clause or at the end, or None if it must move."""
    before, after = slot.left.rstrip(", "), slot.right.lstrip(", ")
    set_off = slot.left.rstrip().endswith(",")
    if slot.position is Position.FINAL:
        if form in FORMS.final or form in FORMS.may_be_final:
            return f"{before} {marked(form)}{slot.right}"
        if form in FORMS.initial or form in FORMS.medial:
            return None
        if set_off:
            return in_place(slot, form)
    elif form in FORMS.initial or form in FORMS.final or (set_off and form in FORMS.medial):
        return None
    elif set_off or form in FORMS.medial or form in FORMS.may_be_medial:
        return in_place(slot, form)
    if slot.first and not slot.lacks_subject:
        return None
    notes.append("set off by commas")
    closing = "," if slot.position is Position.MEDIAL else ""
    return spaced(f"{before}, {marked(form)}", closing, after)


def _within(slot: Slot, form: str, notes: list[str]) -> str:
    """The second clause with the adverbial in it."""
    second, written = slot.second, marked(form)
    if form in FORMS.final:
        end = clause_end(second)
        notes.append("goes at the end of its clause")
        return f"{second[:end]} {written}{second[end:]}"
    if form in FORMS.medial and (parts := split(second)):
        notes.append("goes beside the verb")
        if not parts.has_auxiliary or parts.rest.startswith("not "):
            at = len(parts.subject)
            at += len(re.split("[ ,]", second[at:], maxsplit=1)[0])  # past the 's of "it's"
        else:
            at = len(second.removesuffix(parts.rest).rstrip())
        return f"{second[:at]} {written}{second[at:]}"
    if slot.position is not Position.BETWEEN:
        notes.append("moves to the front of its clause")
    if form in FORMS.inverting and split(second):
        second = inverted(second, notes)
    medial = form in FORMS.medial or form in FORMS.may_be_medial
    light = medial or form in FORMS.appositive
    bare = form in FORMS.unpunctuated or (light and not slot.is_full and not slot.lacks_subject)
    bare |= medial and (not slot.is_full or bool(slot.support))
    bare |= not slot.is_full and not light and words.first_word(second).endswith("ing")
    if not bare and slot.position is Position.BETWEEN and not slot.right.startswith(","):
        notes.append("a comma after it")
    return spaced(written, "" if bare else ",", second)

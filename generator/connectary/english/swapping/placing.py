"""Putting a substitute of one part into a gap. Each function adds to `notes` what it changes."""

import re
from dataclasses import replace

from connectary.english.swapping import words
from connectary.english.swapping.habits import HABITS
from connectary.english.swapping.inversion import conditional, inverted, spaced, split
from connectary.english.swapping.passage import (
    Gap,
    Place,
    Unwritable,
    clause_end,
    marked,
    sentence_start,
)
from connectary.lexicon.vocabulary import Category

INVERTS = "subject and verb change places"
CANNOT_INVERT = "subject and verb would have to change places"
CANNOT_OPEN = "it cannot open a clause that comes first"


def in_place(gap: Gap, form: str, rest: str | None = None) -> str:
    """Where the connective stood, with nothing else changed."""
    initial = gap.opens_sentence and not gap.support and gap.place in (Place.FRONTED, Place.BETWEEN)
    written = words.capitalised(marked(form)) if initial else marked(form)
    return gap.left + (written + gap.right if rest is None else spaced(written, rest))


def joined(gap: Gap, joint: str, support: str, clause: str, notes: list[str]) -> str:
    """The first clause and the second, with this punctuation and support between them."""
    if support != gap.support:
        notes += [f"“{gap.support}” is dropped"] if gap.support else []
        notes += [f"“{support}” is added"] if support else []
    now = replace(gap, joint=joint)
    if gap.opens_sentence and not now.opens_sentence:
        notes.append("the two sentences become one")
    elif joint != gap.joint:
        notes.append({", ": "a comma before it", "; ": "a semicolon before it"}[joint])
    clause = spaced(support, clause)
    return gap.first + joint + (words.capitalised(clause) if now.opens_sentence else clause)


def main_clause(text: str) -> tuple[str, str]:
    """A clause that comes first, and the main clause after its comma."""
    sentence = re.split(r"[.!?;]\s", text, maxsplit=1)[0]
    commas = [found.start() for found in re.finditer(", ", sentence)]
    if len(commas) > 1:
        commas = [at for at in commas if split(text[at + 2 :])]
    if not commas:
        raise Unwritable("the main clause could not be found")
    return text[: commas[0]], text[commas[0] + 2 :]


def subordinator(gap: Gap, form: str, category: Category, notes: list[str]) -> str:
    """Prepositions too."""
    second = gap.second
    if form in HABITS.conditionals:
        form = HABITS.conditionals[form]
        second = conditional(form, second) or ""
        if not second:
            raise Unwritable(f"the clause would have to be rebuilt around “{form}”")
        notes.append(INVERTS)
    if gap.place is Place.FRONTED:
        if form in HABITS.following:
            raise Unwritable(CANNOT_OPEN)
        if form in HABITS.inverting_main:
            own, main = main_clause(second)
            second = spaced(own, turned(main, notes))
        return in_place(gap, form, second)

    coordinated = gap.support or gap.category is Category.COORDINATOR
    coordinated = coordinated and category is Category.SUBORDINATOR
    if coordinated and gap.lacks_subject and form not in HABITS.elliptical:
        raise Unwritable("its clause would need a subject")
    joint = gap.joint if gap.category is Category.SUBORDINATOR else _tied(gap, notes)
    loose = form in HABITS.following or form in HABITS.loose
    if joint == " " and (loose or coordinated):
        joint = " " if gap.lacks_subject else ", "
    return joined(gap, joint, "", spaced(marked(form), second), notes)


def coordinator(gap: Gap, form: str, notes: list[str]) -> str:
    if gap.place is Place.FRONTED:
        raise Unwritable(CANNOT_OPEN)
    joint, second = _tied(gap, notes), gap.second
    if gap.opens_sentence and (form in HABITS.supports or form in HABITS.inverting):
        joint = gap.joint
    if form in HABITS.inverting and gap.is_full:
        second = turned(second, notes, negative=True)
    if joint == " " and gap.category is not Category.COORDINATOR and not gap.support:
        joint = " " if gap.category is Category.PREPOSITION else ", "
    elif joint == " " and form not in HABITS.tight:
        joint = ", "
    support = ""
    if form == "so" and gap.lacks_subject:
        joint, support = gap.joint, "and"
    return joined(gap, joint, support, spaced(marked(form), second), notes)


def adverbial(gap: Gap, form: str, original: str, notes: list[str]) -> str:
    if gap.place is Place.FRONTED:
        raise Unwritable(CANNOT_OPEN)
    if gap.place is not Place.BETWEEN and (stayed := _staying(gap, form, notes)):
        return stayed

    joint, support = gap.joint, gap.support
    clause = _within(gap, form, notes)
    if form in HABITS.appositive and (not gap.is_full or form in HABITS.unpunctuated):
        joint, support = (", " if joint == " " else joint), ""
    elif gap.category is Category.COORDINATOR and (not gap.is_full or form in HABITS.final):
        kept = original.split()[0]
        support = support or (kept if kept in ("but", "or") else "and")
        gap = replace(gap, support=support) if support == kept else gap
        notes += [f"“{support}” stays"] if support == kept else []
    elif not support and joint.strip() in ("", ",") and not _follows_condition(gap):
        joint = "; " if gap.is_full and gap.first else ", " if gap.first else joint
    if support and clause.startswith(f"{marked(form)},") and not gap.is_full:
        clause = f", {clause}"
    return joined(gap, joint, support, clause, notes)


def _follows_condition(gap: Gap) -> bool:
    """True of the "then" in "If it rains, then we stay", which a semicolon would cut off."""
    first = gap.first[sentence_start(gap.first) :]
    opening = words.first_word(first) in words.EMBEDDING - HABITS.supports - words.DETERMINERS
    return gap.category is Category.ADVERBIAL and opening and "," not in first


def _tied(gap: Gap, notes: list[str]) -> str:
    """The punctuation before a conjunction. A question or a quotation stays a sentence."""
    if gap.place is not Place.BETWEEN:
        if not gap.first:
            raise Unwritable("the start of its clause could not be found")
        notes.append("moves to the front of its clause")
    asks = gap.second[clause_end(gap.second) :].startswith("?")
    return ", " if gap.joint.strip() in (".", ";", ":") and not asks else gap.joint


def _staying(gap: Gap, form: str, notes: list[str]) -> str | None:
    """An adverbial in the middle or at the end of a clause, if it can stand there."""
    before, after = gap.left.rstrip(", "), gap.right.lstrip(", ")
    set_off = gap.left.rstrip().endswith(",")
    if gap.place is Place.FINAL:
        if form in HABITS.final or form in HABITS.may_be_final:
            return f"{before} {marked(form)}{gap.right}"
        if form in HABITS.initial or form in HABITS.medial:
            return None
        if set_off:
            return in_place(gap, form)
    elif form in HABITS.initial or form in HABITS.final or (set_off and form in HABITS.medial):
        return None
    elif set_off or form in HABITS.medial or form in HABITS.may_be_medial:
        return in_place(gap, form)
    if gap.first and not gap.lacks_subject:
        return None
    notes.append("set off by commas")
    return spaced(f"{before}, {marked(form)}", "," if gap.place is Place.MEDIAL else "", after)


def _within(gap: Gap, form: str, notes: list[str]) -> str:
    """The second clause with the adverbial in it."""
    second, written = gap.second, marked(form)
    if form in HABITS.final:
        end = clause_end(second)
        notes.append("goes at the end of its clause")
        return f"{second[:end]} {written}{second[end:]}"
    if form in HABITS.medial and (parts := split(second)):
        notes.append("goes beside the verb")
        if not parts.has_auxiliary or parts.rest.startswith("not "):
            at = len(parts.subject)
            at += len(re.split("[ ,]", second[at:], maxsplit=1)[0])  # past the 's of "it's"
        else:
            at = len(second.removesuffix(parts.rest).rstrip())
        return f"{second[:at]} {written}{second[at:]}"
    if gap.place is not Place.BETWEEN:
        notes.append("moves to the front of its clause")
    if form in HABITS.inverting and split(second):
        second = turned(second, notes)
    light = form in HABITS.medial or form in HABITS.may_be_medial or form in HABITS.appositive
    bare = form in HABITS.unpunctuated or (light and not gap.is_full and not gap.lacks_subject)
    bare |= form in HABITS.medial | HABITS.may_be_medial and (not gap.is_full or bool(gap.support))
    bare |= not gap.is_full and not light and words.first_word(second).endswith("ing")
    if not bare and gap.place is Place.BETWEEN and not gap.right.startswith(","):
        notes.append("a comma after it")
    return spaced(written, "" if bare else ",", second)


def turned(clause: str, notes: list[str], negative: bool = False) -> str:
    """The clause inverted. After "nor", which is negative, "it is not good" is "is it good"."""
    parts = split(clause)
    notes.append(INVERTS)
    if negative and parts and parts.rest.startswith("not "):
        notes.append("“not” is dropped")
        return spaced(parts.verb, parts.subject, parts.adverbs, parts.rest.removeprefix("not "))
    if not (written := inverted(clause)):
        raise Unwritable(CANNOT_INVERT)
    return written

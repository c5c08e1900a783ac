"""Writing a passage out with another connective, as `content/verdicts/GUIDELINE.md` allows.

It works on the text alone, with no parse. It does not judge the swap: a substitute that does not
fit the passage is set in its place all the same, wherever it has one.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from connectary.english.swapping import pairs, placing, words
from connectary.english.swapping.habits import HABITS
from connectary.english.swapping.inversion import spaced, split, uninverted
from connectary.english.swapping.passage import CLOSE, OPEN, Gap, Place, Unwritable, gap_between
from connectary.lexicon.language import Swap
from connectary.lexicon.vocabulary import GAP, Category, Connective, Span

_INVERTED_MAIN = re.compile(rf",? (?=(?:{'|'.join(words.AUXILIARIES)}) )")
_NOT_ONLY = re.compile(r"\b[Nn]ot (?:only|just)\b(?=[^.;!?]*$)")
_SUBJECT_STARTS = words.PRONOUNS | words.DETERMINERS


def swap(text: str, spans: Sequence[Span], original: Connective, substitute: Connective) -> Swap:
    """The passage with `substitute` for the `original` that stands at `spans`.

    "It rained. We left, *however*." becomes "It rained, *although* we left."
    """
    if substitute.form == original.form:
        return Swap(text, tuple((start, end) for start, end in spans), ())
    notes: list[str] = []
    try:
        written = _written(text, spans, original, substitute, notes)
    except Unwritable as reason:
        return Swap(None, (), (str(reason),))
    plain, found = "", []
    for at, piece in enumerate(re.split(f"[{OPEN}{CLOSE}]", written)):
        if at % 2:
            found.append((len(plain), len(plain) + len(piece)))
        plain += piece
    return Swap(plain, tuple(found), tuple(dict.fromkeys(notes)))


def _written(
    text: str, spans: Sequence[Span], original: Connective, substitute: Connective, notes: list[str]
) -> str:
    if OPEN in text or CLOSE in text:
        raise Unwritable("the passage holds a character that is no text")
    if original.form in HABITS.irreplaceable:
        raise Unwritable(f"the clause would have to be rebuilt without “{original.form}”")
    form = substitute.form
    spans, original = _with_other_half(text, spans, original)
    if GAP in original.form and len(spans) > 1:
        pieces = _pieces(text, spans)
        if GAP in form and (written := pairs.exchanged(pieces, original.form, form)):
            notes.append("both halves are replaced")
            return written
        fronts = substitute.category is Category.SUBORDINATOR and form not in HABITS.following
        gap = pairs.halved(
            pieces, original.form, fronts or form in HABITS.also_subordinating, notes
        )
    else:
        left, right = text[: spans[0][0]], text[spans[-1][1] :]
        gap = gap_between(left, right, _category_used(original, left, right))
        if original.form in HABITS.following and gap.place is Place.FRONTED:
            gap = replace(gap, place=Place.BETWEEN)
        gap = _straightened(gap, original.form, form, notes)
        gap, form = _shared_words(
            gap, text[spans[0][0] : spans[-1][1]].lower(), original.form, form
        )

    if GAP in form:
        return pairs.paired(gap, form, notes)
    category = _category_needed(substitute, original, gap)
    if category is Category.ADVERBIAL:
        adds = original.form.startswith("not ")  # the "but" of "not only" makes no contrast
        return placing.adverbial(gap, form, "and" if adds else original.form.split(GAP)[-1], notes)
    if category is Category.COORDINATOR:
        return placing.coordinator(gap, form, notes)
    if original.form in HABITS.inverting_main and form in HABITS.inverting_main:
        return placing.in_place(gap, form)
    return placing.subordinator(gap, form, category, notes)


def _with_other_half(
    text: str, spans: Sequence[Span], original: Connective
) -> tuple[Sequence[Span], Connective]:
    """A "but also" that follows "not only" goes with it."""
    start = spans[0][0]
    if original.form == "but also" and (half := _NOT_ONLY.search(text, 0, start)):
        pair = Connective(f"{half.group().lower()}{GAP}{original.form}", original.category)
        return (half.span(), *spans), pair
    return spans, original


def _pieces(text: str, spans: Sequence[Span]) -> list[str]:
    """The text before, between and after a pair's halves, less the "also" of "but he also"."""
    (start, end), (second_start, second_end), *further = spans
    right = text[second_end:]
    for extra_start, extra_end in reversed(further):
        right = right[: extra_start - second_end].rstrip(" ") + right[extra_end - second_end :]
    return [text[:start], text[end:second_start], right]


def _category_used(original: Connective, left: str, right: str) -> Category:
    """ "Besides, ..." and "..., though." are adverbials, and "however long it takes" is not."""
    if original.category is Category.ADVERBIAL:
        following = words.first_word(right[1:])
        opens_clause = right[:1] == " " and original.form in HABITS.also_subordinating
        graded = original.form in HABITS.question_words and following not in words.FUNCTION_WORDS
        timed = original.form not in HABITS.question_words and following in _SUBJECT_STARTS
        timed = timed and left[-2:-1].isalpha() and split(right[1:]) is not None
        if opens_clause and (timed or (graded and not words.is_verb(following))):
            return Category.SUBORDINATOR
    elif original.category is not Category.COORDINATOR:
        set_off = original.form in HABITS.also_adverbial or original.form == "though"
        if right[:1] in ".!?;" or (set_off and right[:1] == ","):
            return Category.ADVERBIAL
    return original.category


def _category_needed(substitute: Connective, original: Connective, gap: Gap) -> Category:
    subordinate = gap.category in (Category.SUBORDINATOR, Category.PREPOSITION)
    if substitute.form in HABITS.also_adverbial and not subordinate:
        excepts = gap.category is Category.COORDINATOR and original.form == "but"
        return substitute.category if excepts and not gap.is_full else Category.ADVERBIAL
    if substitute.form == "for" and gap.category is Category.PREPOSITION:
        return Category.PREPOSITION
    if substitute.form in HABITS.also_subordinating and subordinate:
        if substitute.form in HABITS.question_words:
            asks = original.form in HABITS.before_question or original.form in HABITS.question_words
            return Category.SUBORDINATOR if asks else substitute.category
        if original.form not in HABITS.following:
            return Category.SUBORDINATOR
    return substitute.category


def _straightened(gap: Gap, original: str, form: str, notes: list[str]) -> Gap:
    """The gap with subject and verb in their usual order, where the connective inverted them."""
    second: str | None = gap.second
    if original in HABITS.conditionals:
        second = uninverted(f"{HABITS.conditionals[original]} {gap.second}")
    elif original in HABITS.inverting and words.first_word(gap.second) in words.AUXILIARIES:
        second = uninverted(gap.second)
    elif original in HABITS.inverting_main and gap.place is Place.FRONTED:
        second = gap.second if form in HABITS.inverting_main else _with_main_clause(gap.second)
    if second is None:
        raise Unwritable(placing.CANNOT_INVERT)
    if second != gap.second:
        notes.append(placing.INVERTS)
    return replace(gap, second=second)


def _with_main_clause(text: str) -> str | None:
    """ "it rains, we stay" of "it rains do we stay"."""
    for found in reversed(list(_INVERTED_MAIN.finditer(text))):
        main = text[found.end() :]
        if words.first_word(main.partition(" ")[2]) in _SUBJECT_STARTS:
            straight = uninverted(main)
            return straight and f"{text[: found.start()]}, {straight}"
    return None


def _shared_words(gap: Gap, written: str, original: str, form: str) -> tuple[Gap, str]:
    """Hand over the "to" of "in order to" or the "what" of "whatever", from form to clause."""
    second = gap.second
    if original in HABITS.with_to or original in HABITS.before_to:
        held = re.search(r"(not )?to$", written)
        second = spaced(held.group() if held else "", second)
        infinitive = re.match("(not )?to ", second)
        if form in HABITS.with_to and infinitive:
            form, second = form[:-2] + infinitive.group().strip(), second[infinitive.end() :]
        elif form not in HABITS.before_to:
            raise Unwritable("it cannot stand before this infinitive")
    elif original in HABITS.before_question or original in HABITS.question_words:
        held_word = written.removeprefix(original).strip() if original == "no matter" else ""
        asked = spaced(HABITS.question_words.get(original, held_word), second)
        word = HABITS.question_words.get(form)
        if form in HABITS.before_question:
            second = asked
        elif word and asked.startswith(f"{word} "):
            second = asked.removeprefix(f"{word} ")
        elif original in HABITS.before_question:
            second = asked
    return replace(gap, second=second), form

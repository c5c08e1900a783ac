"""Writing a passage out with another connective, as `content/verdicts/GUIDELINE.md` allows.

`swap` works on the text alone, with no parse. It takes the connective out (`slots`) and puts the
substitute in (`insertion`, or `pairs` for a two-part form), changing punctuation and word order as
needed. It does not judge the result: `obstacles` says from the parse whether it is grammatical.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from connectary.english.extents import SUBORDINATING
from connectary.english.swapping import insertion, inversion, pairs, words
from connectary.english.swapping.forms import FORMS
from connectary.english.swapping.inversion import Unwritable, spaced, split, uninverted
from connectary.english.swapping.slots import CLOSE, OPEN, Position, Slot, slot_between
from connectary.lexicon.language import Rewrite
from connectary.lexicon.vocabulary import GAP, Category, Connective, Span

_INVERTED_MAIN = re.compile(rf",? (?=(?:{'|'.join(words.AUXILIARIES)}) )")
_NOT_ONLY = re.compile(r"\b[Nn]ot (?:only|just)\b(?=[^.;!?]*$)")
_SUBJECT_STARTS = words.PRONOUNS | words.DETERMINERS


def swap(text: str, spans: Sequence[Span], original: Connective, substitute: Connective) -> Rewrite:
    """The passage with `substitute` for the `original` that stands at `spans`.

    "It rained. We left, *however*." becomes "It rained, *although* we left."
    """
    if substitute.form == original.form:
        return Rewrite(text, tuple((start, end) for start, end in spans), ())
    notes: list[str] = []
    try:
        written = _written(text, spans, original, substitute, notes)
    except Unwritable as reason:
        return Rewrite(None, (), (str(reason),))
    plain, found = "", []
    for at, piece in enumerate(written.replace(CLOSE, OPEN).split(OPEN)):
        if at % 2:
            found.append((len(plain), len(plain) + len(piece)))
        plain += piece
    return Rewrite(plain, tuple(found), tuple(dict.fromkeys(notes)))


def _written(
    text: str, spans: Sequence[Span], original: Connective, substitute: Connective, notes: list[str]
) -> str:
    """The new passage, with the substitute between `OPEN` and `CLOSE`."""
    if OPEN in text or CLOSE in text:
        raise Unwritable("the passage holds a Unicode noncharacter")
    if original.form in FORMS.irreplaceable:
        raise Unwritable(f"the clause would have to be rebuilt without “{original.form}”")
    form = substitute.form
    spans, original = _with_other_half(text, spans, original)
    if GAP in original.form and len(spans) > 1:
        pieces = _pieces(text, spans)
        if GAP in form and (written := pairs.exchanged(pieces, original.form, form)):
            notes.append("both halves are replaced")
            return written
        fronts = substitute.category is Category.SUBORDINATOR and form not in FORMS.following
        fronts |= form in FORMS.also_subordinating
        slot = pairs.halved(pieces, original.form, fronts, notes)
    else:
        start, end = spans[0][0], spans[-1][1]
        left = _without_repeated_word(text[:start], form)
        right = _without_extras(text[end:], original.form)
        slot = slot_between(left, right, _category_used(original, left, right))
        if original.form in FORMS.following and slot.is_fronted:
            slot = replace(slot, position=Position.BETWEEN)
        second = _uninverted(slot, original.form, form, notes)
        second, form = _shared_words(second, text[start:end].lower(), original.form, substitute)
        slot = slot if second == slot.second else replace(slot, second=second)

    if GAP in form:
        return pairs.paired(slot, form, notes)
    category = _category_needed(substitute, original, slot)
    if slot.is_fronted and category not in SUBORDINATING:
        raise Unwritable(insertion.CANNOT_OPEN)
    if category is Category.ADVERBIAL:
        # The "but" of "not only" makes no contrast.
        replaced = "and" if original.form.startswith("not ") else original.form.split(GAP)[-1]
        return insertion.adverbial(slot, form, replaced, notes)
    if category is Category.COORDINATOR:
        return insertion.coordinator(slot, form, notes)
    if original.form in FORMS.inverting_main and form in FORMS.inverting_main:
        return insertion.in_place(slot, form)
    return insertion.subordinator(slot, form, category, notes)


def _with_other_half(
    text: str, spans: Sequence[Span], original: Connective
) -> tuple[Sequence[Span], Connective]:
    """Treat a "but also" that follows "not only" as the second half of that pair."""
    start = spans[0][0]
    if original.form == "but also" and (half := _NOT_ONLY.search(text, 0, start)):
        pair = Connective(f"{half.group().lower()}{GAP}{original.form}", original.category)
        return (half.span(), *spans), pair
    return spans, original


def _without_repeated_word(left: str, form: str) -> str:
    """Drop the "just" of "just *like*" before "just as", which brings its own."""
    word, space, _ = form.partition(" ")
    if not space or word in FORMS.supports or word in words.PREPOSITIONS:
        return left
    is_last = left.lower().endswith(f"{word} ")  # spares most passages the slower pattern
    return re.sub(rf"\b{re.escape(word)} $", "", left, flags=re.IGNORECASE) if is_last else left


def _without_extras(right: str, original: str) -> str:
    """Drop a "that" or a comma that belongs to the original: "the moment that", "or rather,"."""
    if original in FORMS.optional_that and right.startswith(" that "):
        is_subject = words.is_verb(words.first_word(right[6:])) or not split(right[6:])
        return right if is_subject else right[5:]
    return right.removeprefix(",") if original in FORMS.optional_comma else right


def _pieces(text: str, spans: Sequence[Span]) -> list[str]:
    """The text before, between and after a pair's halves, less the "also" of "but he also"."""
    (start, end), (second_start, second_end), *further = spans
    right = text[second_end:]
    for extra_start, extra_end in reversed(further):
        right = right[: extra_start - second_end].rstrip(" ") + right[extra_end - second_end :]
    return [text[:start], text[end:second_start], right]


def _category_used(original: Connective, left: str, right: str) -> Category:
    """The original's category in this passage, which may not be that of its headword.

    "Besides, ..." and "..., though." are adverbials, and "however long it takes" is not.
    """
    if original.category is Category.ADVERBIAL:
        following = words.first_word(right[1:])
        opens_clause = right[:1] == " " and original.form in FORMS.also_subordinating
        graded = original.form in FORMS.question_words and following not in words.FUNCTION_WORDS
        timed = original.form not in FORMS.question_words and following in _SUBJECT_STARTS
        timed = timed and left[-2:-1].isalpha() and split(right[1:]) is not None
        if opens_clause and (timed or (graded and not words.is_verb(following))):
            return Category.SUBORDINATOR
    elif original.category is not Category.COORDINATOR:
        set_off = original.form in FORMS.adverbial_before_comma
        if right[:1] in ".!?;" or (set_off and right[:1] == ","):
            return Category.ADVERBIAL
    return original.category


def _category_needed(substitute: Connective, original: Connective, slot: Slot) -> Category:
    """The category that the substitute takes in this slot, if it has more than one."""
    subordinate = slot.category in SUBORDINATING
    if substitute.form in FORMS.also_adverbial and not subordinate:
        excepts = slot.category is Category.COORDINATOR and original.form == "but"
        return substitute.category if excepts and not slot.is_full else Category.ADVERBIAL
    if substitute.form in FORMS.also_prepositions and slot.category is Category.PREPOSITION:
        return Category.PREPOSITION
    if original.form in FORMS.short_for.get(substitute.form, ()) and slot.is_fronted:
        return Category.SUBORDINATOR
    if substitute.form in FORMS.also_subordinating and subordinate:
        if substitute.form in FORMS.question_words:
            asks = original.form in FORMS.before_question or original.form in FORMS.question_words
            return Category.SUBORDINATOR if asks else substitute.category
        if original.form not in FORMS.following:
            return Category.SUBORDINATOR
    return substitute.category


def _uninverted(slot: Slot, original: str, form: str, notes: list[str]) -> str:
    """The text after the connective, without any inversion that the connective caused."""
    text = slot.second
    if original in FORMS.conditionals:
        return uninverted(f"{FORMS.conditionals[original]} {text}", notes)
    if original in FORMS.inverting and words.first_word(text) in words.AUXILIARIES:
        return uninverted(text, notes)
    if original not in FORMS.inverting_main or form in FORMS.inverting_main or not slot.is_fronted:
        return text
    # After "Only if", "it rains do we stay" becomes "it rains, we stay".
    for found in reversed(list(_INVERTED_MAIN.finditer(text))):
        main = text[found.end() :]
        if words.first_word(main.partition(" ")[2]) in _SUBJECT_STARTS:
            return f"{text[: found.start()]}, {uninverted(main, notes)}"
    raise Unwritable(inversion.CANNOT_INVERT)


def _shared_words(second: str, written: str, original: str, new: Connective) -> tuple[str, str]:
    """Move a word such as "to" or "what" between the connective and its clause.

    "*in order to* win" becomes "*so as* to win", and "*whatever* he says" becomes "*no matter* what
    he says". Returns the text after the substitute `new`, and that as it is then written.
    """
    form = new.form
    if original in FORMS.with_to or original in FORMS.before_to:
        held = re.search(r"(not )?to$", written)
        second = spaced(held.group() if held else "", second)
        infinitive = re.match("(not )?to ", second)
        if form in FORMS.with_to and infinitive:
            form, second = form[:-2] + infinitive.group().strip(), second[infinitive.end() :]
        elif form not in FORMS.before_to:
            raise Unwritable("it cannot stand before this infinitive")
    elif original in FORMS.before_question or original in FORMS.question_words:
        held_word = written.removeprefix(original).strip() if original == "no matter" else ""
        asked = spaced(FORMS.question_words.get(original, held_word), second)
        word = FORMS.question_words.get(form)
        if form in FORMS.before_question or new.category is Category.PREPOSITION:
            second = asked
        elif word and asked.startswith(f"{word} "):
            second = asked.removeprefix(f"{word} ")
        elif original in FORMS.before_question:
            if word and words.first_word(asked) in FORMS.question_words.values():
                raise Unwritable("it cannot stand before another question word")
            second = asked
    return second, form

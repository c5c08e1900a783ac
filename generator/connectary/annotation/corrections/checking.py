"""Checks each row of an annotation against its text, and makes a use of it.

A row that does not fit the text is a fault, which stops the run. An edit to a cell that cannot be
applied is named in a warning.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from connectary.annotation.corrections.reading import Annotation, ReturnedUse, offsets_in
from connectary.annotation.rows import COLUMNS, NO_USE, words_at
from connectary.detect.marks import CURATOR, Mark, pdtb_of
from connectary.detect.prefilter import Prefilter
from connectary.detect.texts import Text
from connectary.files.errors import ConnectaryError, did_you_mean, listed
from connectary.files.tables import Row, column_name
from connectary.lexicon.inventory import headwords_of, spelt
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.senses import senses
from connectary.lexicon.vocabulary import GAP, Basis, Category, Connective, Span

LISTED = 50  # faults in one message

_ARGUMENTS = {"arg1": "arg1_spans", "arg2": "arg2_spans"}  # the columns of words and of offsets
_CHOICES: dict[str, Mapping[str, object]] = {
    "category": {one.value: one for one in Category},
    "event_noun": {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False},
}
_REACH = 1000  # characters: more than a row's context, however much of it is white space


class CheckedUse(NamedTuple):
    returned: ReturnedUse
    mark: Mark | None  # None where its sense is "none"
    details: dict[str, Any]  # those of its category, arguments and `event_noun` that the row gives
    edited_details: list[str]  # which of these are known to have been edited


class RowChecker:
    """Collects the faults and the unapplied edits of many texts, to report them together."""

    def __init__(self, inventory: Mapping[str, Connective]) -> None:
        self.inventory, self.prefilter = inventory, Prefilter(inventory)
        self.faults: list[str] = []
        self._unapplied = defaultdict[tuple[str, str], list[str]](list)  # lines, by file and cause
        self._forms = headwords_of(inventory)

    def uses(self, text: Text, annotation: Annotation) -> dict[Span, CheckedUse]:
        """The checked rows of one text, keyed and sorted by their start and end."""
        if changed := annotation.checksum not in ("", text.checksum):
            self.faults.append(
                f"{annotation.place}: {text.document} has changed since it was annotated, so the "
                "annotation no longer says where its uses are."
            )
        found: dict[Span, CheckedUse] = {}
        for use in annotation.uses:
            try:
                spans = _verified(text, use) if use.spans else _search(text, use.row)
                checked = self._check(text, use, spans)
                first, mark = found.setdefault((spans[0][0], spans[-1][1]), checked), checked.mark
                if (first.mark and first.mark.sense) != (mark and mark.sense):
                    other = first.returned.row.place
                    raise ConnectaryError(f"the same words have another sense in {other}.")
                if changed and (mark is None or mark.basis is Basis.CURATED):
                    words = use.row["keyword"]
                    raise ConnectaryError(f'the correction of "{words}" cannot be applied.')
            except ConnectaryError as fault:
                self.faults.append(f"{use.row.place}: {fault}")
        return dict(sorted(found.items()))

    def not_applied(self, row: Row, column: str, reason: str) -> None:
        explanation = f'"{column}" is not applied, since {reason}.'
        self._unapplied[row.file, explanation].append(f"line {row.line}")

    def report(self, warn: Callable[[str], None]) -> None:
        """Stop if there are faults. Otherwise name the edits that were not applied."""
        if self.faults:
            more = [f"And {len(self.faults) - LISTED:,} more."] * (len(self.faults) > LISTED)
            advice = (
                "No correction was applied. Mend these, or put back the text as it was annotated. "
                "If it was meant to change, annotate it afresh and correct that."
            )
            raise ConnectaryError("\n".join([*self.faults[:LISTED], *more, advice]))
        for (file, explanation), lines in self._unapplied.items():
            warn(f"{file}, {listed(lines)}: {explanation}")

    def _check(self, text: Text, use: ReturnedUse, spans: tuple[Span, ...]) -> CheckedUse:
        row = use.row
        if row["sense"].lower() == NO_USE:
            return CheckedUse(use, None, {}, [])
        form = self._form(text, row["form"], spans)
        sense = _sense(use, form)
        predicted, probability, chosen_by = use.predicted or (None, None, None)
        self._check_labels(use, form, [one for one in (sense, predicted) if one in senses()])
        self._check_other_cells(text, use, spans[0])
        details = dict(self._details(text, use, spans[0][0]))
        edited = use.edited | {
            name
            for name, column in _ARGUMENTS.items()
            if column in use.edited or (column in row.cells and _retyped(text, row, name))
        }
        edited_details = [name for name in details if name in edited]
        if new_sense := sense != predicted or use.added:
            probability, chosen_by = None, sense and CURATOR
        marked_curated = row["basis"].lower() == Basis.CURATED
        curated = new_sense or edited_details or "form" in edited or marked_curated
        mark = Mark(
            form,
            self.inventory[form].category,
            spans,
            sense=sense,
            probability=probability,
            chosen_by=chosen_by,
            basis=Basis.CURATED if curated else Basis.PREDICTED,
            predicted_sense=predicted,
        )
        return CheckedUse(use, mark, details, edited_details)

    def _form(self, text: Text, given: str, spans: tuple[Span, ...]) -> str:
        words = given or words_at(text.text, spans)
        if (typed := spelt(words)) in self._forms:
            return self._forms[typed]
        # The words of a construction, or of a misspelling such as "becuase", are not its headword.
        for sentence in () if given else text.sentences():
            for form, its in self.prefilter.candidates(sentence.text):
                if sentence.locate((its[0][0], its[-1][1])) == (spans[0][0], spans[-1][1]):
                    return form
        raise ConnectaryError(
            f'"{words}" is not in the inventory.{did_you_mean(typed, self._forms)} '
            "To add a connective, list it in the inventory table."
        )

    def _check_labels(self, use: ReturnedUse, form: str, kinds: list[str]) -> None:
        """`class` and `pdtb` must agree with the sense as it is now, or as it was written."""
        for column in "class", "pdtb":
            label, untouched = use.row[column], use.stamp and column not in use.edited
            if not label or untouched or any(_covers(label, pdtb_of(form, kind)) for kind in kinds):
                continue
            if not any(_covers(broad, label) for kind in kinds for broad in senses()[kind].pdtb):
                raise ConnectaryError(
                    f'"{label}" does not go with its sense. A class follows from the sense, so '
                    'change the "sense" cell instead.'
                )
            self.not_applied(use.row, column, "the label follows from the form and the sense")

    def _check_other_cells(self, text: Text, use: ReturnedUse, span: Span) -> None:
        row, (start, end) = use.row, span
        for column in row.cells.keys() - COLUMNS.keys():
            if row[column] and column and not column.startswith("unnamed"):  # pandas's index
                self.not_applied(row, column, "it is a column of your own")
        if use.copied:
            return
        if "predicted_sense" in use.edited:
            self.not_applied(row, "predicted_sense", "it records our prediction")
        if "spans" in use.edited and offsets_in(row["spans"]) != use.spans:
            self.not_applied(row, "spans", 'it disagrees with "start" and "end"')
        before, after = text.text[max(start - _REACH, 0) : start], text.text[end : end + _REACH]
        if use.spans and not _letters(before).endswith(_letters(row["left"])):
            self.not_applied(row, "left", "it only quotes the text")
        if use.spans and not _letters(after).startswith(_letters(row["right"])):
            self.not_applied(row, "right", "it only quotes the text")

    def _details(self, text: Text, use: ReturnedUse, offset: int) -> Iterator[tuple[str, object]]:
        """The row's category, `event_noun` and arguments, edited or not: the user has kept them."""
        row = use.row
        for column, values in _CHOICES.items():
            if (typed := row[column].lower()) in values:
                yield column, values[typed]
            elif typed:
                self.not_applied(row, column, f"it is none of {', '.join(values)}")
        for name, column in _ARGUMENTS.items():
            offsets = offsets_in(row[column])
            if any(not start < end <= len(text.text) for start, end in offsets):
                self.not_applied(row, column, "the text has no such offsets")
            elif column in use.edited:
                yield name, offsets
            elif not _retyped(text, row, name):
                # Blank offsets mean "no argument" only in a row that we wrote.
                if not use.copied and (offsets or (use.predicted and column in row.cells)):
                    yield name, offsets
            elif (found := _nearest(text, row[name], offset)) is not None:
                yield name, found
            else:
                self.not_applied(row, name, "its words are not in the text")


def _retyped(text: Text, row: Row, name: str) -> bool:
    """Whether the words in "arg1" or "arg2" differ from those at the offsets beside them."""
    written = words_at(text.text, offsets_in(row[_ARGUMENTS[name]]))
    return name in row.cells and _letters(row[name]) != _letters(written)


def _nearest(text: Text, words: str, offset: int) -> tuple[Span, ...] | None:
    """The occurrence of some words that is nearest to `offset`, or None if they do not occur.

    The parts of a discontinuous argument are separated by dots: "He left ... early".
    """
    spans = []
    for part in filter(str.strip, words.split(GAP.strip())):
        found = re.finditer(rf"(?<!\w){_loosely(part)}(?!\w)", text.text, re.IGNORECASE)
        if not (places := [match.span() for match in found]):
            return None
        spans.append(min(places, key=lambda span: min(abs(edge - offset) for edge in span)))
    return tuple(sorted(spans))


def _covers(broad: str, label: str) -> bool:
    """Whether a PDTB label is `broad` or a subtype of it, as "Contingency.Cause" is."""
    return f"{label}.".casefold().startswith(f"{broad}.".casefold())


def _sense(use: ReturnedUse, form: str) -> str | None:
    """A row may name any kind of sense, or give the PDTB-3 label of one listed for its form."""
    own, typed = listed_senses().get(form, ()), use.row["sense"]
    if not typed:
        if use.predicted:
            raise ConnectaryError(f'its sense is blank. Give one, or "{NO_USE}" to remove the use.')
        return own[0].kind if len(own) == 1 else None
    known = {column_name(one.sense): one.kind for one in reversed(own)}
    known |= {column_name(name): name for name in senses()}
    if column_name(typed) not in known:
        hint = did_you_mean(typed.lower(), senses())
        usual = f' "{form}" is listed as: {", ".join(one.kind for one in own)}.' * bool(own)
        raise ConnectaryError(f'"{typed}" is no sense.{hint}{usual}')
    return known[column_name(typed)]


def _verified(text: Text, use: ReturnedUse) -> tuple[Span, ...]:
    """A row's offsets, if its words do stand there."""
    words, there = use.row["keyword"], words_at(text.text, use.spans)
    if use.spans[-1][1] > len(text.text) or _spelling(there) != _spelling(words):
        raise ConnectaryError(
            f'"{words}" is not at offset {use.spans[0][0]} of {text.document}, which has '
            f'"{there[:60]}" there.'
        )
    joined = list(use.spans[:1])  # brat cuts a span at each line break
    for start, end in use.spans[1:]:
        broken = re.fullmatch(r"\s*[\t\r\n]\s*", text.text[joined[-1][1] : start])
        joined.append((joined.pop()[0] if broken else start, end))
    return tuple(joined)


def _search(text: Text, row: Row) -> tuple[Span, ...]:
    """Locates a row that has no offsets. Its words, with its context, must occur just once."""
    words, left, right = row["keyword"], _loosely(row["left"]), _loosely(row["right"])
    first, *later = (rf"(?<!\w)({_loosely(part)})(?!\w)" for part in spelt(words).split(GAP))
    ahead = "".join(rf"[^.!?]*?{part}" for part in later)
    pattern = re.compile(rf"{left}\W*?{first}(?=\W*?{right})(?={ahead})", re.IGNORECASE)
    matches = list(pattern.finditer(text.text))
    if len(matches) != 1:
        found = f"occurs {len(matches)} times" if matches else "does not occur"
        raise ConnectaryError(
            f'"{words}" {found} in {text.document}{" in that context" * bool(left or right)}. '
            'Give the words round it in "left" and "right", or its offsets in "start" and "end".'
        )
    return tuple(matches[0].span(group + 1) for group in range(pattern.groups))


def _spelling(words: str) -> str:
    return "".join(spelt(words).replace(GAP, "").split())


def _letters(words: str) -> str:
    """Only the ASCII letters and digits, which survive whatever encoding a table is saved in."""
    return re.sub(r"[^a-z0-9]", "", words.lower())


def _loosely(words: str) -> str:
    """A pattern for the words, with any white space and either apostrophe."""
    return re.sub("['’]", "['’]", r"\s+".join(map(re.escape, words.split())))

"""The table of uses, which has the same columns in JSON Lines, a spreadsheet and a data frame."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import IO

from connectary.annotation.copies import text_file
from connectary.annotation.stamps import neighbour, stamp_for
from connectary.detect.detector import AnnotatedText
from connectary.detect.marks import Mark
from connectary.detect.texts import Text
from connectary.files.spreadsheet import SHEET_ROWS, OutputTable, add_sheets, new_workbook
from connectary.lexicon.senses import senses
from connectary.lexicon.vocabulary import GAP, Span

CONTEXT = 80  # characters on either side, at most
NO_USE = "none"  # as a sense, it says that the row is no use of a connective

COLUMNS: dict[str, type] = {
    "document": str,
    "group": str,
    "left": str,
    "keyword": str,
    "right": str,
    "form": str,
    "category": str,
    "sense": str,
    "class": str,
    "pdtb": str,
    "probability": float,
    "chosen_by": str,
    "basis": str,
    "predicted_sense": str,
    "event_noun": bool,
    "arg1": str,
    "arg2": str,
    "start": int,
    "end": int,
    "spans": tuple,
    "arg1_spans": tuple,
    "arg2_spans": tuple,
    "text_file": str,
    "checksum": str,
    "stamp": str,
}
_TEXT_COLUMNS = dict.fromkeys(("document", "group", "text_file", "checksum", "stamp"), str)
_SPACE = re.compile(r"\s+")


def table_of_uses(
    annotated: Iterable[AnnotatedText],
    copies: Path | None,
    texts: list[Mapping[str, object]] | None = None,
) -> OutputTable:
    """A row for each use. Extracted texts are saved in `copies`, and listed in `texts`."""

    def with_uses() -> Iterator[tuple[Text, list[Mark], dict[str, object]]]:
        for text, found in annotated:
            marks, about = list(found), dict[str, object](document=text.document, group=text.group)
            about |= {"text_file": text_file(text, copies), "checksum": text.checksum}
            if texts is not None:
                texts.append(about | {"stamp": stamp_for(about, 0, len(marks))})
            if marks:
                yield text, marks, about

    def rows() -> Iterator[dict[str, object]]:
        before = "-"
        for current, following in pairwise(chain(with_uses(), [None])):
            assert current
            text, marks, about = current
            after = neighbour(following[0], len(following[1])) if following else "-"
            for number, mark in enumerate(marks, start=1):
                row = dict.fromkeys(COLUMNS) | about | _cells(text.text, mark)
                yield row | {"stamp": stamp_for(row, number, len(marks), before, after)}
            before = neighbour(text, len(marks))

    return OutputTable(COLUMNS, rows())


def write_workbook(annotated: Iterable[AnnotatedText], copies: Path, file: IO[bytes]) -> None:
    """The uses, with a menu in each cell of "sense".

    Another sheet lists the texts, so that a text is still named when its last row is deleted.
    """
    texts: list[Mapping[str, object]] = []
    with new_workbook(file) as book:
        uses = add_sheets(book, "uses", table_of_uses(annotated, copies, texts))
        # A rule cannot list so many names itself, so it points to a hidden sheet.
        names, menu = [*senses(), NO_USE], book.add_worksheet("senses")
        menu.write_column(0, 0, names)
        menu.hide()
        rule = {"validate": "list", "source": f"=senses!$A$1:$A${len(names)}", "show_error": False}
        column = list(COLUMNS).index("sense")
        for sheet in uses:
            sheet.data_validation(1, column, SHEET_ROWS, column, rule)
        add_sheets(book, "texts", OutputTable(_TEXT_COLUMNS, texts))


def words_at(text: str, spans: Sequence[Span]) -> str:
    """On one line, with dots for what lies between the spans: "If ... then"."""
    return GAP.join(_SPACE.sub(" ", text[start:end]) for start, end in spans)


def _cells(text: str, mark: Mark) -> dict[str, object]:
    """For a paired form such as "if ... then", `left` and `right` surround its first part."""
    start, end = mark.spans[0]
    left = words_at(text, [(max(start - CONTEXT, 0), start)])
    right = words_at(text, [(end, end + CONTEXT)])
    if start > CONTEXT:  # whole words only
        left = left.partition(" ")[2]
    if end + CONTEXT < len(text):
        right = right.rpartition(" ")[0]
    return {
        "left": left.strip(),
        "keyword": words_at(text, mark.spans),
        "right": right.strip(),
        "form": mark.form,
        "category": mark.category.value,
        "sense": mark.sense,
        "class": mark.pdtb_class,
        "pdtb": mark.pdtb,
        "probability": mark.probability,
        "chosen_by": mark.chosen_by,
        "basis": mark.basis.value,
        "predicted_sense": mark.predicted_sense,
        "event_noun": mark.event_noun,
        "arg1": words_at(text, mark.arg1) or None,
        "arg2": words_at(text, mark.arg2) or None,
        "start": start,
        "end": end,
        "spans": mark.spans,
        "arg1_spans": mark.arg1,
        "arg2_spans": mark.arg2,
    }

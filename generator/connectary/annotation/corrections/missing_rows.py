"""Decides whether the rows that a table lacks were deleted on purpose or filtered out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from connectary.annotation.corrections import MissingRows
from connectary.annotation.corrections.checking import CheckedUse, RowChecker
from connectary.annotation.corrections.reading import Annotation
from connectary.detect.prefilter import Prefilter
from connectary.detect.texts import Text
from connectary.files.errors import AmbiguousInput, listed
from connectary.files.shipped import shipped_rows
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.senses import pdtb_class
from connectary.lexicon.vocabulary import Span

FEW = 3  # so many missing rows count as deleted on purpose, unless they were most of the table
MOST_DELETED = 1 / 5  # a larger share of the rows suggests a filter
MOST_DELETED_UNSTAMPED = 1 / 3  # more lenient, since the number of missing rows is an estimate


def characters(spans: Iterable[Span]) -> set[int]:
    return {offset for span in spans for offset in range(*span)}


def longest_candidates(text: Text, prefilter: Prefilter) -> Iterator[tuple[str, Span, bool]]:
    """Each string that could be a connective: its form, its span, and whether it opens a sentence.

    Of overlapping ones the longest is given, so "even though" and not "though".
    """
    for sentence in text.sentences():
        found = prefilter.candidates(sentence.text)
        found.sort(key=lambda one: (one.spans[0][0], -one.spans[0][1], len(one.spans)))
        reached = 0
        for form, ((start, end), *_) in found:
            if start >= reached:
                yield form, sentence.locate((start, end)), start == 0
            reached = max(reached, end)


def expected_uses(text: Text, prefilter: Prefilter) -> Iterator[tuple[str, Span]]:
    """The candidates for which a whole table would nearly always have a row.

    A table with no stamps does not record how many rows it had. It is judged by these strings, and
    not by what the detector finds now, so that a better detector raises no false alarm.
    """
    for form, span, opens_sentence in longest_candidates(text, prefilter):
        if (where := _expected().get(form)) and (opens_sentence or where == "anywhere"):
            yield form, span


@cache
def _expected() -> dict[str, str]:
    """The forms that release f464082 marked in 90% of 15 or more candidates, in six genres."""
    rows = shipped_rows("unstamped_tables.tsv")
    return {row["form"]: row["where"] for row in rows}


class RowCount:
    """Counts the rows that one table has and lacks, a text at a time."""

    def __init__(self, checker: RowChecker) -> None:
        self._checker, self._present, self._missing, self._estimated = checker, 0, 0, False
        self._emptied: dict[str, int] = {}  # the rows of each text that has lost them all
        self._kinds_present, self._kinds_missing = set[str](), Counter[str]()

    def add(self, text: Text, annotation: Annotation, uses: Mapping[Span, CheckedUse]) -> int:
        """Count one text's rows, and return how many are missing."""
        written, present = annotation.written, len(annotation.remaining)
        expected = [] if written == present else list(expected_uses(text, self._checker.prefilter))
        # Only the rows' own words are covered, and not what lies inside "if ... then".
        spans = (use.mark.spans if use.mark else [extent] for extent, use in uses.items())
        covered = characters(span for its in spans for span in its)
        absent = [form for form, span in expected if covered.isdisjoint(range(*span))]
        if written is None:
            written, present, self._estimated = len(expected), len(expected) - len(absent), True
        self._present += present
        self._missing += written - present
        if written != present and not uses:
            self._emptied[text.document] = written - present
        forms = (use.mark.form for use in uses.values() if use.mark)
        self._kinds_present.update(kind for form in forms for kind in self._kinds(form))
        self._kinds_missing.update(kind for form in absent for kind in self._kinds(form, True))
        return written - present

    def refuse_if_filtered(self, table: str, cut_short: bool) -> None:
        """`cut_short` says that the table may have had further texts, of which it has no trace."""
        if not (sign := self._sign_of_filter(cut_short)):
            return
        meanings = {
            MissingRows.KEEP: "counts the missing uses as we find them",
            MissingRows.REMOVE: "takes them as deleted",
        }
        if 0 < sum(self._emptied.values()) < self._missing:
            meanings[MissingRows.KEEP_TEXTS] = "keeps only those of the texts that have no row"
        explained = "; ".join(f'"{value}" {meaning}' for value, meaning in meanings.items())
        raise AmbiguousInput(
            f"{table} {sign}, so it may be a filtered table. Of the choices, {explained}.",
            [("--missing-rows", value) for value in meanings],
        )

    def _sign_of_filter(self, cut_short: bool) -> str | None:
        """Why the table seems to have been filtered, if it does, as words for the message."""
        missing, total = self._missing, self._missing + self._present
        most = MOST_DELETED_UNSTAMPED if self._estimated else MOST_DELETED
        if self._emptied and (cut_short or max(self._emptied.values()) >= FEW):
            return f"has no row for {listed(list(self._emptied))}"
        if missing > max(FEW, most * total) or missing > max(1, self._present):
            if self._estimated:
                return f"has no row for {missing:,} of the {total:,} plainest uses in its texts"
            return f"lacks {missing:,} of the {total:,} rows that were written"
        for kind, count in self._kinds_missing.most_common():
            if min(count, missing) > FEW and kind not in self._kinds_present:
                return f"has no row with {kind}, though its texts have {count:,} such uses"
        return None

    def _kinds(self, form: str, certain: bool = False) -> Iterator[str]:
        """The values by which a spreadsheet's filter could have selected this form's rows.

        With `certain`, a sense or class is given only if every use of the form has it.
        """
        yield f'the form "{form}"'
        yield f'the category "{self._checker.inventory[form].category}"'
        own = listed_senses().get(form, ())
        senses = {f'the sense "{one.kind}"' for one in own}
        classes = {f'the class "{pdtb_class(one.sense)}"' for one in own}
        for kinds in senses, classes:
            yield from kinds if len(kinds) == 1 or not certain else ()

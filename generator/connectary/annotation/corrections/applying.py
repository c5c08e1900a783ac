"""Replaces the uses that the detector finds with those of a corrected annotation."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from connectary.annotation.corrections import MissingRows
from connectary.annotation.corrections.checking import CheckedUse, RowChecker
from connectary.annotation.corrections.matching import UnmatchedAnnotations, emptied_texts, match
from connectary.annotation.corrections.missing_rows import RowCount, characters, expected_uses
from connectary.annotation.corrections.reading import Annotation, read_annotations
from connectary.annotation.stamps import text_id
from connectary.detect.marks import Mark
from connectary.detect.texts import Text
from connectary.files.errors import ConnectaryError, listed
from connectary.lexicon.vocabulary import Basis, Connective, Span

_DETAILS = "category", "arg1", "arg2", "event_noun"


class CorrectedText(NamedTuple):
    """The corrected annotation of one text."""

    uses: Mapping[Span, CheckedUse]  # by their extents, in order
    complete: bool  # if True, a use that has no row is removed. If False, it is kept as detected
    deleted: int  # how many of its rows are missing
    stamped: bool  # the table has stamps, so `deleted` is exact and not an estimate

    @property
    def pruned(self) -> bool:
        """Whether the user may have removed any use."""
        rejected = any(use.mark is None for use in self.uses.values())
        return rejected or (self.complete and (self.deleted > 0 or not self.stamped))

    def marks(self, ours: Iterable[Mark] = (), changes: Counter[str] | None = None) -> list[Mark]:
        """The text's corrected uses.

        `ours` are the detector's, which fill in what a row lacks, such as the arguments in brat.
        `changes` counts the uses "added", "removed" and "changed", and as "unlisted" the detected
        uses that have no row, though the user is not known to have deleted one.
        """
        changes = Counter() if changes is None else changes
        found, marks = {mark.extent: mark for mark in ours}, []
        for extent, (returned, mark, details, _) in self.uses.items():
            own = found.pop(extent, None)
            if mark is None:
                changes["removed"] += 1
                continue
            if own and own.form == mark.form:
                known = returned.predicted or returned.added or returned.edited
                if not known and mark.sense == own.sense:
                    mark = own  # the file records no prediction, but it agrees with ours
                mark = replace(mark, predicted_sense=mark.predicted_sense or own.sense)
                details = {name: getattr(own, name) for name in _DETAILS} | details
            marks.append(replace(mark, **details))
            if mark.basis is Basis.CURATED:
                added = returned.added or not (own or returned.predicted)
                changes["added" if added else "changed"] += 1
        if self.complete:
            deleted = self.deleted if self.stamped else min(self.deleted, len(found))
            changes.update(removed=deleted, unlisted=max(len(found) - deleted, 0))
            return marks
        taken = characters(span for mark in marks for span in mark.spans)
        marks += [mark for mark in found.values() if taken.isdisjoint(characters(mark.spans))]
        return sorted(marks, key=lambda mark: mark.extent)


class Corrector(RowChecker):
    """Checks the annotations of many texts, with their missing rows, and then reports on all."""

    def __init__(self, inventory: Mapping[str, Connective], missing: str | None) -> None:
        super().__init__(inventory)
        self._missing = missing and MissingRows(missing)
        self._tables = defaultdict[str, RowCount](lambda: RowCount(self))

    def correct(self, text: Text, annotation: Annotation) -> CorrectedText:
        uses, stamped = self.uses(text, annotation), annotation.written is not None
        if annotation.from_brat:  # which cannot be filtered
            deleted = (annotation.written or 0) - len(annotation.remaining)
            return CorrectedText(uses, True, deleted, stamped)
        deleted = self._tables[annotation.place].add(text, annotation, uses)
        kept = [MissingRows.KEEP] if uses else [MissingRows.KEEP, MissingRows.KEEP_TEXTS]
        return CorrectedText(uses, self._missing not in kept, deleted, stamped)

    def report(self, warn: Callable[[str], None], cut_short: str | None = None) -> None:
        """Also ask about a table that seems filtered. `cut_short` names one that may lack texts."""
        super().report(warn)
        for table, count in () if self._missing else self._tables.items():
            count.refuse_if_filtered(table, table == cut_short)

    def check_groups(
        self, matched: Mapping[str, Annotation], groups: Mapping[str, str | None]
    ) -> None:
        """Warn of edited `group` cells, since such edits are not applied.

        Without a stamp, a cell counts as edited if it differs from its text's group while other
        cells agree with theirs. If none agrees, the texts are merely grouped in another way now.
        """
        cells = [
            (row, stamp, row["group"] == groups[name])
            for name, annotation in matched.items()
            for row, stamp in annotation.rows
            if row["group"] or stamp
        ]
        same_grouping = any(agrees for *_, agrees in cells)
        for row, stamp, agrees in cells:
            if not agrees and ("group" in stamp.edited if stamp else same_grouping):
                self.not_applied(row, "group", "groups come from folders, --by and --metadata")


def corrected_texts(
    paths: Sequence[Path],
    texts: Callable[[], Iterable[Text]],
    inventory: Mapping[str, Connective],
    missing: str | None,
    warn: Callable[[str], None],
) -> Iterator[tuple[Text, CorrectedText]]:
    """Each text that has corrections, with them.

    Faults are raised only after the last text, so exhaust the iterator before using any result.
    """
    annotations, corrector = read_annotations(paths), Corrector(inventory, missing)
    checksums, ids, groups = {}, {}, {}
    for text in texts():  # a first pass, since matching needs to know all the texts
        name = text.document
        checksums[name], ids[name], groups[name] = text.checksum, text_id(text), text.group
    matched, left_over = match(annotations, checksums)
    unmatched = UnmatchedAnnotations(left_over)
    corrector.check_groups(matched, groups)
    rowless = {name: id for name, id in ids.items() if name not in matched}
    emptied, cut_short = emptied_texts(annotations.values(), rowless)
    # A table may have lost a text without trace if it was cut short or emptied, or has no stamps.
    unstamped = (one.written is None and not one.lists_all_texts for one in annotations.values())
    untraceable = cut_short or not annotations or any(unstamped)
    unnamed = []  # the texts that could be such: they seem to have uses, and have no rows
    for text in texts():
        expected = expected_uses(text, corrector.prefilter)
        if annotation := matched.get(text.document) or emptied.get(text.document):
            yield text, corrector.correct(text, annotation)
        elif similar := unmatched.resembling(text):
            corrector.faults += [
                f"{one.place}: {one.document} is not among the texts. {text.document} may be it, "
                "renamed, but has changed since or is one of several copies. If it is another "
                f"text, remove {one.document} from the corrections."
                for one in similar
            ]
        elif cut_short and missing == MissingRows.REMOVE:
            yield text, CorrectedText({}, True, len(list(expected)), False)
        elif untraceable and any(expected):
            unnamed.append(text.document)
    if annotations and not matched and not corrector.faults:
        raise ConnectaryError("The corrections are of none of these texts. Name their texts too.")
    corrector.report(warn, cut_short if unnamed else None)
    if renamed := [
        f"{one.document} as {name}"
        for name, one in matched.items()
        if Path(one.document).name != Path(name).name
    ]:
        warn(f"Corrected texts that were found under new names: {listed(renamed)}.")
    for one in unmatched.annotations.values():
        warn(f"{one.place}: not used for {one.document}, which is not among the texts.")
    if unnamed and not missing:
        warn(
            f"The corrections have no row for {listed(unnamed)}, where the uses stay as we find "
            'them. To remove the last use of a text, write "none" as its sense.'
        )

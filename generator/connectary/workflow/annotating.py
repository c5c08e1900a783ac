"""Finds the uses in a user's texts and applies their corrections, for `annotate` and `count`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from connectary.annotation.corrections.applying import CorrectedText, corrected_texts
from connectary.annotation.corrections.reading import file_and_sheet
from connectary.annotation.sources import Sources
from connectary.detect.detector import AnnotatedText
from connectary.detect.marks import CURATOR, Mark
from connectary.detect.texts import Text
from connectary.lexicon.subentries import ChosenBy
from connectary.progress import Progress, silent
from connectary.workflow.detection import Detection

_HOW_CHOSEN = {
    ChosenBy.LIST: "from the list, where the form has no other",
    ChosenBy.PARSE: "by the parse",
    ChosenBy.MODEL: "by the model",
    CURATOR: "by a curator",
    None: "unknown, since the list lacks the form or an added row has no sense",
}


@dataclass(frozen=True)
class Annotating:
    """The texts and options of one run of `annotate` or `count`."""

    sources: Sources
    detection: Detection
    corrections: Sequence[Path]
    missing_rows: str | None  # the value of --missing-rows
    warn: Callable[[str], None]  # gets the warnings, such as skipped files
    tell: Callable[[str], None] = lambda message: None  # gets the summary
    progress: Progress = silent

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that the run reads, which no output may replace."""
        texts = (file.path for file in self._sources.files)
        return [*texts, *filter(None, [self.sources.metadata]), *self._sources.options.not_texts]

    @cached_property
    def _sources(self) -> Sources:
        """The sources, set to skip any tables of corrections that lie among the texts."""
        corrections = (file_and_sheet(path)[0] for path in self.corrections)
        tables = (*corrections, *filter(None, [self.detection.curated]))
        return replace(self.sources, options=replace(self.sources.options, not_texts=tables))

    def texts(self, warn: Callable[[str], None] = lambda message: None) -> Iterator[Text]:
        return self._sources.texts(warn)

    def annotated(self) -> Iterator[AnnotatedText]:
        """Each text with its corrected uses. After the last, a summary goes to `tell`."""
        texts, corrected = self.texts(cache(self.warn)), self._corrected()
        if work := self.detection.work:
            work.claim()
            work.cache.mkdir(exist_ok=True)
        chosen, changes, count = Counter[str | None](), Counter[str](), 0
        for text, marks in self.detection.uses(texts, self.progress):
            count += 1
            if text.document in corrected:
                marks = corrected[text.document].marks(marks, changes)
            yield AnnotatedText(text, _counted(marks, chosen))
        self.tell(f"Found {_some(chosen.total(), 'use')} in {_some(count, 'text')}.")
        if chosen:
            ways = (f"{n:,} {_HOW_CHOSEN[how]}" for how in _HOW_CHOSEN if (n := chosen[how]))
            self.tell(f"Senses: {'; '.join(ways)}.")
        if corrected:
            done = ", ".join(f"{changes[how]:,} {how}" for how in ("added", "removed", "changed"))
            if unlisted := changes["unlisted"]:
                done += f". Found now, but not in the corrections and so not counted: {unlisted:,}"
            self.tell(f"Corrections in {_some(len(corrected), 'text')}: {done}.")

    def _corrected(self) -> dict[str, CorrectedText]:
        if not self.corrections:
            return {}
        found = corrected_texts(
            self.corrections, self.texts, self.detection.inventory, self.missing_rows, self.warn
        )
        return {text.document: corrected for text, corrected in found}


def _counted(marks: Iterable[Mark], chosen: Counter[str | None]) -> Iterator[Mark]:
    for mark in marks:
        chosen[mark.chosen_by] += 1
        yield mark


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

"""`agree`: F1 and κ between two annotations, or between one and ours.

Two uses match if they have the same start and end. κ on uses needs negative cases: these are the
candidate strings that neither annotation marks. Intervals are bootstrapped over the texts.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from connectary.annotation.corrections.applying import CorrectedText, Corrector
from connectary.annotation.corrections.matching import match
from connectary.annotation.corrections.missing_rows import longest_candidates
from connectary.annotation.corrections.reading import Annotation, read_annotations
from connectary.annotation.rows import words_at
from connectary.corpus.options import DEFAULT_OPTIONS
from connectary.detect.marks import Mark
from connectary.detect.texts import Text
from connectary.evaluation.statistics import resamples, rounded
from connectary.files.errors import ConnectaryError
from connectary.files.spreadsheet import OutputTable
from connectary.workflow.detection import Detection

FEWEST_TEXTS = 5  # for which a bootstrap interval is given

_FIGURES = {"what": str, "measure": str, "value": float, "low": float, "high": float, "n": int}
_DIFFERENCES = {"document": str, "start": int, "keyword": str, "a": str, "b": str}

LabelPairs = Counter[tuple[str, str]]  # how often one text has each pair of labels


class AnnotatorAgreement(NamedTuple):
    texts: int
    figures: list[dict[str, Any]]  # a value is None where it is undefined, as κ is with one label
    differences: list[dict[str, object]]

    def table(self, differences: bool) -> OutputTable:
        if differences:
            return OutputTable(_DIFFERENCES, self.differences)
        return OutputTable(_FIGURES, self.figures)


def agree(
    a: Path,
    b: Path | None,
    missing_rows: str | None,
    detection: Detection,
    warn: Callable[[str], None],
) -> AnnotatorAgreement:
    """The agreement on the texts that both annotations have. With no `b`, the other is ours."""
    first = read_annotations([a])
    left, right = (Corrector(detection.inventory, missing_rows) for _ in range(2))

    def annotated() -> Iterator[tuple[Text, list[CorrectedText], list[Iterable[Mark]]]]:
        if b is None:
            for text, marks in detection.uses(map(_text_of, first.values())):
                yield text, [left.correct(text, first[text.document])], [marks]
            return
        second, left_over = match(read_annotations([b]), {k: v.checksum for k, v in first.items()})
        if alone := sorted({one.document for one in left_over} | first.keys() - second.keys()):
            warn(f"Left out, since only one annotation has them: {', '.join(alone)}.")
        for name, other in second.items():
            text = _text_of(first[name], other)
            yield text, [left.correct(text, first[name]), right.correct(text, other)], []

    labels: dict[str, list[LabelPairs]] = {"uses": [], "senses": [], "classes": []}
    differences: list[dict[str, object]] = []
    for text, theirs, ours in annotated():
        sides = [*(one.marks() for one in theirs), *ours]
        x, y = ({mark.extent: mark for mark in side} for side in sides)
        # A table that was filtered is compared only on the rows that it still has.
        if filtered := [set(one.uses) for one in theirs if not one.complete]:
            if not (places := set.intersection(*filtered)):
                continue
        else:
            starts = {start for start, _ in x | y}
            candidates = (span for _, span, _ in longest_candidates(text, left.prefilter))
            places = {*x, *y, *(span for span in candidates if starts.isdisjoint(range(*span)))}
        both = [(x[place], y[place]) for place in places if place in x and place in y]
        labels["uses"].append(Counter((str(place in x), str(place in y)) for place in places))
        labels["senses"].append(Counter((str(p.sense), str(q.sense)) for p, q in both))
        labels["classes"].append(Counter((str(p.pdtb_class), str(q.pdtb_class)) for p, q in both))
        differences += (
            row for at in sorted(places) for row in _differs(text, x.get(at), y.get(at))
        )
    left.report(warn)
    right.report(warn)
    if not labels["uses"]:
        raise ConnectaryError("The annotations have no text in common.")
    figures = [figure for what, texts in labels.items() for figure in _figures(what, texts)]
    return AnnotatorAgreement(len(labels["uses"]), figures, differences)


def _text_of(annotation: Annotation, other: Annotation | None = None) -> Text:
    """Read the annotated text from the file that either annotation names."""
    for file in annotation.text_file, other and other.text_file:
        if file and file.is_file():
            text = file.read_bytes().decode(errors="replace")
            return Text(text, annotation.document, unrepaired=DEFAULT_OPTIONS)
    raise ConnectaryError(
        f"{annotation.place}: the text of {annotation.document} is not found"
        f"{f' at {annotation.text_file}' if annotation.text_file else ''}. "
        "Run this in the folder where it was annotated."
    )


def _differs(text: Text, a: Mark | None, b: Mark | None) -> Iterator[dict[str, object]]:
    """A row, if the two annotations differ at one place."""
    senses = [mark.sense or "unknown" if mark else "no use" for mark in (a, b)]
    if (mark := b or a) and senses[0] != senses[1]:
        cells = text.document, mark.extent[0], words_at(text.text, mark.spans), *senses
        yield dict(zip(_DIFFERENCES, cells, strict=True))


def _figures(what: str, texts: Sequence[LabelPairs]) -> Iterator[dict[str, Any]]:
    """Scores the confusion matrix of all the texts, and after it that of each resample of them."""
    found = {label for text in texts for pair in text for label in pair}
    names = ["False", "True"] if what == "uses" else sorted(found)
    cells = np.array([[[text[x, y] for y in names] for x in names] for text in texts], float)
    cells = cells.reshape(len(texts), len(names), len(names))
    tables = cells.sum(axis=0, keepdims=True)
    if len(texts) >= FEWEST_TEXTS:
        tables = np.concatenate([tables, np.tensordot(resamples(len(texts)), cells, 1)])
    total = tables.sum(axis=(1, 2))
    with np.errstate(divide="ignore", invalid="ignore"):
        agreed = np.trace(tables, axis1=1, axis2=2) / total
        chance = (tables.sum(axis=1) * tables.sum(axis=2)).sum(axis=1) / total**2
        first, kappa = ("share", agreed, total), ("kappa", (agreed - chance) / (1 - chance), total)
        if what == "uses":
            both, either = tables[:, 1, 1], total - tables[:, 0, 0]
            first = "F1", 2 * both / (both + either), either
    for measure, scores, n in first, kappa:
        value = None if np.isnan(scores[0]) else rounded(scores[0])
        drawn = scores[1:][~np.isnan(scores[1:])]
        low, high = map(rounded, np.percentile(drawn, [2.5, 97.5])) if len(drawn) else (None, None)
        yield dict(zip(_FIGURES, (what, measure, value, low, high, int(n[0])), strict=True))

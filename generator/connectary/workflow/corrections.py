"""Converts corrected annotations to what mining needs: uses by sentence, and senses by use id."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from connectary.annotation.corrections.applying import CorrectedText, corrected_texts
from connectary.annotation.sources import Sources
from connectary.detect.detector import Detector
from connectary.detect.marks import Mark
from connectary.detect.texts import Sentence, Text
from connectary.files.versioned import read_or_default
from connectary.lexicon.uses import id_of
from connectary.lexicon.vocabulary import Basis, Span
from connectary.mine.corrected import Marked
from connectary.workflow.work import WorkFolder


class CuratedUses(msgspec.Struct, frozen=True):
    """The senses that corrections gave to uses. Mining stores them for `learn`."""

    format: int = 1
    texts: int = 0
    senses: dict[str, dict[str, str | None]] = {}  # by form, and then by the use's id


class CorrectedSentences(NamedTuple):
    """The corrected uses by the text of their sentence, and the senses to store."""

    sentences: dict[str, tuple[Marked, ...]]
    uses: CuratedUses


class _Copy(NamedTuple):
    """One occurrence of a sentence in a corrected text."""

    document: str
    uses: dict[tuple[Span, ...], Mark]  # by their spans in the sentence
    pruned: bool  # the user may have removed uses from this text


def curated_uses(work: WorkFolder) -> CuratedUses:
    return read_or_default(work.corrections_file, CuratedUses)


def read_corrections(
    paths: Sequence[Path],
    missing_rows: str | None,
    sources: Sources,
    detector: Detector,
    tell: Callable[[str], None],
) -> CorrectedSentences:
    """Read the corrections, and index them by sentence.

    Mining counts a repeated sentence once, so the corrections of all its copies are merged.
    """
    copies: dict[str, list[_Copy]] = {}
    texts = partial(sources.texts, lambda message: None)  # mining will say what it leaves out
    count = 0
    for text, corrected in corrected_texts(paths, texts, detector.inventory, missing_rows, tell):
        count += 1
        marks = _corrected_marks(text, corrected, detector, tell)
        for sentence, uses in _by_sentence(text, marks, tell):
            if uses or detector.identifier.prefilter.forms(sentence):
                copies.setdefault(sentence, []).append(_Copy(text.document, uses, corrected.pruned))
    sentences: dict[str, tuple[Marked, ...]] = dict.fromkeys(copies, ())
    senses: dict[str, dict[str, str | None]] = {}
    for sentence, its in copies.items():
        for spans, mark in _reconciled(sentence, its, tell):
            curated = mark.basis is Basis.CURATED
            sentences[sentence] += (Marked(mark.form, mark.category, spans, curated),)
            if curated:
                senses.setdefault(mark.form, {})[id_of(sentence, spans[0][0])] = mark.sense
    return CorrectedSentences(sentences, CuratedUses(texts=count, senses=senses))


def _corrected_marks(
    text: Text, corrected: CorrectedText, detector: Detector, tell: Callable[[str], None]
) -> list[Mark]:
    """A text's uses. Edited categories and arguments, which a site cannot take, are named."""
    # A row without a stamp does not show what was edited. So an unusual category counts as an
    # edit only if our own analysis disagrees with it.
    unusual = {
        extent: details["category"]
        for extent, (returned, mark, details, _) in corrected.uses.items()
        if mark and not returned.stamp and details.get("category") not in (None, mark.category)
    }
    found = detector.uses([text]) if unusual or not corrected.complete else ()
    ours = {mark.extent: mark for _, its in found for mark in its}
    for extent, use in corrected.uses.items():
        disputed = extent in unusual and extent in ours and ours[extent].category != unusual[extent]
        if columns := use.edited_details + ["category"] * disputed:
            tell(
                f"{use.returned.row.place}: {', '.join(columns)} not applied to the site, which "
                "takes categories and arguments from its own parse."
            )
    return corrected.marks(ours.values())


def _reconciled(
    sentence: str, copies: Sequence[_Copy], tell: Callable[[str], None]
) -> Iterator[tuple[tuple[Span, ...], Mark]]:
    """The uses of a sentence. A correction in any copy prevails over our predictions.

    Our predictions may differ between copies, since they depend on the sentence before.
    """
    for spans in sorted({spans for copy in copies for spans in copy.uses}):
        marks = [(copy.document, copy.uses[spans]) for copy in copies if spans in copy.uses]
        curated = [(document, mark) for document, mark in marks if mark.basis is Basis.CURATED]
        if curated:
            document, mark = curated[0]
            if other := next((name for name, its in curated if its.sense != mark.sense), None):
                tell(
                    f'"{sentence[:50]}" is corrected in two ways, in {document} and in {other}. '
                    "A site counts a repeated sentence once, and takes the first."
                )
            yield spans, mark
        elif not any(copy.pruned and spans not in copy.uses for copy in copies):
            yield spans, marks[0][1]


def _by_sentence(
    text: Text, marks: Sequence[Mark], tell: Callable[[str], None]
) -> Iterator[tuple[str, dict[tuple[Span, ...], Mark]]]:
    """Each sentence of a text, with its marks keyed by their spans in that sentence."""

    def left_out(mark: Mark) -> None:
        tell(
            f'{text.document}, offset {mark.extent[0]}: "{mark.form}" lies in no single sentence, '
            "so the site cannot count it."
        )

    waiting = list(reversed(marks))
    for sentence in text.sentences():
        end, uses = sentence.locate((0, len(sentence.text)))[1], {}
        while waiting and waiting[-1].extent[0] < end:
            mark = waiting.pop()
            if spans := _within(sentence, mark.spans):
                uses[spans] = mark
            elif mark.basis is Basis.CURATED:
                left_out(mark)
        yield sentence.text, uses
    for mark in waiting:
        left_out(mark)


def _within(sentence: Sentence, spans: Sequence[Span]) -> tuple[Span, ...]:
    """Converts spans of the whole text to spans of the sentence. Empty unless it holds them all."""
    letters = [at for at, letter in enumerate(sentence.text) if not letter.isspace()]

    def in_text(at: int) -> int:
        return sentence.locate((at, at + 1))[0]

    edges = []
    for offset in (edge for start, end in spans for edge in (start, end - 1)):
        index = bisect_left(letters, offset, key=in_text)
        if index == len(letters) or in_text(letters[index]) != offset:
            return ()
        edges.append(letters[index])
    return tuple((first, last + 1) for first, last in zip(edges[::2], edges[1::2], strict=True))

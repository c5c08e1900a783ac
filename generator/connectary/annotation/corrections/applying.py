"""A corrected annotation in the place of ours."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from connectary.annotation.corrections.notes import Annotation, refuse
from connectary.annotation.corrections.placing import Placer
from connectary.annotation.corrections.reading import read_annotations
from connectary.annotation.marks import Mark
from connectary.annotation.texts import Text
from connectary.files.errors import ConnectaryError
from connectary.lexicon.vocabulary import Basis, Connective

ADVICE = (
    "No correction was applied. Mend these, or put back the text as it was annotated. "
    "If it was meant to change, annotate it afresh and correct that."
)


def by_document(paths: Iterable[Path]) -> dict[str, Annotation]:
    found: dict[str, Annotation] = {}
    for annotation in (one for path in dict.fromkeys(paths) for one in read_annotations(path)):
        if (other := found.setdefault(annotation.document, annotation)) is not annotation:
            raise ConnectaryError(
                f"{annotation.document} is annotated in both {other.place} and "
                f'{annotation.place}. Keep one. "connectary agree" shows how they differ.'
            )
    return found


def matched(
    annotations: Mapping[str, Annotation], checksums: Mapping[str, str]
) -> dict[str, Annotation]:
    """The annotation of each document that has one, even if its path is now written otherwise.

    A path that differs must end in the same name, and of several such the closest wins.
    """
    found = {name: annotations[name] for name in checksums if name in annotations}
    by_name: dict[str, list[str]] = {}
    for name in checksums.keys() - found.keys():
        by_name.setdefault(PurePosixPath(name).name, []).append(name)
    for document in sorted(annotations.keys() - found.keys()):
        annotation, likeness = annotations[document], {}
        for name in by_name.get(PurePosixPath(document).name, ()):
            ends = [PurePosixPath(one).parts[::-1] for one in (name, document)]
            shared = next((n for n, (a, b) in enumerate(zip(*ends, strict=False)) if a != b), None)
            same = checksums[name] == annotation.checksum
            # A file that is still where the annotation says is not the one in another folder.
            elsewhere = Path(document).exists() and Path(document).resolve() != Path(name).resolve()
            if name not in found and not elsewhere and (same or shared is None):
                likeness[name] = same, shared is None, shared or 0
        best = [name for name in likeness if likeness[name] == max(likeness.values())]
        if len(best) == 1:
            found[best[0]] = annotation
    return found


def corrected_marks(
    paths: Sequence[Path],
    texts: Callable[[], Iterable[Text]],
    inventory: Mapping[str, Connective],
    warn: Callable[[str], None],
) -> Iterator[tuple[Text, list[Mark]]]:
    """Each corrected text with all its uses. At the end, any fault stops the run."""
    annotations, placer, faults = by_document(paths), Placer(inventory), list[str]()
    chosen = matched(annotations, {text.document: text.checksum for text in texts()})
    for text in texts():
        if annotation := chosen.get(text.document):
            marks, its = placer.marks(text, annotation)
            faults += its
            yield text, marks
    for document in sorted(annotations.keys() - {one.document for one in chosen.values()}):
        warn(
            f"{annotations[document].place}: not used for {document}, which is not among the texts."
        )
    if annotations and not chosen:
        raise ConnectaryError("The corrections are of none of these texts. Name their texts too.")
    refuse(faults, ADVICE)


def merged(corrected: Iterable[Mark], ours: Iterable[Mark]) -> Iterator[Mark]:
    """The corrected uses, with the category and the arguments that we find for the same words."""
    found = {(mark.extent, mark.form): mark for mark in ours}
    for mark in corrected:
        own = found.get((mark.extent, mark.form))
        if own is None:
            yield mark
        elif mark.basis is Basis.CURATED and not mark.predicted_sense and mark.sense == own.sense:
            yield own  # its file does not say what was predicted, and it changes nothing
        else:
            kept = {name: getattr(own, name) for name in ("category", "arg1", "arg2", "event_noun")}
            kept["site_sense"] = own.site_sense if mark.basis is Basis.PREDICTED else None
            yield replace(mark, **kept, predicted_sense=mark.predicted_sense or own.sense)

"""Writes a folder for the brat editor: each text and its .ann file, with senses as types."""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from connectary.annotation.copies import file_name, write_text
from connectary.annotation.rows import words_at
from connectary.corpus.folders import MANIFEST
from connectary.detect.detector import AnnotatedText
from connectary.detect.marks import CLASSES, Mark
from connectary.files.errors import ConnectaryError
from connectary.files.output import OutputGuard
from connectary.lexicon.senses import senses

FORMAT = 1
NO_SENSE = "connective"
_SCRATCH = ".connectary-partial-"
_COLOURS = dict(zip(CLASSES, ("#bcd9f0", "#f6d38f", "#f3b9ae", "#c5e3c0"), strict=True))
_LINE = re.compile(r"\S(?:[^\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]*\S)?")

PredictedSense = tuple[str, float | None, str | None]  # sense, probability, chosen by


class BratFile(msgspec.Struct, frozen=True):
    """A line of the manifest: which text a file is, and what was predicted at each offset."""

    file: str
    document: str
    predicted: dict[int, PredictedSense]


def write_brat(annotated: Iterable[AnnotatedText], folder: Path, guard: OutputGuard) -> None:
    """Write into a new or empty folder, or with --force into one that this function wrote."""
    if folder.is_file():
        raise ConnectaryError(f'"{folder}" is a file. Name a folder.')
    if any(folder.glob("[!.]*")):
        if not (folder / MANIFEST).is_file():
            raise ConnectaryError(f'"{folder}" holds other files. Name a new or empty folder.')
        guard.check_replacing(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob(f"{_SCRATCH}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with TemporaryDirectory(prefix=_SCRATCH, dir=folder, ignore_cleanup_errors=True) as scratch:
        _write_files(annotated, Path(scratch))
        _move_in(Path(scratch), folder)


def _move_in(scratch: Path, folder: Path) -> None:
    """Replace the files that an earlier run wrote, and keep whatever else is in the folder."""
    for name in read_manifest(folder):
        for path in folder / f"{name}.txt", folder / f"{name}.ann":
            if path.resolve().is_relative_to(folder.resolve()):
                path.unlink(missing_ok=True)
    (scratch / MANIFEST).replace(folder / MANIFEST)
    for path in [path for path in scratch.rglob("*") if path.is_file()]:
        target = folder / path.relative_to(scratch)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)


def _write_files(annotated: Iterable[AnnotatedText], folder: Path) -> None:
    taken: set[str] = set()
    with (folder / MANIFEST).open("wb") as manifest:
        manifest.write(msgspec.json.encode({"format": FORMAT}) + b"\n")
        for text, marks in annotated:
            name = str(file_name(text))
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            write_text(text, folder / f"{name}.txt")
            predicted: dict[int, PredictedSense] = {}
            with (folder / f"{name}.ann").open("w", encoding="utf-8", newline="\n") as file:
                for number, mark in enumerate(marks, start=1):
                    file.writelines(_lines(number, text.text, mark))
                    if mark.predicted_sense:
                        said = mark.predicted_sense, mark.probability, mark.chosen_by
                        predicted[mark.extent[0]] = said
            manifest.write(msgspec.json.encode(BratFile(name, text.document, predicted)) + b"\n")
    _write_configuration(folder)


def read_manifest(folder: Path) -> dict[str, BratFile]:
    """The manifest's lines, by the name of their file without its ending."""
    if not (path := folder / MANIFEST).is_file():
        return {}
    try:
        header, *lines = path.read_bytes().splitlines()
        if msgspec.json.decode(header, type=dict[str, int]).get("format") != FORMAT:
            raise ConnectaryError(f"{path} is of a later Connectary. Upgrade Connectary.")
        listed = [msgspec.json.decode(line, type=BratFile) for line in lines]
    except (ValueError, msgspec.MsgspecError) as error:
        raise ConnectaryError(f"{path} is damaged: {error}. Remove it.") from error
    return {one.file: one for one in listed}


def _lines(number: int, text: str, mark: Mark) -> Iterator[str]:
    # A span is cut at line breaks and tabs, which a standoff file cannot hold.
    pieces = [piece.span() for span in mark.spans for piece in _LINE.finditer(text, *span)]
    offsets = ";".join(f"{start} {end}" for start, end in pieces)
    words = " ".join(text[start:end] for start, end in pieces)
    yield f"T{number}\t{_type(mark.sense)} {offsets}\t{words}\n"
    sure = f", {mark.probability:.2f} by {mark.chosen_by}" if mark.probability else ""
    notes = [f"{mark.form}, {mark.category}", f"{mark.pdtb or 'no sense'}, {mark.basis}{sure}"]
    for name, spans in ("Arg1", mark.arg1), ("Arg2", mark.arg2):
        notes += [f"{name}: {words_at(text, spans)}"] * bool(spans)
    yield f"#{number}\tAnnotatorNotes T{number}\t{' | '.join(notes)}\n"


def _type(sense: str | None) -> str:
    return (sense or NO_SENSE).replace(" ", "_")


def _write_configuration(folder: Path) -> None:
    """brat's menu of senses, with a heading and a colour for each class."""
    types, colours = ["[entities]"], ["[labels]", "[drawing]"]
    for name, colour in _COLOURS.items():
        own = [_type(one.name) for one in senses().values() if one.pdtb[0].startswith(name)]
        types += [f"!{name}", *(f"\t{one}" for one in own)]
        colours += [f"{one}\tbgColor:{colour}" for one in own]
    overlap = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"  # inside "if ... then"
    types += [NO_SENSE, "[relations]", overlap, "[events]", "[attributes]"]
    for name, lines in ("annotation.conf", types), ("visual.conf", colours):
        (folder / name).write_text("\n".join([*lines, ""]), encoding="utf-8")

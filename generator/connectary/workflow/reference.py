"""A reference: a large corpus stored as numbers, without its text, for lexicons to learn from.

One ships in `content/reference`, and `connectary reference` makes others. All have the same files,
and are written by `write_reference` and opened by `open_reference`. SciPy and Arrow are imported
only where they are used, since `substitute` opens a reference and must start quickly.
"""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from connectary.detect.model import runtime
from connectary.detect.model.inputs import labels
from connectary.files.atomic import atomically
from connectary.files.errors import ConnectaryError, listed
from connectary.files.shipped import shipped
from connectary.files.versioned import read_json, write_json
from connectary.lexicon.comparison import CorpusCounts
from connectary.lexicon.vocabulary import MIN_USES, Connective
from connectary.workflow.work import WorkFolder

if TYPE_CHECKING:
    from connectary.learn.measurements import Measurements
    from connectary.mine.store import Store

SHIPPED = "content/reference"
MANIFEST = "connectary-reference.json"
SUBSTITUTION = "substitution.npz"
FILES = ("measurements.json", "profiles.npz", SUBSTITUTION)  # all that `Measurements.save` writes


class ReferenceManifest(Struct, frozen=True):
    format: int
    version: str  # of the Connectary that made it
    files: dict[str, str]  # the SHA-256 of each, to detect an unfinished or damaged reference
    corpus: CorpusCounts


@dataclass(frozen=True)
class Reference:
    """An opened reference. Its measurements are loaded when they are first needed."""

    folder: Path
    manifest: ReferenceManifest

    @property
    def is_shipped(self) -> bool:
        """Whether the stored verdicts and the shipped accuracy figures describe this corpus."""
        return self.folder == shipped(SHIPPED)

    @cached_property
    def measurements(self) -> Measurements:
        """Its numbers, without the substitution test if another release's model ran that test."""
        from connectary.learn.measurements import Measurements

        numbers = replace(Measurements.load(self.folder), labelled=self.is_shipped)
        tested, ours = numbers.substitution, (runtime.NAME, tuple(labels().forms))
        if not tested or self.is_shipped or (tested.encoder, tested.candidates) == ours:
            return numbers
        key = f"{numbers.summary.fingerprint} without its model"
        return Measurements(
            structs.replace(numbers.summary, fingerprint=key), numbers.profiles, None
        )

    def keep_in(self, work: WorkFolder) -> None:
        """Copy it into the work folder for later commands. The caller holds the folder's lock."""
        _write(self.manifest, self.folder, work.reference)

    def caveats(self, inventory: Mapping[str, Connective], model: bool) -> Iterator[str]:
        """Warnings of what a lexicon learnt from it will lack. `model` is the user's option."""
        if not self.measurements.substitution and SUBSTITUTION in self.manifest.files:
            yield (
                f"The reference was made by Connectary {self.manifest.version} with another model "
                "of substitution, so only its counts are used. Make it again to use the rest."
            )
        elif not self.measurements.substitution and model:
            yield "The reference was made with --no-model, so this run tries no substitutes."
        if unsought := sorted(inventory.keys() - set(self.manifest.corpus.inventory)):
            yield f"The reference's corpus was not searched for: {listed(unsought, 5)}."


def open_reference(folder: Path) -> Reference:
    """The reference in a folder, after checking that none of its files is missing or changed."""
    if not (folder / MANIFEST).is_file():
        raise ConnectaryError(
            f'"{folder}" is not a reference, which is a folder with {MANIFEST} in it. '
            'Make one with "connectary reference CORPUS --output DIR".'
        )
    manifest = read_json(folder / MANIFEST, ReferenceManifest)
    for name in FILES:
        path = folder / name
        if (_digest(path) if path.exists() else None) != manifest.files.get(name):
            fault = "is not the file that was written" if path.exists() else "is missing"
            raise ConnectaryError(
                f"{path} {fault}, so the reference is unfinished or damaged. "
                'Copy it again, or make it again with "connectary reference".'
            )
    return Reference(folder, manifest)


@cache
def shipped_reference() -> Reference:
    return open_reference(shipped(SHIPPED))


def reference_measurements() -> Measurements:
    return shipped_reference().measurements


def reference_of(work: WorkFolder) -> Reference | None:
    """The reference that a work folder learns from, or None if it learns from its corpus alone."""
    recipe = work.recipe()
    if not (recipe.starter or recipe.with_reference):
        return None
    return open_reference(work.reference) if recipe.own_reference else shipped_reference()


def check_output(output: Path, work: WorkFolder) -> None:
    """Check, before any work is done, that a reference can safely be written to `output`."""
    ours, theirs = output.resolve(), work.path.resolve()
    if ours.is_relative_to(theirs) or theirs.is_relative_to(ours):
        raise ConnectaryError(
            "Neither --output nor --work may lie in the other: the work folder holds the corpus's "
            "text, and a reference none."
        )
    if output.exists() and not output.is_dir():
        raise ConnectaryError(f'--output "{output}" is a file. Name a folder.')
    if not (output / MANIFEST).is_file() and any(output.glob("[!.]*")):
        raise ConnectaryError(
            f'"{output}" holds files and is not a reference. '
            "Name a new or empty folder with --output."
        )


def write_reference(
    measured: Measurements, store: Store, output: Path, name: str, credit: str | None = None
) -> Measurements:
    """Write a store's measurements as a reference, without the words that could reveal its text."""
    if not any(uses >= MIN_USES for uses in measured.uses.values()):
        raise ConnectaryError(
            f"No connective has the {MIN_USES} uses that a prediction needs, so no reference was "
            "written. Give it more text."
        )
    corpus = structs.replace(measured.summary.corpus, name=name, credit=credit)
    shared = replace(
        measured,
        summary=structs.replace(measured.summary, corpus=corpus),
        profiles=measured.profiles.shareable(MIN_USES),
    )
    with TemporaryDirectory() as scratch:
        shared.save(Path(scratch))
        files = {path.name: _digest(path) for path in sorted(Path(scratch).iterdir())}
        manifest = ReferenceManifest(1, version("connectary"), files, store.counts(name))
        _write(manifest, Path(scratch), output)
    return shared


def _write(manifest: ReferenceManifest, source: Path, folder: Path) -> None:
    # The manifest is written first, so that a rerun recognises an unfinished folder as a reference
    # and may overwrite it.
    write_json(folder / MANIFEST, manifest)
    for name in FILES:
        if name in manifest.files:
            with atomically(folder / name) as scratch:
                shutil.copyfile(source / name, scratch)
        else:
            (folder / name).unlink(missing_ok=True)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

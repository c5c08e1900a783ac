"""The one way in which `annotate`, `count`, `agree` and `identify` run the detector."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from connectary.detect.detector import AnnotatedText, Detector
from connectary.detect.texts import Text
from connectary.files.cache import open_cache
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import Connective
from connectary.progress import Progress, silent
from connectary.workers import start_workers
from connectary.workflow.work import TAG, WorkFolder


@dataclass(frozen=True)
class Detection:
    """The cache of `work` is used if there is one that may be written. None is ever made here."""

    curated: Path | None = None
    model: bool = True
    work: WorkFolder | None = None
    workers: int | None = 1  # None is one for each core

    @cached_property
    def inventory(self) -> dict[str, Connective]:
        return load_inventory(self.curated)

    def uses(self, texts: Iterable[Text], progress: Progress = silent) -> Iterator[AnnotatedText]:
        work, folder = self.work, None
        if work and os.access(work.cache, os.W_OK) and (work.path / TAG).is_file():
            folder = work.cache
        with open_cache(folder) as cached, start_workers(self.workers) as pool:
            yield from Detector(self.inventory, self.model, cached, pool).uses(texts, progress)

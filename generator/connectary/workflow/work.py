"""The work folder: where each step leaves its results for the next."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from connectary.corpus import starter
from connectary.files.atomic import write_atomically
from connectary.files.errors import ConnectaryError
from connectary.files.versioned import read_or_default, write_json
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.migrations import KEPT_COMPARISONS
from connectary.lexicon.storage import LEXICON, read_lexicon, reference_lexicon

if TYPE_CHECKING:
    from connectary.mine.store import Store

MAX_USES = 1000  # the default cap for a connective, enough for two significant figures

# The standard mark of a cache (bford.info/cachedir). It also keeps the folder out of a corpus.
TAG = "CACHEDIR.TAG"
SIGNATURE = "Signature: 8a477f597d28d172789f06886806bc55\n# A Connectary work folder.\n"


class Recipe(msgspec.Struct, frozen=True):
    """The options of the last run that mined here. Later steps, such as `learn`, reuse them."""

    format: int = 1
    name: str = ""
    starter: bool = False  # no corpus was named
    afresh: bool = False  # and nothing that ships of the starter corpus is relied on
    with_reference: bool = False
    model: bool = True  # run the model's encoder
    model_uses: int | None = None
    top_up: str | None = None  # the host of the wiki that added examples to the starter corpus
    own_reference: bool = False  # the reference is the one in the work folder, not the shipped one
    published_fields: tuple[str, ...] = ()  # of the sources, beyond their credit and genre
    credit: str | None = None  # for the data sets that were read from the Hugging Face Hub

    @property
    def corpus_credit(self) -> str | None:
        """The acknowledgement that the site prints for the mined corpus."""
        if not self.starter:
            return self.credit
        further = f" Further examples are from {self.top_up}, under the licence beside each."
        return starter.CREDIT + further * bool(self.top_up)

    @property
    def public_fields(self) -> tuple[str, ...]:
        """The fields of the sources that may be published, beyond their credit and genre."""
        return starter.FIELDS if self.starter else self.published_fields


class WorkFolder:
    """The files that the steps keep between runs. See docs/architecture.md."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lexicon_file = path / LEXICON
        self.recipe_file = path / "recipe.json"
        self.hidden_file = path / "hidden.json"  # the sentences that a curator has hidden
        self.corrections_file = path / "corrections.json"  # the uses that a user has corrected
        self.revisions_file = path / "revisions.json"  # the commit of each data set on the Hub
        self.comparisons_file = path / KEPT_COMPARISONS  # those that `frequencies` has published
        self.evaluation_file = path / "evaluation.json"  # what `evaluate` found
        self.cache = path / "cache"  # parses, uses and all else that can be computed again
        self.annotations = path / "annotations"  # the texts that `annotate` extracted
        self.measurements = path / "measurements"
        self.reference = path / "reference"  # a copy of the reference that the user named

    @property
    def unbuilt(self) -> bool:
        """Whether the folder does not exist, or has been used only by `annotate` and `count`."""
        names = {path.name for path in self.path.glob("[!.]*")}
        annotated = names - {TAG} and names <= {TAG, self.annotations.name, self.cache.name}
        return bool(annotated) or not self.path.exists()

    def recipe(self) -> Recipe:
        return read_or_default(self.recipe_file, Recipe)

    def amend_recipe(self, **settings: bool | None) -> None:
        """Change the settings that are not None."""
        given = {name: value for name, value in settings.items() if value is not None}
        write_json(self.recipe_file, msgspec.structs.replace(self.recipe(), **given))

    def lexicon(self, or_reference: bool = False) -> Lexicon:
        """The lexicon that was last learnt here, or with `or_reference` the shipped if none was."""
        if or_reference and not self.lexicon_file.is_file():
            return reference_lexicon()
        return read_lexicon(self.path)

    def store(self) -> "Store":
        from connectary.mine.store import Store

        return Store(self.path / "uses")

    @contextmanager
    def locked(self, tell: Callable[[str], None] = lambda message: None) -> Iterator[None]:
        """Make the folder if need be, and keep other runs out of it. A second run waits."""
        from filelock import FileLock, Timeout

        self.claim()
        lock = FileLock(self.path / ".lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            tell(f'Another run is using "{self.path}". Waiting for it to finish.')
            lock.acquire()
        try:
            for abandoned in self.path.rglob(f".{'[0-9a-f]' * 32}.partial"):
                abandoned.unlink()
            yield
        finally:
            lock.release()

    def claim(self) -> None:
        """Create the folder and tag it as ours.

        Any other is refused, since we delete files here.
        """
        if re.search("[\ud800-\udfff]", str(self.path)):
            raise ConnectaryError(
                f"--work {str(self.path)!a} has a name that is not UTF-8, which the database "
                "cannot open. Name another folder."
            )
        if self.path.exists() and not self.path.is_dir():
            raise ConnectaryError(f'--work "{self.path}" is a file. Name a folder.')
        self.path.mkdir(parents=True, exist_ok=True)
        names = {path.name for path in self.path.iterdir()}
        if TAG in names and (self.path / TAG).read_bytes().split() == SIGNATURE.encode().split():
            return
        if any(not name.startswith(".") for name in names):
            raise ConnectaryError(
                f'"{self.path}" holds files and is not a Connectary work folder. '
                "Name a new or empty folder with --work."
            )
        # A half-written tag would get the folder refused.
        write_atomically(self.path / TAG, SIGNATURE.encode())

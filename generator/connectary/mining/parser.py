"""spaCy's English parser: finding it, fetching it once, and running it."""

import asyncio
import tempfile
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import platformdirs
from filelock import FileLock

from connectary.lexicon.errors import ConnectaryError
from connectary.mining.parse import Parse

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"
VERSION = "3.8.0"
CHANNEL = "conda-forge"  # the model is not on PyPI
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def model_folder() -> Path:
    """An installed model if there is one, or else the copy in the user's cache, fetched once."""
    installed = find_spec(MODEL)
    if installed and installed.origin:
        for folder in Path(installed.origin).parent.glob(f"{MODEL}-*"):
            return folder
    cached = platformdirs.user_cache_path("connectary") / f"{MODEL}-{VERSION}"
    if not cached.is_dir():
        try:
            _fetch(cached)
        except Exception as error:  # rattler has a dozen error types and no base for them
            raise ConnectaryError(
                f"Could not fetch the English parser from {CHANNEL} into {cached.parent}: "
                f"{' '.join(str(error).split())}. Check the network and run the command again, "
                f"or install it yourself with: python -m spacy download {MODEL}"
            ) from error
    return cached


def _fetch(target: Path) -> None:
    from rattler import Gateway
    from rattler.package_streaming import download_and_extract

    async def download(folder: Path) -> None:
        gateway = Gateway(cache_dir=folder / "index")
        spec = f"spacy-model-{MODEL}=={VERSION}"
        found = await gateway.query([CHANNEL], ["noarch"], [spec], recursive=False)
        for record in (record for records in found for record in records):
            if record.sha256 and record.sha256.hex() == SHA256:
                await download_and_extract(Client(), record.url, folder / "package", record.sha256)
                return
        raise LookupError(f"it offers no {spec} with the expected checksum")

    from rattler.networking import Client

    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / "parser.lock"):
        if target.is_dir():
            return
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            asyncio.run(download(Path(scratch)))
            Path(scratch, "package", "site-packages", MODEL, target.name).rename(target)


def parser_name() -> str:
    """Which parser this is, so that parses made by another are not reused."""
    meta = msgspec.json.decode((model_folder() / "meta.json").read_bytes())
    return f"{MODEL}-{meta['version']}"


@cache
def load_parser() -> "Language":
    """The model without its named entities, which nothing here uses."""
    import spacy

    return spacy.load(model_folder(), exclude=["ner", "senter"])


def parse(sentences: Sequence[str]) -> list[Parse]:
    """Parse each sentence alone. Callers leave only single spaces between words."""
    nlp = load_parser()
    with nlp.memory_zone():  # or spaCy's vocabulary grows with every new word
        return [Parse.of(doc) for doc in nlp.pipe(sentences, batch_size=64)]

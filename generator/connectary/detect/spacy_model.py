"""The language's spaCy model: finding it, fetching it once, and running it."""

import hashlib
import logging
import tempfile
import time
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import platformdirs
from filelock import FileLock
from threadpoolctl import ThreadpoolController

from connectary.chosen_language import LANGUAGE
from connectary.files.errors import ConnectaryError
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Span

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

MODEL, VERSION = LANGUAGE.parser, LANGUAGE.parser_version
CHANNEL = "conda-forge"  # the model is not on PyPI
SILENCE_SECONDS, PACKAGE_SECONDS = 60, 300  # the longest pause in the download, and its length
LEMMA_STEPS = ("attribute_ruler", "lemmatizer")


def model_folder() -> Path:
    """An installed model if there is one, or else the copy in the user's cache, fetched once."""
    installed = find_spec(MODEL)
    if installed and installed.origin:
        for folder in Path(installed.origin).parent.glob(f"{MODEL}-*"):
            return folder
    cached = platformdirs.user_cache_path("connectary") / f"{MODEL}-{VERSION}"
    if not cached.is_dir():
        logging.getLogger(__name__).warning("Fetching the parser from %s, once (12 MB).", CHANNEL)
        try:
            _fetch(cached)
        except Exception as error:  # rattler's errors have no common base
            cause = " ".join(str(error).split())
            raise ConnectaryError(
                f"Could not fetch the parser from {CHANNEL} into {cached.parent}: "
                f"{cause}. Check the network and any proxy, and run the command again, "
                f"or install it yourself with: python -m spacy download {MODEL}"
            ) from error
    return cached


def _fetch(target: Path) -> None:
    from rattler.package_streaming import extract

    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / "parser.lock", timeout=SILENCE_SECONDS + PACKAGE_SECONDS):
        if target.is_dir():
            return
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            archive, package = Path(scratch, "parser.conda"), Path(scratch, "package")
            archive.write_bytes(_download())
            extract(archive, package)
            (package / "site-packages" / MODEL / target.name).rename(target)


def _download() -> bytes:
    """Not by rattler's own client, whose threads can crash Python if it exits soon afterwards."""
    import httpx
    from rattler import Channel

    name = f"spacy-model-{MODEL}-{VERSION}-{LANGUAGE.parser_build}.conda"
    url = httpx.URL(Channel(CHANNEL).base_url).join(f"noarch/{name}")
    package, deadline = bytearray(), time.monotonic() + PACKAGE_SECONDS
    with httpx.stream("GET", url, timeout=SILENCE_SECONDS, follow_redirects=True) as response:
        if not response.is_success:
            raise LookupError(f"it answered {response.status_code} for {name}")
        for chunk in response.iter_bytes():
            if time.monotonic() > deadline:
                raise TimeoutError("it did not answer in time")
            package += chunk
    if hashlib.sha256(package).hexdigest() != LANGUAGE.parser_sha256:
        raise ValueError(f"its {name} does not have the expected checksum")
    return bytes(package)


def parser_name() -> str:
    """Which parser this is, so that parses made by another are not reused."""
    meta = msgspec.json.decode((model_folder() / "meta.json").read_bytes())
    return f"{MODEL}-{meta['version']}"


@cache
def load_parser() -> "Language":
    """The model without its named entities, which nothing here uses."""
    import spacy

    nlp = spacy.load(model_folder(), exclude=["ner", "senter"])
    # NumPy's BLAS multiplies these matrices over twice as fast as the BLIS that spaCy bundles.
    for layer in nlp.get_pipe("tok2vec").model.walk():  # type: ignore[attr-defined]
        layer.ops.use_blis = False
    return nlp


def parse(sentences: Sequence[str]) -> list[Parse]:
    """Parse each sentence alone. Callers leave only single spaces between words."""
    nlp = load_parser()
    # The zone frees the new words afterwards, or spaCy's vocabulary would grow without end.
    # One thread, because each core has a worker of its own.
    with nlp.memory_zone(), _blas().limit(limits=1):
        return list(map(_stored, nlp.pipe(sentences, batch_size=64, disable=LEMMA_STEPS)))


def _stored(doc: "Doc") -> Parse:
    tokens = list(doc)
    return Parse(
        text=doc.text,
        starts=[token.idx for token in tokens],
        ends=[token.idx + len(token) for token in tokens],
        lemmas=[_lemma(token.text, token.tag_) for token in tokens],
        tags=[token.tag_ for token in tokens],
        deps=[token.dep_ for token in tokens],
        heads=[token.head.i for token in tokens],
    )


def tokens_of(sentence: str) -> list[Span]:
    """Where the parser's tokens lie, without a parse."""
    nlp = load_parser()
    with nlp.memory_zone():
        return [(token.idx, token.idx + len(token)) for token in nlp.make_doc(sentence)]


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()


@lru_cache(maxsize=200_000)
def _lemma(word: str, tag: str) -> str:
    """spaCy's lemma, cached by word. Run on every token, it would take a third of parsing time."""
    from spacy.tokens import Doc

    nlp = load_parser()
    doc = Doc(nlp.vocab, words=[word], tags=[tag], deps=["ROOT"], heads=[0])
    for step in LEMMA_STEPS:
        doc = nlp.get_pipe(step)(doc)
    return doc[0].lemma_.lower()

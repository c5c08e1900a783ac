"""From texts to the uses of connectives in them. Every command finds its uses here."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import groupby, tee
from pathlib import Path
from typing import NamedTuple

import msgspec
from xxhash import xxh3_64_hexdigest

from connectary.chosen_language import LANGUAGE
from connectary.detect.identifier import Identifier
from connectary.detect.marks import Mark
from connectary.detect.model import runtime
from connectary.detect.placeholders import PlaceholderParser
from connectary.detect.spacy_model import parser_name
from connectary.detect.texts import Sentence, Text
from connectary.files.cache import Cache
from connectary.lexicon.parse import Parse
from connectary.lexicon.sources import Source
from connectary.lexicon.uses import Occurrence, Use, id_of
from connectary.lexicon.vocabulary import Connective, Span
from connectary.progress import Progress, silent
from connectary.workers import Workers

PARSES, USES = "parses", "uses"  # the cache's namespaces

InContext = tuple[str, str | None]  # a sentence, and the one before it

_WITHOUT_PUNCTUATION = re.compile(r"[\w$].*[\w%]|\w")
_NO_SOURCE = Source(id="", title="")

_pack = msgspec.msgpack.encode
_parse = msgspec.msgpack.Decoder(Parse).decode
_occurrences = msgspec.msgpack.Decoder(list[Occurrence]).decode


class Analysis(NamedTuple):
    """One sentence's parse, and its connectives from left to right."""

    parse: Parse
    found: list[Occurrence]

    def uses(self, previous: Parse | None = None, source: Source = _NO_SOURCE) -> Iterator[Use]:
        for one in self.found:
            id = id_of(self.parse.text, one.spans[0][0])
            others = tuple(other for other in self.found if other is not one)
            yield Use(id, one, self.parse, None if one.first else previous, others, source, 1.0)


class AnnotatedText(NamedTuple):
    """A text and its uses. Read `marks` once, and before asking for the next text."""

    text: Text
    marks: Iterable[Mark]


class _Item(NamedTuple):
    """A sentence that has a candidate. An item with no sentence marks the start of a text."""

    text: Text
    sentence: Sentence | None = None
    previous: Sentence | None = None


@dataclass(frozen=True)
class Detector:
    """Finds an inventory's connectives. Each sentence's parse and uses are kept in `cache`.

    Without `model`, the encoder is not run: that is quicker, and less accurate.
    """

    inventory: Mapping[str, Connective]
    model: bool = True
    cache: Cache = Cache()  # noqa: RUF009 (it is frozen)
    workers: Workers = Workers()  # noqa: RUF009 (so is this)

    @property
    def identifier(self) -> Identifier:
        return _steps(self._settings)[1]

    @cached_property
    def candidates_fingerprint(self) -> str:
        """A hash of the code, lists and inventory that decide a text's sentences and candidates."""
        files = [*sorted(Path(__file__).parent.rglob("*.py")), *LANGUAGE.rule_files()]
        texts = [file.read_text(encoding="utf-8") for file in files]
        return xxh3_64_hexdigest(_pack((texts, dict(self.inventory))))

    @cached_property
    def fingerprint(self) -> str:
        """Two detectors with one fingerprint find the same uses in a text."""
        return f"{self.candidates_fingerprint} {parser_name()} {runtime.fingerprint()} {self.model}"

    def uses(self, texts: Iterable[Text], progress: Progress = silent) -> Iterator[AnnotatedText]:
        """Every use in each text, in order. Only sentences with a candidate string are parsed."""
        items, wanted = tee(self._items(texts))
        analyses = self.analyse(
            (sentence.text if sentence else "", previous and previous.text)
            for _, sentence, previous in wanted
        )
        pairs = zip(_with_progress(items, progress), analyses, strict=True)
        for text, its in groupby(pairs, lambda pair: pair[0].text):
            marks = (_mark(use, item) for item, analysis in its for use in analysis.uses())
            yield AnnotatedText(text, marks)

    def analyse(self, sentences: Iterable[InContext]) -> Iterator[Analysis]:
        """An analysis of each sentence, in order. They must have single spaces between words."""
        keys, texts = tee(sentences)
        parses, kept = tee(self._packed_parses(text for text, _ in texts))
        tasks = ((_pack(key), (parse, key[1])) for key, parse in zip(keys, parses, strict=True))
        cache, step = self.cache.of(USES, self.fingerprint), partial(_identified, self._settings)
        for found, parse in zip(self.workers.cached(cache, step, tasks), kept, strict=True):
            yield Analysis(_parse(parse), _occurrences(found))

    def parse(self, sentences: Iterable[str]) -> Iterator[Parse]:
        return map(_parse, self._packed_parses(sentences))

    @cached_property
    def _settings(self) -> bytes:
        """All that a worker is sent, from which it builds its parser and identifier once."""
        return _pack((dict(self.inventory), self.model))

    def _packed_parses(self, sentences: Iterable[str]) -> Iterator[bytes]:
        """Parses are most of the cost, so they outlive a change of inventory, rules or model."""
        parser, cache = _steps(self._settings)[0], self.cache.of(PARSES, parser_name())
        tasks = ((parser.key(text).encode(errors="replace"), text) for text in sentences)
        return self.workers.cached(cache, partial(_parsed, self._settings), tasks)

    def _items(self, texts: Iterable[Text]) -> Iterator[_Item]:
        prefilter = self.identifier.prefilter
        for text in texts:
            yield _Item(text)
            previous = None
            for sentence in text.sentences():
                if prefilter.forms(sentence.text):
                    yield _Item(text, sentence, previous)
                previous = sentence


@lru_cache(maxsize=4)
def _steps(settings: bytes) -> tuple[PlaceholderParser, Identifier]:
    inventory, model = msgspec.msgpack.decode(settings, type=tuple[dict[str, Connective], bool])
    return PlaceholderParser(inventory), Identifier(inventory, model)


def _parsed(settings: bytes, sentences: list[str]) -> list[bytes]:
    return list(map(_pack, _steps(settings)[0].parse(sentences)))


def _identified(settings: bytes, sentences: list[tuple[bytes, str | None]]) -> list[bytes]:
    parsed = [(_parse(parse), previous) for parse, previous in sentences]
    return list(map(_pack, _steps(settings)[1].identify(parsed)))


def _with_progress(items: Iterable[_Item], progress: Progress) -> Iterator[_Item]:
    ticks, done = iter(progress(range(100), "Annotating, per cent", 100)), 0
    for item in items:
        before, after = item.text.share
        within = item.sentence.start / len(item.text.text) if item.sentence else 0
        while done <= 100 * (before + within * (after - before)):
            done, _ = done + 1, next(ticks, None)
        yield item
    deque(ticks, maxlen=0)


def _mark(use: Use, item: _Item) -> Mark:
    """A use with offsets into the whole text. Its `arg1` may be the whole sentence before."""
    (_, sentence, previous), found = item, use.occurrence
    assert sentence

    def placed(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple(map(sentence.locate, spans))

    first, second = LANGUAGE.arguments(use)
    arg1 = placed(LANGUAGE.clause_spans(first)) if first else ()
    if not arg1 and previous and (whole := _WITHOUT_PUNCTUATION.search(previous.text)):
        arg1 = (previous.locate(whole.span()),)
    kind, probability, by = found.sense or (None, None, None)
    return Mark(
        found.form,
        found.category,
        placed(found.spans),
        arg1=arg1,
        arg2=placed(LANGUAGE.clause_spans(second)),
        event_noun=found.event_noun,
        sense=kind,
        probability=probability,
        chosen_by=by and by.value,
        predicted_sense=kind,
    )

"""The three steps that find an inventory's connectives, as one value that can go to a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from xxhash import xxh3_64_hexdigest

from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Occurrence
from connectary.lexicon.vocabulary import Connective
from connectary.mining import identification, sentences
from connectary.mining.identification.placeholders import StandIns
from connectary.mining.prefilter import Prefilter


@dataclass(frozen=True)
class Finder:
    """Two finders with one fingerprint find the same uses."""

    fingerprint: str
    packed_inventory: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, inventory: Mapping[str, Connective]) -> "Finder":
        packed = msgspec.msgpack.encode(dict(inventory))
        rules = f"{identification.fingerprint()} {sentences.VERSION}"
        return cls(xxh3_64_hexdigest(rules.encode() + packed), packed)

    def candidates(self, sentence: str) -> set[str]:
        """The forms whose strings stand in the sentence."""
        return _steps(self)[0].forms(sentence)

    def parse_key(self, sentence: str) -> str:
        """All that the sentence's parse depends on."""
        return _steps(self)[2].key(sentence)

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        return _steps(self)[2].parse(texts)

    def identify(self, parse: Parse) -> list[Occurrence]:
        return _steps(self)[1].identify(parse)


@lru_cache(maxsize=2)
def _steps(finder: Finder) -> tuple[Prefilter, identification.Identifier, StandIns]:
    inventory = msgspec.msgpack.decode(finder.packed_inventory, type=dict[str, Connective])
    return Prefilter(inventory), identification.Identifier(inventory), StandIns(inventory)

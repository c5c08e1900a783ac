"""The credit and size of a document, and of a whole corpus."""

import re

from msgspec import Struct

OWN_FIELDS = ("genre", "year", "author", "title")  # by which any corpus may be divided
_PUBLIC_DOMAIN = re.compile(r"public[ -]domain|pd|cc[ -]?0(?:[ -]1\.0)?", re.IGNORECASE)


class Source(Struct, frozen=True, gc=False):
    """One document's credit and fields. `allow_list` decides how much of it is published."""

    id: str  # the record's own, or its file's path from the corpus's folder
    title: str
    url: str | None = None  # only ever http or https
    author: str | None = None
    year: int | None = None
    genre: str | None = None
    licence: str | None = None
    display: bool = True  # false: learn from it, but never quote it
    selected: bool = False  # chosen for its content, so it never counts towards frequency
    fields: dict[str, str] = {}  # the record's other short fields, for comparing parts of a corpus

    def value_of(self, field: str) -> str:
        """One of its `OWN_FIELDS` or its `fields`, with single spaces. Empty if it has none."""
        value = getattr(self, field) if field in OWN_FIELDS else self.fields.get(field)
        return "" if value is None else " ".join(str(value).split())

    @property
    def in_public_domain(self) -> bool:
        """Whether a quotation needs no licence beside it. An unknown licence may need one."""
        return _PUBLIC_DOMAIN.fullmatch(self.licence or "") is not None


class Corpus(Struct, frozen=True):
    """What a lexicon was learnt from."""

    name: str
    documents: int
    words: int  # those that count towards frequency
    selected_words: int = 0
    credit: str | None = None
    shortlisted: bool = False  # its passages were picked as good examples, and not at random

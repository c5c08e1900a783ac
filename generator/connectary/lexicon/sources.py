"""Where text comes from."""

from msgspec import Struct


class Source(Struct, frozen=True):
    """The credit of one document, which stays with its sentences all the way to the page."""

    id: str  # never an absolute path: it is published
    title: str
    url: str | None = None  # only ever http or https
    author: str | None = None
    year: int | None = None
    genre: str | None = None
    licence: str | None = None
    display: bool = True  # false: learn from it, but never quote it
    selected: bool = False  # chosen for its content, so it never counts towards frequency
    fields: dict[str, str] = {}  # the record's other short fields, for comparing parts of a corpus


class Corpus(Struct, frozen=True):
    """What a lexicon was learnt from."""

    name: str
    documents: int
    words: int  # those that count towards frequency
    selected_words: int = 0
    credit: str | None = None

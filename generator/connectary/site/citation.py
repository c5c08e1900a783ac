"""How to cite the lexicon, one of its entries or one of its meanings."""

import re
from typing import NamedTuple
from urllib.parse import quote

from connectary.lexicon.entries import Entry
from connectary.lexicon.vocabulary import slug
from connectary.site.edition import Edition
from connectary.site.views.lookup import written
from connectary.site.views.meanings import Meaning

_TEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    # BibTeX counts even escaped braces, so a lone one must not reach it.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}"}
)


class Citation(NamedTuple):
    text: str
    bibtex: str
    metadata: tuple[tuple[str, str], ...] = ()  # a page's <meta> names, and their contents


def citation(edition: Edition, part: Entry | Meaning | None = None) -> Citation:
    """A citation. The version and the corpus identify the lexicon, and the year its publication."""
    lexicon = edition.lexicon
    work = f"{edition.title}: a lexicon of English discourse connectives"
    note = f"Version {lexicon.version}. Corpus: {lexicon.corpus.name}"
    title, path, key = "", "", "connectary"
    if isinstance(part, Entry):
        title, path, key = written(part.form), f"connectives/{part.slug}/", f"{key}-{part.slug}"
    elif part:
        title = f"{part.names.purpose}: {part.names.group}"
        path, key = f"meanings/{part.slug}/", f"{key}-meaning-{part.slug}"
    url = edition.url and quote(edition.url + path, safe="%:/?&=@+,;!()'*")
    authors = [
        name.strip() for name in re.split(r";|\sand\s", edition.author or "") if name.strip()
    ]
    author = edition.author or edition.title
    parts = (f"{author} ({edition.year})", f"“{title}”. In {work}" if title else work, note)
    text = " ".join(f"{words.rstrip('.')}." for words in parts)

    fields = {
        "author": " and ".join(map(_bibtex_name, authors)) or _protected(edition.title),
        "title": _protected(title or work),
        "howpublished": title and f"In {work.translate(_TEX)}",
        "year": edition.year,
        "version": lexicon.version,
        "note": note.translate(_TEX),
        "url": url,
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)

    metadata = (
        ("citation_title", title or work),
        *(("citation_author", name) for name in authors or [edition.title]),
        ("citation_publication_date", str(edition.year)),
        ("citation_inbook_title", title and work),
        ("citation_public_url", url),
        ("citation_language", "en"),
        ("DC.description", note),
        ("DC.rights", lexicon.licence),
    )
    return Citation(
        f"{text} {url}" if url else text,
        f"@misc{{{key}-{slug(lexicon.version)},\n{lines}}}",
        tuple((name, value) for name, value in metadata if value),
    )


def _protected(text: str) -> str:
    """Text escaped so that BibTeX neither splits it nor changes its case."""
    return f"{{{text.translate(_TEX)}}}"


def _bibtex_name(name: str) -> str:
    """BibTeX reads "Moss, Ada" as one person, and misreads or refuses a name with more commas."""
    return _protected(name) if name.count(",") > 1 else name.translate(_TEX)

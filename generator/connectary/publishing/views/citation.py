"""How to cite the lexicon, or one entry of it."""

from typing import NamedTuple

from connectary.lexicon.entries import Entry
from connectary.lexicon.vocabulary import slug
from connectary.publishing.edition import Edition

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


def citation(edition: Edition, entry: Entry | None = None) -> Citation:
    """A build has no date, so the version and the corpus say which lexicon is meant."""
    lexicon = edition.lexicon
    work = f"{edition.title}: a lexicon of English discourse connectives"
    note = f"Version {lexicon.version}. Corpus: {lexicon.corpus.name}"
    url = edition.url and edition.url + (f"connectives/{entry.slug}/" if entry else "")
    parts = (edition.author, f"“{entry.form}”. In {work}" if entry else work, note)
    text = " ".join(f"{part.rstrip('.')}." for part in parts if part)

    author = edition.author and edition.author.translate(_TEX)
    fields = {
        "author": author or f"{{{edition.title.translate(_TEX)}}}",
        "title": f"{{{(entry.form if entry else work).translate(_TEX)}}}",
        "howpublished": entry and f"In {work.translate(_TEX)}",
        "version": lexicon.version,
        "note": note.translate(_TEX),
        "url": url,
    }
    key = "-".join(["connectary", *([entry.slug] if entry else []), slug(lexicon.version)])
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return Citation(f"{text} {url}" if url else text, f"@misc{{{key},\n{lines}}}")

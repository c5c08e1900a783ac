"""Reads and writes a lexicon as JSON: one file in a work folder, and three in a site or export."""

import gzip
from pathlib import Path

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from connectary.files.errors import ConnectaryError
from connectary.files.shipped import shipped
from connectary.files.versioned import read_json
from connectary.lexicon.entries import FORMAT, Entry, Lexicon, Pair, RelationValue, RelationValues
from connectary.lexicon.migrations import migrated
from connectary.lexicon.sources import Corpus
from connectary.lexicon.trials import Replacement
from connectary.lexicon.vocabulary import Relation

LEXICON = "lexicon.json"
RELATIONS = "relations.json"
REPLACEMENTS = "replacements.json.gz"
REFERENCE_LEXICON = "content/reference/lexicon.json.gz"


class Relations(msgspec.Struct, frozen=True):
    """The shape of relations.json: each unordered pair once."""

    format: int
    version: str
    licence: str
    corpus: Corpus
    relations: tuple[Pair, ...]


class Replacements(msgspec.Struct, frozen=True):
    """The shape of replacements.json.gz: each entry's replacements, under its form."""

    format: int
    version: str
    licence: str
    corpus: Corpus
    replacements: dict[str, tuple[Replacement, ...]]


def lexicon_json(lexicon: Lexicon) -> bytes:
    """The export lexicon.json, which leaves out the relations, replacements and concordance."""
    entries = [_without(entry, "replacements") for entry in lexicon.connectives]
    rest = _without(lexicon, "relations", "concordance")
    return msgspec.json.encode(rest | {"connectives": entries})


def relations_json(lexicon: Lexicon) -> bytes:
    """The export relations.json."""
    return _export(lexicon, relations=list(map(_brief, lexicon.relations)))


def replacements_json(lexicon: Lexicon) -> bytes:
    """The export replacements.json.gz."""
    by_form = {entry.form: entry.replacements for entry in lexicon.connectives}
    return gzipped(_export(lexicon, replacements=by_form))


def entry_json(lexicon: Lexicon, entry: Entry) -> bytes:
    """All that is known of one connective, with its `relations` in full."""
    return _export(lexicon, **asdict(entry), relations=lexicon.pairs_with(entry.form))


def short_entry_json(lexicon: Lexicon, entry: Entry) -> bytes:
    """A site's entry.json. In full, these would be half of the site.

    A form that is in neither `relations` nor `relation_unknown` is predicted to be exclusive.
    """
    pairs = lexicon.pairs_with(entry.form)
    known = {form for pair in pairs for form in (pair.a, pair.b)} | {entry.form}
    telling = (p for p in pairs if not (p.relation is Relation.EXCLUSIVE and p.is_plain_prediction))
    return _export(
        lexicon,
        **_without(entry, "trials", "replacements"),
        relations=list(map(_brief, telling)),
        relation_unknown=[one.form for one in lexicon.connectives if one.form not in known],
    )


def gzipped(data: bytes) -> bytes:
    """With no date, and so the same on every day."""
    return gzip.compress(data, compresslevel=5, mtime=0)


def _export(lexicon: Lexicon, **content: object) -> bytes:
    about = {"format": FORMAT, "version": lexicon.version, "licence": lexicon.licence}
    return msgspec.json.encode(about | {"corpus": lexicon.corpus} | content)


def _without(struct: msgspec.Struct, *names: str) -> dict[str, object]:
    return {name: value for name, value in asdict(struct).items() if name not in names}


def _brief(pair: Pair) -> object:
    return replace(pair, answer=UNSET, values=UNSET) if pair.is_plain_prediction else pair


def _in_full(pair: Pair) -> Pair:
    """Undoes `_brief`."""
    if pair.values != RelationValues():
        return pair
    predicted = RelationValue(pair.relation, pair.probability)
    return replace(pair, answer=pair.relation, values=RelationValues(predicted))


def _with_relations(lexicon: Lexicon, file: Path) -> Lexicon:
    pairs = read_json(file, Relations, FORMAT).relations if file.is_file() else ()
    return replace(lexicon, relations=tuple(map(_in_full, pairs)))


def _with_replacements(lexicon: Lexicon, file: Path) -> Lexicon:
    """Without the file no form counts as tested, or every replacement would read as "never"."""
    if not file.is_file():
        return replace(lexicon, tested_forms=())
    by_form = read_json(file, Replacements, FORMAT).replacements
    entries = (replace(one, replacements=by_form.get(one.form, ())) for one in lexicon.connectives)
    return replace(lexicon, connectives=tuple(entries))


def read_lexicon(path: Path) -> Lexicon:
    """The lexicon in a work folder, a site, a folder of JSON exports, or a lexicon.json."""
    for file in (path, path / LEXICON, path / "data" / LEXICON):
        if file.is_file():
            lexicon = read_json(file, Lexicon, FORMAT)
            if not lexicon.relations:
                lexicon = _with_relations(lexicon, file.with_name(RELATIONS))
            if not any(entry.replacements for entry in lexicon.connectives):
                lexicon = _with_replacements(lexicon, file.with_name(REPLACEMENTS))
            return migrated(lexicon, file)
    raise ConnectaryError(
        f'There is no lexicon in "{path}". Run "connectary build" first, '
        'or "connectary learn" if you have just mined, '
        "or name the work folder of an earlier build with --work."
    )


def reference_lexicon() -> Lexicon:
    """The shipped lexicon, learnt from the reference corpus. It quotes nothing."""
    return read_json(shipped(REFERENCE_LEXICON), Lexicon, FORMAT)

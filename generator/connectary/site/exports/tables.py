"""A lexicon as flat tables. CSV, CLDF, GraphML, DiMLex and data frames take their columns here."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from connectary.lexicon.entries import FORMAT, Dissent, Judgement, Lexicon, Pair, RelationValue
from connectary.lexicon.register import sense_register
from connectary.lexicon.sense_list import id_of
from connectary.lexicon.trials import LIKELY, Share
from connectary.lexicon.vocabulary import Attribute, Span

Cell = str | int | float | None
ExportRow = tuple[Cell, ...]
RowMaker = Callable[[Lexicon], Iterator[ExportRow]]

RELATION_COLUMNS = (
    "For the relation that the site states, read the column “answer”. The column “relation” gives "
    "a published relation even where our passages dispute it, and “basis” says whose it is. Where "
    "a pair has no row or no answer, its relation is not known. “published” is filled only where a "
    "curator has overruled a published relation."
)
_JUDGEMENT: dict[str, type] = {
    "predicted": str,
    "probability": float,
    "published": str,
    "source": str,
    "curated": str,
    "curated_source": str,
}
_TESTED: dict[str, type] = {"unsure": int} | {
    f"{share}{end}": float for share in ("b_for_a", "a_for_b") for end in ("", "_low", "_high")
}


class ExportTable(Struct, frozen=True):
    """The columns, each with its type, and how to get the rows. None is an unknown value."""

    description: str
    columns: dict[str, type]
    rows: RowMaker
    gzipped: bool = False  # as a CSV file

    def records(self, lexicon: Lexicon) -> Iterator[dict[str, Cell]]:
        """The rows by column name, without their unknown values."""
        for row in self.rows(lexicon):
            cells = zip(self.columns, row, strict=True)
            yield {column: cell for column, cell in cells if cell is not None}


TABLES: dict[str, ExportTable] = {}
"""By name, in the order in which they are defined below."""


def _table(
    name: str, description: str, columns: dict[str, type], gzipped: bool = False
) -> Callable[[RowMaker], RowMaker]:
    """Lists a function in `TABLES`, so that a table's columns stand beside its rows."""

    def listed(rows: RowMaker) -> RowMaker:
        TABLES[name] = ExportTable(description, columns, rows, gzipped)
        return rows

    return listed


def provenance(lexicon: Lexicon) -> dict[str, str | int]:
    """The metadata that every download carries, such as its version and licence."""
    return {
        "format": FORMAT,
        "version": lexicon.version,
        "corpus": lexicon.corpus.name,
        "licence": lexicon.licence,
    }


@_table(
    "connectives",
    "One row for each connective. Predicted, published and curated values have a column each.",
    {
        "form": str,
        "slug": str,
        "category": str,
        "variants": str,
        "modifier": str,
        "head": str,
        "uses": int,
        "per_million": float,
        "per_million_low": float,
        "per_million_high": float,
        **{
            f"{attribute}_{field}": kind
            for attribute in Attribute
            for field, kind in _JUDGEMENT.items()
        },
        "no_prediction": str,
        "constructed_example": str,
        "reference_per_million": float,
        "reference_per_million_low": float,
        "reference_per_million_high": float,
        "event_noun": int,
        "kinds": str,
        "tested": int,
    },
)
def _connectives(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        judgements = [entry.attributes.get(attribute, Judgement()) for attribute in Attribute]
        yield (
            entry.form,
            entry.slug,
            entry.category.value,
            ";".join(entry.variants) or None,
            entry.modifier,
            entry.head,
            entry.uses,
            entry.per_million,
            *(entry.per_million_interval or (None, None)),
            *(getattr(judgement, field) for judgement in judgements for field in _JUDGEMENT),
            entry.no_prediction,
            entry.constructed_example,
            entry.reference_per_million,
            *(entry.reference_per_million_interval or (None, None)),
            int(entry.event_noun),
            ";".join(one.kind for one in entry.subentries) or None,
            int(entry.form in lexicon.tested_forms),
        )


@_table(
    "relations",
    "Each unordered pair once. Where a is a hyponym of b, b can always replace a. "
    + RELATION_COLUMNS,
    {
        "a": str,
        "b": str,
        "relation": str,
        "probability": float,
        "basis": str,
        "similarity": float,
        "source": str,
        "published": str,
        **_TESTED,
        "dissent": str,
        "dissent_source": str,
        "answer": str,
        "predicted_relation": str,
        "predicted_probability": float,
        "published_relation": str,
        "published_source": str,
        "published_senses": str,
        "disputed": int,
        "curated_relation": str,
        "curated_source": str,
    },
)
def _relations(lexicon: Lexicon) -> Iterator[ExportRow]:
    claims = cache(_claims)  # a hundred thousand pairs have only a few thousand different ones
    for pair in lexicon.relations:
        yield (
            *(pair.a, pair.b, str(pair.relation), pair.probability, str(pair.basis)),
            pair.similarity,
            *claims(replace(pair, a="", b="", similarity=None)),
        )


def _claims(pair: Pair) -> ExportRow:
    def cells(value: RelationValue | Dissent | None, detail: str) -> ExportRow:
        return (str(value.relation), getattr(value, detail)) if value else (None, None)

    published = pair.values.published
    return (
        pair.source,
        pair.published and str(pair.published),
        *_tested(pair),
        *cells(pair.dissent, "source"),
        pair.answer and str(pair.answer),
        *cells(pair.values.predicted, "probability"),
        *cells(published, "source"),
        *((";".join(published.senses) or None, int(pair.disputed)) if published else (None, None)),
        *cells(pair.values.curated, "source"),
    )


def _tested(pair: Pair) -> ExportRow:
    unsure = None if pair.probability is None else int(pair.probability < LIKELY)
    return unsure, *_share(pair.b_for_a), *_share(pair.a_for_b)


def _share(share: Share | None) -> ExportRow:
    return (share.estimate, *share.interval) if share else (None, None, None)


@_table(
    "replacements",
    "How often a substitute can replace a connective: in one kind of sense or, where “kind” is "
    "empty, in all its uses. A missing row is “never” where both forms were tested.",
    dict.fromkeys(("form", "kind", "substitute", "often", "basis"), str)
    | dict.fromkeys(("probability", "share", "share_low", "share_high"), float)
    | {"fits": int, "tried": int, "substitute_kind": str},
    gzipped=True,
)
def _replacements(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for one in entry.replacements:
            yield (
                *(entry.form, one.sense, one.form, str(one.often), str(one.basis), one.probability),
                *(*_share(one.share), one.fits, one.tried, one.form_sense),
            )


@_table(
    "neighbours",
    "The connectives that are predicted to be most alike, nearest first.",
    {
        "form": str,
        "rank": int,
        "neighbour": str,
        "similarity": float,
        "similarity_low": float,
        "similarity_high": float,
    },
)
def _neighbours(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for rank, near in enumerate(entry.neighbours, start=1):
            yield entry.form, rank, near.form, near.similarity, *(near.interval or (None, None))


@_table(
    "senses",
    "The predicted share of a connective's uses that has each sense.",
    {"form": str, "sense": str, "share_predicted": float},
)
def _senses(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for sense, share in entry.senses.items():
            yield entry.form, sense, share


@_table(
    "genres",
    "Uses per million words in each genre.",
    {"form": str, "genre": str, "per_million": float, "reference_per_million": float},
)
def _genres(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        own, reference = entry.usage.genres, entry.usage.reference_genres
        for genre in own | reference:
            yield entry.form, genre, own.get(genre), reference.get(genre)


@_table(
    "examples",
    "Passages from the corpus. Each keeps the licence of its source.",
    {
        "form": str,
        "example_id": str,
        "text": str,
        "spans": str,
        "first_clause": str,
        "second_clause": str,
        "sense_predicted": str,
        "source_title": str,
        "source_url": str,
        "source_author": str,
        "source_year": int,
        "source_genre": str,
        "source_licence": str,
        "event_noun": int,
        "sense_model_labelled": str,
        "exemplary": int,
        "sense_curated": str,
    },
)
def _examples(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for example in entry.examples:
            source = example.source
            yield (
                entry.form,
                example.id,
                example.text,
                _offsets(example.spans),
                _offsets(example.first_clause),
                _offsets(example.second_clause),
                example.sense if example.basis == "predicted" else None,
                source.title,
                source.url,
                source.author,
                source.year,
                source.genre,
                source.licence,
                int(example.event_noun),
                example.sense if example.labelled else None,
                int(example.exemplary),
                example.sense if example.curated else None,
            )


@_table("notes", "Curators' remarks.", {"form": str, "text": str, "source": str})
def _notes(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for note in entry.notes:
            yield entry.form, note.text, note.source


@_table(
    "subentries",
    "The numbered senses. Gloss, sense and attributes are as “basis” says; the counts of GUM "
    "are its annotators'; share, position and punctuation are measured. “style” is the "
    "register as the site names it, and “register” lists the genres that favour the sense.",
    {
        "form": str,
        "subentry_id": str,
        "number": int,
        "kind": str,
        "basis": str,
        "gloss": str,
        "sense": str,
        "share": float,
        **dict.fromkeys(map(str, Attribute), str),
        "gum_count": int,
        "gum_total": int,
        "gum_shared_with": str,
        "uses": int,
        "position": str,
        "position_share": float,
        "punctuation": str,
        "punctuation_share": float,
        "register": str,
        "style": str,
        "style_basis": str,
        "style_measured": str,
    },
)
def _subentries(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for number, one in enumerate(entry.subentries, start=1):
            gum, usage = one.gum, one.usage
            yield (
                *(entry.form, one.id, number, one.kind, str(one.basis), one.gloss, one.sense),
                one.share,
                *map(one.attributes.get, Attribute),
                *((gum.count, gum.total, ";".join(gum.shared_with) or None) if gum else [None] * 3),
                usage.uses,
                *next(iter(usage.position.items()), (None, None)),
                *next(iter(usage.punctuation.items()), (None, None)),
                None if usage.register is None else ";".join(usage.register) or "neutral",
                *(name and str(name) for name in sense_register(entry, one)),
            )


@_table(
    "constructed_examples",
    "Sentences that a language model wrote to show each sense. None is from a corpus.",
    {"form": str, "subentry_id": str, "number": int, "text": str, "spans": str},
)
def _constructed_examples(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for subentry in entry.subentries:
            for number, example in enumerate(subentry.constructed_examples, start=1):
                yield entry.form, subentry.id, number, example.text, _offsets(example.spans)


@_table(
    "sense_corrections",
    "Curators' values for a subentry's gloss, sense, attributes or constructed examples.",
    {"form": str, "subentry_id": str, "field": str, "value": str, "spans": str, "source": str},
)
def _sense_corrections(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for subentry in entry.subentries:
            for one in subentry.corrections:
                yield entry.form, subentry.id, one.field, one.value, _offsets(one.spans), one.source


@_table(
    "sense_relations",
    "How one sense of a relates to the whole of b. It has only the forms that fit the sense: "
    "“replacements” says which never do, and which are not known.",
    {"a": str, "subentry_id": str, "b": str, "relation": str, "probability": float}
    | {"basis": str, **_TESTED},
)
def _sense_relations(lexicon: Lexicon) -> Iterator[ExportRow]:
    for one in lexicon.sense_relations:
        pair = one.pair
        yield (
            *(pair.a, id_of(pair.a, one.sense), pair.b),
            *(str(pair.relation), pair.probability, str(pair.basis)),
            *_tested(pair),
        )


@_table(
    "verdicts",
    "The substitution test: one row for each passage and whoever judged it. A connective that "
    "is neither accepted nor rejected is unknown. Only quotable passages have their text.",
    dict.fromkeys(("form", "passage_id", "kind", "origin", "judged_by", "curator"), str)
    | dict.fromkeys(("accepted", "rejected", "text", "spans"), str)
    | dict.fromkeys(("source_title", "source_url", "source_licence"), str),
)
def _verdicts(lexicon: Lexicon) -> Iterator[ExportRow]:
    for entry in lexicon.connectives:
        for trial in entry.trials:
            source = trial.source
            yield (
                *(entry.form, trial.id, trial.sense, str(trial.origin), str(trial.by)),
                trial.curator,
                ";".join(trial.accepted) or None,
                ";".join(trial.rejected) or None,
                trial.text,
                _offsets(trial.spans),
                *((source.title, source.url, source.licence) if source else [None] * 3),
            )


def _offsets(spans: Sequence[Span]) -> str | None:
    """As in [0,2) [15,19). A spreadsheet would read 0-2 as a date and 0:2 as a time."""
    return " ".join(f"[{start},{end})" for start, end in spans) or None

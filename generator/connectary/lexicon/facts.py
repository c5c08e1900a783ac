"""Facts that people have stated about connectives, in publications or as curators."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import prod

from msgspec import Struct, convert

from connectary.files.shipped import shipped_rows
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import Attribute, Basis, Relation

KNOTT = "Knott 1996, Appendix B, in Chiarcos's transcription"


class Label(Struct, frozen=True):
    """One attribute's value for one connective, such as the negative polarity of *although*."""

    form: str
    attribute: Attribute
    value: str
    source: str


class Statement(Struct, frozen=True):
    """The relation of two connectives, such as that *whereas* is a hyponym of *and*."""

    a: str
    relation: Relation
    b: str
    basis: Basis  # predicted where a model inferred it from a publication
    source: str
    place: str  # "relations.tsv, line 12", for messages
    firm: bool = True  # False for Knott's, which give way to the thesis's in a conflict


class Rating(Struct, frozen=True):
    """How alike people find two connectives, from 0 to 5."""

    a: str
    b: str
    mean: float


class LabelledPair(Struct, frozen=True):
    """A model-labelled pair. It helps to tune the similarity, and is never shown or scored."""

    a: str
    relation: Relation
    b: str


class Published(Struct, frozen=True):
    """The thesis's gold tables, Knott's, and the model-labelled pairs that go with them."""

    labels: tuple[Label, ...]
    statements: tuple[Statement, ...]
    ratings: tuple[Rating, ...]
    labelled_pairs: tuple[LabelledPair, ...] = ()
    knott: tuple[Statement, ...] = ()

    @property
    def fixed(self) -> tuple[Statement, ...]:
        """The relations of both sources, without the exclusions that a model inferred for Knott."""
        return (*self.statements, *(s for s in self.knott if s.basis is Basis.PUBLISHED))


@cache
def published() -> Published:
    """The tables in `content/published/`, and those in `content/model_labelled/`."""
    ratings = shipped_rows("published/similarity_ratings.tsv")
    pairs = shipped_rows("model_labelled/relations.tsv")
    return Published(
        labels=tuple(
            Label(row["connective"], Attribute(row["attribute"]), row["value"], row["source"])
            for row in shipped_rows("published/attributes.tsv")
        ),
        statements=tuple(
            Statement(
                row["a"],
                Relation(row["relation"]),
                row["b"],
                Basis.PUBLISHED if row["basis"] == "stated" else Basis.PREDICTED,
                f"{row['source']} ({row['basis']})",
                f"the published relations, line {line}",
            )
            for line, row in enumerate(shipped_rows("published/relations.tsv"), start=2)
        ),
        ratings=convert(ratings, tuple[Rating, ...], strict=False),
        labelled_pairs=convert(pairs, tuple[LabelledPair, ...]),
        knott=tuple(_knott()),
    )


def _knott() -> Iterator[Statement]:
    """Knott's relations, as they apply to whole forms.

    He numbers the senses of *as*, *then* and *while*, but the transcription does not say which is
    which. So a row about one sense is used only for what it implies of the form: *although* is a
    hyponym of *while* if it is one of any sense, and is exclusive of it only if it excludes them
    all.
    """
    numbers: dict[str, set[str]] = defaultdict(set)  # of each form's senses
    by_pair: dict[frozenset[str], list[dict[str, str]]] = defaultdict(list)
    for line, row in enumerate(shipped_rows("published/knott.tsv"), start=2):
        numbers[row["a"]].add(row["a_sense"])
        numbers[row["b"]].add(row["b_sense"])
        by_pair[frozenset((row["a"], row["b"]))].append(row | {"line": str(line)})
    headwords: dict[str, str] = {}
    for one in load_inventory().values():  # of his "first" and "firstly", only the headword is used
        if his := [form for form in (one.form, *one.variants) if form in numbers]:
            headwords[his[0]] = one.form
    for pair, rows in by_pair.items():
        ours = len(pair) == 2 and pair <= headwords.keys()
        if ours and (said := _of_whole_forms(rows, prod(len(numbers[form]) for form in pair))):
            a, relation, b = headwords[said["a"]], Relation(said["relation"]), headwords[said["b"]]
            basis = Basis.PREDICTED if said["basis"] == "inferred" else Basis.PUBLISHED
            source, place = f"{KNOTT} ({said['basis']})", f"Knott's relations, line {said['line']}"
            yield Statement(a, relation, b, basis, source, place, firm=False)


def _of_whole_forms(rows: list[dict[str, str]], sense_pairs: int) -> dict[str, str] | None:
    """The row that follows for two whole forms from the rows about their senses, if one does."""
    if sense_pairs in (1, sum(row["relation"] == Relation.EXCLUSIVE for row in rows)):
        return rows[0]
    for row in rows:
        follows = row | {"relation": Relation.HYPONYM, "basis": "follows"}
        if row["relation"] in (Relation.SYNONYM, Relation.HYPONYM) and not row["a_sense"]:
            return follows
        if row["relation"] == Relation.SYNONYM and not row["b_sense"]:
            return follows | {"a": row["b"], "b": row["a"]}
    return None

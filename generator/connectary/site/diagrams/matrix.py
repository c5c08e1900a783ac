"""Every pair as a heat map: a square in the hierarchy's order, with names down and across."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from connectary.files.colours import ACCENT, BLUE, INK
from connectary.lexicon.entries import Lexicon, Pair
from connectary.lexicon.numbers import percent
from connectary.lexicon.vocabulary import Basis, Relation
from connectary.site.diagrams.drawing import (
    DISPUTED,
    Drawing,
    Style,
    TextLabel,
    box,
    legend_of,
    mark,
    text_width,
)

CELL = 16
_BAND = 16  # rows to a path
_CELLS = {
    Relation.SYNONYM: Style("cell synonym", fill="#3a140e"),
    Relation.HYPONYM: Style("cell hyponym", fill="#b5432c"),
    Relation.HYPERNYM: Style("cell hypernym", fill="#5b8db8"),
    Relation.CONTINGENT: Style("cell contingent", fill="#e6c88a"),
    Relation.EXCLUSIVE: Style("cell exclusive", fill="#f1ede4"),
}
_VERBS = {
    Relation.SYNONYM: "is interchangeable with",
    Relation.HYPONYM: "can always be replaced by",
    Relation.HYPERNYM: "can always replace",
    Relation.CONTINGENT: "is sometimes interchangeable with",
    Relation.EXCLUSIVE: "is never interchangeable with",
}
_UNKNOWN = "has no known relation to"
_BLANK = Style("cell blank", fill="#ffffff")
_MARKS = {
    Basis.PUBLISHED: Style("mark published", "#ffffff", INK, mark="square"),
    Basis.CURATED: Style("mark curated", "#ffffff", BLUE, mark="diamond"),
}
_DISPUTED = Style(f"mark {DISPUTED}", "#ffffff", ACCENT, mark="diamond")
_MEANINGS = {
    _CELLS[Relation.SYNONYM]: "synonyms",
    _CELLS[Relation.HYPONYM]: "the column can always replace the row",
    _CELLS[Relation.HYPERNYM]: "the row can always replace the column",
    _CELLS[Relation.CONTINGENT]: "each can sometimes replace the other",
    _CELLS[Relation.EXCLUSIVE]: "neither can replace the other",
    _DISPUTED: "published otherwise, but disputed by the passages",
} | {style: basis.value for basis, style in _MARKS.items()}


class MatrixCell(NamedTuple):
    """What a cell says of its row and its column."""

    relation: Relation | None
    basis: Basis
    probability: str | None  # as it is shown, so that cells which read alike are one claim
    disputed: Relation | None  # the published relation, where the passages go against it

    @classmethod
    def of(cls, pair: Pair) -> "MatrixCell":
        disputed = pair.relation if pair.disputed else None
        probability = pair.answer_probability
        shown = None if probability is None else percent(probability)
        return cls(pair.answer, pair.answer_basis, shown, disputed)

    @property
    def turned(self) -> "MatrixCell":
        """The mirror image across the diagonal."""
        relation, disputed = (one and one.converse for one in (self.relation, self.disputed))
        return self._replace(relation=relation, disputed=disputed)

    @property
    def in_words(self) -> list[str]:
        """What stands between the row's name and the column's, and on what grounds."""
        basis = self.relation and ", ".join(filter(None, (self.basis, self.probability)))
        dispute = self.disputed and f"published as {self.disputed}, which the passages dispute"
        verb = _VERBS[self.relation] if self.relation else _UNKNOWN
        return [verb, "; ".join(filter(None, (basis, dispute)))]


class Grid(NamedTuple):
    """The matrix's cells as data. Each distinct claim is stored once, to keep the page small."""

    forms: list[str]
    claims: list[MatrixCell | None]  # None where no relation is known
    rows: list[list[int]]  # places in `claims`

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Grid":
        """Connectives that the hierarchy lacks come last."""
        related = {form for pair in lexicon.relations for form in (pair.a, pair.b)}
        leaves = lexicon.hierarchy.forms if lexicon.hierarchy else []
        forms = [form for form in leaves if form in related] + sorted(related.difference(leaves))
        number = {form: n for n, form in enumerate(forms)}
        places: dict[MatrixCell | None, int] = {None: 0}

        @cache
        def both_ways(cell: MatrixCell) -> list[int]:
            return [places.setdefault(one, len(places)) for one in (cell, cell.turned)]

        rows = [[0] * len(forms) for _ in forms]
        for pair in lexicon.relations:
            a, b = number[pair.a], number[pair.b]
            rows[a][b], rows[b][a] = both_ways(MatrixCell.of(pair))
        return cls(forms, list(places), rows)

    @property
    def paths(self) -> Iterator[tuple[Style, str]]:
        """The cells for a page, as the style and outline of SVG paths with a cell as their unit.

        Most cells are exclusive, so the others are drawn over a ground of that colour. Each path
        spans few rows, since a browser goes through the whole of any path that is partly in view.
        Within a row the moves are relative, which compresses to a third.
        """
        side = len(self.forms)
        yield _CELLS[Relation.EXCLUSIVE], f"M0 0h{side}v{side}H0z"
        for top in range(0, side, _BAND):
            outlines: dict[Relation | None, str] = defaultdict(str)
            for row in range(top, min(top + _BAND, side)):
                starts: dict[Relation | None, int] = {}
                for relation, column, length in self.runs(row):
                    if relation is not Relation.EXCLUSIVE:
                        last, starts[relation] = starts.get(relation), column
                        move = f"M{column} {row}" if last is None else f"m{column - last} 0"
                        outlines[relation] += f"{move}h{length}v1h-{length}z"
            for relation, outline in outlines.items():
                yield _CELLS[relation] if relation else _BLANK, outline

    def runs(self, row: int) -> Iterator[tuple[Relation | None, int, int]]:
        """The relation, first column and length of each stretch of a row that has one colour."""
        relations, column = [claim.relation if claim else None for claim in self.claims], 0
        for relation, run in groupby(self.rows[row], relations.__getitem__):
            length = len(list(run))
            yield relation, column, length
            column += length

    @property
    def for_script(self) -> dict[str, object]:
        """The cells left of the diagonal. `turned` gives each claim's mirror image across it."""
        places = {claim: place for place, claim in enumerate(self.claims)}
        return {
            "claims": [claim.in_words if claim else [_UNKNOWN] for claim in self.claims],
            "turned": {place: places[claim and claim.turned] for claim, place in places.items()},
            "rows": [row[:number] for number, row in enumerate(self.rows)],
        }


def matrix_drawing(grid: Grid) -> Drawing | None:
    """A pair with no known relation is blank, and one that is no prediction has a mark."""
    forms, claims, rows = grid
    if not forms:
        return None
    margin = round(max(map(text_width, forms))) + 10
    styles = [one and (_DISPUTED if one.disputed else _MARKS.get(one.basis)) for one in claims]
    cells, marks, labels = [], [], []
    for row, (form, places) in enumerate(zip(forms, rows, strict=True)):
        top = margin + CELL * row
        middle = top + CELL / 2
        for relation, column, length in grid.runs(row):
            if relation:
                left = margin + CELL * column
                cells.append(box(_CELLS[relation], left, top, CELL * length, CELL))
        for column, place in enumerate(places):
            if style := styles[place]:
                marks.append(mark(style, margin + CELL * (column + 0.5), middle))
        labels.append(TextLabel(margin - 5, middle, form, anchor="end"))
        labels.append(TextLabel(middle, margin - 5, form, turned=True))
    side, shapes = margin + CELL * len(forms), (*cells, *marks)
    return Drawing(
        "The relation of every pair of connectives",
        side,
        side,
        shapes,
        tuple(labels),
        legend_of(shapes, _MEANINGS),
        _note(grid),
        (margin, margin),
    )


def _note(grid: Grid) -> str:
    bases = Counter[Basis]()
    for place, cells in Counter(chain(*grid.rows)).items():
        if (claim := grid.claims[place]) and claim.relation:
            bases[claim.basis] += cells
    counts = ", ".join(f"{cells // 2:,} {basis}" for basis, cells in bases.most_common())
    return f"A blank is unknown, and a coloured cell with no mark is a prediction. Pairs: {counts}."

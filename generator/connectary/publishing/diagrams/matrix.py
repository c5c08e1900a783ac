"""Every pair as a heat map: a triangle in the hierarchy's order, named along its diagonal."""

from itertools import groupby

from connectary.lexicon.entries import Lexicon, Pair
from connectary.lexicon.vocabulary import Relation
from connectary.publishing.diagrams.drawing import (
    Drawing,
    Label,
    Style,
    box,
    legend_of,
    text_width,
)

CELL = 16
_CELLS = {
    Relation.SYNONYM: Style("cell synonym", fill="#3a140e"),
    Relation.HYPONYM: Style("cell hyponym", fill="#b5432c"),
    Relation.HYPERNYM: Style("cell hypernym", fill="#5b8db8"),
    Relation.CONTINGENT: Style("cell contingent", fill="#e6c88a"),
    Relation.EXCLUSIVE: Style("cell exclusive", fill="#f1ede4"),
}
_MEANINGS = {
    _CELLS[Relation.SYNONYM]: "synonyms",
    _CELLS[Relation.HYPONYM]: "the column can always replace the row",
    _CELLS[Relation.HYPERNYM]: "the row can always replace the column",
    _CELLS[Relation.CONTINGENT]: "each can sometimes replace the other",
    _CELLS[Relation.EXCLUSIVE]: "neither can replace the other",
}


def matrix_drawing(lexicon: Lexicon) -> Drawing | None:
    """Connectives that the hierarchy lacks come last. A pair with no known relation is blank."""
    related = {form for pair in lexicon.relations for form in (pair.a, pair.b)}
    if not related:
        return None
    placed = (
        [form for form in lexicon.hierarchy.forms if form in related] if lexicon.hierarchy else []
    )
    forms = placed + sorted(related.difference(placed))
    shapes, labels = [], []
    for row, form in enumerate(forms):
        pairs: dict[str, Pair] = {pair.b: pair for pair in lexicon.relations_of(form)}
        column = 0
        for relation, run in groupby(
            pairs[b].relation if b in pairs else None for b in forms[:row]
        ):
            length = len(list(run))
            if relation:
                shapes.append(box(_CELLS[relation], CELL * column, CELL * row, CELL * length, CELL))
            column += length
        labels.append(Label(CELL * row + 4, CELL * (row + 0.5), form))
    return Drawing(
        "The relation of every pair of connectives",
        max(label.x + text_width(label.text) for label in labels) + 8,
        CELL * len(forms) + 4,
        tuple(shapes),
        tuple(labels),
        legend_of(shapes, _MEANINGS),
    )

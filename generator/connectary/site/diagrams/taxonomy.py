"""The drawings of the taxonomy: the whole, a family, a meaning, and one word's place in it.

Each draws every "always" between its connectives, or its note says how many it leaves out.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import permutations, product

from connectary.files.colours import ACCENT, BLUE, INK, MUTED, PANEL
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.vocabulary import Basis, Relation
from connectary.site.diagrams.drawing import DISPUTED, OCHRE, Drawing, Style, layers, legend_of
from connectary.site.diagrams.families import Family
from connectary.site.diagrams.layout import Edge, laid_out
from connectary.site.diagrams.order import MOSTLY, PARTLY, Node, Order, Synonyms, basis_of
from connectary.site.views.lookup import written
from connectary.site.views.meanings import Meaning

_LINES = {
    Basis.PUBLISHED: Style("published", INK, width=1.3),
    Basis.CURATED: Style("curated", BLUE, width=2.4),
    PARTLY: Style("partly", INK, width=1.1, dashes=(9, 2.5, 1.5, 2.5)),
    Basis.PREDICTED: Style("predicted", MUTED, width=0.9, dashes=(3, 3)),
}
_STEPS = {basis: s._replace(name=f"step {s.name}", mark="arrow") for basis, s in _LINES.items()}
_BOXES = {basis: s._replace(name=f"box {s.name}", fill=PANEL) for basis, s in _LINES.items()}
_OVERLAPS = {
    basis: s._replace(name=f"overlap {s.name}", stroke=OCHRE) for basis, s in _LINES.items()
}
_MOSTLY = Style("step predicted mostly", MUTED, width=0.9, dashes=(1, 2), mark="arrow")
_LOOSE = Style("step loose", "#86aac7", width=0.8, mark="arrow")
_DISPUTED = Style(f"step {DISPUTED}", ACCENT, width=1.1, dashes=(1, 3), mark="arrow")
_LONE = Style("box", fill=PANEL)
_MEANINGS = {
    style: f"{meaning} ({'partly predicted' if basis == PARTLY else basis})"
    for styles, meaning in (
        (_STEPS, "can always be replaced by"),
        (_BOXES, "synonyms"),
        (_OVERLAPS, "can sometimes replace each other"),
    )
    for basis, style in styles.items()
} | {
    _MOSTLY: "can always be replaced by most in the other box",
    _LOOSE: "“always” for at least one pair of words, but no part of a chain",
    _DISPUTED: "published as “always”, but disputed by the passages",
}
_CHAINS = "Along a chain of arrows, “always” may weaken to “usually” or be unknown."
_LOCAL_BOXES, _LOCAL_OVERLAPS = 7, 4  # the most boxes above or below a word, and beside it


def whole_drawing(order: Order) -> Drawing | None:
    if not order.graph:
        return None
    drawing = _drawn(*_parts(order), lambda form: "form", pack="14")
    note = f"Every “always” that an entry states is a box, an arrow or a chain. {_CHAINS}"
    return drawing._replace(title="The taxonomy of connectives", note=note)


def highlights(order: Order, drawing: Drawing) -> dict[str, object]:
    """For the taxonomy's script: each form's neighbours by sense, and each arrow's forms."""

    def named(nodes: list[Node]) -> list[tuple[str, str]]:
        return [(written(form), sense) for form, sense in nodes]

    places: dict[str, list[object]] = {}
    for node in order.links:
        place = node.sense, *map(named, order.neighbours(node))
        places.setdefault(written(node.form), []).append(place)
    styles = list(layers(drawing.shapes))
    painted = sorted(drawing.links, key=lambda link: styles.index(link.style))
    return {"places": places, "arrows": [list(map(written, link.forms)) for link in painted]}


def family_drawing(order: Order, family: Family) -> Drawing:
    """A family, with its members' synonyms and direct hypernyms from other families."""
    members = {box for form in family.forms for box in order.groups_of[form]}
    own = order.among(members.union(*map(order.graph.successors, members)))
    drawing = _drawn(
        *_parts(own), lambda form: "form" if form in family.forms else "outsider", pack="8"
    )
    links = order.links_of([node for form in family.forms for node in order.nodes_of(form)])
    notes = _left_out([link for link in links if not own.shows(*link)], "of this family")
    if any(label.role == "outsider" for label in drawing.labels):
        notes.insert(0, "Connectives in grey belong to other families.")
    return drawing._replace(title=f"The family of {family.title}", note=" ".join(notes))


def meaning_drawing(lexicon: Lexicon, meaning: Meaning) -> Drawing | None:
    """The connectives of one kind of sense that can always replace another, or be replaced."""
    forms = [sense.entry.form for sense in meaning.members]
    order = Order.in_sense(lexicon, forms, meaning.kind)
    if not order.graph:
        return None
    note = f"Each connective in the sense “{meaning.kind}”. {_CHAINS}"
    if left_out := len(forms) - len(order.links):
        note += f" Left out: {left_out} with no “always” among these."

    def unnamed(box: Synonyms) -> Synonyms:
        return tuple(Node(node.form) for node in box)

    boxes, edges = _parts(order)
    drawing = _drawn(
        {unnamed(box): style for box, style in boxes.items()},
        [edge._replace(below=unnamed(edge.below), above=unnamed(edge.above)) for edge in edges],
        lambda form: "form",
        pack="10",
    )
    return drawing._replace(title=meaning.names.group.capitalize(), note=note)


def local_drawing(lexicon: Lexicon, order: Order, form: str) -> Drawing | None:
    """One link each way from `form`, and the closest of the connectives that overlap with it.

    The word has a box to itself, so that every arrow says of it just what the entries say.
    """
    own = order.nodes_of(form)
    most = max(_LOCAL_BOXES // (len(own) or 1), 3)
    edges, shown = [], set()
    for node in own:
        above, synonyms, below = (_boxed(order, near) for near in order.neighbours(node))
        steps = [((node,), box, 2) for box in synonyms] + [((node,), box, 1) for box in above]
        for low, high, heads in steps + [(box, (node,), 1) for box in below[:most]]:
            links = [*product(low, high), *(product(high, low) if heads == 2 else ())]
            edges.append(Edge(low, high, _STEPS[basis_of(order.links, links)], heads))
            shown.update(links)
    if len(own) == 1:
        edges += _overlaps(lexicon, own[0], edges)
    if not edges:
        return None
    ends = [*((node,) for node in own), *(box for edge in edges for box in edge[:2])]
    boxes = {
        box: _BOXES[basis_of(order.links, permutations(box, 2))] if box[1:] else _LONE
        for box in ends
    }
    edges += _disputed(order, boxes)
    notes = _left_out(order.links_of(own) - shown, f"of “{written(form)}”")
    if any(edge.heads == 2 for edge in edges):
        notes.insert(0, "An arrow with two heads joins synonyms.")
    drawing = _drawn(boxes, edges, lambda other: "focus" if other == form else "form")
    return drawing._replace(title=f"The place of “{form}” in the taxonomy", note=" ".join(notes))


def _boxed(order: Order, nodes: Sequence[Node]) -> list[Synonyms]:
    """The boxes of these nodes, each cut down to those of them that it holds."""
    boxes = dict.fromkeys(map(order.box_of, nodes))
    return [tuple(node for node in box if node in nodes) for box in boxes]


def _overlaps(lexicon: Lexicon, node: Node, edges: list[Edge]) -> list[Edge]:
    """Lines to the most similar of the contingent forms, each on whichever side is emptier."""
    drawn = {other.form for edge in edges for other in edge.below + edge.above}
    pairs = (p for p in lexicon.relations_of(node.form) if p.answer is Relation.CONTINGENT)
    closest = sorted(
        (p for p in pairs if p.b not in drawn), key=lambda p: (-(p.similarity or 0), p.b)
    )
    lines: list[Edge] = []
    for pair in closest[:_LOCAL_OVERLAPS]:
        on_left = sum(edge.below == (node,) for edge in edges + lines)
        ends = (node,), (Node(pair.b),)
        below, above = ends if 2 * on_left < len(edges + lines) else ends[::-1]
        lines.append(Edge(below, above, _OVERLAPS[pair.answer_basis], heads=0))
    return lines


def _left_out(links: Collection[tuple[Node, Node]], whose: str) -> list[str]:
    """A sentence that counts these links, if there are any."""
    counted = f"{len(links)} more “always” {'links' if len(links) > 1 else 'link'}"
    return [f"The whole taxonomy has {counted} {whose}."] if links else []


def _parts(order: Order) -> tuple[dict[Synonyms, Style], list[Edge]]:
    """The boxes and arrows of an order. Two loose arrows that point opposite ways become one."""
    boxes = {box: _BOXES.get(basis, _LONE) for box, basis in order.graph.nodes(data="basis")}
    steps = order.graph.edges(data="basis")
    edges = [Edge(a, b, _MOSTLY if basis == MOSTLY else _STEPS[basis]) for a, b, basis in steps]
    loose = set(order.loose)
    for a, b in order.loose:
        if a < b or (b, a) not in loose:
            edges.append(Edge(a, b, _LOOSE, heads=1 + ((b, a) in loose)))

    def linked(edge: Edge) -> list[str]:
        pairs = [*product(edge.below, edge.above)]
        pairs += [(b, a) for a, b in pairs if edge.heads == 2]
        return sorted({node.form for pair in pairs if order.links.has_edge(*pair) for node in pair})

    edges = [edge._replace(forms=linked(edge)) for edge in edges]
    return boxes, edges + _disputed(order, boxes)


def _disputed(order: Order, boxes: Collection[Synonyms]) -> list[Edge]:
    """An arrow for each disputed link between two of these boxes."""
    box_of = {node: box for box in boxes for node in box}
    ends = {(box_of[a], box_of[b]) for a, b in order.disputed if a in box_of and b in box_of}
    return [Edge(a, b, _DISPUTED) for a, b in sorted(ends) if a != b]


def _drawn(
    boxes: dict[Synonyms, Style], edges: list[Edge], role: Callable[[str], str], **dot: str
) -> Drawing:
    drawing = laid_out(boxes, edges, role, **dot)
    return drawing._replace(legend=legend_of(drawing.shapes, _MEANINGS))

"""The drawings of the taxonomy: the whole, a family, a meaning, and one word's place in it.

Each draws every "always" between its connectives, or its note says how many it leaves out.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, permutations, product

from connectary.files.colours import ACCENT, BLUE, INK, MUTED, PANEL
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.vocabulary import Basis, Relation
from connectary.site.diagrams.drawing import DISPUTED, OCHRE, Drawing, Style, legend_of
from connectary.site.diagrams.families import Family
from connectary.site.diagrams.layout import Edge, laid_out
from connectary.site.diagrams.order import Node, Order, Synonyms
from connectary.site.views.lookup import written
from connectary.site.views.meanings import Meaning

_PARTLY = "partly"  # the basis of a box or arrow where only some of its pairs are predicted
_LINES = {
    Basis.PUBLISHED: Style("published", INK, width=1.3),
    Basis.CURATED: Style("curated", BLUE, width=2.4),
    _PARTLY: Style("partly", INK, width=1.1, dashes=(9, 2.5, 1.5, 2.5)),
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
    style: f"{meaning} ({'partly predicted' if basis == _PARTLY else basis})"
    for styles, meaning in (
        (_STEPS, "can always be replaced by"),
        (_BOXES, "synonyms"),
        (_OVERLAPS, "can sometimes replace each other"),
    )
    for basis, style in styles.items()
} | {
    _MOSTLY: "can always be replaced by most in the other box",
    _LOOSE: "“always” for only some of their words, or outside the chains",
    _DISPUTED: "published as “always”, but disputed by the passages",
}
_CHAINS = "Along a chain of arrows, “always” may weaken to “usually” or be unknown."
_LOCAL_BOXES, _LOCAL_OVERLAPS = 7, 4  # the most boxes below a word, and beside it
_MEANING_FORMS = 26  # with more, the arrows of a figure are too many to follow in print


def whole_drawing(order: Order) -> Drawing | None:
    if not order.graph:
        return None
    drawing = _drawn(*_parts(order), {}, pack="14")
    note = f"Every “always” that an entry states is a box, an arrow or a chain. {_CHAINS}"
    return drawing._replace(title="The taxonomy of connectives", note=note)


def highlights(order: Order) -> dict[str, object]:
    """For the taxonomy's script: each form's neighbours by sense, and the forms of each arrow.

    The arrows are in the order in which `whole_drawing` is painted, which is style by style.
    """
    places: dict[str, list[object]] = {}
    for node in order.links:
        near = ([(written(form), sense) for form, sense in one] for one in order.neighbours(node))
        places.setdefault(written(node.form), []).append((node.sense, *near))
    arrows: dict[Style, list[list[str]]] = {}
    for below, above, style, heads in _parts(order)[1]:
        linked = (pair for pair in _pairs(below, above, heads) if order.links.has_edge(*pair))
        arrows.setdefault(style, []).append(sorted({written(n.form) for n in chain(*linked)}))
    arrows.pop(_DISPUTED, None)
    return {"places": places, "arrows": list(chain(*arrows.values()))}


def family_drawing(order: Order, family: Family) -> Drawing:
    """A family, with its members' synonyms and direct hypernyms from other families."""
    members = {box for form in family.forms for box in order.groups_of[form]}
    own = order.among(members.union(*map(order.graph.successors, members)))
    outsiders = {
        node.form: "outsider" for node in chain(*own.graph) if node.form not in family.forms
    }
    drawing = _drawn(*_parts(own), outsiders, pack="8")
    links = order.links_of([node for form in family.forms for node in order.nodes_of(form)])
    notes = _left_out([link for link in links if not own.shows(*link)], "of this family")
    if outsiders:
        notes.insert(0, "Connectives in grey belong to other families.")
    return drawing._replace(title=f"The family of {family.title}", note=" ".join(notes))


def meaning_drawing(lexicon: Lexicon, meaning: Meaning) -> Drawing | None:
    """The commonest connectives of one kind of sense, with every "always" between them."""
    forms = [one.entry.form for one in meaning.commonest if not one.is_marginal][:_MEANING_FORMS]
    order = Order.in_sense(lexicon, forms, meaning.kind)
    if not order.graph:
        return None
    less = f", less {rarer} of the rarer" if (rarer := len(meaning.members) - len(forms)) else ""
    note = f"The connectives in the sense “{meaning.kind}”{less}. {_CHAINS}"
    if unlinked := [written(form) for form in forms if form not in order.groups_of]:
        note += f" With no “always” among them, and so not drawn: {', '.join(unlinked)}."
    return _drawn(*_parts(order), {})._replace(title=meaning.names.group.capitalize(), note=note)


def local_drawing(lexicon: Lexicon, order: Order, form: str) -> Drawing | None:
    """One link each way from `form`, and the closest of the connectives that overlap with it.

    The word has a box to itself, so that every arrow says of it just what the entries say.
    """
    own = order.nodes_of(form)
    most = max(_LOCAL_BOXES // (len(own) or 1), 3)
    edges = []
    for node in own:
        above, synonyms, below = (_boxed(order, near) for near in order.neighbours(node))
        edges += [_step(order, (node,), box, heads=2) for box in synonyms]
        edges += [_step(order, (node,), box) for box in above]
        edges += [_step(order, box, (node,)) for box in below[:most]]
    shown = {pair for low, high, _, heads in edges for pair in _pairs(low, high, heads)}
    notes = _left_out(order.links_of(own) - shown, f"of “{written(form)}”")
    if len(own) == 1:
        edges += _overlaps(lexicon, own[0], edges)
    if not edges:
        return None
    ends = [*((node,) for node in own), *(box for edge in edges for box in edge[:2])]
    boxes = {box: _box_style(order, box) for box in ends}
    if any(edge.heads == 2 for edge in edges):
        notes.insert(0, "An arrow with two heads joins synonyms.")
    drawing = _drawn(boxes, edges + _disputed(order, boxes), {form: "focus"})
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
    boxes = {box: _box_style(order, box) for box in order.graph}
    edges = [_step(order, below, above) for below, above in order.graph.edges]
    loose = set(order.loose)
    for a, b in order.loose:
        if a < b or (b, a) not in loose:
            edges.append(Edge(a, b, _LOOSE, heads=1 + ((b, a) in loose)))
    return boxes, edges + _disputed(order, boxes)


def _box_style(order: Order, box: Synonyms) -> Style:
    return _BOXES[_basis(order, permutations(box, 2))] if box[1:] else _LONE


def _step(order: Order, below: Synonyms, above: Synonyms, heads: int = 1) -> Edge:
    pairs = _pairs(below, above, heads)
    is_whole = all(order.links.has_edge(*pair) for pair in pairs)
    return Edge(below, above, _STEPS[_basis(order, pairs)] if is_whole else _MOSTLY, heads)


def _basis(order: Order, links: Iterable[tuple[Node, ...]]) -> str:
    """The one basis to show for several links."""
    bases: set[str] = {order.links.edges[link]["basis"] for link in links}
    if len(bases) == 1:
        return bases.pop()
    return _PARTLY if Basis.PREDICTED in bases else Basis.CURATED


def _pairs(below: Synonyms, above: Synonyms, heads: int) -> list[tuple[Node, Node]]:
    """Each node and substitute that an arrow between two boxes stands for."""
    return [*product(below, above), *(product(above, below) if heads == 2 else ())]


def _disputed(order: Order, boxes: Collection[Synonyms]) -> list[Edge]:
    """An arrow for each disputed link between two of these boxes."""
    box_of = {node: box for box in boxes for node in box}
    ends = {(box_of[a], box_of[b]) for a, b in order.disputed if a in box_of and b in box_of}
    return [Edge(a, b, _DISPUTED) for a, b in sorted(ends) if a != b]


def _drawn(
    boxes: dict[Synonyms, Style], edges: list[Edge], roles: dict[str, str], **dot: str
) -> Drawing:
    drawing = laid_out(boxes, edges, roles, **dot)
    return drawing._replace(legend=legend_of(drawing.shapes, _MEANINGS))

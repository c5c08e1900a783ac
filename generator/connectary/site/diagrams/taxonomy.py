"""The taxonomy drawn, general on the left and specific on the right.

Graphviz places empty boxes and routes the arrows. It never sees a word, so none needs escaping.
"""

from collections.abc import Collection
from itertools import combinations

import networkx as nx
from pygraphviz import AGraph

from connectary.files.colours import ACCENT, BLUE, INK, MUTED, PANEL
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.trials import Often
from connectary.lexicon.vocabulary import Basis, Relation
from connectary.site.diagrams.drawing import (
    DISPUTED,
    LINE_HEIGHT,
    Coordinates,
    Drawing,
    Link,
    Shape,
    Style,
    TextLabel,
    arrow,
    box,
    legend_of,
    text_width,
)
from connectary.site.diagrams.families import Family
from connectary.site.diagrams.order import MOSTLY, PARTLY, Node, Order, Synonyms, shared_basis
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
    basis: s._replace(name=f"overlap {s.name}", stroke="#b07d12") for basis, s in _LINES.items()
}
_MOSTLY = Style("step predicted mostly", MUTED, width=0.9, dashes=(1, 2), mark="arrow")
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
    _DISPUTED: "published as “always”, but disputed by the passages",
}
_SENSE_SCALE = 0.85  # of a sense's name, against that of a connective
_MARGIN, _INCH = 6, 72
_LOCAL_STEPS, _LOCAL_OVERLAPS = 7, 4


def whole_drawing(order: Order) -> Drawing | None:
    if not order.graph:
        return None
    return _drawn("The taxonomy of connectives", order, order.graph, order.groups_of, pack="14")


def family_drawing(order: Order, family: Family) -> Drawing:
    """A family, with its members' synonyms and direct hypernyms from other families."""
    members = {group for form in family.forms for group in order.groups_of[form]}
    above = {general for group in members for general in order.graph.successors(group)}
    title = f"The family of {family.title}"
    drawing = _drawn(title, order, _among(order, members | above), family.forms, pack="8")
    if any(label.role == "outsider" for label in drawing.labels):
        return drawing._replace(note="Connectives in grey belong to other families.")
    return drawing


def meaning_drawing(lexicon: Lexicon, order: Order, meaning: Meaning) -> Drawing | None:
    """The connectives of one kind of sense that have a synonym or an arrow among them.

    The boxes are the taxonomy's groups of synonyms. An arrow is checked only against the first form
    in the box that it points to. Otherwise one doubtful synonym of *because* would remove every
    arrow to *because*.
    """
    rank = {sense.entry.form: n for n, sense in enumerate(meaning.members)}
    graph = nx.DiGraph()
    for group, basis in order.graph.nodes(data="basis"):
        own = [n.form for n in group if n.form in rank and n.sense in ("", meaning.kind)]
        if own:
            nodes = tuple(map(Node, sorted(own, key=rank.__getitem__)))
            graph.add_node(nodes, basis=basis if own[1:] else None)
    for above, below in combinations(sorted(graph, key=lambda group: rank[group[0].form]), 2):
        up = [lexicon.replacement(node.form, above[0].form, meaning.kind) for node in below]
        down = lexicon.replacement(above[0].form, below[0].form, meaning.kind)
        if all(one.often is Often.ALWAYS for one in up) and down.often is not Often.ALWAYS:
            graph.add_edge(below, above, basis=shared_basis(one.basis for one in up))
    graph.remove_edges_from(graph.edges - nx.transitive_reduction(graph).edges)
    graph.remove_nodes_from([group for group in nx.isolates(graph) if not group[1:]])
    if not graph:
        return None
    note = (
        f"Each connective in the sense “{meaning.kind}”. An arrow points to a box whose first word "
        "can always replace every word in the box that the arrow leaves."
    )
    if left_out := len(rank) - sum(map(len, graph)):
        note += f" Left out: {left_out} with no synonym or arrow here."
    title = meaning.names.group.capitalize()
    return _drawn(title, order, graph, rank, pack="10")._replace(note=note)


def local_drawing(lexicon: Lexicon, order: Order, form: str) -> Drawing | None:
    """One step each way from `form`, and the closest of the connectives that overlap with it."""
    centres = order.groups_of.get(form, [])
    near = set(centres)
    for centre in centres:
        for beside in order.graph.successors(centre), order.graph.predecessors(centre):
            near.update(list(beside)[: max(_LOCAL_STEPS // len(centres), 3)])
    graph = _among(order, near)
    if len(centres) == 1:
        _add_overlaps(lexicon, graph, centres[0], form)
    if sum(map(len, graph)) <= len(centres):
        return None
    return _drawn(f"The place of “{form}” in the taxonomy", order, graph, order.groups_of, form)


def _add_overlaps(lexicon: Lexicon, graph: nx.DiGraph, centre: Synonyms, form: str) -> None:
    """Add lines to contingent forms, where the relation holds for every form in the box."""
    drawn = {node.form for group in graph for node in group}
    overlapping = sorted(
        (p for p in lexicon.relations_of(form) if p.answer is Relation.CONTINGENT),
        key=lambda pair: (-(pair.similarity or 0), pair.b),
    )
    for other in [pair.b for pair in overlapping if pair.b not in drawn][:_LOCAL_OVERLAPS]:
        pairs = [lexicon.relation(node.form, other) for node in centre if not node.sense]
        if all(pair and pair.answer is Relation.CONTINGENT for pair in pairs):
            graph.add_node(end := (Node(other),), basis=None)
            emptier_left = graph.out_degree(centre) < graph.in_degree(centre)
            basis = shared_basis(pair.answer_basis for pair in pairs if pair)
            ends = (centre, end) if emptier_left else (end, centre)
            graph.add_edge(*ends, basis=basis, overlap=True)


def _among(order: Order, groups: Collection[Synonyms]) -> nx.DiGraph:
    """A subgraph in the order of the whole, which `nx.subgraph` does not promise."""
    graph = nx.DiGraph()
    graph.add_nodes_from((group, order.graph.nodes[group]) for group in sorted(groups))
    steps = order.graph.edges(graph, data=True)
    graph.add_edges_from([(a, b, data) for a, b, data in steps if b in groups])
    return graph


def _drawn(
    title: str,
    order: Order,
    graph: nx.DiGraph,
    members: Collection[str],
    focus: str | None = None,
    **dot: str,
) -> Drawing:
    sizes = {group: (max(map(_width, group)) + 14, LINE_HEIGHT * len(group) + 4) for group in graph}
    names = {group: str(number) for number, group in enumerate(graph)}
    layout = AGraph(directed=True, rankdir="LR", nodesep="0.1", ranksep="0.55", **dot)
    layout.node_attr.update(shape="box", label="", fixedsize="true")
    layout.edge_attr.update(dir="back", arrowsize="0.6")
    for group, (width, height) in sizes.items():
        layout.add_node(names[group], width=width / _INCH, height=height / _INCH)
    for specific, general, overlap in graph.edges(data="overlap"):
        layout.add_edge(names[general], names[specific], dir="none" if overlap else "back")
    layout.layout("dot")
    left, foot, right, top = map(float, layout.graph_attr["bb"].split(","))

    def point(position: str) -> Coordinates:
        x, y = map(float, position.split(",")[-2:])
        return x - left + _MARGIN, top - y + _MARGIN

    shapes, labels, links = [], [], []
    for specific, general, edge in graph.edges(data=True):
        route = [
            point(p) for p in layout.get_edge(names[general], names[specific]).attr["pos"].split()
        ]
        if edge.get("overlap"):
            shapes.append(Shape(_OVERLAPS[edge["basis"]], tuple(route), curved=True))
        else:
            links.append(
                Link(
                    specific,
                    general,
                    arrow(_MOSTLY if edge["basis"] == MOSTLY else _STEPS[edge["basis"]], route),
                )
            )
            shapes += links[-1].shapes
    centres = {group: point(layout.get_node(names[group]).attr["pos"]) for group in graph}
    for ends in order.disputed:
        if all(end in graph for end in ends):  # they take no part in the layout
            shapes += _straight_arrow(*((centres[end], sizes[end][0]) for end in ends))
    for group, (width, height) in sizes.items():
        x, y = centres[group]
        style = _BOXES.get(graph.nodes[group]["basis"], _LONE)
        shapes.append(box(style, x - width / 2, y - height / 2, width, height))
        for line, node in enumerate(group):
            role = "focus" if node.form == focus else "form" if node.form in members else "outsider"
            labels += _labels(node, role, x, y + LINE_HEIGHT * (line - (len(group) - 1) / 2))
    size = right - left + 2 * _MARGIN, top - foot + 2 * _MARGIN
    legend = legend_of(shapes, _MEANINGS)
    return Drawing(title, *size, tuple(shapes), tuple(labels), legend, links=tuple(links))


def _width(node: Node) -> float:
    sense = text_width(f" ({node.sense})") if node.sense else 0
    return text_width(node.form) + _SENSE_SCALE * sense


def _labels(node: Node, role: str, x: float, y: float) -> list[TextLabel]:
    """Centred on `x`: the connective, and after it its sense in small type."""
    if not node.sense:
        return [TextLabel(x, y, node.form, role, anchor="middle")]
    joint = x - _width(node) / 2 + text_width(node.form)
    sense = TextLabel(joint + 3, y, f"({node.sense})", "note")
    return [TextLabel(joint, y, node.form, role, anchor="end"), sense]


def _straight_arrow(
    start: tuple[Coordinates, float], end: tuple[Coordinates, float]
) -> list[Shape]:
    """Between the facing sides of two boxes, each given by its centre and its width."""
    ((x0, y0), width0), ((x1, y1), width1) = start, end
    side = 0.5 if x1 > x0 else -0.5
    tail, tip = complex(x0 + side * width0, y0), complex(x1 - side * width1, y1)
    neck = tip + 6 * (tail - tip) / (abs(tail - tip) or 1)
    return arrow(_DISPUTED, [(z.real, z.imag) for z in (tip, neck, neck, tail, tail)])

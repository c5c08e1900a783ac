"""Boxes of connectives and the lines between them, with the more general boxes on the left.

Graphviz places empty boxes and routes the lines. It never sees a word, so none needs escaping.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import networkx as nx
from pygraphviz import AGraph

from connectary.site.diagrams.drawing import (
    DISPUTED,
    LINE_HEIGHT,
    Coordinates,
    Drawing,
    Style,
    TextLabel,
    arrow,
    box,
    text_width,
)
from connectary.site.diagrams.order import Node, Synonyms

_SENSE_SCALE = 0.85  # of a sense's name, against that of a connective
_MARGIN, _INCH = 6, 72


class Edge(NamedTuple):
    """A line between two boxes. Its first head points to `above`, and a second to `below`."""

    below: Synonyms
    above: Synonyms
    style: Style
    heads: int = 1


def laid_out(
    boxes: dict[Synonyms, Style], edges: Sequence[Edge], roles: Mapping[str, str], **dot: str
) -> Drawing:
    """`roles` has those forms whose labels are not plain. The drawing has no title or legend."""
    sizes = {one: (max(map(_width, one)) + 14, LINE_HEIGHT * len(one) + 4) for one in boxes}
    names = {one: str(number) for number, one in enumerate(boxes)}
    graph = AGraph(strict=False, directed=True, rankdir="LR", nodesep="0.1", ranksep="0.55", **dot)
    graph.node_attr.update(shape="box", label="", fixedsize="true")
    graph.edge_attr.update(dir="none")
    for one, (width, height) in sizes.items():
        graph.add_node(names[one], width=width / _INCH, height=height / _INCH)
    sides = _left_and_right(edges)
    for number, ends in sides.items():
        graph.add_edge(*map(names.get, ends), key=str(number))
    graph.layout("dot")
    west, south, east, north = map(float, graph.graph_attr["bb"].split(","))

    def point(position: str) -> Coordinates:
        x, y = map(float, position.split(","))
        return round(x - west) + _MARGIN, round(north - y) + _MARGIN

    centres = {one: point(graph.get_node(names[one]).attr["pos"]) for one in boxes}
    shapes, labels = [], []
    for number, (below, above, style, heads) in enumerate(edges):
        if number in sides:
            route = graph.get_edge(*map(names.get, sides[number]), key=str(number)).attr["pos"]
            curve = list(map(point, route.split()))[:: 1 if sides[number][0] == below else -1]
        else:  # straight, between the facing sides of the boxes
            (x0, y0), (x1, y1) = centres[below], centres[above]
            half = 0.5 if x1 > x0 else -0.5
            tail, tip = (x0 + half * sizes[below][0], y0), (x1 - half * sizes[above][0], y1)
            curve = [tail, tail, tip, tip]
        shapes += arrow(style, curve, heads)
    for one, (width, height) in sizes.items():
        x, y = centres[one]
        shapes.append(box(boxes[one], x - width / 2, y - height / 2, width, height))
        first = y - LINE_HEIGHT * (len(one) - 1) / 2
        for line, node in enumerate(one):
            labels += _labels(node, roles.get(node.form, "form"), x, first + LINE_HEIGHT * line)
    return Drawing("", east - west + 2 * _MARGIN, north - south + 2 * _MARGIN, shapes, labels, {})


def _left_and_right(edges: Sequence[Edge]) -> dict[int, tuple[Synonyms, Synonyms]]:
    """Each edge's boxes, by its number. A disputed edge takes no part in the layout.

    An edge points left unless that would close a cycle, so the earlier edges decide the order.
    """
    rightwards, sides = nx.DiGraph(), {}
    for number, (below, above, style, _) in enumerate(edges):
        if DISPUTED not in style.name:
            rightwards.add_nodes_from((above, below))
            closes_cycle = nx.has_path(rightwards, below, above)
            sides[number] = (below, above) if closes_cycle else (above, below)
            rightwards.add_edge(*sides[number])
    return sides


def _width(node: Node) -> float:
    """An even number, so that a box's corners are whole numbers and a page is smaller."""
    sense = text_width(f" ({node.sense})") if node.sense else 0
    return 2 * round((text_width(node.form) + _SENSE_SCALE * sense) / 2)


def _labels(node: Node, role: str, x: float, y: float) -> list[TextLabel]:
    """Centred on `x`: the connective, and after it its sense in small type."""
    if not node.sense:
        return [TextLabel(x, y, node.form, role, "middle")]
    joint = round(x - _width(node) / 2 + text_width(node.form))
    sense = TextLabel(joint + 3, y, f"({node.sense})", "note")
    return [TextLabel(joint, y, node.form, role, "end"), sense]

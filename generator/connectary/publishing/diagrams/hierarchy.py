"""The average-link hierarchy as a dendrogram, with its root on the left."""

from connectary.lexicon.entries import Cluster
from connectary.publishing.diagrams.drawing import (
    LINE_HEIGHT,
    MUTED,
    Drawing,
    Label,
    Point,
    Shape,
    Style,
    text_width,
)

_BRANCH = Style("branch", MUTED)
_LEFT, _TOP, _DEPTH = 14, 30, 520


def hierarchy_drawing(root: Cluster | None) -> Drawing | None:
    if root is None or not root.children:
        return None
    scale = _DEPTH / (root.distance or 1)
    shapes: list[Shape] = []
    leaves: list[Label] = []

    def place(cluster: Cluster) -> Point:
        x = _LEFT + _DEPTH - scale * cluster.distance
        if cluster.form is not None:
            leaves.append(Label(x + 6, _TOP + LINE_HEIGHT * (len(leaves) + 0.5), cluster.form))
            return x, leaves[-1].y
        ends = [place(child) for child in cluster.children]
        middle = (ends[0][1] + ends[-1][1]) / 2
        shapes.extend(Shape(_BRANCH, ((x, middle), (x, end[1]), end)) for end in ends)
        return x, middle

    place(root)
    axis = [
        Label(_LEFT + _DEPTH * (1 - share), 12, f"{root.distance * share:.2f}", "note", True)
        for share in (1, 0.75, 0.5, 0.25, 0)
    ]
    return Drawing(
        "The hierarchy of connectives",
        _LEFT + _DEPTH + 18 + max(text_width(leaf.text) for leaf in leaves),
        _TOP + LINE_HEIGHT * (len(leaves) + 0.5),
        tuple(shapes),
        (*axis, *leaves),
        {_BRANCH: "two groups join at the mean distance between their members"},
    )

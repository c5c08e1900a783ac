"""The average-link hierarchy as a dendrogram, with its words on the left, where reading starts."""

from connectary.files.colours import MUTED
from connectary.lexicon.entries import Cluster
from connectary.site.diagrams.drawing import (
    LINE_HEIGHT,
    Coordinates,
    Drawing,
    Shape,
    Style,
    TextLabel,
    text_width,
)

_BRANCH = Style("branch", MUTED)
_TOP, _DEPTH = 42, 520


def hierarchy_drawing(root: Cluster | None) -> Drawing | None:
    if root is None or not root.children:
        return None
    scale = _DEPTH / (root.distance or 1)
    left = max(map(text_width, root.forms)) + 14
    shapes: list[Shape] = []
    leaves: list[TextLabel] = []

    def place(cluster: Cluster) -> Coordinates:
        x = left + scale * cluster.distance
        if cluster.form is not None:
            y = _TOP + LINE_HEIGHT * (len(leaves) + 0.5)
            leaves.append(TextLabel(x - 6, y, cluster.form, anchor="end"))
            return x, y
        ends = [place(child) for child in cluster.children]
        middle = (ends[0][1] + ends[-1][1]) / 2
        shapes.extend(Shape(_BRANCH, ((x, middle), (x, end[1]), end)) for end in ends)
        return x, middle

    place(root)
    axis = [
        TextLabel(left + _DEPTH * share, 28, f"{root.distance * share:.2f}", "note", "middle")
        for share in (0, 0.25, 0.5, 0.75, 1)
    ]
    return Drawing(
        "The hierarchy of connectives",
        left + _DEPTH + 18,
        _TOP + LINE_HEIGHT * (len(leaves) + 0.5),
        tuple(shapes),
        (TextLabel(left - 10, 12, "Distance", "note"), *axis, *leaves),
        {_BRANCH: "two groups join at the mean distance between their members"},
        "Every branch is predicted from the corpus. None is published.",
    )

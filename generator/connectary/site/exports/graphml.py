"""The taxonomy as a graph."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from operator import call
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape, quoteattr

from connectary.files.characters import printable
from connectary.lexicon.entries import Lexicon
from connectary.site.exports.tables import TABLES, Cell, provenance

if TYPE_CHECKING:
    import networkx

CellWriter = Callable[[Cell], str]

_TYPES = {str: "string", int: "long", float: "double"}
_REPEATS = ("answer", "predicted_relation", "predicted_probability")  # in a plain prediction


def relation_graph(lexicon: Lexicon, source_key: str = "source") -> "networkx.DiGraph":
    """A node for each form and one edge for each pair, from `a` to `b`: from whereas to and."""
    import networkx

    graph = networkx.DiGraph(**provenance(lexicon))
    graph.add_nodes_from((node["form"], node) for node in TABLES["connectives"].records(lexicon))
    for edge in TABLES["relations"].records(lexicon):
        a, b = edge.pop("a"), edge.pop("b")
        graph.add_edge(a, b, **{source_key if k == "source" else k: v for k, v in edge.items()})
    return graph


def graphml(lexicon: Lexicon) -> bytes:
    """The same graph. GraphML has no null, so an unknown value is left out.

    networkx's writer takes several times as long, and its file is a third larger.
    """
    return "\n".join(_lines(lexicon)).encode()


def _lines(lexicon: Lexicon) -> Iterator[str]:
    nodes, edges, about = TABLES["connectives"], TABLES["relations"], provenance(lexicon)
    columns: dict[str, Mapping[str, type]] = {
        "edge": {name: kind for name, kind in edges.columns.items() if name not in ("a", "b")},
        "node": nodes.columns,
        "graph": {name: type(value) for name, value in about.items()},
    }
    yield '<?xml version="1.0" encoding="utf-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    writers: dict[str, dict[str, CellWriter]] = {scope: {} for scope in columns}
    named = [(scope, name, kind) for scope, own in columns.items() for name, kind in own.items()]
    for key, (scope, name, kind) in enumerate(named):
        writers[scope][name] = cache(partial(_datum, key, kind))  # most values repeat
        yield f'<key id="{key}" for="{scope}" attr.name="{name}" attr.type="{_TYPES[kind]}"/>'

    def data(own: Iterable[CellWriter], cells: Iterable[Cell]) -> str:
        return "".join(map(call, own, cells))

    quoted = cache(lambda form: quoteattr(printable(form)))
    yield f'<graph edgedefault="directed">{data(writers["graph"].values(), about.values())}'
    for row in nodes.rows(lexicon):
        yield f"<node id={quoted(row[0])}>{data(writers['node'].values(), row)}</node>"
    brief = writers["edge"] | dict.fromkeys(_REPEATS, lambda cell: "")
    for pair, row in zip(lexicon.relations, edges.rows(lexicon), strict=True):
        values = data((brief if pair.is_plain_prediction else writers["edge"]).values(), row[2:])
        yield f"<edge source={quoted(pair.a)} target={quoted(pair.b)}>{values}</edge>"
    yield "</graph></graphml>\n"


def _datum(key: int, kind: type, cell: Cell) -> str:
    return "" if cell is None else f'<data key="{key}">{escape(printable(str(kind(cell))))}</data>'

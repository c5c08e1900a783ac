"""The taxonomy as boxes of synonyms and arrows between them, which hold every stated "always".

"Always" allows a few failures, so it is not quite transitive: a word may always replace one word
of a box and only usually another. Most links still fit a partial order, whose arrows form chains.
Each of the others gets a loose arrow, from which nothing further follows.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import networkx as nx

from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.trials import Often
from connectary.site.views.frequency import commonness


class Node(NamedTuple):
    """A connective, or one of its senses where they differ in what can always replace them."""

    form: str
    sense: str = ""


Synonyms = tuple[Node, ...]
"""The nodes of one box, which can all always replace each other. The commonest is first."""

Step = tuple[Synonyms, Synonyms]
"""The ends of an arrow: the more exact box, and the more general one."""


class Neighbours(NamedTuple):
    """The nodes one link away from a node, less those that lie beyond another of them."""

    above: list[Node]
    synonyms: list[Node]
    below: list[Node]


class Order(NamedTuple):
    """No chain in `graph` joins two nodes whose word is "sometimes" or "never"."""

    links: nx.DiGraph  # from each node to each that can always replace it, with a `basis`
    graph: nx.DiGraph  # from each box to those directly more general
    loose: list[Step]  # boxes that have a link, but no chain, from the first to the second
    groups_of: dict[str, list[Synonyms]]  # by form: the box of each of its nodes
    disputed: Sequence[tuple[Node, Node]] = ()  # published links that the passages go against

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Order":
        """Of every connective that has a relation or a link."""
        nodes = {form: _nodes(lexicon, lexicon.entry(form)) for form in commonest_first(lexicon)}
        links = _links(lexicon, nodes)
        related = {form for pair in lexicon.relations for form in (pair.a, pair.b)}
        related.update(node.form for link in links.edges for node in link)
        links.remove_nodes_from([node for node in links if node.form not in related])
        disputed = sorted((nodes[a][0], nodes[b][0]) for a, b in _disputed(lexicon))
        return cls._of_links(lexicon, links)._replace(disputed=disputed)

    @classmethod
    def in_sense(cls, lexicon: Lexicon, forms: Sequence[str], kind: str) -> "Order":
        """Of these connectives in one kind of sense, less those that have no link among them."""
        links = _links(lexicon, {form: [Node(form)] for form in forms}, kind)
        links.remove_nodes_from(list(nx.isolates(links)))
        return cls._of_links(lexicon, links, kind)

    @classmethod
    def _of_links(cls, lexicon: Lexicon, links: nx.DiGraph, kind: str | None = None) -> "Order":
        box_of = {node: box for box in _synonyms(links) for node in box}
        stated = Counter((box_of[a], box_of[b]) for a, b in links.edges if box_of[a] != box_of[b])
        graph = nx.DiGraph()
        graph.add_nodes_from(box_of.values())
        graph.add_edges_from(sorted(nx.transitive_reduction(_chains(lexicon, stated, kind)).edges))
        groups_of: dict[str, list[Synonyms]] = {}
        for node in links:
            groups_of.setdefault(node.form, []).append(box_of[node])
        return cls(links, graph, [s for s in stated if not nx.has_path(graph, *s)], groups_of)

    def among(self, boxes: Collection[Synonyms]) -> "Order":
        """With only these boxes and the arrows between them. `links` stays whole."""
        graph = nx.DiGraph()  # in a fixed order, which `nx.subgraph` does not promise
        graph.add_nodes_from(sorted(boxes))
        graph.add_edges_from([(a, b) for a, b in self.graph.edges(graph) if b in graph])
        loose = [(a, b) for a, b in self.loose if a in graph and b in graph]
        return self._replace(graph=graph, loose=loose)

    def box_of(self, node: Node) -> Synonyms:
        return next(box for box in self.groups_of[node.form] if node in box)

    def nodes_of(self, form: str) -> list[Node]:
        return [node for box in self.groups_of.get(form, ()) for node in box if node.form == form]

    def links_of(self, nodes: Collection[Node]) -> set[tuple[Node, Node]]:
        """The links that start or end at any of these nodes."""
        return {*self.links.in_edges(nodes), *self.links.out_edges(nodes)}

    def shows(self, node: Node, substitute: Node) -> bool:
        """Whether a box, a chain or a loose arrow leads from one node to the other."""
        a, b = self.box_of(node), self.box_of(substitute)
        drawn = a in self.graph and b in self.graph
        return drawn and (nx.has_path(self.graph, a, b) or (a, b) in self.loose)

    def neighbours(self, node: Node) -> Neighbours:
        """These come from the node's own links, and so hold of it whatever else is in its box."""
        ups, downs = self.links.succ, self.links.pred
        above = [other for other in ups[node] if other not in downs[node]]
        below = [other for other in downs[node] if other not in ups[node]]

        def is_under(a: Node, b: Node) -> bool:
            return self.links.has_edge(a, b) and not self.links.has_edge(b, a)

        return Neighbours(
            [one for one in above if not any(is_under(other, one) for other in above)] or above,
            [other for other in ups[node] if other in downs[node]],
            [one for one in below if not any(is_under(one, other) for other in below)] or below,
        )


def _nodes(lexicon: Lexicon, entry: Entry) -> list[Node]:
    """The commonest sense comes first."""
    senses = dict.fromkeys(one.sense for one in entry.replacements if one.sense)
    always = {
        frozenset(r.form for r in lexicon.replacements_of(entry.form, s) if r.often is Often.ALWAYS)
        for s in senses
    }
    kinds = sorted(senses, key=lambda kind: -entry.senses.get(kind, 0)) if len(always) > 1 else [""]
    return [Node(entry.form, kind) for kind in kinds]


def _links(lexicon: Lexicon, nodes: dict[str, list[Node]], kind: str | None = None) -> nx.DiGraph:
    """An edge from each node to each that can always replace it, in its own sense or in `kind`."""
    links = nx.DiGraph()
    links.add_nodes_from(node for own in nodes.values() for node in own)
    for node in list(links):
        for one in lexicon.replacements_of(node.form, node.sense or kind):
            same_kind = kind is None or one.form_sense in (None, kind)
            if one.often is Often.ALWAYS and one.form in nodes and same_kind:
                meant = (n for n in nodes[one.form] if n.sense == (one.form_sense or node.sense))
                pair = lexicon.relation(node.form, one.form)
                whole = pair and Often.implied_by(pair.answer) is Often.ALWAYS
                basis = pair.answer_basis if pair and whole else one.basis
                links.add_edge(node, next(meant, nodes[one.form][0]), basis=basis)
    return links


def _synonyms(links: nx.DiGraph) -> list[Synonyms]:
    """Each node joins the first box with all of whose members it is interchangeable."""
    boxes: list[list[Node]] = []
    for node in links:
        mutual = {other for other in links[node] if links.has_edge(other, node)}
        if (box := next(filter(mutual.issuperset, boxes), None)) is None:
            boxes.append(box := [])
        box.append(node)
    return [tuple(box) for box in boxes]


def _chains(lexicon: Lexicon, stated: Counter[Step], kind: str | None) -> nx.DiGraph:
    """The steps that most of their pairs have, less any that would imply what an entry denies."""
    chains = nx.DiGraph()
    chains.add_nodes_from(box for step in stated for box in step)
    for (a, b), count in stated.items():
        if 2 * count <= len(a) * len(b) or stated[b, a] >= count:
            continue
        below, above = nx.ancestors(chains, a) | {a}, nx.descendants(chains, b) | {b}
        implied = (
            lexicon.replacement(x.form, y.form, x.sense or kind).often
            for low, high in product(below, above)
            for x, y in product(low, high)
        )
        if below.isdisjoint(above) and {Often.SOMETIMES, Often.NEVER}.isdisjoint(implied):
            chains.add_edge(a, b)
    return chains


def _disputed(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Each form and substitute that are published as "always", which the entry does not say."""
    for pair in (pair for pair in lexicon.relations if pair.disputed):
        for one in pair, pair.seen_from(pair.b):
            claimed = Often.implied_by(one.relation) is Often.ALWAYS
            if claimed and lexicon.replacement(one.a, one.b).often is not Often.ALWAYS:
                yield one.a, one.b


def commonest_first(lexicon: Lexicon) -> list[str]:
    ranked = sorted(lexicon.connectives, key=lambda entry: (-commonness(entry), entry.form))
    return [entry.form for entry in ranked]

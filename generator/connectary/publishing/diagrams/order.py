"""The taxonomy as a partial order: synonyms merged, and no step that others imply."""

from typing import NamedTuple

import networkx as nx

from connectary.lexicon.entries import Lexicon
from connectary.lexicon.vocabulary import Basis, Relation

Synonyms = tuple[str, ...]
"""Connectives that can always replace each other, commonest first."""

_FIRMEST_FIRST = [Basis.CURATED, Basis.PUBLISHED, Basis.PREDICTED]


class Order(NamedTuple):
    """`graph` has an edge from each group of synonyms to those directly more general."""

    graph: nx.DiGraph  # edges, and nodes of several forms, have a `basis`
    group_of: dict[str, Synonyms]

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Order":
        """Of every connective that has a relation."""
        replaceable = nx.DiGraph()
        for pair in lexicon.relations:
            replaceable.add_nodes_from((pair.a, pair.b))
            if pair.relation in (Relation.SYNONYM, Relation.HYPONYM):
                replaceable.add_edge(pair.a, pair.b, basis=pair.basis)
            if pair.relation in (Relation.SYNONYM, Relation.HYPERNYM):
                replaceable.add_edge(pair.b, pair.a, basis=pair.basis)
        rank = {form: n for n, form in enumerate(commonest_first(lexicon))}
        groups = [
            tuple(sorted(forms, key=rank.__getitem__))
            for forms in nx.strongly_connected_components(replaceable)
        ]
        group_of = {form: group for group in groups for form in group}

        bases: dict[tuple[Synonyms, Synonyms], set[Basis]] = {}
        for a, b, basis in replaceable.edges(data="basis"):
            bases.setdefault((group_of[a], group_of[b]), set()).add(basis)
        steps = nx.transitive_reduction(nx.DiGraph([(a, b) for a, b in bases if a != b]))

        # A group is as firm as its weakest pair. One firm pair is enough for a step.
        graph = nx.DiGraph()
        for group in sorted(groups, key=lambda group: rank[group[0]]):
            inner = bases.get((group, group), ())
            graph.add_node(group, basis=max(inner, key=_FIRMEST_FIRST.index, default=None))
        for a, b in sorted(steps.edges, key=lambda step: (rank[step[0][0]], rank[step[1][0]])):
            graph.add_edge(a, b, basis=min(bases[a, b], key=_FIRMEST_FIRST.index))
        return cls(graph, group_of)


def commonest_first(lexicon: Lexicon) -> list[str]:
    ranked = sorted(lexicon.connectives, key=lambda entry: (-(entry.per_million or 0), entry.form))
    return [entry.form for entry in ranked]

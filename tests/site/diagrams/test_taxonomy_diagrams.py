import re
from itertools import combinations, permutations

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from tests.site.sample import related, sample

from connectary.lexicon.entries import Cluster, Entry, Lexicon, Pair
from connectary.lexicon.migrations import with_answers
from connectary.lexicon.sources import Corpus
from connectary.lexicon.trials import Often, Replacement, Share
from connectary.lexicon.vocabulary import Basis, Category, Relation
from connectary.site.diagrams.drawing import captioned
from connectary.site.diagrams.families import Family, families
from connectary.site.diagrams.hierarchy import hierarchy_drawing
from connectary.site.diagrams.matrix import CELL, Grid, matrix_drawing
from connectary.site.diagrams.order import Node, Order
from connectary.site.diagrams.taxonomy import (
    family_drawing,
    highlights,
    local_drawing,
    whole_drawing,
)

CONTEXTS = st.lists(st.frozensets(st.integers(0, 3), min_size=1), min_size=2, max_size=8)


def lexicon_of(contexts):
    pairs = (related(a, b, contexts) for a, b in combinations(contexts, 2))
    lexicon = Lexicon(
        version="0",
        corpus=Corpus("sets", 0, 0),
        connectives=tuple(Entry(form=f, slug=f, category=Category.ADVERBIAL) for f in contexts),
        relations=tuple(Pair(*pair) for pair in pairs),
    )
    return with_answers(lexicon)


def order_of(lexicon):
    order = Order.of(lexicon)
    return order.graph, {form: group for form, [group] in order.groups_of.items()}


@settings(derandomize=True, deadline=None, max_examples=50)
@given(CONTEXTS)
def test_the_order_has_just_the_steps_that_give_every_inclusion(sets):
    contexts = {f"form{number}": found for number, found in enumerate(sets)}
    graph, group_of = order_of(lexicon_of(contexts))
    for a, b in permutations(contexts, 2):
        assert nx.has_path(graph, group_of[a], group_of[b]) == (contexts[a] <= contexts[b])
        direct = contexts[a] < contexts[b] and not any(contexts[a] < c < contexts[b] for c in sets)
        assert graph.has_edge(group_of[a], group_of[b]) == direct


def stating(words):
    """A lexicon with just these words, by form and substitute. They need not be transitive."""
    entries = (
        Entry(form=form, slug=form, category=Category.ADVERBIAL, replacements=tuple(own))
        for form in sorted({form for pair in words for form in pair})
        for own in [(Replacement(b, None, often) for (a, b), often in words.items() if a == form)]
    )
    return Lexicon(version="0", corpus=Corpus("words", 0, 0), connectives=tuple(entries))


def arrows_in(drawing):
    """The style of each arrow, and the words in the boxes nearest to its tail and to each head."""

    def words_at(x, y):
        def distance(shape):
            (left, top), _, (right, foot), _ = shape.points
            return max(left - x, x - right, top - y, y - foot)

        (left, top), _, (right, foot), _ = min(boxes, key=distance).points
        return {one.text for one in drawing.labels if left < one.x < right and top < one.y < foot}

    boxes = [shape for shape in drawing.shapes if shape.style.name.startswith("box")]
    for at, line in enumerate(drawing.shapes):
        if line.style.mark == "arrow":
            head, after = drawing.shapes[at + 1 : at + 3]
            two_heads = len(after.points) == 3
            tail, tip = (
                words_at(*(after if two_heads else line).points[0]),
                words_at(*head.points[0]),
            )
            yield line.style.name, tail, tip
            if two_heads:
                yield line.style.name, tip, tail


WORDS = st.dictionaries(
    st.sampled_from(list(permutations("abcdef", 2))),
    st.sampled_from([Often.ALWAYS] * 4 + [Often.USUALLY, Often.NEVER]),
    min_size=8,
).filter(lambda words: Often.ALWAYS in words.values())


@settings(derandomize=True, deadline=None, max_examples=60)
@given(WORDS)
def test_every_always_can_be_read_from_the_whole_drawing_and_no_chain_leads_to_a_never(words):
    order = Order.of(stating(words))
    chains, loose = nx.DiGraph(), set()
    chains.add_nodes_from("abcdef")
    chains.add_edges_from((a.form, b.form) for box in order.graph for a, b in permutations(box, 2))
    for style, tail, tip in arrows_in(whole_drawing(order)):
        pairs = {(a, b) for a in tail for b in tip}
        enough = any if "loose" in style or "mostly" in style else all
        assert enough(words.get(pair) is Often.ALWAYS for pair in pairs)
        (loose.update if "loose" in style else chains.add_edges_from)(pairs)
    for pair, often in words.items():
        if often is Often.ALWAYS:
            assert nx.has_path(chains, *pair) or pair in loose
        elif often is Often.NEVER:
            assert not nx.has_path(chains, *pair)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(WORDS)
def test_a_words_own_diagram_draws_only_its_stated_links_and_counts_the_rest(words):
    lexicon = stating(words)
    order = Order.of(lexicon)
    stated = {pair for pair, often in words.items() if often is Often.ALWAYS and "a" in pair}
    if not stated:
        return
    drawing = local_drawing(lexicon, order, "a")
    drawn = {(a, b) for _, tail, tip in arrows_in(drawing) for a in tail for b in tip}
    counted = sum(map(int, re.findall(r"(\d+) more", drawing.note)))
    assert drawn <= stated and len(drawn) + counted == len(stated)


def test_a_link_to_one_word_of_a_box_has_a_loose_arrow_and_the_page_names_that_word():
    always = [("because", "cos"), ("cos", "because"), ("just because", "because")]
    order = Order.of(stating(dict.fromkeys(always, Often.ALWAYS)))
    drawing = whole_drawing(order)
    assert list(arrows_in(drawing)) == [("step loose", {"just because"}, {"because", "cos"})]
    shown = highlights(order)
    assert shown["places"]["just because"] == [("", [("because", "")], [], [])]
    assert shown["places"]["cos"] == [("", [], [("because", "")], [])]
    assert shown["arrows"] == [["because", "just because"]]


def test_a_familys_figure_counts_the_links_that_it_leaves_out():
    order = Order.of(lexicon_of({"the minute": {1}, "once": {1, 2}, "after": {1, 2, 3}}))
    drawing = family_drawing(order, Family("family-once", ("once",)))
    assert {label.text for label in drawing.labels} == {"once", "after"}
    assert drawing.note.endswith("The whole taxonomy has 1 more “always” link of this family.")


def test_groups_and_steps_keep_their_basis():
    drawing = whole_drawing(Order.of(sample()))
    arrows = list(arrows_in(drawing))
    assert [style.name for style in drawing.legend if "box" in style.name] == ["box published"]
    assert ("step published", {"whereas"}, {"and"}) in arrows
    assert ("step predicted", {"even though"}, {"although", "though"}) in arrows


def test_an_arrow_points_from_the_specific_to_the_general_on_its_left():
    drawing = whole_drawing(Order.of(lexicon_of({"whereas": {1}, "and": {1, 2}})))
    x = {label.text: label.x for label in drawing.labels}
    tip, base, _ = next(shape.points for shape in drawing.shapes if shape.style.name == "arrow")
    assert x["and"] < tip[0] < base[0] < x["whereas"]


def test_a_local_diagram_holds_one_step_each_way_and_the_overlaps():
    lexicon = sample()
    drawing = local_drawing(lexicon, Order.of(lexicon), "even though")
    assert {label.text for label in drawing.labels} == {"even though", "although", "though"}
    drawing = local_drawing(lexicon, Order.of(lexicon), "because")
    assert {label.text: label.role for label in drawing.labels} == {
        "because": "focus",
        "since": "form",
    }


def test_families_are_small_and_share_out_every_related_connective():
    contexts = {f"form{number}": {number} for number in range(70)}
    chain = Cluster("form0")
    for form in list(contexts)[1:]:
        chain = Cluster(None, 1.0, (chain, Cluster(form)))
    strays = {"like form3": {3}, "rare": {99}, "rarer": {99}}
    lexicon = replace(lexicon_of(contexts | strays), hierarchy=chain)
    found = [set(family.forms) for family in families(lexicon, Order.of(lexicon))]
    assert sorted(form for forms in found for form in forms) == sorted(contexts | strays)
    assert max(map(len, found)) <= 25
    assert {"rare", "rarer"} in found
    assert any({"form3", "like form3"} <= forms for forms in found)


def test_an_arrow_or_a_box_is_published_only_if_every_pair_that_it_stands_for_is():
    lexicon = lexicon_of({"the minute": {1}, "as soon as": {1}, "once": {1, 2}})

    def drawn(*bases):
        pairs = (replace(pair, basis=b) for pair, b in zip(lexicon.relations, bases, strict=False))
        drawing = whole_drawing(Order.of(with_answers(replace(lexicon, relations=tuple(pairs)))))
        return {style.name for style in drawing.legend}

    published, predicted, curated = Basis.PUBLISHED, Basis.PREDICTED, Basis.CURATED
    assert drawn(published, published, published) == {"box published", "step published"}
    assert drawn(predicted, published, predicted) == {"box predicted", "step partly"}
    assert drawn(curated, published, curated) == {"box curated", "step curated"}
    assert drawn(published, published) == {"box published", "step loose"}  # one pair is unknown


def test_an_arrow_that_holds_of_most_of_its_pairs_has_a_style_of_its_own():
    lexicon = lexicon_of({"once": {1, 2}, "as soon as": {1}, "the minute": {1}, "directly": {1}})
    known = tuple(p for p in lexicon.relations if (p.a, p.b) != ("directly", "once"))
    drawing = whole_drawing(Order.of(with_answers(replace(lexicon, relations=known))))
    assert "can always be replaced by most in the other box" in drawing.legend.values()


def test_a_form_has_a_node_for_each_sense_where_its_senses_differ():
    lexicon = lexicon_of({"because": {1}, "since": {1, 2}, "ever since": {2}})
    own = (
        Replacement("because", None, Often.SOMETIMES),
        Replacement("because", "reason", Often.ALWAYS),
        Replacement("because", "earlier event", Often.NEVER),
    )
    senses = {"because": "reason", "ever since": "earlier event"}
    words = {
        f: (Replacement("since", None, Often.ALWAYS, form_sense=k),) for f, k in senses.items()
    }
    entries = (replace(e, replacements=words.get(e.form, own)) for e in lexicon.connectives)
    order = Order.of(replace(lexicon, connectives=tuple(entries)))
    assert (Node("because"), Node("since", "reason")) in order.graph
    assert list(order.graph.edges) == [((Node("ever since"),), (Node("since", "earlier event"),))]
    assert {"since", "(reason)"} <= {label.text for label in whole_drawing(order).labels}


def test_a_disputed_link_has_its_own_style_and_stays_out_of_a_saved_diagram():
    low = Share(0.02, (0, 0.1))
    pair = Pair("obviously", "i.e.", Relation.HYPONYM, basis=Basis.PUBLISHED, b_for_a=low)
    lexicon = replace(lexicon_of({"obviously": {1}, "i.e.": {2}}), relations=(pair,))
    drawing = whole_drawing(Order.of(with_answers(lexicon)))
    assert [style.name for style in drawing.legend] == ["step disputed"]
    assert not any("step" in shape.style.name for shape in captioned(drawing, "").shapes)


def test_a_line_between_overlapping_connectives_shows_its_basis():
    lexicon = sample()
    legends = [local_drawing(lexicon, Order.of(lexicon), f).legend for f in ("because", "however")]
    assert list(legends[0].values()) == ["can sometimes replace each other (curated)"]
    assert "can sometimes replace each other (predicted)" in legends[1].values()


def test_every_cell_of_the_matrix_has_the_relation_and_basis_of_its_row_to_its_column():
    lexicon = sample()
    drawing, forms = matrix_drawing(Grid.of(lexicon)), lexicon.hierarchy.forms
    for turned in (False, True):
        assert [label.text for label in drawing.labels if label.turned == turned] == forms

    def styles_at(a, b):
        x, y = (drawing.margins[0] + CELL * (forms.index(form) + 0.5) for form in (b, a))
        return [
            shape.style.name
            for shape in drawing.shapes
            for xs, ys in [zip(*shape.points, strict=True)]
            if min(xs) < x < max(xs) and min(ys) < y < max(ys)
        ]

    for a, b in permutations(forms, 2):
        pair = lexicon.relation(a, b)
        mark = [] if pair.basis is Basis.PREDICTED else [f"mark {pair.basis}"]
        assert styles_at(a, b) == [f"cell {pair.relation}", *mark]


def test_the_dendrogram_joins_branches_at_their_distance():
    near = Cluster(None, 0.25, (Cluster("a"), Cluster("b")))
    drawing = hierarchy_drawing(Cluster(None, 1.0, (near, Cluster("c"))))
    leaves, join, root = sorted({x for shape in drawing.shapes for x, _ in shape.points})
    assert (leaves - join) / (leaves - root) == 0.25

from urllib.parse import unquote

import pytest
from tests.publishing.exports.readers import read_newick
from tests.publishing.sample import awkward, essay, sample


@pytest.mark.parametrize("lexicon", [sample(), awkward()])
def test_the_leaves_are_the_hierarchys_and_all_lie_at_its_height(lexicon):
    leaves = read_newick(lexicon).get_leaves()
    assert [unquote(leaf.unquoted_name) for leaf in leaves] == lexicon.hierarchy.forms
    for node in leaves:
        depth = 0
        while node.ancestor:
            depth, node = depth + node.length, node.ancestor
        assert depth == pytest.approx(lexicon.hierarchy.distance, abs=1e-5)


def test_sisters_stay_sisters():
    since = read_newick(sample()).get_node("'since'")
    assert [leaf.unquoted_name for leaf in since.ancestor.descendants] == ["because", "since"]


def test_no_hierarchy_gives_an_empty_tree():
    tree = read_newick(essay())
    assert (tree.name, tree.descendants) == (None, [])

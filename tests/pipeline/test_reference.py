"""What ships in content/reference, and the default build that learns from it."""

import pytest
from msgspec.structs import replace

from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.shipped import shipped
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.vocabulary import Attribute
from connectary.pipeline.mining import Texts
from connectary.pipeline.steps import Steps
from connectary.pipeline.work import Recipe, WorkFolder


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    folder = tmp_path_factory.mktemp("default")
    steps = Steps(WorkFolder(folder / "work"), folder / "curated", workers=1)
    with steps.work.locked():
        steps.mine(Texts(), 10, Recipe(name=Texts().name, starter=True, model=False))
        return steps.learn()


def test_the_shipped_lexicon_is_what_this_code_learns_from_the_shipped_numbers(default):
    """When this fails, run: python -m connectary.cli.reference"""
    stored = reference_lexicon()
    assert [entry.form for entry in stored.connectives] == list(load_inventory())
    for ours, theirs in zip(default.connectives, stored.connectives, strict=True):
        for attribute, judgement in ours.attributes.items():
            assert judgement.predicted == theirs.attributes[attribute].predicted, ours.form
    # Another processor rounds differently, which may tip a few close calls in the search.
    pairs = [{replace(p, probability=None, similarity=None) for p in one.relations}
             for one in (default, stored)]  # fmt: skip
    assert len(pairs[0] - pairs[1]) < len(pairs[1]) / 100


def test_the_default_build_says_where_numbers_and_examples_come_from(default):
    assert default.corpus.words > 20_000_000
    assert default.example_corpus.words < 3_000_000
    assert {found.field: found.corpus for found in default.comparisons}["genre"] == (
        default.corpus.name
    )
    examples = default.entry("because").examples
    assert all(example.source.year for example in examples)
    assert any(example.substitutes is not None for example in examples)


def test_at_least_150_connectives_have_every_attribute():
    entries = reference_lexicon().connectives
    whole = [e for e in entries if all(e.attributes[name].predicted for name in Attribute)]
    assert len(whole) >= 150


def test_the_reference_quotes_no_sentence_and_is_small():
    lexicon = reference_lexicon()
    assert not lexicon.concordance and not any(entry.examples for entry in lexicon.connectives)
    files = [path for path in shipped("content").rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 10_000_000


def test_the_commonest_connectives_read_as_a_linguist_would_have_them():
    def predicted(form):
        return [one.predicted for one in reference_lexicon().entry(form).attributes.values()]

    assert predicted("although") == ["negative", "veridical", "causal", "forward"]
    assert predicted("therefore") == ["positive", "veridical", "causal", "backward"]
    assert predicted("unless")[:2] == predicted("even if")[:2] == ["negative", "non-veridical"]
    assert predicted("since")[2] == "mixed"
    assert predicted("but")[3] == "not-applicable"


@pytest.mark.parametrize(
    "pair", [("before", "just after"), ("if", "unless"), ("since", "although"), ("because", "but")]
)
def test_opposites_never_replace_each_other(pair):
    found = reference_lexicon().relation(*pair)
    assert (found.relation, found.basis) == ("exclusive", "predicted")


def test_the_headline_figures_keep_their_floors():
    floors = {"polarity": 0.9, "veridicality": 0.88, "type": 0.88, "direction": 0.9}
    floors |= {"similarity": 0.75, "hyponymy-order": 0.88, "taxonomy": 0.45}
    results = [result for result in reference_lexicon().accuracy.results if result.headline]
    for task, floor in floors.items():
        assert next(result.value for result in results if result.task == task) >= floor, task

"""What ships in content/reference, and the default build that learns from it."""

import pytest
from msgspec.structs import replace

from connectary.files.shipped import shipped
from connectary.files.versioned import write_json
from connectary.lexicon.accuracy import PROTOCOL
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.vocabulary import Attribute
from connectary.pipeline.learning import EVALUATION
from connectary.pipeline.measuring import reference_measurements
from connectary.pipeline.mining import Texts
from connectary.pipeline.steps import Steps
from connectary.pipeline.work import Recipe, WorkFolder


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    folder = tmp_path_factory.mktemp("default")
    steps = Steps(WorkFolder(folder / "work"), folder / "curated", workers=1)
    with steps.work.locked():
        steps.mine(Texts(), 10, Recipe(name=Texts().name, starter=True, model=False))
        fingerprint = reference_measurements().summary.fingerprint
        earlier = {"format": 1, "fingerprint": fingerprint, "accuracy": {"notes": ["Stale."]}}
        write_json(steps.work.path / EVALUATION, earlier)
        return steps.learn()


def test_an_evaluation_that_an_earlier_release_stored_is_not_shown_again(default):
    assert default.accuracy == reference_lexicon().accuracy
    assert default.accuracy.protocol == PROTOCOL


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


@pytest.mark.parametrize(
    "pair", [("before", "just after"), ("if", "unless"), ("since", "although"), ("because", "but")]
)
def test_opposites_never_replace_each_other(pair):
    found = reference_lexicon().relation(*pair)
    assert (found.relation, found.basis) == ("exclusive", "predicted")


def test_a_value_that_follows_from_a_label_is_published_and_never_predicted(default):
    own = default.entry("but").attributes
    direction = own[Attribute.DIRECTION]
    assert direction.published == "not-applicable"
    assert direction.source.endswith(own[Attribute.TYPE].source)
    for entry in default.connectives:
        additive = entry.attributes[Attribute.TYPE].predicted == "additive"
        assert additive == (entry.attributes[Attribute.DIRECTION].predicted == "not-applicable")


def test_the_headline_is_one_system_with_the_sites_prior_against_no_corpus_evidence():
    rows = [r for r in reference_lexicon().accuracy.results if r.task == "taxonomy" and r.headline]
    assert {row.system for row in rows} == {"the site's ensemble, with the site's prior"}
    assert rows[0].against.startswith("no corpus evidence")
    assert {row.metric: row.n for row in rows}.items() >= {("kappa", 178), ("synonym F", 14)}


def test_the_thesiss_figure_for_voting_stands_beside_the_plain_vote_alone():
    rows = reference_lexicon().accuracy.results
    votes = [
        r for r in rows if r.task == "ensemble" and r.metric == "kappa" and "voting" in r.system
    ]
    assert {("plain" in r.system, r.thesis) for r in votes} == {(True, 0.51), (False, None)}

"""The build that a user runs first. No other test learns every pair of the inventory."""

import subprocess

import pytest
from tests.cli.running import COMMAND
from tests.site.one_answer import second_answers

from connectary.files.versioned import write_json
from connectary.learn.compiling import compile_lexicon
from connectary.learn.examples.labels import NO_CONNECTIVE, starter_labels
from connectary.learn.taxonomy.learn import learn_relations
from connectary.lexicon.accuracy import PROTOCOL
from connectary.lexicon.facts import published
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.register import sense_register
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.usage import RECENT
from connectary.lexicon.vocabulary import Attribute
from connectary.workflow.reference import reference_measurements
from connectary.workflow.starter import starter_samples
from connectary.workflow.work import WorkFolder

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def stored():
    return reference_lexicon()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("default")
    work = WorkFolder(folder / ".connectary")
    with work.locked():
        fingerprint = reference_measurements().summary.fingerprint
        earlier = {"format": 1, "fingerprint": fingerprint, "accuracy": {"notes": ["Stale."]}}
        write_json(work.evaluation_file, earlier)
    command = [*COMMAND, "build", "--workers", "1"]
    subprocess.run(command, cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def default(folder):
    return WorkFolder(folder / ".connectary").lexicon()


def test_every_entry_has_a_page_and_the_examples_are_credited(folder, default):
    pages = {page.parent.name for page in folder.glob("site/connectives/*/index.html")}
    assert pages >= {entry.slug for entry in default.connectives}
    assert "American Presidency Project" in default.example_corpus.credit


def test_no_entry_has_more_than_80_kb_of_html(folder):
    assert (
        max(page.stat().st_size for page in folder.glob("site/connectives/*/index.html")) <= 80_000
    )


def test_no_pair_has_two_answers_anywhere_on_the_site(folder, default):
    assert second_answers(folder / "site", default) == []


def test_no_sense_that_the_starter_corpus_has_in_recent_years_is_dated(default):
    for entry in default.connectives:
        lines = default.concordance.get(entry.form, ())
        alive = {line.sense for line in lines if line.source.year >= RECENT}
        dated = (one for one in entry.subentries if sense_register(entry, one).label == "dated")
        assert not any({one.kind, None} & alive for one in dated), entry.form


def test_an_evaluation_that_an_earlier_release_stored_is_not_shown_again(default, stored):
    assert default.accuracy == stored.accuracy
    assert default.accuracy.protocol == PROTOCOL


def test_the_shipped_lexicon_is_what_this_code_learns_from_the_shipped_numbers(stored):
    """When this fails, run: python -m connectary.cli.training learn"""
    measurements = reference_measurements()
    evidence = measurements.evidence(load_inventory())
    relations = learn_relations(evidence, published())
    default = compile_lexicon(measurements, evidence, relations, published().labels)
    assert [entry.form for entry in stored.connectives] == list(load_inventory())
    for ours, theirs in zip(default.connectives, stored.connectives, strict=True):
        for attribute, judgement in ours.attributes.items():
            assert judgement.predicted == theirs.attributes[attribute].predicted, ours.form
    # Another processor rounds differently, which may tip a few close calls in the search.
    pairs = [{(p.a, p.b, p.relation, p.answer) for p in one.relations} for one in (default, stored)]
    assert len(pairs[0] - pairs[1]) < len(pairs[1]) / 100


def test_the_shortlist_holds_the_passages_that_were_labelled(folder):
    """When this fails, the rules or the ranking have changed: label the new shortlist."""
    store = WorkFolder(folder / ".connectary").store()
    found = {(use.id, form) for form in store.forms for use in store.uses(form)}
    good = {(id, label.form) for id, label in starter_labels().items() if label.good}
    assert len(good - found) < len(good) / 50  # another processor may parse a few differently
    assert starter_samples().keys() == load_inventory().keys()


def test_the_labels_decide_what_heads_a_sense_and_what_is_never_shown(default):
    labels = starter_labels()
    for entry in default.connectives:
        for example in (*entry.examples, *default.concordance.get(entry.form, ())):
            label = labels.get(example.id)
            assert not label or label.sense != NO_CONNECTIVE
            assert not example.exemplary or (label.good and label.sense == example.sense)
    heads = {example.sense for example in default.entry("since").examples if example.exemplary}
    assert heads == {"reason", "earlier event"}


def test_the_default_build_says_where_numbers_and_examples_come_from(default):
    assert default.corpus.words > 20_000_000
    assert default.example_corpus.words < 3_000_000
    assert {found.field: found.corpus for found in default.comparisons}["genre"] == (
        default.corpus.name
    )
    examples = default.entry("because").examples
    assert all(example.source.year for example in examples)
    assert any(example.substitutes is not None for example in examples)


def test_a_value_that_follows_from_a_label_is_published_and_never_predicted(default):
    own = default.entry("but").attributes
    direction = own[Attribute.DIRECTION]
    assert direction.published == "not-applicable"
    assert direction.source.endswith(own[Attribute.TYPE].source)
    for entry in default.connectives:
        additive = entry.attributes[Attribute.TYPE].predicted == "additive"
        assert additive == (entry.attributes[Attribute.DIRECTION].predicted == "not-applicable")

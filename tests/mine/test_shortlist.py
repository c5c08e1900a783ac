from dataclasses import replace

import pytest
from tests.detect.constructed import document, sentences

from connectary.detect.detector import PARSES, Detector
from connectary.lexicon.inventory import load_inventory
from connectary.mine.miner import Miner
from connectary.mine.shortlist import SHORTLIST, known_samples

BEST = "The ferry stayed in the harbour because the wind was too strong."
OLD = [document(sentences("because", 12, n), f"old {n}", year=1850) for n in range(5)]
CORPUS = [*OLD, document([BEST], "recent", year=2010)]


@pytest.fixture(scope="module")
def even(tmp_path_factory):
    folder = tmp_path_factory.mktemp("even")
    return Miner(Detector(load_inventory(), model=False), 1000).mine(CORPUS, folder / "uses")


@pytest.fixture
def miner(even, detector):
    return Miner(detector, 1000, known=known_samples(even))


def test_only_the_likeliest_examples_are_parsed_and_the_best_comes_first(miner, tmp_path):
    store = miner.mine(CORPUS, tmp_path / "uses")
    assert miner.detector.cache.added[PARSES] == len(store.uses("because")) == SHORTLIST
    assert store.uses("because")[0].sentence.text == BEST


def test_frequencies_are_those_of_the_even_sample(miner, even, tmp_path):
    store = miner.mine(CORPUS, tmp_path / "uses")
    assert store.manifest.frequencies == even.manifest.frequencies
    assert sorted(store.weights(), key=repr) == sorted(even.weights(), key=repr)


def test_the_even_sample_comes_back_whole_from_its_offsets(miner, even, tmp_path):
    assert "harbour" not in repr(miner.known)
    store = miner.mine(CORPUS, tmp_path / "uses")
    assert len(store.hits("because")) > 3 * SHORTLIST
    assert store.hits("because") == even.hits("because") == [u.hit for u in even.uses("because")]


def test_a_curator_can_hide_a_use_that_was_never_parsed(miner, tmp_path):
    store = miner.mine(CORPUS, tmp_path / "uses")
    parsed = {use.id for use in store.uses("because")}
    hit = next(hit for hit in store.hits("because") if hit.id not in parsed)
    assert store.passages({hit.id}) == {hit.id: [hit.sentence]}


def test_selected_text_pushes_nothing_off_the_shortlist_and_counts_for_nothing(miner, tmp_path):
    alone = miner.mine(CORPUS, tmp_path / "alone")
    found = document(sentences("because", 30, seed=9), "wiki", year=2020, selected=True)
    both = miner.mine([*CORPUS, found], tmp_path / "both")
    assert both.uses("because")[:SHORTLIST] == alone.uses("because")
    assert [use.source.id for use in both.uses("because")[SHORTLIST:]] == ["wiki"] * SHORTLIST
    assert both.manifest.frequencies == alone.manifest.frequencies


def test_a_form_that_was_not_counted_beforehand_is_sampled_evenly(miner, even, tmp_path):
    known = {form: sample for form, sample in miner.known.items() if form != "because"}
    store = replace(miner, known=known).mine(CORPUS, tmp_path / "uses")
    assert store.uses("because") == even.uses("because")
    assert store.manifest.frequencies.get("because") == even.manifest.frequencies.get("because")

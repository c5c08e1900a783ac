import random
from dataclasses import replace

import pytest
from tests.detect.constructed import CLAUSES, document, documents, sentences

from connectary import workers
from connectary.corpus.documents import Document
from connectary.detect.detector import PARSES
from connectary.files.cache import Cache
from connectary.files.errors import ConnectaryError
from connectary.lexicon.sources import Source
from connectary.lexicon.vocabulary import Category, Connective
from connectary.mine import scan
from connectary.mine.miner import Miner
from connectary.mine.store import Store
from connectary.workers import start_workers

CORPUS = documents(["because", "although", "unless"], 40)


@pytest.fixture
def miner(detector):
    return Miner(detector, 1000)


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(scan, "SHARD_CHARACTERS", 1500)
    monkeypatch.setattr(workers, "BATCH", 16)


def detecting(miner, **settings):
    return replace(miner, detector=replace(miner.detector, **settings))


def mined(miner, corpus, folder):
    """The store, and how many sentences had to be parsed for it."""
    added = miner.detector.cache.added
    before = added[PARSES]
    return miner.mine(corpus, folder), added[PARSES] - before


def contents(store):
    return store.manifest, {form: store.uses(form) for form in store.forms}, store.sources()


def test_a_use_keeps_its_sentence_its_clauses_and_its_source(miner, tmp_path):
    text = "We waited. She left even though it was raining."
    store = miner.mine([document([text], url="https://example.org/1")], tmp_path / "uses")
    assert store.forms == ["even though"]
    [use] = store.uses("even though")
    assert use.sentence.text == "She left even though it was raining."
    assert use.occurrence.spans == ((9, 20),)
    assert use.sentence.words[use.occurrence.second.head] == "raining"
    assert (use.source.url, use.previous, use.weight) == ("https://example.org/1", None, 1)
    assert store.manifest.frequencies.get("even though").per_million == pytest.approx(
        1e6 / 9, rel=1e-3
    )


def test_an_adverbial_keeps_the_sentence_before(miner, tmp_path):
    text = "The shop was shut. However, we found some bread."
    store = miner.mine([document([text])], tmp_path / "uses")
    assert store.uses("however")[0].previous.text == "The shop was shut."


def test_copies_count_once_in_uses_and_in_words(miner, tmp_path):
    lines = sentences("because", 5)
    once = miner.mine([document(lines)], tmp_path / "once")
    twice = miner.mine([document(lines), document(lines, "mirror")], tmp_path / "twice")
    assert twice.manifest.uses["because"] == 5
    assert twice.manifest.words == once.manifest.words
    assert twice.manifest.dropped_sentences == {"a copy of another": 5}


def test_selected_text_adds_uses_but_no_frequency(miner, tmp_path):
    plain = [document(sentences("because", 5))]
    picked = document(sentences("because", 20, 1) + sentences("unless", 3), "hits", selected=True)
    alone = miner.mine(plain, tmp_path / "alone")
    both = miner.mine([*plain, picked], tmp_path / "both")
    assert (both.manifest.uses["because"], both.manifest.uses["unless"]) == (25, 3)
    assert both.manifest.frequencies == alone.manifest.frequencies


def test_a_corpus_of_selected_text_alone_has_no_frequencies(miner, tmp_path):
    store = miner.mine([document(sentences("because", 3), selected=True)], tmp_path / "uses")
    assert store.manifest.frequencies.get("because") is None


def test_the_cap_bounds_parsing_and_still_estimates_the_frequency(miner, tmp_path):
    others = [f"{clause.capitalize()} after the long war." for clause in CLAUSES[:200]]
    lines = sentences("after", 600) + others
    store, parsed = mined(replace(miner, max_uses=100), [document(lines)], tmp_path / "uses")
    uses = store.uses("after")
    assert len(uses) == 100 and parsed < 200
    assert sum(use.weight for use in uses) == pytest.approx(600, rel=0.15)
    # An even sample, not the first hundred.
    assert sum(lines.index(use.sentence.text) >= 300 for use in uses) in range(35, 66)


def test_a_larger_cap_extends_the_sample_of_a_smaller_one(miner, tmp_path):
    few = replace(miner, max_uses=10).mine(CORPUS, tmp_path / "few")
    many = replace(miner, max_uses=30).mine(CORPUS, tmp_path / "many")
    assert [use.id for use in few.uses("unless")] == [use.id for use in many.uses("unless", 10)]


def test_only_what_is_new_is_parsed(miner, tmp_path):
    folder = tmp_path / "uses"
    assert mined(miner, CORPUS, folder)[1] == 120
    assert mined(miner, CORPUS, folder)[1] == 0
    assert mined(miner, [*CORPUS, document(sentences("until", 7), "new")], folder)[1] == 7
    store, parsed = mined(miner, CORPUS, folder)
    assert (parsed, store.uses("until")) == (0, [])


def test_a_changed_inventory_is_noticed(miner, tmp_path):
    corpus = [document(sentences("wockerjabby", 4))]
    assert miner.mine(corpus, tmp_path / "uses").forms == []
    added = {"wockerjabby": Connective("wockerjabby", Category.SUBORDINATOR)}
    wider = detecting(miner, inventory=miner.detector.inventory | added)
    assert wider.mine(corpus, tmp_path / "uses").manifest.uses["wockerjabby"] == 4


def test_a_changed_parser_is_noticed(miner, tmp_path, monkeypatch):
    miner.mine(CORPUS[:1], tmp_path / "uses")
    monkeypatch.setattr("connectary.detect.detector.parser_name", lambda: "en_core_web_sm-9.9.9")
    miner = detecting(miner)
    assert mined(miner, CORPUS[:1], tmp_path / "uses")[1] == 10


def test_the_order_of_documents_changes_no_use(miner, tmp_path, small_shards):
    corpus = [*CORPUS, Document(CORPUS[0].text, Source("mirror", "A mirror"))]
    capped = replace(miner, max_uses=20)
    first = capped.mine(corpus, tmp_path / "first")
    second = capped.mine(random.Random(1).sample(corpus, len(corpus)), tmp_path / "second")
    assert contents(first)[1:] == contents(second)[1:]


class Interrupted(BaseException):
    pass


@pytest.mark.parametrize("steps", [3, 14, 40, 100, 200])
def test_an_interrupted_run_leaves_the_old_store_and_resumes_to_the_same_result(
    miner, tmp_path, small_shards, steps
):
    left = iter(range(steps))

    def failing(items, label, total=None):
        for item in items:
            if next(left, None) is None:
                raise Interrupted
            yield item

    old = contents(miner.mine([document(sentences("until", 2))], tmp_path / "uses"))
    with pytest.raises(Interrupted):
        replace(miner, progress=failing).mine(CORPUS, tmp_path / "uses")
    assert contents(Store(tmp_path / "uses")) == old
    resumed = miner.mine(CORPUS, tmp_path / "uses")
    unbroken = detecting(miner, cache=Cache()).mine(CORPUS, tmp_path / "unbroken")
    assert contents(resumed) == contents(unbroken)


@pytest.mark.slow
def test_the_number_of_workers_changes_nothing(miner, tmp_path, small_shards):
    alone = miner.mine(CORPUS, tmp_path / "alone")
    with start_workers(2) as pool:
        together = detecting(miner, workers=pool, cache=Cache())
        assert contents(together.mine(CORPUS, tmp_path / "together")) == contents(alone)


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker_gives_the_same_result(miner, tmp_path, small_shards):
    distributed = pytest.importorskip("distributed")
    psutil = pytest.importorskip("psutil")
    alone = miner.mine(CORPUS, tmp_path / "alone")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        victims = [psutil.Process(next(iter(cluster.workers.values())).pid)]

        def killing(items, label, total=None):
            for item in items:
                if label.startswith("Verifying") and victims:
                    victims.pop().kill()
                yield item

        with start_workers(scheduler=cluster.scheduler_address) as pool:
            spread = replace(detecting(miner, workers=pool, cache=Cache()), progress=killing)
            store = spread.mine(CORPUS, tmp_path / "spread")
    assert not victims
    assert contents(store) == contents(alone)


def test_a_sentence_too_long_for_the_parser_is_mined_in_pieces(miner, tmp_path):
    endless = ", ".join(line.rstrip(".").lower() for line in sentences("because", 40))
    store = miner.mine([document([endless])], tmp_path / "uses")
    assert store.manifest.uses["because"] == 40
    assert (store.manifest.words, store.manifest.dropped_sentences) == (len(endless.split()), {})


def test_a_sentence_that_one_text_repeats_counts_each_time(miner, tmp_path):
    store = miner.mine([document(sentences("because", 1) * 3)], tmp_path / "uses")
    assert store.manifest.uses["because"] == 3


def test_a_sentence_keeps_its_uses_when_it_is_also_the_one_before(miner, tmp_path):
    corpus = [document(["Why?", "Did she leave because it rained?", "However, we stayed."])]
    assert miner.mine(corpus, tmp_path / "uses").forms == ["because", "however"]


def test_text_without_a_sentence_is_refused(miner, tmp_path):
    with pytest.raises(ConnectaryError, match="no sentences"):
        miner.mine([document([" "])], tmp_path / "uses")


def test_a_folder_may_have_any_name(miner, tmp_path):
    store = miner.mine(CORPUS[:1], tmp_path / "it's [a=1] *work?")
    assert sum(store.manifest.uses.values()) == 10

"""The default site, with a small stand-in for the starter corpus and a wiki on this machine."""

import json
from functools import partial

import pytest
from tests.cli.running import connectary
from tests.corpus.samples import html
from tests.corpus.web.conftest import serve, site  # noqa: F401 (fixtures)
from tests.detect.constructed import document

from connectary.corpus import starter, web
from connectary.learn.examples.labels import ExampleLabel
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.uses import id_of
from connectary.mine.store import KnownSample, Store
from connectary.workflow import learning, mining
from connectary.workflow.work import WorkFolder

SCENES = [
    "The ferry stayed in the harbour {} the wind was too strong.",
    "Our teacher closed all the windows {} the street was noisy.",
    "Many birds fly south in autumn {} food becomes very scarce.",
]
YEARS = {"because": 2000, "although": 1850, "since": 2000}
SENSES = {"because": "reason", "although": "concession", "since": "reason"}
ARTICLE = "The sailors tied the boat to the wall lest the tide should take it."
QUICK = ["--no-model", "--workers", "1"]


@pytest.fixture
def small_starter(monkeypatch):
    texts = {form: [scene.format(form) for scene in SCENES] for form in YEARS}
    speeches = [document(texts[form], form, year=year) for form, year in YEARS.items()]
    known = dict.fromkeys(load_inventory(), KnownSample()) | {
        f: KnownSample(1, {f: 3}) for f in YEARS
    }
    labels = {
        id_of(text, text.index(form)): ExampleLabel(form, SENSES[form], True)
        for form in YEARS
        for text in texts[form]
    }
    labels["x0"] = ExampleLabel("lest", "none", False)
    monkeypatch.setattr(starter, "read_starter", lambda: speeches)
    monkeypatch.setattr("connectary.workflow.starter.read_starter", lambda: speeches)
    monkeypatch.setattr(mining, "starter_samples", lambda: known)
    for module in (learning, mining):
        monkeypatch.setattr(module, "starter_labels", lambda: labels)


@pytest.fixture
def wiki(site, monkeypatch):  # noqa: F811
    def api(request):
        about = {"general": {"articlepath": "/wiki/$1"}, "rightsinfo": {"text": "CC BY-SA 4.0"}}
        site.searched.append(phrase := request.query.get("srsearch", "").strip('"'))
        hits = [{"title": "Tide"}] if phrase == "lest" else []
        request.reply(json.dumps({"query": about | {"search": hits}}))

    monkeypatch.setattr(web, "Limits", partial(web.Limits, pause=0))
    site.searched, site.routes = [], {"/w/api.php": api, "/wiki/Tide": html(ARTICLE)}
    return site


@pytest.mark.slow
def test_a_wiki_fills_the_senses_that_lack_recent_examples(small_starter, wiki, tmp_path):
    work = WorkFolder(tmp_path / ".connectary")
    connectary(tmp_path, "mine", *QUICK)
    frequencies = work.store().manifest.frequencies
    connectary(tmp_path, "mine", "--top-up", wiki.url.replace("//", "//ann:hunter2@"), *QUICK)
    connectary(tmp_path, "learn", "--workers", "1")

    # "Although" has only old examples, and "since" none of its temporal sense.
    assert {"lest", "although", "since"} <= set(wiki.searched)
    assert not {"because", "had conditional"} & set(wiki.searched)
    lexicon = work.lexicon()
    [found] = lexicon.entry("lest").examples
    assert (found.text, found.exemplary, found.labelled) == (ARTICLE, True, False)
    assert (found.source.url, found.source.licence) == (f"{wiki.url}/wiki/Tide", "CC BY-SA 4.0")
    assert [one.labelled for one in lexicon.entry("because").examples] == [True] * 3
    assert work.store().manifest.frequencies == frequencies
    assert lexicon.corpus.words > 20_000_000
    assert "Further examples are from 127.0.0.1" in lexicon.example_corpus.credit
    assert "hunter2" not in work.lexicon_file.read_text() + work.recipe_file.read_text()


@pytest.mark.parametrize("corpus", [["essay.txt"], ["--wiki"]])
def test_a_named_corpus_is_not_topped_up(wiki, tmp_path, corpus):
    (tmp_path / "essay.txt").write_text(ARTICLE)
    named = [*corpus, wiki.url] if corpus == ["--wiki"] else corpus
    refusal = connectary(tmp_path, "mine", *named, "--top-up", wiki.url, status=2)
    assert "use --wiki" in " ".join(refusal.stderr.split())
    assert wiki.asked == []


def test_what_is_no_address_is_refused_before_any_work(tmp_path):
    refusal = connectary(tmp_path, "mine", "--top-up", "wikipedia", status=2)
    assert "not an http" in refusal.stderr
    assert not (tmp_path / ".connectary").exists()


def test_afresh_relies_on_nothing_that_ships_of_the_starter(small_starter, monkeypatch, tmp_path):
    monkeypatch.setattr(mining, "starter_samples", None)
    monkeypatch.setattr("connectary.workflow.steps.with_starter_results", None)
    connectary(tmp_path, "mine", "--afresh", *QUICK)
    store = WorkFolder(tmp_path / ".connectary").store()
    assert "because" in store.manifest.located
    assert {hit.sentence for hit in store.hits("because")} == {s.format("because") for s in SCENES}


def test_marker_pairs_are_compared_on_an_even_sample_of_the_starter(small_starter, tmp_path):
    connectary(tmp_path, "mine", *QUICK)
    (tmp_path / "essay.txt").write_text(" ".join(scene.format("because") for scene in SCENES))
    connectary(tmp_path, "mine", "essay.txt", "--work", "other", *QUICK)
    connectary(tmp_path, "frequencies", "--against", "other")
    sample = Store(tmp_path / ".connectary/starter-sample").manifest
    assert (sample.shortlisted, sample.uses["because"]) == ((), 3)

"""What the detector keeps in the cache, and when it computes that again."""

from dataclasses import replace
from pathlib import Path

import pytest
from tests.detect.constructed import default_detector, marks_in

from connectary.detect.detector import PARSES, USES, Detector
from connectary.detect.model import runtime
from connectary.english.data import rule_files
from connectary.files.cache import open_cache
from connectary.lexicon.inventory import load_inventory

STAYED = "However, we stayed."


@pytest.fixture
def computed(tmp_path):
    """How many sentences a run parses, and how many it identifies."""

    def run(text, **settings):
        with open_cache(tmp_path) as cache:
            detector = replace(default_detector(), cache=cache, **settings)
            assert marks_in(text, detector) == marks_in(
                text, Detector(detector.inventory, detector.model)
            )
        return cache.added[PARSES], cache.added[USES]

    run("")
    return run


def test_a_sentence_is_computed_once_and_only_if_it_has_a_candidate(computed):
    assert computed(f"Why? {STAYED}") == (1, 1)
    assert computed(f"Why? {STAYED}") == (0, 0)


def test_another_sentence_before_is_identified_again_but_not_parsed_again(computed):
    computed(f"Why? {STAYED}")
    assert computed(f"We waited. {STAYED}") == (0, 1)


def test_parses_outlive_the_inventory_the_weights_and_the_choice_of_model(computed, monkeypatch):
    computed(STAYED)
    fewer = {form: one for form, one in load_inventory().items() if form != "lest"}
    runs = [computed(STAYED, model=False), computed(STAYED, inventory=fewer)]
    monkeypatch.setattr(runtime, "fingerprint", lambda: "other weights")
    runs.append(computed(STAYED))
    assert all(parsed == 0 < identified for parsed, identified in runs)


def test_the_fingerprint_follows_the_rules_and_their_lists(monkeypatch):
    inventory = load_inventory()
    seen = [Detector(inventory).fingerprint]
    files, read = {file.name: file for file in rule_files()}, Path.read_text
    names = "adverbials.py", "tokens.py", "frames.tsv", "state_verbs.txt", "abbreviations.txt"
    for name in names:
        monkeypatch.setattr(
            Path, "read_text", lambda f, *a, it=files[name], **k: read(f, *a, **k) + "x" * (f == it)
        )
        seen.append(Detector(inventory).fingerprint)
    assert len(set(seen)) == 1 + len(names)


def test_a_use_does_not_depend_on_what_is_read_with_it():
    doubtful = ("She laughed as she knew it.", None)
    [alone] = default_detector().analyse([doubtful])
    _, together = default_detector().analyse([("While it rained, we sat.", None), doubtful])
    assert alone.found and alone.found == together.found

"""Stored measurements are kept for as long as all that made them stands, and no longer."""

import shutil
from dataclasses import replace

import pytest
from msgspec import structs
from tests.detect.constructed import sentences

from connectary.detect.model import runtime
from connectary.learn.judge import Judge
from connectary.learn.measurements import SUMMARY, Measurements
from connectary.workflow.measuring import MinedFolder
from connectary.workflow.mining import Texts
from connectary.workflow.steps import Steps
from connectary.workflow.work import Recipe, WorkFolder


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    """Too few uses for any substitute to be tried."""
    folder = tmp_path_factory.mktemp("measured")
    (folder / "text.txt").write_text(" ".join(sentences("because", 2)))
    steps = Steps(WorkFolder(folder / "work"), folder / "curated")
    steps.mine(Texts([folder / "text.txt"]), 10, Recipe(name="text"))
    return steps.work.path


@pytest.fixture
def work(measured, tmp_path):
    return WorkFolder(shutil.copytree(measured, tmp_path / "work"))


def renewed(work):
    before = (work.measurements / SUMMARY).stat().st_mtime_ns
    MinedFolder(work).measure(Judge())
    return (work.measurements / SUMMARY).stat().st_mtime_ns != before


def test_the_same_weights_loaded_afresh_renew_nothing(work):
    runtime.fingerprint.cache_clear()
    assert not renewed(work)


def test_changed_weights_renew_the_measurements(work, monkeypatch):
    monkeypatch.setattr(runtime, "fingerprint", lambda: "other weights")
    assert renewed(work)


def test_doing_without_the_model_renews_them(work):
    work.amend_recipe(model=False)
    assert renewed(work)


def test_measurements_whose_key_names_no_weights_are_renewed(work):
    stored = Measurements.load(work.measurements)
    key = f"{work.store().manifest.fingerprint} 0.1.0/2 150 text"
    replace(stored, summary=structs.replace(stored.summary, fingerprint=key)).save(
        work.measurements
    )
    assert renewed(work) and not renewed(work)

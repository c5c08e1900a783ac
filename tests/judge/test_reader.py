import subprocess
import sys

import numpy as np
import pytest
from tests.features.constructed import use_of
from tests.judge.models import SMALL, needs_model
from tests.mining.constructed import sentences

from connectary.files.errors import ConnectaryError
from connectary.judge import Reader, reader


@pytest.fixture(scope="module")
def uses():
    return [use_of(line) for line in sentences("*because*", 9)]


def uninstall(monkeypatch):
    monkeypatch.setattr(reader, "available", lambda: False)


def test_importing_the_package_loads_no_language_model():
    code = "import sys, connectary.judge; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_without_the_model_the_message_says_how_to_get_it(uses, monkeypatch):
    uninstall(monkeypatch)
    with pytest.raises(ConnectaryError, match=r"pip install .*\[model\]"):
        Reader().read(uses)


@needs_model
def test_a_gap_is_read_once_whatever_connective_leaves_it(uses, tmp_path, monkeypatch):
    first = Reader(tmp_path, SMALL).read(uses)
    uninstall(monkeypatch)
    others = [use_of(use.id.replace("because", "although")) for use in reversed(uses)]
    assert np.array_equal(Reader(tmp_path, SMALL).read(others), first[::-1])
    with pytest.raises(ConnectaryError):
        Reader(tmp_path, "another/encoder").read(uses)


@needs_model
def test_an_interrupted_run_goes_on_where_it_stopped(uses, tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "SHARD", 3)
    totals = []

    def interrupted(items, label, total):
        yield from list(items)[:2]
        raise KeyboardInterrupt

    def counted(items, label, total):
        totals.append(total)
        return items

    with pytest.raises(KeyboardInterrupt):
        Reader(tmp_path, SMALL).read(uses, interrupted)
    resumed = Reader(tmp_path, SMALL).read(uses, counted)
    assert totals == [1]
    np.testing.assert_allclose(resumed, Reader(None, SMALL).read(uses), atol=0.05)


@needs_model
@pytest.mark.parametrize("kept", [0, 40, 1000])
def test_a_cache_file_that_was_cut_short_is_read_again(uses, tmp_path, kept):
    first = Reader(tmp_path, SMALL).read(uses)
    [shard] = tmp_path.rglob("*.npy")
    shard.write_bytes(shard.read_bytes()[:kept])
    assert np.array_equal(Reader(tmp_path, SMALL).read(uses), first)

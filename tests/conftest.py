import os
from pathlib import Path

import pytest

# As on the command line: each core has a worker, so a thread for each core only slows it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The reference corpus and GUM's sentences, which lie beside a developer's checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs the reference corpus and GUM's sentences in ../shared")
    return SHARED

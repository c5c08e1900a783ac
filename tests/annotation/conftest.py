import pytest
from tests.annotation.essays import write


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path)

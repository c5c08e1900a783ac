import pytest
from tests.corpus.samples import CASES, TEXT, texts, write

from connectary.corpus.doubts import COLUMNS, NOT_ENGLISH
from connectary.corpus.options import ReadingOptions
from connectary.corpus.reading import forewarn


def warnings(path, **options):
    told = []
    forewarn([path], ReadingOptions(**options), told.append)
    return told


def test_german_gets_a_warning_before_it_is_read_and_english_none(tmp_path):
    assert warnings(CASES / "german.txt") == [f"{NOT_ENGLISH}: {CASES / 'german.txt'}"]
    assert warnings(write(tmp_path / "a.txt", TEXT)) == []


@pytest.mark.parametrize("times", [1, 2000])
def test_unpunctuated_lines_are_pointed_to_the_option_that_parts_them(tmp_path, times):
    saved = (CASES / "utterances.txt").read_text("utf-8") * times
    path = write(tmp_path / "talk.txt", saved)
    [warning] = warnings(path)
    assert "--one-utterance-per-line" in warning and "talk.txt" in warning
    assert warnings(path, utterance_per_line=True) == []
    parted = texts(path, options=ReadingOptions(utterance_per_line=True))
    assert "\n\n".join(parted).split("\n\n") == saved.splitlines()


def test_a_table_named_as_plain_text_gets_a_warning(tmp_path):
    path = write(tmp_path / "a.txt", "Ann\tShe left because it rained.\n" * 5)
    assert warnings(path) == [f"{COLUMNS}: {path}"]

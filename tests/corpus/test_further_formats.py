"""What holds for every format that a folder gives only on request."""

import gzip
import random

import pytest
from tests.corpus.packing import FURTHER_FILES, SCAN, TEXT_FILES, as_bytes, pdf, tar_of, zip_of
from tests.corpus.samples import TEXT, read, sources, texts, write

from connectary.corpus.folders import is_plain_text
from connectary.corpus.formats import READERS, USUAL
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError

ALL = ReadingOptions(all_formats=True)
FILES = FURTHER_FILES | {"zip": zip_of({"a.txt": TEXT}), "tar": tar_of({"a.txt": TEXT})}


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_text_alone_compressed_or_in_an_archive(tmp_path, kind):
    data = as_bytes(FILES[kind])
    for name, content in {
        f"ferry.{kind}": data,
        f"FERRY.{kind.upper()}.gz": gzip.compress(data),
        "all.zip": zip_of({f"ferry.{kind}": data}),
    }.items():
        assert texts(write(tmp_path / name, content)) == [TEXT]
        assert not is_plain_text(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", TEXT_FILES)
def test_files_saved_on_windows_read_like_clean_ones(tmp_path, kind, encoding):
    saved = TEXT_FILES[kind].replace("\n", "\r\n").encode(encoding)
    assert texts(write(tmp_path / f"ferry.{kind}", saved)) == [TEXT]


def test_a_folder_gives_these_formats_only_on_request_or_by_name(tmp_path):
    paths = [write(tmp_path / f"ferry.{kind}", content) for kind, content in FILES.items()]
    with pytest.raises(ConnectaryError, match=r"ferry.docx.*give --all-formats"):
        read(tmp_path)
    write(tmp_path / "a.txt", "It rained.")
    documents, dropped = read(tmp_path)
    assert [document.text for document in documents] == ["It rained."]
    [said] = dropped.report()
    assert "--all-formats" in said and all(str(path) in said for path in paths)
    assert texts(tmp_path, options=ALL) == ["It rained.", *[TEXT] * len(paths)]
    documents, dropped = read(tmp_path, tmp_path / "ferry.pdf")
    assert [document.source.id for document in documents] == ["a.txt", "ferry.pdf"]
    assert "ferry.pdf" not in dropped.report()[0]


@pytest.mark.parametrize("suffix", [*sorted(READERS.keys() - USUAL), ".zip", ".tar", ".tgz"])
def test_noise_is_named_and_the_other_files_go_on(tmp_path, suffix):
    noise = write(tmp_path / f"noise{suffix}", random.Random(1).randbytes(3000))
    good = write(tmp_path / "one.txt", TEXT)
    for documents, dropped in (read(noise, good), read(tmp_path, options=ALL)):
        assert [document.text for document in documents] == [TEXT]
        assert dropped.messages[0].startswith(str(noise))
    with pytest.raises(ConnectaryError, match=rf"is empty.*noise\{suffix}[:,] "):
        read(noise)


@pytest.mark.parametrize("kind", FILES)
def test_no_damage_gives_anything_but_text_or_a_message(tmp_path, kind):
    whole, chance = as_bytes(FILES[kind]), random.Random(kind)
    for _ in range(25):
        at = chance.randrange(len(whole.rstrip(b"\0")))
        rest = chance.choice([b"", whole[at + 9 :], chance.randbytes(2) + whole[at + 2 :]])
        path = write(tmp_path / f"ferry.{kind}", whole[:at] + rest)
        try:
            assert texts(path)
        except ConnectaryError as error:
            assert str(path) in str(error)


def test_a_scan_does_not_hide_that_most_of_a_table_is_broken(tmp_path):
    write(tmp_path / "a.pdf", pdf(SCAN))
    write(tmp_path / "b.jsonl", '{"text": "It rained."}\n{"text": ')
    with pytest.raises(ConnectaryError, match=r"b.jsonl, line 2: .*1 of 2"):
        sources(tmp_path, options=ALL)

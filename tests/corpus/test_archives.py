import gzip
import tarfile
import zipfile

import pytest
from tests.corpus.packing import SCAN, docx, paragraph, pdf, tar_of, zip_of
from tests.corpus.samples import FILES, TEXT, json_lines, read, sources, texts, write

from connectary.corpus import archives, streams
from connectary.corpus.documents import Dropped
from connectary.corpus.options import ReadingOptions
from connectary.corpus.reading import read_located
from connectary.files.errors import ConnectaryError

ALL = ReadingOptions(all_formats=True)
PACKERS = {
    "zip": zip_of,
    "tar": tar_of,
    "tgz": lambda members: tar_of(members, "w:gz"),
    "tar.bz2": lambda members: tar_of(members, "w:bz2"),
}
FOLDER = {
    "year2/zoë.txt": "Zoë left because it rained.",
    "year1/ann.docx": docx(paragraph("Ann stayed.")),
    "year1/more.txt.gz": gzip.compress(b"So did Bo."),
    "year1/rows.parquet": FILES["parquet"],
    "year1/scan.pdf": pdf(SCAN),
    "year1/empty.txt": "",
    "selected/hits.jsonl": json_lines({"text": "If so."}, {"text": "Hush.", "display": False}),
    "README.md": "Not this.",
    "photo.png": "Not this.",
    "__MACOSX/year1/._ann.docx": "Not this.",
    "__MACOSX/._README.md": "Not this.",
    "work/CACHEDIR.TAG": "",
    "work/uses/private.txt": "Not this.",
    "site/data/lexicon.json": "{}",
    "site/index.html": FILES["html"],
    "copies/connectary.manifest": "",
    "copies/zoë.txt": "Not this.",
    "ours/connectary-reference.json": "{}",
    "ours/notes.txt": "Not this.",
}


@pytest.mark.parametrize("kind", PACKERS)
def test_an_archive_reads_as_the_folder_that_it_was_made_of(tmp_path, kind):
    for name, content in FOLDER.items():
        write(tmp_path / "essays" / name, content)
    archive = write(tmp_path / f"essays.{kind}", PACKERS[kind](FOLDER))

    def found(root):
        dropped = Dropped()
        each = [
            (one.path.relative_to(root), one.document.text, source.display, source.selected)
            for one in read_located([root], dropped, options=ALL)
            for source in [one.document.source]
        ]
        return each, sorted(line.replace(str(root), "") for line in dropped.report())

    assert found(archive) == found(tmp_path / "essays")
    assert len(found(archive)[0]) == 6
    assert sources(archive)[-1].id == f"essays.{kind}/year2/zoë.txt"


@pytest.mark.parametrize("kind", ["zip", "tar"])
def test_a_member_stays_below_its_archive_whatever_it_is_called(tmp_path, kind):
    members = dict.fromkeys(["/top/a.txt", "../b.txt", "./c.txt", "C:/d.txt"], TEXT)
    archive = write(tmp_path / f"in/x.{kind}", PACKERS[kind](members))
    ids = [source.id.removeprefix(f"x.{kind}/") for source in sources(archive)]
    assert ids == ["b.txt", "c.txt", "d.txt", "top/a.txt"]
    assert sorted(tmp_path.rglob("*")) == [archive.parent, archive]


def test_a_link_in_an_archive_is_not_followed(tmp_path):
    link = tarfile.TarInfo("b.txt")
    link.type, link.linkname = tarfile.SYMTYPE, str(write(tmp_path / "diary.txt", "Not this."))
    documents, dropped = read(write(tmp_path / "x.tar", tar_of({"a.txt": TEXT, "b.txt": link})))
    assert (len(documents), dropped.documents) == (1, {"link in an archive": 1})


def test_names_are_read_as_macos_and_windows_write_them(tmp_path):
    data = zip_of({"a\\zoXX.txt": TEXT}).replace(b"zoXX", "zoë".encode())
    assert sources(write(tmp_path / "x.zip", data))[0].id == "x.zip/a/zoë.txt"


@pytest.mark.parametrize("marked", ["private", "private/x.zip", "link.zip"])
def test_what_marks_an_archive_marks_every_member_at_any_depth(tmp_path, marked):
    inner = tar_of({"b.jsonl": json_lines({"text": "B.", "display": True})})
    archive = write(tmp_path / "private/x.zip", zip_of({"../a.txt": "A.", "y.tar": inner}))
    (tmp_path / "link.zip").symlink_to(archive)
    paths = [tmp_path / marked]
    found = sources(tmp_path, options=ALL, no_display_paths=paths, selected_paths=paths)
    assert [(source.display, source.selected) for source in found] == [(False, True)] * 2


def test_a_part_of_an_archive_cannot_be_marked(tmp_path):
    archive = write(tmp_path / "x.zip", zip_of({"private/a.txt": TEXT}))
    with pytest.raises(ConnectaryError, match=r"Name all of .*x.zip, or unpack it"):
        read(archive, no_display_paths=[archive / "private"])


def test_a_zipped_work_folder_is_passed_over_in_a_folder(tmp_path):
    write(tmp_path / "work.zip", zip_of({"CACHEDIR.TAG": "", "uses/a.txt": "Not this."}))
    write(tmp_path / "a.txt", TEXT)
    assert texts(tmp_path, options=ALL) == [TEXT]


def test_a_damaged_member_is_named_and_the_others_are_read(tmp_path):
    data = zip_of({"a.txt": "It snowed.", "b.txt": TEXT, "c.json": "{"}, zipfile.ZIP_STORED)
    documents, dropped = read(write(tmp_path / "x.zip", data.replace(b"snowed", b"rained")))
    assert [document.text for document in documents] == [TEXT]
    assert dropped.files == {
        "damaged file": [str(tmp_path / "x.zip/a.txt")],
        "broken JSON": [str(tmp_path / "x.zip/c.json")],
    }


TWO = {"a.txt": TEXT, "b.txt": TEXT}
LOCKED = zip_of(TWO).replace(b"\x14\0\0\0\x08\0", b"\x14\0\1\0\x08\0")


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("cut.zip", zip_of(TWO)[:-30], "damaged"),
        ("cut.tar", tar_of(TWO)[:1024], "damaged"),
        ("cut.tgz", tar_of(TWO, "w:gz")[:-30], "damaged"),
        ("header.tar", tar_of(TWO).replace(b"b.txt", b"c.txt"), "damaged"),
        ("locked.zip", LOCKED, "locked with a password"),
        ("many.zip", zip_of({f"{n}.txt": TEXT for n in range(4)}), "over 3 files"),
        ("big.zip", zip_of({"a.txt": TEXT, "b.txt": "and " * streams.MB}), "over 1 MB"),
        ("big.tgz", tar_of({"a.txt": TEXT, "b.txt": "and " * streams.MB}, "w:gz"), "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_left_out_whole_with_one_message(tmp_path, monkeypatch, name, data, said):
    monkeypatch.setattr(archives, "MOST_MEMBERS", 3)
    monkeypatch.setattr(streams, "ANY_RATIO_UP_TO", streams.MB)
    documents, dropped = read(write(tmp_path / name, data), write(tmp_path / "z.txt", "Z."))
    assert [document.text for document in documents] == ["Z."]
    [message] = dropped.messages
    assert message.startswith(f"{tmp_path / name}: ") and said in message


@pytest.mark.parametrize("kind", ["txt.gz", "zip", "docx"])
def test_all_that_is_packed_in_an_archive_shares_its_limit(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(streams, "ANY_RATIO_UP_TO", streams.MB)
    text = "It rained." + " " * 400_000
    packed = {"txt.gz": gzip.compress(text.encode()), "zip": zip_of({"a.txt": text})}
    member = packed.get(kind) or docx(paragraph(text))
    archive = write(tmp_path / "x.zip", zip_of({f"{n}.{kind}": member for n in range(3)}))
    documents, dropped = read(archive)
    assert (len(documents), dropped.files["too large"]) == (2, [str(archive / f"2.{kind}")])


def test_archives_are_opened_three_deep(tmp_path):
    data = zip_of({"a.txt": TEXT})
    for _ in range(3):
        data = zip_of({"a.txt": TEXT, "in.zip": data})
    documents, dropped = read(write(tmp_path / "x.zip", data))
    assert len(documents) == 3 and "inside 3 archives" in dropped.messages[0]

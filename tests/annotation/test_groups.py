import pytest
from tests.annotation.essays import write

from connectary import ConnectaryError
from connectary.annotation.sources import Sources
from connectary.corpus.options import ReadingOptions


def groups(folder, *paths, by=None, table=None):
    metadata = write(folder, {"about.csv": table}) / "about.csv" if table else None
    told = []
    sources = Sources([folder / path for path in paths], ReadingOptions(), by, metadata)
    return [text.group for text in sources.texts(told.append)], " ".join(told)


def test_a_group_is_a_subfolder_or_a_folder_that_is_named(folder):
    for paths in ["essays"], ["essays/first", "essays/second"]:
        assert groups(folder, *paths)[0] == ["first", "first", "second", "second"]


def test_a_group_is_a_field(tmp_path):
    write(tmp_path, {"all.csv": "L1,text\nDutch,It was raining.\ndutch ,We all went home.\n"})
    assert groups(tmp_path, "all.csv", by="l1")[0] == ["Dutch", "Dutch"]


def test_a_table_is_joined_by_file_name_and_a_text_that_it_lacks_is_named(folder):
    table = "File;Level\nfirst\\ann.txt;B1\nsecond/ann;C1\nLIST;B1\n"
    found, told = groups(folder, "essays", by="level", table=table)
    assert found == ["B1", "B1", "C1", None]
    assert "second/blank.txt" in told


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,level\nann.txt,B1\n", 'line 2: "ann.txt" may be .*first/ann.txt or .*second/ann'),
        ("file,level\nlist,B1\nlist,B2\n", "line 3: .* another level in line 2"),
        ("file,grade\nlist,B1\n", 'no column "level"'),
        ("file,level\nnobody,B1\n", 'gives no "level" for any text'),
    ],
)
def test_a_table_that_cannot_be_joined_says_why(folder, table, message):
    with pytest.raises(ConnectaryError, match=message):
        groups(folder, "essays", by="level", table=table)

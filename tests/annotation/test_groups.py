import random
from collections import Counter
from pathlib import Path
from unicodedata import normalize

import pytest
from tests.annotation.essays import counts, run, write
from tests.cli.running import answer

from connectary import ConnectaryError
from connectary.annotation.sources import Sources
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import AmbiguousInput

CASES = Path(__file__).with_name("cases")  # constructed
RAIN = "We left because it rained."


def sources(folder, *paths, by=None, table=None, key=None):
    if isinstance(table, str):
        table = write(folder, {"about.csv": table}) / "about.csv"
    return Sources([folder / path for path in paths], ReadingOptions(), by, table, key)


def groups(*arguments, **options):
    told = []
    texts = sources(*arguments, **options).texts(told.append)
    return [text.group for text in texts], " ".join(told)


def answers(folder, header, *rows):
    table = f"{header},text\n" + "".join(f"{row},{RAIN}\n" for row in rows)
    return write(folder, {"all.csv": table}), "all.csv"


def test_a_group_is_a_subfolder_or_a_folder_that_is_named(folder):
    for paths in ["essays"], ["essays/first", "essays/second"]:
        assert groups(folder, *paths)[0] == ["first", "first", "second", "second"]


@pytest.mark.parametrize("paths", [["texts"], ["texts/easy", "texts/hard"]])
def test_the_field_folder_is_the_same_for_count_and_for_frequencies(tmp_path, paths):
    names = "texts/easy/a.txt", "texts/easy/more/b.txt", "texts/hard/c.txt", "texts/loose.txt"
    write(tmp_path, {name: f"We left because {n} men sang." for n, name in enumerate(names)})
    words = Counter()
    for row in counts(tmp_path, *paths, "--by", "Folder"):
        words[row["group"]] += int(row["words"]) * bool(row["group"])
    run(tmp_path, "mine", *paths)
    [compared] = answer(tmp_path, "frequencies", "--by", "folder")["comparisons"]
    assert compared["parts"] == +words == {"easy": 12, "hard": 6}


def test_a_table_is_joined_on_folders_only_if_nothing_else_matches(tmp_path):
    write(tmp_path, dict.fromkeys(["t/ann/1.txt", "t/ann/2.txt", "t/bo/3.txt"], RAIN))
    by_folder, by_file = (
        "pupil,level\nann,A\nbo,B\n",
        "file,pupil,level\n1,ann,A\n2,ann,B\n3,bo,C\n",
    )
    assert groups(tmp_path, "t", by="level", table=by_folder)[0] == ["A", "A", "B"]
    assert groups(tmp_path, "t", by="level", table=by_file)[0] == ["A", "B", "C"]


def test_a_group_is_a_field(tmp_path):
    assert groups(*answers(tmp_path, "L1", "Dutch", "dutch "), by="l1")[0] == ["Dutch", "Dutch"]


def test_a_table_is_joined_by_file_name_and_a_text_that_it_lacks_is_named(folder):
    table = "File;Level\nfirst\\ann.txt;B1\nsecond/ann;C1\nLIST;B1\n"
    found, told = groups(folder, "essays", by="level", table=table)
    assert found == ["B1", "B1", "C1", None]
    assert "second/blank.txt" in told


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_an_accent_matches_however_it_is_stored(tmp_path, stored, typed):
    write(tmp_path, {normalize(stored, f"t/{name}.txt"): RAIN for name in ("Zoë", "bo")})
    table = normalize(typed, "file,level\nZoë,élite\n") + normalize(stored, "bo,élite\n")
    assert groups(tmp_path, "t", by="level", table=table)[0] == ["élite", "élite"]


def test_a_whole_number_matches_with_or_without_its_decimal_point(tmp_path):
    table = "student,level\n17.0,B1\n170.0,C1\n,A1\n"
    found, _ = groups(*answers(tmp_path, "student", "170", "017"), by="level", table=table)
    assert found == ["C1", "B1"]


def test_a_field_that_both_tables_have_beats_the_row_number():
    table = CASES / "meta_student.csv"
    found, told = groups(CASES, "answers_keyed_by_student.csv", by="level", table=table)
    assert found == ["advanced", "beginner", "beginner"]
    assert 'on its column "student" and the texts\' field "student"' in told


def test_a_column_of_file_names_beats_a_serial_id():
    table = CASES / "meta_id_beats_essay_column.csv"
    found, told = groups(CASES, "numbered", by="level", table=table)
    assert found == ["beginner", "advanced"]
    assert 'on its column "essay" and the texts\' file names' in told


@pytest.mark.parametrize(
    ("header", "rows", "table"),
    [
        ("writer", ["bo", "ann"], "id,Pupil,level\n1,Ann,B\n2,Bo,A\n"),
        ("student", ["007", "003"], "student,level\n3,B\n7,A\n"),
        ("id", ["2", "1"], "participant,level\n1,B\n2,A\n"),
        ("id,sex", ["bo,f", "ann,f"], "sex,id,level\nf,ann,B\nf,bo,A\n"),
        ("id,time", ["ann,pre", "ann,post"], "id,time,level\nann,post,B\nann,pre,A\n"),
        ("id", ["ann", "ann"], "document,level\nall.csv#ann@2,B\nall.csv#ann,A\n"),
        ("id", ["bo", "ann"], "note,id,level\n# late,ann,B\n,bo,A\n"),
    ],
)
def test_the_key_is_whatever_really_matches(tmp_path, header, rows, table):
    assert groups(*answers(tmp_path, header, *rows), by="level", table=table)[0] == ["A", "B"]


def test_a_doubtful_key_stops_the_run_with_a_command_for_each_reading(tmp_path):
    answers(tmp_path, "id,student", "a,2", "b,1")
    table = "id,student,level\na,1,A\nb,2,B\n"
    write(tmp_path, {"about.csv": table})
    said = run(tmp_path, "count", "all.csv", "--metadata", "about.csv", "--by", "level", status=2)
    commands = [line.split() for line in said.stderr.splitlines() if line.startswith("  ")]
    assert [command[:3] for command in commands] == [["connectary", "count", "all.csv"]] * 2
    keys = [command[-1] for command in commands]
    assert keys == ["id=id", "student=student"]
    found = [groups(tmp_path, "all.csv", by="level", table=table, key=key)[0] for key in keys]
    assert found == [["A", "B"], ["B", "A"]]


def test_rows_are_joined_by_their_numbers_only_on_request(tmp_path):
    texts, table = answers(tmp_path, "topic", "rain", "rain"), "no,level\n2,B\n1,A\n"
    with pytest.raises(AmbiguousInput, match="--metadata-key no=row-number"):
        groups(*texts, by="level", table=table)
    assert groups(*texts, by="level", table=table, key="no=row-number")[0] == ["A", "B"]


def test_whatever_other_numbers_the_tables_hold_no_text_gets_a_wrong_group(tmp_path):
    chance, joined = random.Random(1), 0
    for _ in range(40):
        students = chance.sample(range(1, 7), 6)
        name, serial = chance.choice(["student", "pupil"]), chance.choice(["id", "n"])
        texts = answers(tmp_path, "id,student", *(f"{n},{s}" for n, s in enumerate(students, 1)))
        rows = enumerate(chance.sample(students, 6), start=1)
        table = f"{serial},{name},level\n" + "".join(f"{n},{s},L{s}\n" for n, s in rows)
        try:
            assert groups(*texts, by="level", table=table)[0] == [f"L{s}" for s in students]
            joined += 1
        except AmbiguousInput as doubt:
            assert ("--metadata-key", f"{name}=student") in doubt.choices
    assert joined >= 5


def test_a_text_carries_its_fields_and_its_row(tmp_path):
    texts = answers(tmp_path, "id,Task", "ann,story")
    [text] = sources(*texts, by="task", table="id,Score\nann,3.5\n").texts(print)
    assert text.group == "story"
    assert text.fields.items() >= {"id": "ann", "task": "story", "score": "3.5"}.items()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,level\nann.txt,B1\n", 'line 2: "ann.txt" may be .*first/ann.txt or .*second/ann'),
        ("file,level\nlist,B1\nlist,B2\n", "line 3: .* another level in line 2"),
        ("file,levle\nlist,B1\n", 'no column "level", only file, levle'),
        ("file,level\nnobody,B1\n", 'gives no "level" for any text'),
        ("file,level\nlist,\nblank,\n", 'the column "level" is blank'),
    ],
)
def test_a_table_that_cannot_be_joined_is_refused_before_any_text_is_given(folder, table, message):
    with pytest.raises(ConnectaryError, match=message):
        sources(folder, "essays", by="level", table=table).texts(print)


@pytest.mark.parametrize(
    ("by", "message"),
    [("levle", 'no field "levle".*Did you mean "level"'), ("L1", '"L1" is blank in every text')],
)
def test_a_missing_or_blank_field_is_refused_before_any_text_is_given(tmp_path, by, message):
    with pytest.raises(ConnectaryError, match=message):
        sources(*answers(tmp_path, "level,L1", "B1,", "B2,"), by=by).texts(print)

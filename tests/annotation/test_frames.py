"""The Python functions give what the commands give."""

import io
import warnings
from contextlib import chdir

import pandas
import pytest
from tests.annotation.essays import BO, FORMS, run, uses
from tests.corpus.packing import workbook

import connectary


def test_the_frames_are_the_commands_tables(folder):
    with chdir(folder):
        found = connectary.annotate("essays", model=False)
        counted = connectary.count(["essays"], model=False, only="subordinator", long=True)
    assert not (folder / ".connectary").exists()
    rows = uses(folder, "essays")
    assert list(found) == list(rows[0]) and list(found["form"]) == FORMS
    assert list(found["sense"]) == [row["sense"] for row in rows]
    printed = run(folder, "count", "essays", "--only", "subordinator", "--long").stdout
    pandas.testing.assert_frame_equal(
        counted.astype({"group": object, "document": object, "level": object, "item": object}),
        pandas.read_csv(io.StringIO(printed)),
        check_dtype=False,
    )


def test_texts_may_be_given_by_name():
    found = connectary.annotate({"bo": BO}, model=False)
    assert [BO[row.start : row.end] for row in found.itertuples()] == ["but", "Although"]
    assert connectary.annotate({"none": "Eggs."}, model=False).shape == (0, found.shape[1])


LEFT, DRY = "We left because it rained.", "It was dry."


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        ([DRY, None, LEFT], ["0", "1", "2"]),
        (iter([DRY, "", LEFT]), ["0", "1", "2"]),
        (pandas.Series([DRY, None, LEFT], ["a", "b", "a"]), ["a", "b", "a@3"]),
        (pandas.DataFrame({"Body": [DRY, None, LEFT]}, [7, 8, 9]), ["7", "8", "9"]),
        (pandas.DataFrame({"text": [DRY, "", LEFT], "ID": [4, 5, None]}), ["4", "5", "2"]),
    ],
)
def test_texts_may_be_a_list_a_series_or_a_frame_and_each_gets_its_row(texts, names):
    counts = connectary.count(texts, model=False)
    assert (list(counts["document"]), list(counts["connectives"])) == (names, [0, 0, 1])


@pytest.mark.parametrize(
    "paths",
    [
        ["esays"],
        ["my esays", "other esays"],
        ["essays", "the essays of the second year"],
        ["essays/first/ann.txt", LEFT, DRY],
        ["what I did on my holiday.docx"],
        pandas.Series(["ann.txt", "bo.txt"]),
    ],
)
def test_a_mistyped_path_is_not_taken_for_a_text(folder, paths):
    with chdir(folder), pytest.raises(connectary.ConnectaryError, match="no such file"):
        connectary.annotate(paths, model=False)


def test_a_series_may_hold_paths_or_texts_of_one_word(folder):
    with chdir(folder):
        assert list(connectary.annotate(pandas.Series(["essays"]), model=False)["form"]) == FORMS
        assert list(connectary.count(pandas.Series(["yes", "no"]), model=False)["words"]) == [1, 1]


def test_a_frames_columns_are_fields_as_a_tables_are(tmp_path):
    rows = [
        {"writer": f"w{n}", "level": level, "text": " ".join([DRY] * 3 + [LEFT] * (n % 3 + level))}
        for n in range(8)
        for level in (1, 2)
    ]
    frame = pandas.DataFrame(rows)
    frame.to_csv(tmp_path / "essays.csv", index=False)
    with warnings.catch_warnings(action="ignore"):
        ours, theirs = (
            connectary.count(texts, by="Level", paired_by="writer", model=False)
            for texts in (frame.set_index("writer"), tmp_path / "essays.csv")
        )
    assert len(ours) and ours.equals(theirs)
    with pytest.raises(connectary.ConnectaryError, match='Did you mean "level"'):
        connectary.annotate(frame, by="levle")


@pytest.mark.parametrize("function", [connectary.annotate, connectary.substitute])
def test_a_frames_text_column_is_named_where_it_is_in_doubt(function):
    frame = pandas.DataFrame({"text": ["It was very dry."], "answer": [LEFT]})
    with pytest.raises(connectary.ConnectaryError, match='"text" or "answer"'):
        function(frame, model=False)
    with pytest.raises(connectary.ConnectaryError, match='no "text" field or column'):
        function(frame[["answer"]], model=False)
    assert len(function(frame, text_field="answer", model=False)) == 1


def test_substitute_gives_back_the_other_cells_of_a_frames_rows():
    frame = pandas.DataFrame({"set": [1, None], "stimulus": [LEFT, DRY]})
    answers = connectary.substitute(frame, "since", model=False)
    assert [(one.line, one.passage, one.fields) for one in answers] == [
        (1, LEFT, {"set": "1"}),
        (2, DRY, {"set": ""}),
    ]


def test_an_empty_list_is_an_empty_corpus():
    with pytest.raises(connectary.ConnectaryError, match="empty"):
        connectary.count([], model=False)


def test_one_string_is_always_a_path():
    with pytest.raises(connectary.ConnectaryError, match="no such file"):
        connectary.annotate("We left because it rained.", model=False)


def test_agreement_is_a_frame(folder):
    run(folder, "annotate", "essays", "-o", "uses.csv")
    assert set(connectary.agreement(folder / "uses.csv", model=False)["value"]) == {1}


def test_python_has_the_options_that_settle_a_doubt(tmp_path):
    german = "Wir sind nach Hause gegangen, weil es regnete und meine Schwester müde geworden war."
    book = workbook(a=[["text"], [german]], backup=[["text"], [german]])
    (tmp_path / "a.xlsx").write_bytes(book)
    (tmp_path / "about.csv").write_text("no,group\n1,A\n")
    with pytest.warns(UserWarning):
        counts = connectary.count(
            tmp_path / "a.xlsx",
            sheet="a",
            any_language=True,
            metadata=tmp_path / "about.csv",
            metadata_key="no=row-number",
            model=False,
        )
    assert list(counts["group"]) == ["A"]

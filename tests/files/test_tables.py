import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectary.files.decoding import decode
from connectary.files.errors import ConnectaryError
from connectary.files.spreadsheet import spreadsheet
from connectary.files.tables import read_table

CELLS = st.text('ab é’,;|"\t\n', min_size=1, max_size=8).map(lambda cell: f"x{cell}".strip())


def table(folder, content, name="forms.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(folder / name, ["form", "note"], {"connective": "form"})


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    rows=st.lists(st.tuples(CELLS, CELLS), max_size=4),
    separator=st.sampled_from("\t,;|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    above=st.sampled_from([[], [["My forms", ""], ["", ""]], [["Form"], []]]),
)
def test_whatever_a_spreadsheet_saves_comes_back(
    tmp_path_factory, rows, separator, encoding, above
):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([*above, ["Form ", "NOTE"], *rows, ["", ""]])
    found = table(tmp_path_factory.mktemp("table"), out.getvalue().encode(encoding))
    assert [(row["form"], row["note"]) for row in found] == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("note", ["Zoë", "Müller’s café", "“so” – 5 €", "é", "’tis"])
def test_accents_survive_in_the_shortest_table(tmp_path, note, encoding):
    assert table(tmp_path, f"form,note\nso,{note}\n".encode(encoding))[0]["note"] == note


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("αβμΔ±×°²–é’ a1(=", min_size=1, max_size=30))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


def test_damaged_utf8_is_refused_rather_than_garbled():
    assert decode("It’s late".encode() + b"\xff") is None


def test_rows_know_the_line_on_which_they_start(tmp_path):
    rows = table(tmp_path, 'sep=;\r\nConnective;Note\r\n\r\nso;"a\r\nb"\r\n# no\r\nif\r\n')
    assert [(row.place, row["form"], row["note"]) for row in rows] == [
        ("forms.csv, line 4", "so", "a\nb"),
        ("forms.csv, line 7", "if", ""),
    ]


def test_the_apostrophe_that_guards_a_formula_is_no_part_of_the_cell(tmp_path):
    assert table(tmp_path, "form,note\n'cause,'=so\n")[0].cells == {"form": "'cause", "note": "=so"}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("'=+-@ \t\n", max_size=4).map(lambda start: f"{start}x"), st.sampled_from(",\t"))
def test_a_cell_that_we_write_comes_back_only_trimmed(tmp_path_factory, cell, separator):
    written = spreadsheet(["form", "note"], [["so", cell]], separator)
    assert table(tmp_path_factory.mktemp("table"), written)[0]["note"] == cell.strip()


def test_a_workbook_reads_like_its_text(tmp_path):
    book = openpyxl.Workbook()
    for row in [[], [None, "My forms"], [None, "Form", "Note"], [None, "so", 2005]]:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(tmp_path / "forms.xlsx")
    [row] = read_table(tmp_path / "forms.xlsx", ["form"])
    assert (row.place, row["form"], row["note"]) == (
        "forms.xlsx, sheet Sheet, line 4",
        "so",
        "2005",
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "so,fine\n", "a.csv: no row names the columns.*form, note"),
        ("a.csv", "form,note\nso,yes, indeed\n", "a.csv, line 2: this row has 3 cells"),
        ("a.csv", "form,note,Form\n", 'a.csv, line 1: two columns give "form"'),
        ("a.csv", b"PK\3\4\0\0\0", "a.csv: this is not text"),
        ("a.xlsx", "form,note\n", "a.xlsx: it is damaged, or is not a workbook"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(tmp_path, name, content, message):
    with pytest.raises(ConnectaryError, match=message):
        table(tmp_path, content, name)


def test_rows_carry_their_sheet_and_hidden_ones_are_read(tmp_path):
    book = openpyxl.Workbook()
    for sheet in book.active, book.create_sheet("Backup"):
        sheet.append(["form"])
        sheet.append(["so"])
        sheet.row_dimensions[2].hidden = True
    book["Backup"].sheet_state = "hidden"
    book.save(tmp_path / "forms.xlsm")
    rows = read_table(tmp_path / "forms.xlsm", ["form"])
    assert [(row.sheet, row["form"]) for row in rows] == [("Sheet", "so"), ("Backup", "so")]


def test_a_row_that_starts_with_a_hash_can_be_data(tmp_path):
    (tmp_path / "a.csv").write_text("note,form\n# check this,so\n# only a remark\n,if\n")
    for as_data, forms in (False, ["if"]), (True, ["so", "if"]):
        rows = read_table(tmp_path / "a.csv", ["form"], hash_is_data=as_data)
        assert [row["form"] for row in rows] == forms

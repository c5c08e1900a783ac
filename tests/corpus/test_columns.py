import random
import shutil

from tests.corpus.samples import CASES, TEXT, delimited, read, sources, texts, write

from connectary.corpus.options import ReadingOptions
from connectary.corpus.prose import unwrap

LEFT, STAYED = "She left because it rained.", "He stayed although it was late."


def test_a_table_about_the_texts_is_passed_over_and_named(tmp_path):
    table = shutil.copy(CASES / "speeches-meta.tsv", tmp_path)
    write(tmp_path / "speeches.txt", TEXT)
    [document], dropped = read(tmp_path)
    assert document.text == TEXT
    assert dropped.files == {"no text column": [table]}
    assert texts(table, options=ReadingOptions("Body")) == ["Lower house"] * 2


def test_a_column_of_sentence_numbers_is_not_the_text():
    assert texts(CASES / "sentence-number.csv") == [LEFT, STAYED]


def test_two_stray_quotation_marks_join_no_rows():
    rows = ['"We left because it rained, she said.', STAYED, 'The board measures 12"']
    assert texts(CASES / "stray-quote.tsv") == rows


def test_a_spreadsheets_day_number_gives_its_year():
    assert [source.year for source in sources(CASES / "serial-date.csv")] == [2020]


def test_a_table_as_a_spreadsheet_writes_it_keeps_its_rows(tmp_path):
    chance = random.Random(4)
    parts = [LEFT, STAYED, '"Go," she said.', 'It is 12" long.', "Yes; no, maybe.", "\n", "\n\n"]
    for _ in range(150):
        cells = [" ".join([LEFT, *chance.choices(parts, k=3)]) for _ in range(chance.randint(1, 4))]
        table = delimited(["id", "body"], *enumerate(cells), separator=chance.choice(",;\t"))
        assert texts(write(tmp_path / "a.csv", table)) == list(map(unwrap, cells))

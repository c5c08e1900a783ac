"""Each format, as another program reads it."""

from functools import partial

import conllu
import lxml.html
import openpyxl
import pandas
from bioc import brat
from tests.annotation.essays import BO, FORMS, run, uses, write

TREEBANK = """\
# sent_id = a-1
# text = We didn't go even though it rained.
1	We	we	PRON	PRP	_	4	nsubj	_	_
2-3	didn't	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	_	4	aux	_	_
3	n't	not	PART	RB	_	4	advmod	_	_
4	go	go	VERB	VB	_	0	root	_	Entity=(1)
5	even	even	ADV	RB	_	8	advmod	_	Mine=1
6	though	though	SCONJ	IN	_	8	mark	_	_
7	it	it	PRON	PRP	_	8	nsubj	_	_
8	rained	rain	VERB	VBD	_	4	advcl	_	SpaceAfter=No
9	.	.	PUNCT	.	_	4	punct	_	_

"""


def test_the_tables_hold_the_same_rows_and_no_formula(folder):
    rows = uses(folder, "essays")
    for name, read in (
        ("uses.csv", pandas.read_csv),
        ("uses.xlsx", partial(pandas.read_excel, engine="openpyxl")),
    ):
        run(folder, "annotate", "essays", "-o", name)
        frame = read(folder / name)
        assert list(frame) == list(rows[0])
        for column in "keyword", "sense", "probability", "start", "event_noun":
            assert list(frame[column]) == [row[column] for row in rows]
    cells = [cell for row in openpyxl.load_workbook(folder / "uses.xlsx")["uses"] for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=1+1")} == {"s"}
    assert ",=1+1" not in (folder / "uses.csv").read_text().replace('"', "")


def test_brat_files_agree_with_their_texts(folder):
    run(folder, "annotate", "essays", "-f", "brat", "-o", "brat")
    found = []
    for path in sorted((folder / "brat").rglob("*.ann")):
        text = path.with_suffix(".txt").read_bytes().decode()
        for entity in brat.loads(text, path.read_text("utf-8")).entities:
            assert entity.text == " ".join(
                text[at.begin : at.end] for at in sorted(entity.locations)
            )
            assert f"\t{entity.type}\n" in (folder / "brat/annotation.conf").read_text()
            found.append(entity.text.lower())
    assert found == [form.replace(" ...", "") for form in FORMS]


def test_conllu_has_the_labels_of_disrpt(folder):
    sentences = conllu.parse(run(folder, "annotate", "essays/first", "-f", "conllu").stdout)
    labels = [(token["form"], token["misc"]["Conn"]) for one in sentences for token in one]
    assert [f"{form}/{label[0]}" for form, label in labels if label != "O"] == [
        *("because/B", "since/B", "If/B", "then/B", "However/B", "even/B", "though/I", "because/B")
    ]


def test_a_treebank_keeps_its_tokens_and_columns(tmp_path):
    write(tmp_path, {"bank.conllu": TREEBANK})
    [ours] = conllu.parse(run(tmp_path, "annotate", "bank.conllu", "-f", "conllu").stdout)
    [theirs] = conllu.parse(TREEBANK)
    assert [token["form"] for token in ours.filter(misc__Conn="B-conn")] == ["even"]
    for token in ours:
        kept = {key: value for key, value in (token["misc"] or {}).items() if "Conn" not in key}
        token["misc"] = kept or None
    assert list(ours) == list(theirs)


def test_the_page_shows_the_text_as_text_and_links_each_use(folder):
    page = lxml.html.fromstring(run(folder, "annotate", "essays/second", "-f", "html").stdout)
    assert page.find_class("text")[0].text_content() == BO
    links = page.xpath("//a[contains(@class, 'Comparison')]")
    assert [link.text for link in links] == ["but", "Although"]
    assert [page.get_element_by_id(link.get("href")[1:]).text for link in links] == FORMS[-2:]

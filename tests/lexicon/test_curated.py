import unicodedata

import pytest

from connectary.files.errors import ConnectaryError
from connectary.lexicon.curated import TABLES, Curated, read_curated
from connectary.lexicon.entries import Note
from connectary.lexicon.facts import Label, Statement
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import Attribute, Basis, Category, Connective, Relation

INVENTORY = {
    form: Connective(form, Category.SUBORDINATOR, variants)
    for form, variants in {"until": ("till",), "and": (), "whereas": (), "if ... then": ()}.items()
}


@pytest.fixture
def curate(tmp_path):
    def read(name, *rows, table=None):
        header = ",".join(TABLES[table or name.partition(".")[0]])
        (tmp_path / name).write_text("\n".join([header, *rows]), encoding="utf-8")
        return read_curated(tmp_path, INVENTORY)

    return read


def test_no_folder_and_empty_tables_correct_nothing(tmp_path, curate):
    assert read_curated(tmp_path / "none", INVENTORY) == Curated()
    for name in ("README.txt", "inventory-added.tsv", "~$notes.xlsx", "notes.tsv~", "hidden.tsv"):
        (tmp_path / name).touch()
    assert curate("relations.csv") == Curated()


def test_a_label_is_read_however_it_is_typed(curate):
    curated = curate("attributes.csv", "If…Then,Veridicality,Non veridical,Ann,Lee 2020")
    label = Label("if ... then", Attribute.VERIDICALITY, "non-veridical", "Ann (Lee 2020)")
    assert curated.labels == (label,)


def test_curators_who_agree_are_both_named(curate):
    rows = ["till,type,mixed,Ann,A", "until,type,mixed,Bo,B", "until,type,mixed,Bo,B"]
    assert [label.source for label in curate("attributes.csv", *rows).labels] == ["Ann (A); Bo (B)"]


def test_a_hypernym_is_stored_as_the_converse_hyponym(curate):
    [found] = curate(
        "relations-ann.txt", "and,Hypernym of,whereas,Ann,A", table="relations"
    ).statements
    place = "relations-ann.txt, line 2"
    assert found == Statement("whereas", Relation.HYPONYM, "and", Basis.CURATED, "Ann (A)", place)


def test_a_review_is_handed_back_with_its_passages_and_unanswered_rows(tmp_path):
    (tmp_path / "Review (1).csv").write_text(
        "A;B;Predicted;Relation;Curator;Source;Passage\n"
        "and;whereas;synonym;;;;It is ___ so.\nand;till;synonym;exclusive;Ann;;It is ___ so.\n"
    )
    [found] = read_curated(tmp_path, INVENTORY).statements
    assert (found.a, found.relation, found.b, found.source) == ("and", "exclusive", "until", "Ann")
    assert read_curated(tmp_path, INVENTORY).unread == ()


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        (
            "notes.csv",
            "no,connective,note,curator\n#1,and,Common.,Ann\n# checked\n#2,till,Old.,Ann",
            "notes.csv, lines 2, 4: not read, since a row that starts with #",
        ),
        ("hidden.csv", "example,curator\n#ab23456789abcdef,Ann", "hidden.csv, line 2: not read"),
        ("inventory.csv", "no,form,category\n#1,whilom,adverbial", "inventory.csv, line 2: not"),
        ("relations.csv", "a,relation,b\nand,,till", 'line 2: not read, since "relation" is blank'),
        ("ann/2020/Notes.XLSX", "", "Notes.XLSX: not read, since it is in a subfolder"),
        ("Inventory.numbers", "", "Inventory.numbers: not read, since it is no table"),
        ("ann/inventory.tsv", "", "inventory.tsv: not read, since it is in a subfolder"),
    ],
)
def test_what_may_be_a_correction_and_is_not_read_is_named(tmp_path, name, text, warning):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text(text)
    curated = read_curated(tmp_path, INVENTORY)
    assert curated == Curated(unread=curated.unread)
    assert [warning in message for message in curated.unread] == [True]


def test_plain_comments_and_hidden_folders_need_no_warning(tmp_path, curate):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/notes.txt").touch()
    assert curate("notes.csv", "# 3 more to come", "#and,Common.,Ann,") == Curated()


@pytest.mark.parametrize(("listed", "noted"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_an_accent_matches_however_it_was_typed(tmp_path, listed, noted):
    rows = unicodedata.normalize(listed, "form,category\nà propos,adverbial")
    (tmp_path / "inventory.csv").write_text(rows, encoding="utf-8")
    rows = unicodedata.normalize(noted, "connective,note,curator\nÀ propos,French.,Ann")
    (tmp_path / "notes.csv").write_text(rows, encoding="utf-8")
    assert list(read_curated(tmp_path, load_inventory(tmp_path)).notes) == ["\xe0 propos"]


def test_notes_keep_their_order_and_examples_are_hidden_by_id(curate):
    curate("hidden.csv", "00AB12,Ann,")
    curated = curate("notes.csv", 'till,"Older, not shorter.",Ann,OED', "until,Common.,Bo,")
    assert curated.hidden == {"00ab12"}
    assert curated.notes == {
        "until": (Note("Older, not shorter.", "Ann (OED)"), Note("Common.", "Bo"))
    }


@pytest.mark.parametrize(
    ("name", "rows", "message"),
    [
        ("attributes.csv", ["untill,type,causal,Ann,A"], 'line 2: "untill".*Did you mean "until"'),
        ("attributes.csv", ["and,polarty,negative,Ann,A"], 'Did you mean "polarity"'),
        ("attributes.csv", ["and,type,casual,Ann,A"], 'Did you mean "causal"'),
        ("attributes.csv", ["and,type,not-applicable,Ann,A"], "one of additive, temporal"),
        ("attributes.csv", ["and,type,causal,,A"], 'line 2: "curator" is blank'),
        ("attributes.csv", ["and,type,causal,Ann,"], 'line 2: "source" is blank'),
        (
            "attributes.csv",
            ["till,type,causal,Ann,A", "", "until,type,temporal,Bo,B"],
            'line 4: "until type temporal" contradicts attributes.csv, line 2, "until type causal"',
        ),
        ("relations.csv", ["and,synonim,until,Ann,A"], 'Did you mean "synonym"'),
        ("relations.csv", ["till,synonym,until,Ann,A"], 'both sides are "until"'),
        ("hidden.csv", ["1.23E+15,Ann,A"], "not the id of an example"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_the_fix(curate, name, rows, message):
    with pytest.raises(ConnectaryError, match=message):
        curate(name, *rows)


@pytest.mark.parametrize(
    ("name", "message"),
    [("atributes.tsv", 'Did you mean "attributes"'), ("relations.numbers", "Save it as")],
)
def test_a_table_that_would_go_unread_is_an_error(curate, name, message):
    with pytest.raises(ConnectaryError, match=message):
        curate(name, table="attributes")

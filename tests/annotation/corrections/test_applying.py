"""Corrections, made as a person makes them: in a spreadsheet, or in brat's files."""

import csv
import io
import json
import random
from collections import Counter

import openpyxl
import pytest
from sklearn.metrics import cohen_kappa_score
from tests.annotation.essays import ANN, counts, rows_in, run, save, uses, write
from tests.cli.running import connectary

from connectary.detect.model import runtime

FIRST = "essays/first/ann.txt"


@pytest.fixture
def edited(folder):
    """The rows, with "however" removed, a sense changed and "until" added."""
    write(folder, {FIRST: ANN + "We can wait until noon.\r\n"})
    run(folder, "annotate", "essays", "-o", "uses.csv")
    rows = [row for row in rows_in(folder / "uses.csv") if row["form"] not in ("however", "until")]
    next(row for row in rows if row["form"] == "since")["sense"] = "Reason"
    return [*rows, {"document": FIRST, "keyword": "until"}]


def curated(rows):
    return [(row["form"], row["sense"]) for row in rows if row["basis"] == "curated"]


def check(rows):
    assert curated(rows) == [("since", "reason"), ("until", "later event")]
    assert "however" not in [row["form"] for row in rows]
    since = next(row for row in rows if row["form"] == "since")
    assert (since["predicted_sense"], since["probability"]) == ("earlier event", None)
    assert (since["class"], since["arg2"]) == ("Contingency", "we arrived")


@pytest.mark.parametrize(
    "saved",
    [{}, {"delimiter": ";", "encoding": "utf-8-sig", "top": "My uses\n\n"},
     {"delimiter": "\t", "encoding": "utf-16"}],
)  # fmt: skip
def test_a_use_is_removed_added_and_changed_however_the_table_is_saved(folder, edited, saved):
    save(folder / "mine.csv", edited[::-1][1:] + edited[-1:], **saved)
    rows = uses(folder, "essays", "--corrections", "mine.csv")
    check(rows)
    counted = counts(folder, "essays", "--corrections", "mine.csv")
    totals = Counter({row["document"]: int(row["connectives"]) for row in counted})
    assert +totals == Counter(row["document"] for row in rows)


def test_brat_files_are_corrected_alike_and_from_another_folder_too(folder, edited):
    run(folder, "annotate", "essays", "-f", "brat", "-o", "brat")
    file, start = folder / "brat/first/ann.ann", len(ANN) + len("We can wait ")
    lines = [line for line in file.read_text().split("\n") if "However" not in line]
    lines = [line.replace("earlier_event", "reason") for line in lines if "until" not in line]
    file.write_text("\r\n".join([*lines, f"T99\tlater_event {start} {start + 5}\tuntil"]))
    check(uses(folder, "essays", "--corrections", "brat"))
    check(uses(folder / "essays", ".", "--corrections", "../brat/first"))


@pytest.mark.parametrize("name", ["uses.xlsx", "uses.jsonl", "uses.csv", "brat"])
def test_an_annotation_that_is_not_edited_changes_nothing(folder, name):
    run(folder, "annotate", "essays", "-o", name, "-f", name.rpartition(".")[2])
    assert uses(folder, "essays", "--corrections", name) == uses(folder, "essays")


@pytest.mark.parametrize("end", [b"\r", b"\r\n"])
def test_json_lines_may_end_in_any_way(folder, end):
    run(folder, "annotate", "essays", "-o", "uses.jsonl")
    file = folder / "uses.jsonl"
    file.write_bytes(file.read_bytes().replace(b"\n", end))
    assert uses(folder, "essays", "--corrections", file.name) == uses(folder, "essays")


def test_json_lines_may_hold_the_floats_and_nan_of_a_data_frame(folder):
    ours = uses(folder, "essays")
    lines = (json.dumps(json.loads(json.dumps(row), parse_int=float)) for row in ours)
    write(folder, {"uses.jsonl": "\n".join(lines).replace("null", "NaN")})
    assert uses(folder, "essays", "--corrections", "uses.jsonl") == ours


@pytest.mark.parametrize("table", ["", "document,keyword,sense\n"])
def test_a_table_with_no_rows_is_not_passed_over_in_silence(folder, table):
    write(folder, {"mine.csv": table})
    done = run(folder, "count", "essays", "--corrections", "mine.csv")
    assert f"The corrections have no row for {FIRST}" in done.stderr


@pytest.mark.parametrize("model", ["--model", "--no-model"])
def test_mining_with_corrections_runs_the_encoder_only_with_the_model(tmp_path, monkeypatch, model):
    doubtful = "As he left, she laughed as she knew it, and while it rained she waited."
    write(tmp_path, {"a.txt": doubtful, "mine.csv": "document,keyword,sense\na.txt,while,contrast"})
    read, encode = [], runtime.encode
    monkeypatch.setattr(runtime, "encode", lambda excerpt: read.append(excerpt) or encode(excerpt))
    corrections = "--corrections", "mine.csv", "--missing-rows", "keep"  # so ours are sought too
    connectary(tmp_path, "mine", "a.txt", *corrections, model, "--workers", 1)
    assert bool(read) == (model == "--model")


def test_a_workbook_can_lose_every_row_of_a_text(folder):
    run(folder, "annotate", "essays", "-o", "uses.xlsx")
    book = openpyxl.load_workbook(folder / "uses.xlsx")
    book["uses"].delete_rows(book["uses"].max_row - 1, 2)
    book["uses"]["H2"] = "none"
    book.save(folder / "uses.xlsx")
    done = run(folder, "count", "essays", "--corrections", "uses.xlsx", "--csv")
    assert "0 added, 3 removed, 0 changed" in done.stderr
    assert [row["connectives"] for row in csv.DictReader(io.StringIO(done.stdout))] == [*"5000"]


def test_corrections_of_a_text_that_has_changed_are_named_and_not_moved(folder, edited):
    save(folder / "mine.csv", edited)
    write(folder, {FIRST: "Well. " + ANN})
    done = run(folder, "count", "essays", "--corrections", "mine.csv", status=2)
    assert f"{FIRST} has changed since it was annotated" in done.stderr
    assert 'mine.csv, line 3: "since" is not at offset' in done.stderr
    assert not done.stdout


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sense": "raeson"}, 'Did you mean "reason"'),
        ({"sense": ""}, "its sense is blank"),
        ({"class": "Temporal"}, 'change the "sense" cell'),
        ({"start": "soon"}, "no offset"),
        ({"start": "9000", "end": "9007"}, "is not at offset 9000"),
        ({"start": "", "end": "", "left": "", "right": ""}, "occurs 2 times"),
        ({"start": "3", "end": "7", "keyword": "went"}, "not in the inventory"),
    ],
)
def test_a_row_that_cannot_be_applied_is_named(folder, edited, change, message):
    save(folder / "mine.csv", [edited[0] | change, *edited[1:]])
    said = " ".join(
        run(folder, "count", "essays", "--corrections", "mine.csv", status=2).stderr.split()
    )
    assert "mine.csv, line 2: " in said and message in said


def test_corrections_of_other_texts_are_named(folder, edited):
    save(folder / "mine.csv", edited)
    done = run(folder, "count", "essays/first", "--corrections", "mine.csv")
    assert "not used for essays/second/ann.txt" in done.stderr


@pytest.mark.slow
def test_a_site_keeps_to_corrections_and_marks_them(folder, edited):
    save(folder / "mine.csv", edited)
    options = "--no-model", "--workers", 1

    def lines():
        connectary(folder, "learn", *options)
        lexicon = json.loads((folder / ".connectary/lexicon.json").read_bytes())
        found = lexicon["concordance"].items()
        return lexicon, {form: [(x["sense"], x["curated"]) for x in its] for form, its in found}

    connectary(folder, "mine", "essays", "--corrections", "mine.csv", *options)
    lexicon, shown = lines()
    assert lexicon["corrected_texts"] == 2 and "however" not in shown
    assert (shown["since"], shown["until"]) == ([("reason", True)], [("later event", True)])
    assert shown["because"] == [("reason", False)]
    connectary(folder, "mine", "essays", *options)
    lexicon, shown = lines()
    assert lexicon["corrected_texts"] == 0 and "however" in shown and not shown["since"][0][1]


def figures(folder, *names):
    done = connectary(folder, "agree", *names, "--no-model", "--json")
    return {(row["what"], row["measure"]): row for row in map(json.loads, done.stdout.splitlines())}


def test_agreement_with_ours_is_that_with_the_table_that_we_wrote(folder, edited):
    save(folder / "mine.csv", edited[:-1])
    written = rows_in(folder / "uses.csv")
    found = figures(folder, "mine.csv")
    assert found == figures(folder, "mine.csv", "uses.csv")
    both = len(edited) - 1
    assert found["uses", "F1"]["value"] == round(2 * both / (both + len(written)), 4)
    assert found["senses", "share"]["value"] == round(1 - 1 / both, 4)
    assert 0 < found["uses", "kappa"]["value"] < found["uses", "F1"]["value"]
    listed = connectary(folder, "agree", "mine.csv", "uses.csv", "--differences").stdout
    assert "since,reason,earlier event" in listed and "However,no use," in listed


def test_kappa_on_senses_is_cohens(tmp_path):
    write(tmp_path, {f"essays/{n}.txt": ANN for n in range(8)})
    run(tmp_path, "annotate", "essays", "-o", "uses.csv")
    ours, draw = rows_in(tmp_path / "uses.csv"), random.Random(0)
    theirs = [row | {"sense": draw.choice([row["sense"], "result"])} for row in ours]
    save(tmp_path / "mine.csv", theirs)
    found = figures(tmp_path, "mine.csv", "uses.csv")["senses", "kappa"]
    expected = cohen_kappa_score(*([row["sense"] for row in rows] for rows in (ours, theirs)))
    assert found["value"] == pytest.approx(expected, abs=1e-4)
    assert found["low"] < found["value"] < found["high"]

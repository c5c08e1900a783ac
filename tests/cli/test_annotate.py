import json

import pytest
from tests.annotation.essays import ANN, ESSAYS, FORMS, run, uses, write
from tests.cli.running import connectary

from connectary import workers
from connectary.annotation.rows import words_at
from connectary.detect import texts
from connectary.detect.identifier import Identifier


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path)


def test_every_use_is_given_with_offsets_into_the_file_as_it_stands(folder):
    rows = uses(folder, "essays")
    assert [row["form"] for row in rows] == FORMS  # a repeated sentence counts twice
    for row in rows:
        assert words_at(ESSAYS[row["text_file"]], row["spans"]).lower() == row["form"]
    assert {(row["document"], row["group"]) for row in rows} == {
        ("essays/first/ann.txt", "first"),
        ("essays/second/ann.txt", "second"),
    }
    because, since, _, however, *_ = rows
    assert (because["arg1"], because["arg2"]) == ("We went home", "it was late")
    assert (because["class"], since["class"]) == ("Contingency", "Temporal")
    assert (since["chosen_by"], since["basis"]) == ("parse", "predicted")
    assert however["arg1"] == "If the café opens, then we will go"


def test_extracted_text_is_written_out_and_the_offsets_count_in_it(tmp_path):
    records = [{"id": name, "text": f"We left because {name} was late."} for name in ("Al", "Bea")]
    write(tmp_path, {"posts.jsonl": "\n".join(map(json.dumps, records))})
    run(tmp_path, "annotate", "posts.jsonl", "-o", "uses.jsonl")
    rows = list(map(json.loads, (tmp_path / "uses.jsonl").read_text().splitlines()))
    assert [row["document"] for row in rows] == ["posts.jsonl#Al", "posts.jsonl#Bea"]
    for row in rows:
        assert (tmp_path / row["text_file"]).read_text()[row["start"] : row["end"]] == "because"


def test_a_long_text_gives_the_same_uses_in_blocks(tmp_path, monkeypatch):
    write(tmp_path, {"long.txt": "\r\n".join([ANN] * 4)})
    whole = uses(tmp_path, "long.txt")
    monkeypatch.setattr(texts, "BLOCK", 100)
    assert len(whole) == 24
    assert uses(tmp_path, "long.txt") == whole


def test_an_interrupted_run_goes_on_from_where_it_stopped(folder, monkeypatch):
    analysed, identify = [], Identifier.identify

    def interrupted(self, sentences):
        if analysed and None not in analysed:
            analysed.append(None)
            raise KeyboardInterrupt
        analysed.extend((parse.text, previous) for parse, previous in sentences)
        return identify(self, sentences)

    monkeypatch.setattr(workers, "BATCH", 4)
    monkeypatch.setattr(Identifier, "identify", interrupted)
    run(folder, "annotate", "essays", "-o", "uses.csv", status=130)
    assert not (folder / "uses.csv").exists()
    assert [row["form"] for row in uses(folder, "essays")] == FORMS
    assert len(analysed) == len(set(analysed))


@pytest.mark.parametrize("command", [("identify", "essays"), ("agree", "uses.csv")])
def test_identify_and_agree_use_the_work_folders_cache_and_never_make_one(
    folder, command, monkeypatch
):
    run(folder, "annotate", "essays", "-o", "uses.csv", "--work", "kept")
    afresh = connectary(folder, *command, "--no-model").stdout
    assert not (folder / ".connectary").exists()
    (folder / "kept").rename(folder / ".connectary")
    monkeypatch.delattr(Identifier, "identify")
    assert connectary(folder, *command, "--no-model").stdout == afresh


@pytest.mark.slow
def test_identify_gives_the_same_marks_on_two_workers(folder, monkeypatch):
    monkeypatch.setattr(workers, "BATCH", 4)
    command = "identify", "essays", "--no-model", "--workers"
    alone = connectary(folder, *command, 1).stdout
    monkeypatch.delattr(Identifier, "identify")  # in this process only
    assert "[because]" in alone and connectary(folder, *command, 2).stdout == alone


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing"], "missing"),
        (["essays", "-f", "xslx"], 'Did you mean "xlsx"'),
        (["essays", "-f", "brat"], "needs a folder"),
        (["essays", "-f", "brat", "-o", "essays/first", "--force"], "holds other files"),
        (["essays", "-o", "kept.csv"], "any corrections in it"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_lost(folder, arguments, message):
    write(folder, {"kept.csv": "a day's work"})
    assert message in " ".join(run(folder, "annotate", *arguments, status=2).stderr.split())
    assert (folder / "kept.csv").read_text() == "a day's work"
    assert (folder / "essays/first/ann.txt").read_bytes() == ANN.encode()

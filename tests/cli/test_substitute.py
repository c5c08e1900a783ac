import csv
import io
import json
import sys

import pytest
from tests.cli.running import answer, connectary

from connectary.lexicon.storage import reference_lexicon

SENTENCE = "She left because it rained."


def keeping(place):
    return [one["form"] for one in place["substitutes"] if one["keeps_meaning"]]


def test_without_the_model_the_lexicon_answers_and_says_so(tmp_path):
    found = answer(tmp_path, "substitute", "I will go if ever you ask me.", "--no-model")
    [place] = found["connectives"]
    assert (found["language_model"], place["judged_by"]) == (None, "lexicon")
    assert "if" in keeping(place) and "unless" not in keeping(place)


@pytest.mark.slow
def test_the_model_judges_this_very_sentence(tmp_path):
    [place] = answer(tmp_path, "substitute", SENTENCE)["connectives"]
    assert (place["form"], place["judged_by"], place["sense"]) == ("because", "model", "reason")
    assert keeping(place) and not {"before", "although", "unless"} & set(keeping(place))


def test_a_sentence_with_no_connective_gets_an_example(tmp_path):
    done = connectary(tmp_path, "substitute", "She left after dark.", "--no-model", status=2)
    assert "No connective was found" in done.stderr


def run(folder, *arguments, **given):
    return connectary(folder, "substitute", *arguments, "--no-model", **given)


@pytest.mark.parametrize("source", [["--file", "-"], ["-"], ["--file", "lines.txt"]])
def test_each_line_gets_its_object_and_one_with_no_connective_stops_nothing(source, tmp_path):
    lines = f"It rained.\n\n{SENTENCE}\n"
    (tmp_path / "lines.txt").write_text(lines)
    done = run(tmp_path, *source, "--json", "--candidates", "since", input=lines)
    empty, found = map(json.loads, done.stdout.splitlines())
    assert (empty["line"], empty["connectives"], found["line"]) == (1, [], 3)
    assert {"format", "version", "language_model"} < found.keys()
    [substitute] = found["connectives"][0]["substitutes"]
    assert substitute["text"] == "She left since it rained."
    assert "line 1: No connective was found." in done.stderr


def test_the_table_keeps_the_users_columns_and_no_cell_is_a_formula(tmp_path):
    table = "line,=cue,text\n7,=1+1,=2 was wrong because we erred.\n8,@x,It rained.\n"
    done = run(tmp_path, "-", "--csv", "--candidates", "since", "--candidates", "as", input=table)
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert [(row["line"], row["input_line"], row["'=cue"]) for row in rows] == [
        *[("2", "7", "'=1+1")] * 2,
        ("3", "8", "'@x"),
    ]
    assert {row["substitute"]: row["text"] for row in rows} == {
        "since": "'=2 was wrong since we erred.",
        "as": "'=2 was wrong as we erred.",
        "": "",
    }
    assert [row["error"] for row in rows] == ["", "", "No connective was found."]


def test_the_lexicon_gives_its_own_word_for_a_substitute_that_does_not_always_fit(tmp_path):
    lexicon = reference_lexicon()
    usual = next(r.form for r in lexicon.replacements_of("because") if r.often == "usually")
    assert "usually" in run(tmp_path, SENTENCE, "--candidates", usual).stdout


def test_a_slip_among_the_candidates_is_named_and_the_lexicon_does_not_guess(tmp_path):
    done = run(tmp_path, SENTENCE, "--candidates", "sinse")
    assert '"sinse" is not in the inventory' in done.stderr and '"since"' in done.stderr
    assert "not known: She left sinse it rained." in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a sentence"),
        ([SENTENCE, "--file", "a.txt"], "either a sentence"),
        ([SENTENCE, "--json", "--csv"], "not both"),
        (["--file", "absent.txt"], "absent.txt: it cannot be read"),
        (["stimuli.txt"], "put --file before its name"),
        ([SENTENCE, "--candidates", " , "], "Name from 1 to"),
        ([SENTENCE, "--candidates", "since;as"], "is no form"),
    ],
)
def test_a_wrong_call_says_what_to_do(arguments, message, tmp_path):
    assert message in run(tmp_path, *arguments, status=2).stderr


@pytest.mark.slow
def test_workers_give_the_answers_that_one_process_gives(tmp_path, monkeypatch):
    monkeypatch.setattr(sys.modules["connectary.cli.substitute"], "WITHOUT_WORKERS", 0)
    lines = "She left because it rained, but he stayed.\nNo link here.\nIf it snows, we stay.\n"
    one, two = (
        connectary(tmp_path, "substitute", "-", "--csv", "--workers", count, input=lines).stdout
        for count in (1, 2)
    )
    assert one == two and ",since,True," in one


def test_a_substitute_of_another_register_is_printed_with_it(tmp_path):
    printed = " ".join(connectary(tmp_path, "substitute", SENTENCE, "--no-model").stdout.split())
    assert "cos (conversational)" in printed and "since (" not in printed

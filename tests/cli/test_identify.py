import json

from tests.cli.running import connectary


def test_spans_are_offsets_into_their_own_lines_however_the_file_was_saved(tmp_path):
    lines = ["We met after the concert.", "", "Zoë swam even though it was icy.", "But I did not."]
    (tmp_path / "text.txt").write_bytes("\r\n".join(lines).encode("utf-16"))
    printed = connectary(tmp_path, "identify", "text.txt", "--json", "--one-sentence-per-line")
    assert [json.loads(line) for line in printed.stdout.splitlines()] == [
        {"line": 3, "form": "even though", "spans": [[9, 20]], "category": "subordinator"},
        {"line": 4, "form": "but", "spans": [[0, 3]], "category": "coordinator"},
    ]


def test_standard_input_comes_back_with_its_connectives_marked(tmp_path):
    printed = connectary(tmp_path, "identify", input="She left because it rained.\n")
    assert printed.stdout == "She left [because] it rained.\n"


def test_a_sentence_in_place_of_a_file_gets_a_hint(tmp_path):
    failed = connectary(tmp_path, "identify", "She left because it rained.", status=2)
    assert "standard input" in failed.stderr

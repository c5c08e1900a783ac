"""`show` and `compare` straight after installing, from the shipped reference lexicon."""

import subprocess
import sys

from tests.cli.running import answer, connectary

from connectary.lexicon.storage import reference_lexicon


def test_show_keeps_published_and_predicted_values_apart(tmp_path):
    shown = " ".join(connectary(tmp_path, "show", "Although").stdout.split())
    assert "negative (published); negative (predicted," in shown
    assert "even though (published)" in shown
    assert list(tmp_path.iterdir()) == []


def test_show_prints_an_entry_as_json_with_its_relations(tmp_path):
    entry = answer(tmp_path, "show", "whereas")
    related = {(pair["a"], pair["relation"], pair["b"]) for pair in entry["relations"]}
    assert entry["slug"] == "whereas" and ("whereas", "hyponym", "and") in related


def test_compare_says_which_way_a_hyponymy_runs_in_either_order(tmp_path):
    for order in ["whereas", "and"], ["and", "whereas"]:
        assert (
            '"and" can always replace "whereas"' in connectary(tmp_path, "compare", *order).stdout
        )
        pair = answer(tmp_path, "compare", *order)
        assert (pair["a"], pair["relation"], pair["b"]) == ("whereas", "hyponym", "and")


def test_a_relation_under_a_half_is_called_unsure_and_has_both_shares(tmp_path):
    pair = next(p for p in reference_lexicon().relations if p.unsure and p.b_for_a)
    said = " ".join(connectary(tmp_path, "compare", pair.a, pair.b).stdout.split())
    assert said.startswith("Unsure whether")
    assert f'"{pair.b}" should fit {pair.b_for_a.estimate:.0%} of the uses of "{pair.a}"' in said
    assert f'"{pair.a}" should fit {pair.a_for_b.estimate:.0%} of the uses of "{pair.b}"' in said


def test_a_misspelt_form_gets_a_suggestion(tmp_path):
    assert 'Did you mean "although"' in connectary(tmp_path, "show", "althogh", status=2).stderr


def test_a_misspelt_work_folder_is_not_answered_from_the_reference(tmp_path):
    assert "no lexicon" in connectary(tmp_path, "show", "if", "--work", "wrok", status=2).stderr


def test_the_command_line_loads_no_heavy_library_until_it_needs_one():
    heavy = "{'spacy', 'numpy', 'mkdocs', 'pyarrow', 'torch'}"
    probe = f"import sys, connectary.cli; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "[]"


def test_show_says_why_a_string_is_not_listed(tmp_path):
    refusal = " ".join(connectary(tmp_path, "show", "And then", status=2).stderr.split())
    assert '"And then" is not listed because it is two connectives in a row' in refusal

import pytest
from tests.cli.running import answer, connectary, write_corpus
from tests.detect.constructed import CLAUSES, document, documents, sentences

from connectary.lexicon.inventory import load_inventory

QUICK = ["--no-model", "--workers", "1"]


def test_a_new_connective_comes_first_and_a_known_one_is_left_out(tmp_path):
    she = [clause for clause in CLAUSES if clause.startswith("she ")]
    documents = [
        document(
            [
                f"{CLAUSES[n].capitalize()}, on the pretext that {she[n]}.",
                *sentences("because", 1, n),
            ],
            f"d{n}",
        )
        for n in range(30)
    ]
    write_corpus(tmp_path / "corpus.jsonl", documents)
    found = answer(tmp_path, "discover", "corpus.jsonl")["candidates"]
    assert (found[0]["form"], found[0]["matches"]) == ("on the pretext that", 30)
    assert "because" not in [one["form"] for one in found]


@pytest.mark.slow
def test_a_word_that_the_parser_has_never_seen_is_mined_placed_and_added(tmp_path):
    write_corpus(tmp_path / "texts.jsonl", documents(["wockerjabby"], 30))
    entry = answer(tmp_path, "place", "Wockerjabby", "texts.jsonl", "--add", *QUICK)
    assert (entry["form"], entry["uses"], entry["no_prediction"]) == ("wockerjabby", 30, None)
    assert entry["neighbours"] and "wockerjabby" in entry["examples"][0]["text"]
    assert entry["relations"] == []  # without the model, no passage of it was tested
    assert load_inventory(tmp_path / "curated")["wockerjabby"].category == entry["category"]


@pytest.mark.slow
def test_a_handful_of_uses_is_too_few(tmp_path):
    write_corpus(tmp_path / "texts.jsonl", documents(["wockerjabby"], 3))
    done = connectary(tmp_path, "place", "wockerjabby", "texts.jsonl", *QUICK)
    assert "Too few uses: the corpus has 3" in " ".join(done.stdout.split())
    assert "predicted," not in done.stdout


def test_a_known_form_is_sent_to_show(tmp_path):
    assert "connectary show" in connectary(tmp_path, "place", "because", status=2).stderr

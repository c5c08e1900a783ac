import pytest
from tests.cli.running import answer, connectary
from tests.judge.models import needs_model

SENTENCE = "She left because it rained."


def keeping(place):
    return [one["form"] for one in place["substitutes"] if one["keeps_meaning"]]


def test_without_the_model_the_lexicon_answers_and_says_so(tmp_path):
    found = answer(tmp_path, "substitute", "I will go if ever you ask me.", "--no-model")
    [place] = found["connectives"]
    assert (found["language_model"], place["judged_by"]) == (None, "lexicon")
    assert "if" in keeping(place) and "unless" not in keeping(place)


@pytest.mark.slow
@needs_model
def test_the_model_judges_this_very_sentence(tmp_path):
    [place] = answer(tmp_path, "substitute", SENTENCE)["connectives"]
    assert (place["form"], place["judged_by"], place["sense"]) == ("because", "model", "reason")
    assert keeping(place) and not {"before", "although", "unless"} & set(keeping(place))


def test_a_sentence_with_no_connective_gets_an_example(tmp_path):
    done = connectary(tmp_path, "substitute", "She left after dark.", "--no-model", status=2)
    assert "No connective was found" in done.stderr

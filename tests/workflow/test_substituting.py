import subprocess
import sys
from functools import cache
from math import log2

import pytest
from msgspec.structs import replace
from tests.detect.constructed import default_detector

import connectary
from connectary.english.gaps import around_gap
from connectary.workflow.reference import shipped_reference
from connectary.workflow.sites import sites_in

TRAIN = "We will miss the train unless we leave now."
CAR = "You may borrow the car on condition that you fill the tank."
lexicon = cache(connectary.load)


def by_lexicon(passages, candidates=None):
    return connectary.substitute(passages, candidates, lexicon=lexicon(), model=False)


def texts(answer):
    return [one.text for place in answer.connectives for one in place.substitutes]


def judged(passages, candidates=None, own=None):
    answers = connectary.substitute(passages, candidates, lexicon=own or lexicon())
    return [{one.form: one for one in answer.connectives[0].substitutes} for answer in answers]


def test_each_connective_is_replaced_in_turn_and_the_rest_of_the_passage_stays():
    [answer] = by_lexicon("We met.  It rained. However, we left because it was late. Sad.", "but")
    assert texts(answer) == [
        "We met. It rained. But we left because it was late. Sad.",
        "We met. It rained. However, we left, but it was late. Sad.",
    ]


def test_of_a_long_passage_only_the_sentence_that_changes_is_written():
    [answer] = by_lexicon(f"{'The night was cold. ' * 101}We left because it rained.", "as")
    assert texts(answer) == ["We left as it rained."]


def test_a_variant_is_written_as_it_was_asked_for():
    [answer] = by_lexicon("Although it rained, we left.", "Tho")
    [one] = answer.connectives[0].substitutes
    assert (one.form, one.text) == ("tho", "Tho it rained, we left.")
    assert one.keeps_meaning is True


def test_the_lexicons_verdict_is_its_word_and_never_goes_against_the_share():
    [answer] = by_lexicon("It rained. Obviously, we left because it was late.")
    for place in answer.connectives:
        for one in place.substitutes:
            often = lexicon().replacement(place.form, one.form).often
            assert one.keeps_meaning is {"always": True, "never": False}.get(often)
            assert not one.keeps_meaning or one.probability >= 0.75
    assert any(one.keeps_meaning for place in answer.connectives for one in place.substitutes)


def test_where_no_sentence_can_be_made_the_notes_say_why():
    [answer] = by_lexicon("Although it rained, we left.", "therefore")
    [one] = answer.connectives[0].substitutes
    assert one.text is None and "comes first" in one.notes[0]


def test_a_passage_over_a_limit_is_reported_and_the_next_is_answered():
    long, short = by_lexicon(["It rained. " * 20_000, TRAIN])
    assert "200,000" in long.error
    assert (short.error, short.connectives[0].form) == (None, "unless")


def test_batches_lose_no_passage_and_none_leans_on_the_one_before(monkeypatch, tmp_path):
    passages = [TRAIN, "However, we stayed.", "It rained.", CAR]
    together = by_lexicon(passages, "but")
    assert texts(together[1]) == ["But we stayed."]
    monkeypatch.setattr("connectary.workers.BATCH", 2)
    (tmp_path / "a.txt").write_text("\n".join(passages))
    assert by_lexicon(tmp_path / "a.txt", "but") == together


def test_a_command_that_the_parser_misses_is_still_the_first_clause():
    gaps = {
        "Write the number down; otherwise you will forget it.": "Write the number down,",
        "Hurry up, otherwise you will be late.": "Hurry up,",
        "Write the number down in case you forget it.": "Write the number down,",
        "The old flat, however, was cold.": "",
        "Oil companies, meanwhile, also made gains.": "",
    }
    sites = sites_in([[text] for text in gaps], default_detector())
    assert [around_gap(own[-1].use)[0] for own in sites] == list(gaps.values())


@pytest.mark.slow
class TestWithTheModel:
    def test_it_keeps_what_fits_and_rejects_what_only_the_gap_would_take(self):
        train, car = judged([TRAIN, CAR], ["otherwise", "provided that"])
        assert not train["otherwise"].keeps_meaning
        assert car["provided that"].keeps_meaning
        assert car["provided that"].text == CAR.replace("on condition that", "provided that")

    def test_those_kept_are_those_from_one_half_and_come_first(self):
        [found] = judged(CAR)
        probabilities = [one.probability for one in found.values()]
        assert probabilities == sorted(probabilities, reverse=True)
        assert [one.keeps_meaning for one in found.values()] == [p >= 0.5 for p in probabilities]
        assert "on condition that" not in found
        best = next(iter(found))
        [_, asked] = judged([TRAIN, CAR], best)
        assert asked[best].probability == pytest.approx(found[best].probability, abs=0.02)

    def test_a_candidate_that_the_inventory_lacks_is_judged_by_its_words(self):
        with pytest.warns(UserWarning, match="not in the inventory"):
            [found] = judged(CAR, "on the proviso that, long before the time that")
        good, bad = found["on the proviso that"], found["long before the time that"]
        assert good.probability > 2 * bad.probability
        assert (good.score, good.relation) == (None, None)

    def test_a_form_of_the_users_lexicon_is_found_and_judged(self):
        entry = replace(lexicon().entry("provided that"), form="on the proviso that", variants=())
        own = replace(lexicon(), connectives=(*lexicon().connectives, entry))
        [found] = judged(CAR.replace("on condition", "on the proviso"), "if, although", own)
        assert found["if"].probability > found["although"].probability

    @pytest.mark.parametrize(
        "passage",
        [
            "It was because the road was icy that the bus crashed.",
            "He didn't marry her because she was rich, but because he loved her.",
        ],
    )
    def test_since_as_and_for_fit_neither_a_cleft_nor_a_negation(self, passage):
        [found] = judged(passage, "since, as, for")
        assert [one.keeps_meaning for one in found.values()] == [False] * 3

    def test_the_score_is_a_cloze_probability_with_its_surprisal(self):
        passage = "The pavement is wet because it rained all night."
        [found] = judged(passage, "because, even though")
        because, even_though = found["because"], found["even though"]
        assert 1 > because.score > even_though.score
        assert because.surprisal == pytest.approx(-log2(because.score), abs=0.01)

    @pytest.mark.xfail(strict=True, reason="the small model does not know that rain wets pavements")
    def test_the_cloze_probability_follows_knowledge_of_the_world(self):
        [found] = judged("The pavement is wet because it rained all night.", "because")
        assert found["because"].score > 0.05

    @pytest.mark.parametrize(
        ("passage", "candidate", "garbled"),
        [
            ("She left just when the bell rang.", "just as", "just just as"),
            ("He prays before he goes on stage.", "prior to", "prior to he"),
            ("We pay less because we have joined.", "due to", "due to we"),
            ("It rained, but still, we went out.", "however", "but however,"),
        ],
    )
    def test_no_rewrite_that_fits_is_ungrammatical(self, passage, candidate, garbled):
        [answer] = connectary.substitute(passage, candidate, lexicon=lexicon())
        tried = [one for place in answer.connectives for one in place.substitutes]
        fitting = [one for one in tried if one.keeps_meaning and one.text]
        assert tried and all(one.grammatical and garbled not in one.text for one in fitting)


def test_the_cloze_probability_is_weighted_by_the_references_own_frequencies():
    reference = shipped_reference()
    counts, measured = reference.manifest.corpus.counts, reference.measurements.summary.frequencies
    assert all(counts.per_million(form) == one.per_million for form, one in measured.items())


def test_substituting_loads_neither_scipy_nor_arrow():
    probe = "import sys, connectary.workflow.substituting; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert {"scipy", "pyarrow"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("passage", "substitute", "written"),
    [
        ("It shut. It has since been sold.", "subsequently", "It has subsequently been sold."),
        ("It shut in May. Since then, it has stood empty.", "since", "It has since stood empty."),
        ("He fell ill in May. Soon after, he died.", "later", "Later, he died."),
        ("We left since, sadly, it had rained.", "because", "because, sadly, it had rained."),
    ],
)
def test_a_conjunction_of_time_is_rewritten_as_an_adverb_only_where_it_is_one(
    passage, substitute, written
):
    [answer] = connectary.substitute(passage, substitute, lexicon=lexicon())
    assert answer.connectives[0].substitutes[0].text.endswith(written)


def test_a_short_plain_sentence_takes_the_substitutes_that_real_passages_take():
    passages = ["She left because it rained.", "We stopped because the road was blocked."]
    for found in judged(passages, ["since", "although"]):
        assert found["since"].keeps_meaning and not found["although"].keeps_meaning

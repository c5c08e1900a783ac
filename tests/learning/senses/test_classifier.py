import numpy as np
import pytest

from connectary.learning.senses.classifier import posterior, shipped_classifier
from connectary.learning.senses.prior import FormVectors, expected_senses
from connectary.learning.senses.training import senses_of
from connectary.lexicon.vocabulary import Category, Connective

STRANGER = Connective("wockerjabby", Category.SUBORDINATOR)


def evidence_for(**uses):
    """Gaps that each speak clearly for one sense."""
    names = shipped_classifier().senses
    rows = [names.index(name) for name, n in uses.items() for _ in range(n)]
    return 8 * np.eye(len(names), dtype=np.float32)[rows]


def test_bayes_rule_by_hand():
    chances = posterior(np.array([0.75, 0.25, 0.0]), np.log([[1.0, 3.0, 100.0]]))
    np.testing.assert_allclose(chances, [[0.5, 0.5, 0.0]])


def test_a_new_form_gets_the_senses_of_its_gaps():
    expected = shipped_classifier().shares({"reason": 0.4, "condition": 0.4, "purpose": 0.2})
    mix = shipped_classifier().mix(STRANGER, evidence_for(reason=50, condition=50), expected)
    assert mix == pytest.approx({"reason": 0.5, "condition": 0.5}, abs=0.01)


def test_where_the_gaps_say_nothing_a_form_has_the_sense_of_those_that_it_resembles():
    random = np.random.default_rng(0)
    known = FormVectors(random.normal(size=(3, 20)), random.normal(size=(3, 30)))
    like_the_second = FormVectors(*(rows[1:2] + 0.1 for rows in known))
    classifier = shipped_classifier()
    expected = expected_senses(
        like_the_second, known, classifier.counts_of(["because", "if", "although"])
    )
    assert classifier.mix(STRANGER, 0 * evidence_for(reason=20), expected[0]) == {"condition": 1.0}


def test_a_few_stray_gaps_make_no_second_sense():
    gaps = evidence_for(reason=92, condition=5, example=3)
    assert shipped_classifier().mix(STRANGER, gaps, np.full(gaps.shape[1], 0.1)) == {"reason": 1.0}


def test_a_form_has_no_say_in_its_own_sense():
    log_p = np.log([[0.98, 0.01, 0.01]])
    classifier = shipped_classifier()
    own, other = (
        classifier.by_substitutes(form, ["because", "if", "but"], log_p)
        for form in ("because", "wockerjabby")
    )
    assert classifier.senses[other.argmax()] == "reason" != classifier.senses[own.argmax()]


def test_pdtb_labels_map_to_our_senses_at_any_depth():
    labels = ["Contingency.Cause.Reason", "Comparison.Concession.Arg1-as-denier"]
    assert senses_of(labels) == ["concession", "reason"]

import numpy as np
import pytest
from tests.learn.taxonomy.test_learn import learnt

from connectary.learn.taxonomy.codes import CONTINGENT, EXCLUSIVE, HYPERNYM, HYPONYM, SYNONYM
from connectary.learn.taxonomy.review import questions, worth
from connectary.lexicon.facts import published


def test_an_answer_is_worth_its_own_doubt_and_that_of_the_pairs_it_would_settle():
    chances = np.zeros((3, 3, 5))
    chances[[0, 1, 2], [0, 1, 2], SYNONYM] = 1
    chances[0, 1, [HYPONYM, CONTINGENT]] = chances[1, 0, [HYPERNYM, CONTINGENT]] = 0.6, 0.4
    chances[0, 2, [CONTINGENT, EXCLUSIVE]] = chances[2, 0, [CONTINGENT, EXCLUSIVE]] = 0.3, 0.7
    chances[1, 2, EXCLUSIVE] = chances[2, 1, EXCLUSIVE] = 1
    assert worth(chances)[0, 1] == pytest.approx(0.4 + 0.6 * 0.3)
    assert worth(chances)[0, 2] == pytest.approx(0.3)


def test_questions_are_distinct_pairs_and_an_answered_one_is_not_asked_again():
    evidence, taxonomy = learnt()
    asked = questions(evidence, published(), taxonomy.relations, 8)
    assert len({frozenset(question[:2]) for question in asked}) == 8

    a, b, _ = asked[0]
    _, answered = learnt(f"{a} contingent {b}")
    again = questions(evidence, published(), answered.relations, 8)
    assert {a, b} not in [set(question[:2]) for question in again]

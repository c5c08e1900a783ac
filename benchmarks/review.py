"""Simulate `connectary review` on the published relations, against a random order.

python benchmarks/review.py [WORK]

All gold pairs are hidden, and each is predicted with both of its connectives held out. The table
then answers one pair at a time. No order asks for a pair that already follows from earlier answers.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from connectary.evaluation.relations.gold import Gold
from connectary.files.versioned import write_json
from connectary.learn.taxonomy.algebra import SETTLED
from connectary.learn.taxonomy.codes import UNKNOWN, Floats
from connectary.learn.taxonomy.constraints import allowed_by
from connectary.learn.taxonomy.prediction import Prediction
from connectary.learn.taxonomy.review import answered, given, worth
from connectary.learn.taxonomy.shares import shares_of
from connectary.lexicon.accuracy import Accuracy, Table
from connectary.lexicon.facts import published
from connectary.lexicon.inventory import load_inventory
from connectary.workflow.measuring import evidence_of
from connectary.workflow.reference import reference_measurements
from connectary.workflow.work import WorkFolder

STORED = Path(__file__).with_name("results") / "review.json"
RANDOM_ORDERS = 40
GOALS = ("half settled", "all settled", "half the mistakes gone", "90% of the mistakes gone")


def held_out_votes(gold: Gold) -> Floats:
    """Each pair's probabilities, which never saw its own gold relation."""
    shares = shares_of(gold.evidence)
    rows = [shares.forms.index(form) for form in gold.forms]
    votes = Prediction(shares, gold.evidence, gold.published).probabilities[np.ix_(rows, rows)]
    return votes / votes.sum(axis=2, keepdims=True)


def answers_needed(gold: Gold, votes: Floats, priority: Callable[[Floats], Floats]) -> list[int]:
    """How many answers it takes to reach each of the GOALS."""
    pairs, allowed = np.triu(gold.codes != UNKNOWN, 1), allowed_by([], gold.forms)
    unsettled, mistakes = [], []
    while True:
        chances, left = given(votes, allowed), pairs & (SETTLED[allowed] == UNKNOWN)
        unsettled.append(left.sum())
        mistakes.append((pairs & (chances.argmax(axis=2) != gold.codes)).sum())
        if not left.any():
            break
        a, b = divmod(int(np.where(left, priority(chances), -1).argmax()), len(pairs))
        allowed = answered(allowed, a, b, gold.codes[a, b])
    goals = ((unsettled, 0.5), (unsettled, 0), (mistakes, 0.5), (mistakes, 0.1))
    return [int(np.argmax(np.array(counts) <= share * counts[0])) for counts, share in goals]


def main() -> None:
    if len(sys.argv) > 1:
        evidence = evidence_of(WorkFolder(Path(sys.argv[1])))
    else:
        evidence = reference_measurements().evidence(load_inventory())
    gold = Gold(evidence, published())
    votes = held_out_votes(gold)
    orders = np.random.default_rng(0).random((RANDOM_ORDERS, *gold.codes.shape))
    random = np.array([answers_needed(gold, votes, lambda _, o=order: o) for order in orders])
    rows = []
    for goal, ours, theirs in zip(GOALS, answers_needed(gold, votes, worth), random.T, strict=True):
        low, high = np.percentile(theirs, [2.5, 97.5])
        rows.append((goal, str(ours), f"{theirs.mean():.0f} ({low:.0f}–{high:.0f})"))
    goal = f"Answers until the {len(gold.relations) // 2} gold pairs have"
    header = (goal, "In `review`'s order", "In a random order")
    for row in header, *rows:
        print(f"{row[0]:40}{row[1]:>20}{row[2]:>20}")
    if len(sys.argv) == 1:
        write_json(STORED, Accuracy(tables=(Table("review", "Review", "", header, tuple(rows)),)))


if __name__ == "__main__":
    main()

"""The thesis's eleven experiments and one on Knott's taxonomy, in order, on the product's own code."""

from connectary.experiments.connectives import evaluate_connectives
from connectary.experiments.relations import evaluate_relations
from connectary.learning.evidence import Evidence
from connectary.lexicon.accuracy import PROTOCOL, Accuracy
from connectary.lexicon.facts import Published
from connectary.progress import Progress, silent


def evaluate(
    evidence: Evidence,
    published: Published,
    *,
    headline_only: bool = False,
    progress: Progress = silent,
) -> Accuracy:
    """Every experiment that has enough data, and a note for each that has not.

    With `headline_only`, little more is scored than the systems that the site uses.
    """
    words = evaluate_connectives(
        evidence, published, headline_only=headline_only, progress=progress
    )
    pairs = evaluate_relations(evidence, published, headline_only=headline_only, progress=progress)
    return Accuracy(protocol=PROTOCOL) + words + pairs

"""Experiments 7 to 12: substitutability and the taxonomy."""

from msgspec.structs import replace

from connectary.experiments.relations import extension as extension
from connectary.experiments.relations import knott as knott
from connectary.experiments.relations.comparison import Comparison, testable
from connectary.experiments.relations.gold import Gold
from connectary.experiments.relations.gold import KnottGold as KnottGold
from connectary.experiments.relations.held_out import FORMS_ALONE as FORMS_ALONE
from connectary.experiments.relations.held_out import NO_CORPUS as NO_CORPUS
from connectary.experiments.relations.held_out import SITE as SITE
from connectary.experiments.relations.held_out import HeldOut as HeldOut
from connectary.experiments.relations.insertions import insertions as insertions
from connectary.experiments.relations.metrics import ONE_HOT as ONE_HOT
from connectary.experiments.relations.metrics import confusions as confusions
from connectary.experiments.relations.metrics import kappa as kappa
from connectary.experiments.relations.order import order_of_hyponymy as order_of_hyponymy
from connectary.experiments.relations.pseudodisambiguation import (
    pseudodisambiguation as pseudodisambiguation,
)
from connectary.experiments.relations.scoring import Baselines as Baselines
from connectary.experiments.relations.scoring import Scorer as Scorer
from connectary.experiments.relations.thresholds import THRESHOLDS as THRESHOLDS
from connectary.experiments.relations.thresholds import thresholded as thresholded
from connectary.experiments.relations.variance import variance_by_relation
from connectary.experiments.relations.voting import reliability as reliability
from connectary.experiments.relations.voting import thesis_ensembles as thesis_ensembles
from connectary.experiments.statistics import DETECTION as DETECTION
from connectary.learning.evidence import Evidence
from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.facts import Published
from connectary.progress import Progress, silent
from connectary.taxonomy.codes import known_pairs as known_pairs
from connectary.taxonomy.pairs.cues import CueSource as CueSource
from connectary.taxonomy.pairs.samples import MIN_PAIRS
from connectary.taxonomy.predictor import Predictor


def evaluate_relations(
    evidence: Evidence,
    published: Published,
    *,
    headline_only: bool = False,
    progress: Progress = silent,
) -> Accuracy:
    """The six experiments, or with `headline_only`, just the system that the site uses."""
    gold = Gold(evidence, published)
    found = Accuracy(notes=(gold.coverage(),))
    if len(gold.relations):
        found += variance_by_relation(gold)
    if testable(gold):
        compared = Comparison(gold, Predictor(evidence), progress)
        found += compared.site(headline_only)
        if not headline_only:
            found += compared.variants() + compared.thesis_methods()
    else:
        first = 8 if len(gold.relations) else 7
        note = f"Experiments {first} to 12 need {MIN_PAIRS} gold pairs, and were not run."
        found += Accuracy(notes=(note,))
    results = (result for result in found.results if result.headline or not headline_only)
    return replace(
        found, results=tuple(sorted(results, key=lambda r: (r.experiment, not r.headline)))
    )

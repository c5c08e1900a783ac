"""Experiments 7 to 12: substitutability and the taxonomy."""

from dataclasses import replace as changed
from functools import partial

import numpy as np
from msgspec.structs import replace

from connectary.experiments.relations import extension, knott
from connectary.experiments.relations.comparison import Comparison, testable
from connectary.experiments.relations.gold import Gold, KnottGold
from connectary.experiments.relations.held_out import FORMS_ALONE, NO_CORPUS, SITE, HeldOut
from connectary.experiments.relations.insertions import insertions
from connectary.experiments.relations.metrics import ONE_HOT, confusions, kappa
from connectary.experiments.relations.order import order_of_hyponymy
from connectary.experiments.relations.pseudodisambiguation import pseudodisambiguation
from connectary.experiments.relations.scoring import Baselines, Scorer
from connectary.experiments.relations.thresholds import THRESHOLDS, thresholded
from connectary.experiments.relations.variance import variance_by_relation
from connectary.experiments.relations.voting import reliability, thesis_ensembles
from connectary.experiments.statistics import DETECTION
from connectary.learning.evidence import Evidence
from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.facts import Published
from connectary.progress import Progress, silent
from connectary.taxonomy.codes import known_pairs
from connectary.taxonomy.pairs.cues import CueSource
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

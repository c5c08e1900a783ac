"""Experiments 7 to 11: substitutability and the taxonomy."""

from msgspec.structs import replace

from connectary.experiments.relations.extension import site_extension, thesis_extension
from connectary.experiments.relations.gold import Gold
from connectary.experiments.relations.held_out import FORMS_ALONE, NO_CORPUS, HeldOut
from connectary.experiments.relations.insertions import insertions
from connectary.experiments.relations.order import order_of_hyponymy
from connectary.experiments.relations.pseudodisambiguation import pseudodisambiguation
from connectary.experiments.relations.variance import variance_by_relation
from connectary.experiments.relations.voting import site_ensemble, sources, thesis_ensembles
from connectary.learning.evidence import Evidence
from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.facts import Published
from connectary.progress import Progress, silent
from connectary.taxonomy.codes import known_pairs
from connectary.taxonomy.ensemble import MIN_PAIRS, Ensemble, can_learn_from


def evaluate_relations(
    evidence: Evidence,
    published: Published,
    *,
    headline_only: bool = False,
    progress: Progress = silent,
) -> Accuracy:
    """The five experiments, or with `headline_only`, just the system that the site uses."""
    gold = Gold(evidence, published)
    found = Accuracy(notes=(gold.coverage(),))
    if len(gold.relations):
        found += variance_by_relation(gold)
    if can_learn_from(gold.codes) and all(len(known_pairs(fold.known)[0]) for fold in gold.folds):
        found += _held_out(gold, headline_only, progress)
    else:
        first = 8 if len(gold.relations) else 7
        note = f"Experiments {first} to 11 need {MIN_PAIRS} gold pairs, and were not run."
        found += Accuracy(notes=(note,))
    results = (result for result in found.results if result.headline or not headline_only)
    return replace(
        found, results=tuple(sorted(results, key=lambda r: (r.experiment, not r.headline)))
    )


def _held_out(gold: Gold, headline_only: bool, progress: Progress) -> Accuracy:
    ensemble = Ensemble(gold.evidence, gold.forms)
    held_out = HeldOut(gold, ensemble, progress=progress)
    predicted, votes = held_out.predictions(), held_out.votes()
    blind = HeldOut(gold, ensemble, [FORMS_ALONE])
    baselines = {
        NO_CORPUS: blind.predictions().relations,
        f"{NO_CORPUS}, with the fold's prior": blind.predictions(fold_prior=True).relations,
    }
    found = (
        pseudodisambiguation(gold, votes, blind.votes(), headline_only)
        + order_of_hyponymy(gold, votes, blind.votes(), headline_only)
        + site_extension(gold, baselines, predicted)
        + site_ensemble(gold, baselines, predicted)
    )
    if headline_only:
        return found
    inserted = insertions(gold, progress)
    found += thesis_extension(gold, baselines, inserted, held_out.predictions(fold_prior=True))
    found += thesis_ensembles(gold, baselines, inserted)
    return found + sources(gold, baselines, ensemble, predicted, progress)

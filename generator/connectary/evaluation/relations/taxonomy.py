"""Experiments 10 to 12 for the site's model, on the thesis's pairs and on Knott's (6.3, 6.4)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np
from msgspec import structs

from connectary.evaluation.experiment import Experiment, Findings, plot
from connectary.evaluation.relations.gold import Gold, KnottGold
from connectary.evaluation.relations.metrics import KINDS, METRICS, binned, calibration_error
from connectary.evaluation.relations.scoring import (
    ENSEMBLE,
    MAIN,
    SHARES_ALONE,
    SITE,
    TAXONOMY,
    THRESHOLDS,
    Scorer,
)
from connectary.evaluation.statistics import DETECTION, bootstrap, detections, wilson
from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy.codes import CONVERSE, INSIDE, RELATIONS, UNKNOWN, Codes, Floats
from connectary.learn.taxonomy.prediction import ALWAYS, Prediction
from connectary.learn.taxonomy.shares import SenseTable, shares_of
from connectary.lexicon.accuracy import RelationTally, Result
from connectary.lexicon.facts import Published
from connectary.lexicon.trials import NEARLY_ALL

KNOTT = Experiment(12, "knott", SITE)
MISTAKES = 20  # in the table of the surest
GROUPS = 5  # of pairs, in the reliability plot

METHOD = (
    "Relations: the site's predictions are scored as they ship, and an unknown pair is a miss. "
    "The regression behind a pair saw no published pair of either of its forms, and no published "
    "relation enters the search. The thesis's methods hold out one connective at a time. Each pair "
    "is scored from either end, and n counts it once. The regression's features and the shape of "
    "the search were chosen with these scores in view, so the figures are somewhat optimistic."
)


def site(thesis: Scorer, knott: Scorer | None = None) -> Findings:
    """All that is reported of the predictions that the site shows."""
    gold, predicted = thesis.gold, thesis.predicted
    yield METHOD
    yield from scores(thesis, SITE)
    if gold.printed.any():
        system = f"{SITE}, on the pairs in print alone"
        yield from thesis.results(TAXONOMY, system, predicted, kept=gold.printed)
    yield from thesis.results(TAXONOMY, f"baseline: {THRESHOLDS}", thesis.by_thresholds)
    yield from thesis.results(ENSEMBLE, SITE, predicted, MAIN[::-1])
    yield from _by_relation(thesis)
    yield from _by_confidence(thesis)
    his = f", and for {_unknown(knott)} of Knott's" if knott else ""
    yield f"Unknown pairs: nothing is predicted for {_unknown(thesis)} of the thesis's{his}."
    if knott:
        yield knott.gold.coverage()
        yield _always_missed(knott)
        yield from scores(knott, SITE)


def ablations(
    evidence: Evidence, facts: Published, table: SenseTable
) -> Iterator[tuple[str, Prediction]]:
    """Without the published pairs, and without the stored verdicts, as on a user's own corpus."""
    no_pairs = structs.replace(facts, statements=(), knott=())
    yield f"{SITE}, without the published pairs", Prediction(table, evidence, no_pairs)
    if evidence.labelled and (judged := shares_of(replace(evidence, labelled=False))):
        yield f"{SITE}, from the judge alone", Prediction(judged, evidence, facts)


def scores(scorer: Scorer, system: str) -> Findings:
    """Agreement with the gold, and the calibration error on the listed pairs with a prediction."""
    gold, predicted = scorer.gold, scorer.predicted
    experiment, metrics = TAXONOMY, METRICS if system == SITE else MAIN
    if isinstance(gold, KnottGold):
        experiment, metrics = KNOTT, MAIN
        yield from _always_replaces(scorer, system)
    yield from scorer.results(experiment, system, predicted, metrics)
    if (kept := (gold.listed != UNKNOWN) & (predicted != UNKNOWN)).any():
        ours = binned(scorer.confidence, predicted == gold.relations)[kept]
        simple = binned(scorer.by_shares.max(1), scorer.by_shares.argmax(1) == gold.relations)[kept]
        error = bootstrap(calibration_error, ours, gold.held_out[kept])._replace(n=len(ours) // 2)
        baseline = {SHARES_ALONE: calibration_error(simple.sum(axis=0))}
        yield experiment.result(system, "calibration error", error, baseline)


def _by_relation(scorer: Scorer) -> Findings:
    """The confusion matrix, and each relation's precision. A hyponym must point the right way."""
    gold, predicted = scorer.gold, scorer.predicted
    counts = scorer.confusion(predicted).astype(int)
    rows = ((relation, *counts[code]) for code, relation in enumerate(RELATIONS))
    yield TAXONOMY.table("relation-confusion", rows, *RELATIONS, "unknown")
    for kind, own in KINDS.items():
        right, n = int(counts[own, own].sum()), int(counts[:, own].sum())
        pairs = len(np.unique(gold.pairs[np.isin(predicted, own)]))
        yield RelationTally(kind, right, n, pairs, wilson(pairs * right / max(n, 1), pairs))


def _by_confidence(scorer: Scorer) -> Findings:
    """How far the probabilities can be trusted: the surest mistakes, reliability and coverage."""
    gold, confidence = scorer.gold, scorer.confidence
    right = scorer.predicted == gold.relations
    surest = np.argsort(-confidence.round(6), kind="stable")
    answered, rows = surest[confidence[surest] > 0], []
    for item in answered[~right[answered]][:MISTAKES]:
        forms = gold.forms[gold.held_out[item]], gold.forms[gold.partners[item]]
        relations = RELATIONS[gold.relations[item]], RELATIONS[scorer.predicted[item]]
        rows.append((*forms, *relations, f"{confidence[item]:.2f}"))
    yield TAXONOMY.table("relation-mistakes", rows)
    groups = [group for group in np.array_split(answered, GROUPS)[::-1] if len(group)]
    points = [(confidence[group].mean(), right[group].mean()) for group in groups]
    yield plot("relation-reliability", {SITE: points}, GROUPS)
    tenths = {n / 10: surest[: ceil(len(surest) * n / 10)] for n in range(1, 11)}
    yield plot("relation-coverage", {SITE: [(x, right[own].mean()) for x, own in tenths.items()]})


def _unknown(scorer: Scorer) -> str:
    return f"{np.sum(scorer.predicted == UNKNOWN) // 2:,} of {len(scorer.predicted) // 2:,}"


def always_counts(gold: Gold, predicted: Codes) -> Floats:
    """For each pair, the `detections` of "always replaces", summed over its two directions."""
    ways = INSIDE, CONVERSE[list(INSIDE)]
    return np.add(*(detections(np.isin(gold.listed, way), np.isin(predicted, way)) for way in ways))


def _always_replaces(knott: Scorer, system: str) -> Findings:
    """F, precision and recall of "always replaces". n is the number of Knott's such claims."""
    count = partial(always_counts, knott.gold)
    simple = knott.thresholded(count, DETECTION["F"])
    systems = {system: count(knott.predicted), THRESHOLDS: count(simple)}
    if n := int(np.isin(knott.gold.listed, INSIDE).sum()):
        for one in KNOTT.detection(systems, knott.gold.held_out):
            yield structs.replace(one, metric=f'"always" {one.metric}', n=n)


def _always_missed(knott: Scorer) -> str:
    """A note on Knott's "always": how many hold in the sense meant, and how many can be stated."""
    table, words = knott.prediction.table, knott.prediction.words
    his = np.isin(knott.gold.listed, INSIDE)
    pairs, stated = np.transpose(knott.ends)[his], np.isin(knott.predicted[his], INSIDE).sum()
    tied = sum(all(words[table.tied_senses(a, b), b] == ALWAYS) for a, b in pairs)
    borne_out = np.sum(table.lowest(table.by_sense, main=True)[knott.ends][his] > NEARLY_ALL)
    return (
        f'Knott\'s "always": of his {len(pairs)} claims, {stated} are predicted of the whole form, '
        f"and {tied} of the senses that they are tied to. Only {borne_out} have a share over "
        f"{NEARLY_ALL:.0%} in every main sense, so a system that keeps to the shares can reach an "
        f"F of {2 * borne_out / max(borne_out + len(pairs), 1):.2f} at most."
    )


def on_knotts_pairs(results: Iterable[Result]) -> Findings:
    """The main results of experiments 8 to 11, run again on Knott's pairs, as experiment 12's."""
    for one in results:
        if one.experiment < TAXONOMY.number:
            main = one.headline or "chosen" in one.system
        else:
            main = one.thesis is not None or not one.system.startswith("MDL, ")
        if main:
            system = f"experiment {one.experiment}: {one.system}"
            yield Result(KNOTT.number, KNOTT.task, system, False, *structs.astuple(one)[4:])

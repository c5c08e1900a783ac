"""Experiments 5 and 6: people's ratings of similarity, and how well the corpus predicts them."""

import numpy as np

from connectary.detect.model.runtime import Floats
from connectary.evaluation.attributes.site import ablated
from connectary.evaluation.attributes.task import LOOKUP
from connectary.evaluation.divergences import directed
from connectary.evaluation.experiment import Experiment, Findings, plot
from connectary.evaluation.statistics import Estimate, mean, spearman
from connectary.learn.evidence import Evidence
from connectary.learn.similarity import similarity_matrix
from connectary.learn.taxonomy.constraints import settled_pairs
from connectary.learn.views import VIEWS, View, cosines, unit
from connectary.lexicon.facts import Published
from connectary.lexicon.sense_list import kinds_in_gum
from connectary.lexicon.senses import senses
from connectary.lexicon.vocabulary import MIN_USES, Relation

SITE, RANKING = "all evidence", "relations, synonyms first"
RATINGS, SIMILARITY = Experiment(5, "ratings", RANKING), Experiment(6, "similarity", SITE)
CLOSEST_FIRST = Relation.SYNONYM, Relation.HYPONYM, Relation.CONTINGENT, Relation.EXCLUSIVE
MIN_PAIRS = 8
NEIGHBOURS = 5


def ratings(published: Published) -> Findings:
    """Experiment 5: the mean rating of the pairs in each relation. It needs no corpus."""
    relations = _relations(published)
    rated = [(relations.get((min(r.a, r.b), max(r.a, r.b))), r.mean) for r in published.ratings]
    known = [(relation, rating) for relation, rating in rated if relation]
    if len(known) < MIN_PAIRS:
        yield "Experiment 5 (ratings) has too few rated pairs to run."
        return
    closeness = [-CLOSEST_FIRST.index(relation) for relation, _ in known]
    yield RATINGS.result(RANKING, "spearman", spearman(closeness, [value for _, value in known]), 0)
    yield from _by_relation(RATINGS, "mean rating", known)


def similarity(evidence: Evidence, published: Published, *, headline_only: bool) -> Findings:
    """Experiment 6. Nothing is fitted to the ratings, so all of them are test data."""
    profiles, relations = evidence.profiles.rows(evidence.forms), _relations(published)
    index = profiles.index
    rated = [one for one in published.ratings if one.a in index and one.b in index]
    name, count = "Experiment 6 (similarity)", f"{len(rated)} of {len(published.ratings)}"
    covered = f"{count} rated pairs have {MIN_USES} uses or more of both connectives"
    if len(rated) < MIN_PAIRS:
        yield f"{name} has too little data: {covered}, and it needs {MIN_PAIRS}."
        return
    yield f"{name}: {covered}. People agree with each other at 0.75."
    # The thesis takes each pair in alphabetical order, which matters to a divergence.
    pairs = [(min(one.a, one.b), max(one.a, one.b)) for one in rated]

    def agreement(matrix: Floats) -> Estimate:
        return spearman([matrix[index[a], index[b]] for a, b in pairs], [r.mean for r in rated])

    ours, markers = similarity_matrix(evidence, VIEWS), directed(profiles, "divergence", "markers")
    simple = {"the thesis's method": -markers, **_simple_cosines(evidence)}
    baselines = {"chance": 0} | {name: agreement(matrix).value for name, matrix in simple.items()}
    systems = {SITE: ours} | {f"baseline: {name}": matrix for name, matrix in simple.items()}
    for system, views in {} if headline_only else ablated(evidence).items():
        systems[system] = similarity_matrix(evidence, views)
    for system, matrix in systems.items():
        yield SIMILARITY.result(system, "spearman", agreement(matrix), baselines)
    series: dict[str, list[tuple]] = {}
    for one, (a, b) in zip(rated, pairs, strict=True):
        point = ours[index[a], index[b]], one.mean, f"{one.a} – {one.b}"
        series.setdefault(str(relations.get((a, b), "unknown")), []).append(point)
    yield plot("ratings", series, len(rated))
    if headline_only:
        return
    for features in "markers", "verbs", "all words":
        rho = agreement(directed(profiles, "divergence", features))
        yield SIMILARITY.result(f"skew divergence, {features}", "spearman", rho, 0)
    measured = [(a, b) for a, b in relations if a in index and b in index]
    divergences = [(relations[a, b], markers[index[a], index[b]]) for a, b in measured]
    yield from _by_relation(SIMILARITY, "mean divergence", divergences)
    for system, matrix in (SITE, ours), ("skew divergence, markers", -markers):
        row, bias = f"{system}: neighbours of the rarest quarter", _bias(matrix, profiles.uses)
        yield SIMILARITY.result(row, "frequency percentile", bias, 0.5)


def _simple_cosines(evidence: Evidence) -> dict[str, Floats]:
    """Two baselines: the forms' counts of senses in GUM, and the vectors of their own words."""
    counts = [[own[kind] for kind in senses()] for own in map(kinds_in_gum, evidence.forms)]
    rows = unit(np.array(counts, np.float64))
    found: dict[str, Floats] = {LOOKUP: rows @ rows.T}
    if evidence.substitution:
        found["the cosine of the two forms in the encoder"] = cosines(evidence, View.WORDING)
    return found


def _relations(published: Published) -> dict[tuple[str, str], Relation]:
    """By alphabetical pair. A hypernym counts as a hyponym."""
    settled = settled_pairs(published.statements).items()
    either_way = {Relation.HYPERNYM: Relation.HYPONYM}
    return {pair: either_way.get(value.relation, value.relation) for pair, value in settled}


def _by_relation(
    experiment: Experiment, metric: str, values: list[tuple[Relation, float]]
) -> Findings:
    """The mean for each relation. Its baseline is the mean over all the pairs."""
    for relation in CLOSEST_FIRST:
        if own := [value for other, value in values if other is relation]:
            overall = np.mean([value for _, value in values])
            yield experiment.result(f"{relation} pairs", metric, mean(own), overall)


def _bias(closeness: Floats, uses: np.ndarray) -> Estimate:
    """Where the neighbours of the rarest quarter of connectives rank by number of uses, 0 to 1.

    A measure that is blind to sample size gives 0.5, and one that only finds the commonest 1.
    """
    percentile = np.sign(np.subtract.outer(uses, uses)).mean(axis=1) / 2 + 0.5
    others = np.where(np.eye(len(uses), dtype=bool), -np.inf, closeness)
    nearest = np.argsort(-others, axis=1, kind="stable")[:, : min(NEIGHBOURS, len(uses) - 1)]
    rarest = np.argsort(uses, kind="stable")[: max(len(uses) // 4, 1)]
    return mean(percentile[nearest[rarest]].mean(axis=1))

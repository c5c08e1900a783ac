"""The thesis's minimum description length search (6.2, 6.3), which is kept as a baseline.

It inserts one connective at a time, under a multinomial prior over the whole taxonomy.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln
from scipy.stats import norm

from connectary.evaluation.relations.gold import known_pairs
from connectary.learn.taxonomy.algebra import ALLOWS, COMPOSE, Masks, options
from connectary.learn.taxonomy.codes import CONVERSE, SYNONYM, Codes, Floats
from connectary.learn.taxonomy.search import BEAM, LAMBDA

# The prior counts four kinds of pair: a hyponym and a hypernym are one fact seen from two sides.
_KIND = np.array([0, 1, 1, 2, 3])


def gaussian_misfit(values: Floats, sample: Floats) -> Floats:
    """−log₂ of each value's density, under the normal curve that fits the sample."""
    return -norm.logpdf(values, sample.mean(), max(float(sample.std()), 1e-6)) / np.log(2)


def data_lengths(values: Floats, known: Codes) -> Floats:
    """The code length in bits of each pair's value under each relation, as [a, b, relation].

    Each relation has a Gaussian, fitted to its known pairs. One with under two known pairs uses the
    Gaussian of all pairs.
    """
    pairs = known_pairs(known)
    seen = values[pairs]
    samples = (seen[_KIND[known[pairs]] == kind] for kind in _KIND)
    return np.stack([gaussian_misfit(values, x if len(x) > 2 else seen) for x in samples], axis=-1)


def kinds(taxonomy: Codes) -> NDArray[np.int64]:
    """How many pairs are synonyms, hyponyms, contingent and exclusive."""
    return np.bincount(_KIND[taxonomy[np.triu_indices(len(taxonomy), 1)]], minlength=4)


def prior_length(counts: NDArray[np.int64], prior: Floats) -> Floats:
    """L(T) in bits for these `kinds` (6.2, 6.3): least where their shares are the prior's."""
    multinomial = gammaln(counts.sum(axis=-1) + 1) - gammaln(counts + 1).sum(axis=-1)
    return -(multinomial + counts @ np.log(np.bincount(_KIND, prior))) / np.log(2)


def mdl_row(
    taxonomy: Codes, lengths: Floats, allowed: Masks, prior: Floats, distances: Floats
) -> Codes:
    """Beam search for a new connective's relations that minimise L(T) + λ L(data | T).

    Its relation to each member of the taxonomy is decided in turn, from the nearest.
    """
    hypotheses = options(taxonomy, allowed)[None]
    counts, data = kinds(taxonomy)[None], np.zeros(1)
    added = np.eye(4, dtype=np.int64)[_KIND]
    for member in np.argsort(distances, kind="stable"):
        parents, relations = np.nonzero(ALLOWS[hypotheses[:, member]])
        counts = counts[parents] + added[relations]
        data = data[parents] + lengths[member, relations]
        kept = np.argsort(prior_length(counts, prior) + LAMBDA * data, kind="stable")[:BEAM]
        hypotheses = hypotheses[parents[kept]] & COMPOSE[:, taxonomy[member]][relations[kept]]
        counts, data = counts[kept], data[kept]
    return ALLOWS[hypotheses[0]].argmax(axis=1).astype(np.int8)


def mdl_taxonomy(lengths: Floats, allowed: Masks, prior: Floats, distances: Floats) -> Codes:
    """Completes the fragments in `allowed`, by inserting one connective after another."""
    taxonomy = np.full(allowed.shape, SYNONYM, np.int8)
    for new in range(1, len(taxonomy)):
        pairs = np.s_[new, :new]
        rest = taxonomy[:new, :new]
        row = mdl_row(rest, lengths[pairs], allowed[pairs], prior, distances[pairs])
        taxonomy[pairs], taxonomy[:new, new] = row, CONVERSE[row]
    return taxonomy

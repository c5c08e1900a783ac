"""Turns each source of evidence (a "view") into a vector for each connective.

Raw vectors mostly separate adverbials from conjunctions. So each connective is described by its
difference from the mean of its own category, and cosines then compare meanings.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

import numpy as np
from numpy.random import Generator
from scipy.sparse import diags_array

from connectary.detect.model.runtime import Floats
from connectary.learn.evidence import Evidence
from connectary.mine.features.profiles import ABSTRACT, MARKER, Profiles


class View(StrEnum):
    """A source of evidence, under the name that readers see."""

    SUBSTITUTION = "the substitution test"
    WORDING = "its own words"
    SENSES = "senses"
    MARKERS = "discourse markers"
    GRAMMAR = "abstract features"
    WORDS = "words"


VIEWS = tuple(View)
WITHOUT_SENSES = tuple(view for view in View if view is not View.SENSES)

# Nouns and adjectives tell more of a text's topic than of its connectives.
FAMILIES = {
    View.MARKERS: (MARKER,),
    View.GRAMMAR: (ABSTRACT,),
    View.WORDS: ("VB", "RB", "AUX", "PRP"),
}


def vectors(evidence: Evidence, view: View, noise: Generator | None = None) -> Floats:
    """A unit row for each of `evidence.forms`, or zeros where the view has no data for it.

    With `noise`, sampling noise is added, as if another sample of as many uses had been drawn.
    """
    judged, forms = evidence.substitution, evidence.forms
    if view in FAMILIES:
        return unit(log_ratios(evidence, view, noise))
    if view is View.SENSES:
        return unit(_sense_shares(evidence, noise))
    if judged is None or not forms:
        return np.zeros((len(forms), 0))
    if view is View.WORDING:  # the encoder's vector hardly varies between uses, so it gets no noise
        rows: Floats = judged.wording[judged.rows(forms)].astype(np.float64)
        rows /= rows.std(axis=0) + 1e-6
    else:
        rows = judged.resampled(noise)[judged.rows(forms)]
        # What matters is which adverbial fits a conjunction's gap best, not that all fit badly.
        rows -= _category_means(evidence, rows.T, judged.candidates, peers=0).T
    return unit(rows - _category_means(evidence, rows, forms, evidence.tuning.peers))


def cosines(evidence: Evidence, view: View, noise: Generator | None = None) -> Floats:
    """[form, form]: the cosine of each two of `vectors`."""
    rows = vectors(evidence, view, noise)
    return rows @ rows.T


def unit(rows: Floats) -> Floats:
    """Each row scaled to length 1, unless it is all zeros."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.divide(rows, lengths, out=np.zeros_like(rows), where=lengths > 1e-9)


def log_ratios(evidence: Evidence, view: View, noise: Generator | None = None) -> Floats:
    """The log of how much more often than its category each connective has each feature."""
    profiles, tuning = commonest(evidence, view), evidence.tuning
    counts = profiles.counts.toarray().astype(np.float64)
    # Words are shares of all words, so that long clauses do not raise every one of them.
    sizes = (counts.sum(axis=1) if view is View.WORDS else profiles.uses)[:, None]
    rates = _category_means(evidence, counts / np.maximum(sizes, 1), profiles.forms, tuning.peers)
    seen = counts if noise is None else noise.poisson(counts)
    return np.log((seen + tuning.damping) / (sizes * rates + tuning.damping))


@lru_cache(maxsize=len(FAMILIES))
def commonest(evidence: Evidence, view: View) -> Profiles:
    """The counts of the view's features that are commonest when each connective weighs the same."""
    profiles = evidence.profiles.rows(evidence.forms).columns(FAMILIES[view])
    counts = profiles.counts
    shares = (diags_array(1 / np.maximum(counts.sum(axis=1), 1)) @ counts).sum(axis=0)
    most = min(evidence.tuning.commonest, int(np.count_nonzero(shares)))
    kept = np.sort(np.argsort(-shares, kind="stable")[:most])
    features = tuple(profiles.features[column] for column in kept)
    return Profiles(profiles.forms, features, counts[:, kept], profiles.uses)


def _sense_shares(evidence: Evidence, noise: Generator | None) -> Floats:
    """A row for each of `evidence.forms`, and a column for each sense that any of them has."""
    mixes = [evidence.senses_in_category(form) for form in evidence.forms]
    kinds = sorted({kind for mix in mixes for kind in mix})
    shares = np.array([[mix.get(kind, 0.0) for kind in kinds] for mix in mixes])
    shares = shares.reshape(len(mixes), len(kinds))
    if noise is None:
        return shares
    uses = evidence.profiles.rows(evidence.forms).uses[:, None]
    return noise.poisson(shares * uses) / uses


def _category_means(evidence: Evidence, rows: Floats, forms: Sequence[str], peers: float) -> Floats:
    """For each form, the mean row of its category, shrunk to the overall mean by `peers` rows."""
    if not forms:
        return rows
    inventory = evidence.inventory
    categories = [inventory[form].category if form in inventory else "" for form in forms]
    same = np.equal.outer(categories, categories)
    return (same @ rows + peers * rows.mean(axis=0)) / (same.sum(axis=1, keepdims=True) + peers)

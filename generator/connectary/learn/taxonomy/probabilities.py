"""For each sense and candidate, the probability that the candidate always fits, or never does.

Both come from the share of the sense's passages that accept the candidate. A high share is not
yet an "always", so a logistic regression learns from the published pairs which high shares a
linguist would accept as one.
"""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from xxhash import xxh3_64_intdigest

from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy.algebra import SETTLED
from connectary.learn.taxonomy.codes import INSIDE, UNKNOWN, Flags, Floats
from connectary.learn.taxonomy.constraints import allowed_by, in_force, mentioned
from connectary.learn.taxonomy.shares import SenseTable
from connectary.lexicon.facts import Published
from connectary.lexicon.trials import HARDLY_ANY, NEARLY_ALL, NEGLIGIBLE

FOLDS = 5  # of the forms: a pair is predicted by a regression that saw neither form's fold
PLAUSIBLE = 0.25  # a published pair with a lower share is no example of the line to be learnt
LEANING = 0.4  # just under even: the search may take such a relation, but does not seek it
MIN_EXAMPLES = 10  # of each class; with fewer, the shares decide alone


def never_probabilities(table: SenseTable) -> Floats:
    """The probability that the share is under 15% or, once a passage has fitted, under 5%."""
    return 1 - np.where(table.seen_to_fit, table.above(NEGLIGIBLE), table.above(HARDLY_ANY))


def always_probabilities(table: SenseTable, evidence: Evidence, published: Published) -> Floats:
    """The lesser of the probabilities that the share is nearly all, and that a linguist agrees."""
    features, endorsed = _features(table, evidence), np.ones(table.by_sense.shape)
    rows, columns, always = _examples(table, published)
    fold = np.array([xxh3_64_intdigest(form.encode()) % FOLDS for form in table.forms])
    own = fold[table.owners]
    for one, other in combinations_with_replacement(range(FOLDS), 2):
        seen = ~np.isin(own[rows], (one, other)) & ~np.isin(fold[columns], (one, other))
        if np.bincount(always[seen], minlength=2).min() >= MIN_EXAMPLES:
            held_out = np.outer(own == one, fold == other) | np.outer(own == other, fold == one)
            examples = features[rows[seen], columns[seen]]
            endorsed[held_out] = _endorsed(examples, always[seen], features[held_out])
    # The estimate draws on related pairs, but may not overrule the count that is shown beside it.
    outvoted = (table.tried > 0) & (table.fits <= NEARLY_ALL * table.tried)
    endorsed[outvoted] = np.minimum(endorsed[outvoted], LEANING)
    return np.minimum(endorsed, table.above(NEARLY_ALL))


def _endorsed(examples: Floats, always: Flags, features: Floats) -> Floats:
    """The regression's probabilities, corrected for the true pairs that the sources leave out.

    Knott does not list *thus* for *accordingly*, which fits every passage, so the negative examples
    hold some positives. As in Elkan and Noto (2008), the probabilities are divided by the rate at
    which a true pair is listed, which is estimated by their mean on the positive examples.
    """
    model = LogisticRegression().fit(examples, always)
    listed = model.predict_proba(examples[always])[:, 1].mean()
    return np.minimum(expit(model.decision_function(features)) / listed, 1)


def _features(table: SenseTable, evidence: Evidence) -> Floats:
    """[sense, candidate, feature]."""
    share, owners, forms = table.by_sense, table.owners, table.forms
    reverse = table.highest(share).T[owners]
    # The candidate's share in the senses that are interchangeable with this one.
    alike = (share[:, owners] * share[:, owners].T) ** 2
    among_synonyms = alike @ share / alike.sum(axis=1, keepdims=True)
    rates = np.array([evidence.per_million.get(form, 0.0) for form in forms])
    rarest = rates[rates > 0].min(initial=1) / 2  # for a form with no measured frequency
    frequency = np.log(np.maximum(rates, rarest)) / 3  # about unit variance
    heads = np.array([evidence.inventory[form].head or "" for form in forms])
    is_head = heads[owners, None] == np.array(forms)  # "after" is that of "just after"
    odds = (logit(values.clip(0.01, 0.99)) for values in (share, reverse, among_synonyms))
    return np.stack(np.broadcast_arrays(*odds, frequency, frequency[owners, None], is_head), -1)


def _examples(table: SenseTable, published: Published) -> tuple[NDArray, NDArray, Flags]:
    """The senses and candidates that the published pairs label, and which are "always".

    An "always" labels the senses that it is tied to. Any other pair, and a pair of Knott's forms
    that he does not list, says only that some sense fails: that with the lowest share is labelled.
    """
    forms, share = table.forms, table.by_sense
    codes = SETTLED[allowed_by(in_force(published.fixed), forms)]
    in_knott = np.isin(forms, mentioned(published.knott))
    studied = ((codes != UNKNOWN) | np.outer(in_knott, in_knott)) & ~np.eye(len(forms), dtype=bool)
    examples = []
    for a, b in np.argwhere(studied & table.highest(share > PLAUSIBLE, main=True)):
        always, rows = codes[a, b] in INSIDE, table.rows_of(a, main=True)
        labelled = table.tied_senses(a, b) if always else [rows[share[rows, b].argmin()]]
        examples += [(row, b, always) for row in labelled if share[row, b] > PLAUSIBLE]
    rows_, columns, labels = np.array(examples, np.intp).reshape(-1, 3).T
    return rows_, columns, labels.astype(bool)

"""The probability of each value of one attribute, for one sense.

The classifier is a logistic regression with one weight for each source of evidence. A value has one
feature for each source. The first is whether the model-labelled list of senses gives the sense that
value. Each other is the sense's similarity, in that source, to the nearest sense of another form
whose published label is that value.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from connectary.detect.model.runtime import Floats
from connectary.learn.evidence import Evidence
from connectary.learn.views import View, unit, vectors
from connectary.lexicon.sense_list import id_of, listed_senses, usual_mix
from connectary.lexicon.senses import broader
from connectary.lexicon.subentries import Subentry
from connectary.lexicon.vocabulary import CONJUNCTIONS, Attribute, Category

# The mean and standard deviation of each weight's normal prior. Before any label is seen, the list
# is taken to be right 19 times in 20, and similarity to count for nothing.
LIST_PRIOR = (3.0, 1.0)
SIMILARITY_PRIOR = (0.0, 5.0)
OVERRULES_LIST = 0.6  # a value that is less likely than this, and not the list's, is left open
SLIGHTEST_MARGIN = 0.25  # the log odds that a source must add to be given as a reason
# The power to which cosines are raised, so that only a near neighbour can outweigh the list.
NEARNESS = 4


class SenseUses(NamedTuple):
    """One sense of one form. A form with no known senses gets a single one, with `kind` None."""

    form: str
    kind: str | None
    share: float  # of the form's uses
    sure: int  # the uses that surely have this sense


class SenseFeatures:
    """The features of every sense of `evidence.forms`. They use no published label.

    Without `View.SENSES` among the views, each form is treated as having one sense.
    """

    def __init__(self, evidence: Evidence, views: Sequence[View]) -> None:
        self.senses: list[SenseUses] = []
        self.rows: dict[str, range] = {}
        for form in evidence.forms:
            shares = shares_of_senses(evidence, form) if View.SENSES in views else {}
            sure = evidence.sure.get(form, {})
            own = [SenseUses(form, kind, shares[kind], sure.get(kind, 0)) for kind in shares]
            start = len(self.senses)
            self.senses += own or [SenseUses(form, None, 1.0, 0)]
            self.rows[form] = range(start, len(self.senses))
        # For each sense, an id of the form that it belongs to.
        self.owners = np.array([self.rows[sense.form].start for sense in self.senses])
        listed = [_listed_like(evidence, sense) for sense in self.senses]
        # [sense, value]: the probability of each value by the list. Zeros where it has none.
        self.listed = {
            name: np.array([_value_shares(own, name) for own in listed]) for name in Attribute
        }
        self.views = [view for view in views if view is not View.SENSES]
        # [view, sense, sense], from 0 to 1.
        self.similarities = np.zeros((len(self.views), len(self.senses), len(self.senses)))
        comparable, power = _same_broad_kind(self.senses), NEARNESS if View.SENSES in views else 1
        for number, view in enumerate(self.views):
            cosines, weights = _cosines(evidence, self.senses, view)
            self.similarities[number] = comparable * weights * cosines**power


def shares_of_senses(evidence: Evidence, form: str) -> dict[str, float]:
    """The measured shares by kind, or else those among the model-labelled uses."""
    listed = {sense.kind: 0.0 for sense in evidence.listed.get(form, ())}
    return listed | (evidence.senses_in_category(form) or (usual_mix(form) if listed else {}))


def _listed_like(evidence: Evidence, sense: SenseUses) -> list[Subentry]:
    """The sense's own row in the list of senses or, if it has none, the rows of similar senses."""
    own = [one for one in evidence.listed.get(sense.form, ()) if one.kind == sense.kind]
    return own or _of_kind(sense.kind, evidence.inventory[sense.form].category)


@cache
def _of_kind(kind: str | None, category: Category) -> list[Subentry]:
    """The listed senses of a kind, and if possible of one category.

    The category matters: a concessive subordinator is mostly forward, and an adverbial backward.
    """
    every = (sense for own in listed_senses().values() for sense in own)
    alike = [one for one in every if kind and kind in (one.kind, broader(one.kind))]
    return [one for one in alike if one.category is category] or alike


def _value_shares(senses: Sequence[Subentry], attribute: Attribute) -> list[float]:
    values = [sense.attributes[attribute] for sense in senses]
    return [values.count(value) / max(len(values), 1) for value in attribute.values]


def _same_broad_kind(senses: Sequence[SenseUses]) -> Floats:
    """A concession is compared only with concessions, and a sense of no kind with every sense."""
    broad = np.array([broader(one.kind or "") for one in senses])
    return np.equal.outer(broad, broad) | np.logical_or.outer(broad == "", broad == "")


def _cosines(evidence: Evidence, senses: Sequence[SenseUses], view: View) -> tuple[Floats, Floats]:
    """The cosine of each two senses, and how far it can be relied on.

    Substitutes are measured sense by sense, and every other source on whole forms. A form's vector
    describes each of its senses only as far as the form's uses have that sense.
    """
    judged = evidence.substitution
    if view is not View.SUBSTITUTION:
        rows = vectors(evidence, view)[[evidence.forms.index(sense.form) for sense in senses]]
        # Counts and wording transfer poorly between conjunctions and the other categories.
        categories = (evidence.inventory[sense.form].category for sense in senses)
        classes = np.array(["conjunction" if one in CONJUNCTIONS else one for one in categories])
        weights = np.equal.outer(classes, classes) * [[sense.share] for sense in senses]
    elif judged:
        rows = judged.fit[judged.rows(sense.form for sense in senses)].astype(np.float64)
        weights = np.array([[sense.share] for sense in senses])
        for row, sense in enumerate(senses):
            if own := judged.by_sense.get(id_of(sense.form, sense.kind or "")):
                rows[row], weights[row] = own.fit, 1
    else:
        rows = weights = np.zeros((len(senses), 1))
    return np.maximum(unit(rows) @ unit(rows).T, 0), weights


class ClassifiedSense(NamedTuple):
    """The classifier's prediction of one attribute for one sense."""

    sense: SenseUses
    chances: dict[str, float]
    value: str | None  # the likeliest, if any is
    listed: str | None  # the list's value
    neighbours: dict[View, str]  # published connectives that speak for `value`, strongest first


class AttributeClassifier:
    """The classifier of one attribute. It is trained on `known`: forms with published values."""

    def __init__(
        self, attribute: Attribute, features: SenseFeatures, known: Mapping[str, str]
    ) -> None:
        self._values, self._features = attribute.values, features
        self._listed = features.listed[attribute]
        # [sense, value]: the weight of each example. Those of one form add up to 1.
        self._examples = np.zeros_like(self._listed)
        if {*known.values()} == {*self._values}:  # or similarity would never speak for some value
            for form, value in known.items():
                self._add_example(form, self._values.index(value))
        self.weights = self._fit()

    def classify(self, form: str) -> list[ClassifiedSense]:
        """A prediction for each sense of a form, which must not be in `known`."""
        rows, senses, found = self._features.rows[form], self._features.senses, []
        for row, votes in zip(rows, self._inputs(rows) * self.weights, strict=True):
            chances = softmax(votes.sum(axis=1))
            best, second = np.argsort(-chances, kind="stable")[:2]
            margins = (votes[best] - votes[second])[1:]
            nearest = self._features.similarities[:, row] * (self._examples[:, best] > 0)
            neighbours = {
                self._features.views[view]: senses[nearest[view].argmax()].form
                for view in np.argsort(-margins)[: np.sum(margins > SLIGHTEST_MARGIN)]
            }
            value = self._values[best] if chances[best] > chances[second] else None
            listed = self._values[self._listed[row].argmax()] if self._listed[row].any() else None
            if listed not in (None, value) and chances[best] < OVERRULES_LIST:
                value = None
            by_value = dict(zip(self._values, chances.tolist(), strict=True))
            found.append(ClassifiedSense(senses[row], by_value, value, listed, neighbours))
        return found

    def _add_example(self, form: str, value: int) -> None:
        """Turn a form's published value into training examples, one for each sense that has it.

        Those are the senses that the list gives that value, or all of them if there are none. *But*
        is published as additive. That describes its contrast sense, so *nevertheless* should not
        become additive just because it can replace concessive *but*.
        """
        rows = self._features.rows[form]
        shares = np.array([self._features.senses[row].share for row in rows])
        agreeing = shares * (self._listed[rows, value] > 0.5)
        weights = agreeing if agreeing.any() else shares
        self._examples[rows, value] = weights / weights.sum()

    def _inputs(self, rows: Sequence[int]) -> Floats:
        """Features by [sense, value, source], with the list first. No form is its own neighbour."""
        owners, nearest = self._features.owners, []
        for examples in map(np.flatnonzero, self._examples.T):
            near = self._features.similarities[:, np.array(rows)[:, None], examples]
            nearest.append(near.max(2, initial=0, where=owners[rows, None] != owners[examples]))
        return np.dstack([self._listed[rows], *np.stack(nearest, axis=2)])

    def _fit(self) -> Floats:
        """The MAP weights. None is negative, so similarity can only support a value."""
        mean, spread = np.array([LIST_PRIOR, *[SIMILARITY_PRIOR] * len(self._features.views)]).T
        rows = np.flatnonzero(self._examples.any(axis=1)).tolist()
        if not rows:
            return mean
        inputs, targets = self._inputs(rows), self._examples[rows]

        def loss(weights: Floats) -> tuple[float, Floats]:
            logs, departures = log_softmax(inputs @ weights, axis=1), (weights - mean) / spread
            errors = np.exp(logs) * targets.sum(axis=1, keepdims=True) - targets
            gradient = np.tensordot(errors, inputs) + departures / spread
            return departures @ departures / 2 - np.sum(targets * logs), gradient

        return minimize(loss, mean, jac=True, bounds=[(0, None)] * len(mean)).x

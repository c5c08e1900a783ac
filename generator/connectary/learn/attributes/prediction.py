"""Combines the predictions for a form's senses into its attributes.

The result is a value, "mixed", "not-applicable", or the reason why there is no prediction.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from msgspec.structs import replace
from scipy.special import betainc

from connectary.learn.attributes.classifier import (
    AttributeClassifier,
    ClassifiedSense,
    SenseFeatures,
    shares_of_senses,
)
from connectary.learn.attributes.reasons import Explainer, having
from connectary.learn.evidence import Evidence
from connectary.learn.views import VIEWS, WITHOUT_SENSES, View
from connectary.lexicon.entries import Judgement, PredictedValue
from connectary.lexicon.facts import Label
from connectary.lexicon.senses import pdtb_class
from connectary.lexicon.senses import senses as kinds
from connectary.lexicon.vocabulary import MIXED, NOT_APPLICABLE, Attribute

Judgements = dict[str, dict[Attribute, Judgement]]

SECOND_VALUE = 0.2  # the share of a form's uses from which a second value makes it mixed
LEAST_SURE = 3  # uses of a sure sense that each of those two values needs
SUREST = 0.99  # a few dozen labels cannot vouch for more
NO_DIRECTION = "Only temporal and causal connectives have a direction."


def known_values(
    evidence: Evidence, labels: Iterable[Label], attribute: Attribute
) -> dict[str, str]:
    """The label of each connective that has enough uses. Of two labels, the later one stands."""
    given = {label.form: label.value for label in labels if label.attribute is attribute}
    return {form: given[form] for form in evidence.forms if given.get(form) in attribute.values}


def predict_attributes(
    evidence: Evidence, labels: Iterable[Label], *, views: Sequence[View] = VIEWS
) -> Judgements:
    """The four attributes of each of `evidence.forms`, learnt from `labels`.

    A labelled connective gets a classifier of its own that is fitted without it. So its judgements
    are leave-one-out predictions, and can be scored as they stand. A form with no known sense gets
    classifiers that are fitted without senses, as the others lean on the list.
    """
    labels, undivided = tuple(labels), [view for view in views if view in WITHOUT_SENSES]
    divided = [form for form in evidence.forms if shares_of_senses(evidence, form)]
    others = [form for form in evidence.forms if form not in divided]
    found = _predict(evidence, labels, views, divided)
    found |= _predict(evidence, labels, undivided, others)
    return {form: found[form] for form in evidence.forms}


def _predict(
    evidence: Evidence, labels: Sequence[Label], views: Sequence[View], forms: Sequence[str]
) -> Judgements:
    if not forms:
        return {}
    senses, explainer = SenseFeatures(evidence, views), Explainer(evidence)
    judgements: Judgements = {form: {} for form in forms}
    for attribute in Attribute:
        known = known_values(evidence, labels, attribute)
        of_all = AttributeClassifier(attribute, senses, known)
        for form, own in judgements.items():
            others = {other: value for other, value in known.items() if other != form}
            classifier = AttributeClassifier(attribute, senses, others) if form in known else of_all
            if attribute is Attribute.DIRECTION:
                own[attribute] = _direction(own[Attribute.TYPE], classifier, form, explainer)
            else:
                own[attribute] = _judge(attribute, classifier.classify(form), explainer)
    return judgements


def _judge(
    attribute: Attribute, senses: Sequence[ClassifiedSense], explainer: Explainer
) -> Judgement:
    """A form's value of one attribute: the likeliest over its uses, or else "mixed"."""
    chances = {value: _chance(senses, value) for value in attribute.values}
    held = sorted({one.value for one in senses if one.value}, key=lambda v: (-chances[v], v))
    by_sense = {
        one.sense.kind: PredictedValue(one.value, _rounded(one.chances[one.value]))
        for one in senses
        if one.sense.kind and one.value
    }
    decided = bool(held) and chances[held[0]] > 0.5
    rivals = held
    if decided and attribute is Attribute.TYPE:
        rivals = [held[0], *(value for value in held[1:] if not _is_shade(senses, value, held[0]))]
    mixed = max((_chance_of_mixed(senses, *two) for two in combinations(rivals, 2)), default=0)
    if mixed > 0.5:
        usual = PredictedValue(held[0], _rounded(chances[held[0]]))
        reason = explainer.mixed(senses, held)
        return Judgement(MIXED, _rounded(mixed), reasons=(reason,), usual=usual, by_sense=by_sense)
    if not decided:
        return Judgement(reasons=(explainer.undecided(senses, held),), by_sense=by_sense)
    reasons, like = explainer.reasons(senses, held, rivals)
    return Judgement(
        held[0], _rounded(chances[held[0]]), reasons=reasons, like=like, by_sense=by_sense
    )


def _direction(
    of_type: Judgement, classifier: AttributeClassifier, form: str, explainer: Explainer
) -> Judgement:
    """An additive sense has no direction, so the form's direction is that of its other senses."""
    additive = {
        kind: replace(one, value=NOT_APPLICABLE)
        for kind, one in of_type.by_sense.items()
        if one.value == "additive"
    }
    directed = [one for one in classifier.classify(form) if one.sense.kind not in additive]
    judgement = _judge(Attribute.DIRECTION, directed, explainer)
    by_sense = judgement.by_sense | additive
    if of_type.predicted == "additive":
        reason = f"It is predicted to be additive. {NO_DIRECTION}"
        judgement = Judgement(NOT_APPLICABLE, of_type.probability, reasons=(reason,))
    elif not directed:
        judgement = Judgement(reasons=(f"It may be additive. {NO_DIRECTION}",))
    return replace(judgement, by_sense=by_sense)


def _is_shade(senses: Sequence[ClassifiedSense], value: str, main: str) -> bool:
    """Whether a second type comes only from senses in the same PDTB class as the main type.

    Such a form is not called mixed. The contrast of *although* is additive and its concession
    causal, but the two are hard to separate. Temporal and causal *since* are in different classes.
    """
    own = [*having(senses, value), max(having(senses, main), key=lambda one: one.sense.share)]
    return len({pdtb_class(kinds()[one.sense.kind or ""].pdtb[0]) for one in own}) == 1


def _chance(senses: Sequence[ClassifiedSense], value: str) -> float:
    """The probability that a use in one of these senses has the value."""
    total = _share(senses)
    return sum(one.sense.share * one.chances[value] for one in senses) / total if total else 0.0


def _chance_of_mixed(senses: Sequence[ClassifiedSense], *values: str) -> float:
    """The probability that the senses do have these two values, and that both are common.

    A model that cannot tell two senses apart still gives each a share of the uses. So the effective
    sample size comes only from the uses whose sense was predicted with confidence.
    """
    sides = {value: having(senses, value) for value in values}
    sure = np.array([sum(one.sense.sure for one in side) for side in sides.values()])
    shares = np.array([_share(side) for side in sides.values()])
    if sure.min() < LEAST_SURE or not shares.all():
        return 0.0
    shares /= _share(senses)
    uses, rarer = (sure / shares).min(), shares.min()
    common = 1 - betainc(rarer * uses + 0.5, (1 - rarer) * uses + 0.5, SECOND_VALUE)
    return float(common * np.prod([_chance(side, value) for value, side in sides.items()]))


def _share(senses: Iterable[ClassifiedSense]) -> float:
    return sum(one.sense.share for one in senses)


def _rounded(probability: float) -> float:
    return round(min(probability, SUREST), 3)

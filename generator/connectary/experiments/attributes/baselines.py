"""Simple ways to name an attribute's value, which the site's model has to beat."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from connectary.experiments.attributes.classifiers import nearest_neighbour
from connectary.learning.evidence import Evidence
from connectary.learning.senses.classifier import shipped_classifier
from connectary.learning.views import View, vectors
from connectary.lexicon.senses import senses
from connectary.lexicon.vocabulary import Attribute

MAJORITY = "the commonest value"
LOOKUP = "looking it up in GUM"
NEAREST = "the nearest form in the encoder"


def baselines(
    evidence: Evidence, attribute: Attribute, gold: Mapping[str, str]
) -> dict[str, list[bool]]:
    """Whether each baseline gets each form of `gold` right."""
    values = list(gold.values())
    commonest = Counter(values).most_common(1)[0][0]
    answers = {
        MAJORITY: [commonest] * len(gold),
        LOOKUP: [looked_up(form, attribute) or commonest for form in gold],
    }
    if evidence.substitution:
        rows = vectors(evidence, View.WORDING)[[evidence.forms.index(form) for form in gold]]
        classes = np.array([attribute.values.index(value) for value in values])
        nearest = nearest_neighbour(1 - rows @ rows.T, classes)
        answers[NEAREST] = [attribute.values[index] for index in nearest]
    return {
        name: [ours == theirs for ours, theirs in zip(given, values, strict=True)]
        for name, given in answers.items()
    }


def looked_up(form: str, attribute: Attribute) -> str | None:
    """The value that most of the form's senses in GUM imply. None where they imply none."""
    classifier = shipped_classifier()
    implied = np.array([senses()[name].implies.get(attribute, "") for name in classifier.senses])
    counts = classifier.counts_of([form])[0]
    uses = {value: counts[implied == value].sum() for value in attribute.values}
    return max(uses, key=uses.__getitem__) if any(uses.values()) else None

"""Whether two connectives mean alike, which their gaps cannot show of *before* and *after*."""

from collections.abc import Iterator, Sequence

import numpy as np

from connectary.learning.attributes import attribute_probabilities
from connectary.learning.evidence import Evidence
from connectary.learning.pairs.codes import Floats
from connectary.learning.pairs.cues import YES, Cue, Source, focus_of
from connectary.lexicon.facts import Label
from connectary.lexicon.vocabulary import Attribute

DOUBT = 0.1  # added to a chance of agreeing, so that no one attribute has a veto


def agreement(evidence: Evidence, labels: Sequence[Label]) -> Iterator[Cue]:
    """For each attribute, the log of the chance that it agrees: as labelled, or as predicted."""
    row = {form: index for index, form in enumerate(evidence.forms)}
    chances = attribute_probabilities(evidence, labels)
    for attribute, own in chances.items():
        for label in labels:
            if label.attribute is attribute and label.form in row:
                own[row[label.form]] = [value == label.value for value in attribute.values]
        yield Cue(f"same {attribute}", Source.MEANING, np.log(own @ own.T + DOUBT))
    yield Cue("not opposites", Source.MEANING, -2 * YES * _opposed(evidence, chances) ** 2)


def _opposed(evidence: Evidence, chances: dict[Attribute, Floats]) -> Floats:
    """The chance that two connectives are opposites, like "if" and "unless".

    A difference of polarity does not part "and" from "but", or "when" from "even when", so
    additive and focused forms are left out. Directions compare only within a category.
    """
    connectives = [evidence.inventory[form] for form in evidence.forms]
    additive = chances[Attribute.TYPE][:, Attribute.TYPE.values.index("additive")]
    plain = np.array([not focus_of(connective) for connective in connectives]) * (1 - additive)
    categories = np.array([connective.category for connective in connectives])
    polarity, direction = (
        1 - chances[attribute] @ chances[attribute].T
        for attribute in (Attribute.POLARITY, Attribute.DIRECTION)
    )
    differ = np.maximum(polarity, direction * (categories[:, None] == categories))
    return differ * np.outer(plain, plain)

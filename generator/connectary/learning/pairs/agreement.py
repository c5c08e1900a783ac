"""Whether two connectives mean alike, which their gaps cannot show of *before* and *after*."""

from collections.abc import Iterator, Sequence

import numpy as np

from connectary.learning.attributes import attribute_probabilities
from connectary.learning.evidence import Evidence
from connectary.learning.pairs.cues import Cue, Source
from connectary.lexicon.facts import Label

DOUBT = 0.1  # added to a chance of agreeing, so that no one attribute has a veto


def agreement(evidence: Evidence, labels: Sequence[Label]) -> Iterator[Cue]:
    """For each attribute, the log of the chance that it agrees: as labelled, or as predicted."""
    row = {form: index for index, form in enumerate(evidence.forms)}
    for attribute, predicted in attribute_probabilities(evidence, labels).items():
        chances = predicted.copy()
        for label in labels:
            if label.attribute is attribute and label.form in row:
                chances[row[label.form]] = [value == label.value for value in attribute.values]
        yield Cue(f"same {attribute}", Source.MEANING, np.log(chances @ chances.T + DOUBT))

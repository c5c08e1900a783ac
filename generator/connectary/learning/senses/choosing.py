"""The sense of each use, how sure that is, and how it was chosen."""

from collections.abc import Mapping, Sequence

import numpy as np

from connectary.features.sense_cues import sense_cues
from connectary.learning.senses.classifier import shipped_classifier
from connectary.learning.senses.unlisted import posterior
from connectary.learning.softmax import Floats
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.subentries import ChosenBy, SenseChoice
from connectary.lexicon.uses import Use


def sense_chances(uses: Sequence[Use], gaps: Floats, mix: Mapping[str, float]) -> Floats:
    """For some uses of one form, each one's probability of each kind.

    A listed form has only its listed senses, and any other those of its `mix`.
    """
    classifier, form = shipped_classifier(), uses[0].form
    if classifier.knows(form):
        return classifier.chances(form, list(map(sense_cues, uses)), gaps)
    if form in listed_senses():
        mix = classifier.usual_mix(form)
    return posterior(classifier.shares(mix), classifier.evidence(gaps))


def choice_of(form: str, chances: Floats, by: ChosenBy = ChosenBy.MODEL) -> SenseChoice:
    """The likeliest sense in one row of `sense_chances`."""
    if len(listed_senses().get(form, ())) == 1:
        by = ChosenBy.LIST
    best = int(np.argmax(chances))
    return SenseChoice(shipped_classifier().senses[best], round(float(chances[best]), 3), by)


def sense_of(use: Use, gap: Floats | None = None, as_gum: bool = False) -> SenseChoice | None:
    """A use's sense, by its parse alone if there is no `gap`. None for an unlisted form."""
    classifier, form = shipped_classifier(), use.form
    if classifier.knows(form):
        gaps, by = (None, ChosenBy.PARSE) if gap is None else (gap[np.newaxis], ChosenBy.MODEL)
        return choice_of(form, classifier.chances(form, [sense_cues(use)], gaps, as_gum)[0], by)
    if form in listed_senses():
        return SenseChoice(*next(iter(classifier.usual_mix(form).items())), ChosenBy.LIST)
    return None

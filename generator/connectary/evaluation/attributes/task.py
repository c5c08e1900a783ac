"""One attribute's gold labels, as far as the corpus covers them, and the baselines to beat."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from connectary.evaluation.attributes.classifiers import nearest_neighbour
from connectary.evaluation.experiment import Experiment
from connectary.evaluation.statistics import share
from connectary.learn.attributes.classifier import shares_of_senses
from connectary.learn.attributes.prediction import Judgements, known_values
from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy.codes import Flags, Floats
from connectary.learn.views import View, cosines
from connectary.lexicon.accuracy import Result
from connectary.lexicon.facts import Label
from connectary.lexicon.sense_list import kinds_in_gum
from connectary.lexicon.senses import senses
from connectary.lexicon.vocabulary import MIN_USES, Attribute

MIN_LABELLED = 9  # connectives that an experiment needs, counting the one that is held out
SITE = "all evidence, weighted in the fold"
MAJORITY, LOOKUP = "the commonest value", "looking it up in GUM"


class AttributeTask:
    """Predicting one attribute, for the labelled connectives that have enough uses."""

    def __init__(self, evidence: Evidence, labels: Sequence[Label], attribute: Attribute) -> None:
        self.evidence, self.attribute = evidence, attribute
        self.experiment = Experiment(list(Attribute).index(attribute) + 1, attribute.value, SITE)
        self.labelled = {label.form for label in labels if label.attribute is attribute}
        self.gold = known_values(evidence, labels, attribute)
        self.values = np.array(list(self.gold.values()))
        self.classes = np.array([attribute.values.index(value) for value in self.values])
        self.runnable = len(self.gold) >= MIN_LABELLED and {*self.values} == {*attribute.values}

    def coverage(self) -> str:
        """A note of which connectives are tested, or of why the experiment cannot run."""
        name = f"Experiment {self.experiment.number} ({self.attribute})"
        count = f"{len(self.gold)} of {len(self.labelled)}"
        covered = f"{count} labelled connectives have {MIN_USES} uses or more"
        if not self.runnable:
            needed = f"{MIN_LABELLED}, with every value among them"
            return f"{name} has too little data: {covered}, and it needs {needed}."
        missing = ", ".join(sorted(self.labelled - self.gold.keys()))
        return f"{name}: {covered}." + (f" Left out: {missing}." if missing else "")

    def correct(self, judgements: Judgements) -> Flags:
        """Whether each form's answer is the gold value. No value at all is a mistake.

        A gold table gives a form one value, and a baseline must name one. So "mixed" faces the same
        choice: it is scored as the value that is likeliest over the form's uses.
        """
        given = (judgements[form][self.attribute] for form in self.gold)
        return self.values == [one.usual.value if one.usual else one.predicted for one in given]

    def confidence(self, judgements: Judgements) -> Floats:
        """The probability of each of those answers, and zero where there is none."""
        given = (judgements[form][self.attribute] for form in self.gold)
        return np.array([(one.usual or one).probability or 0.0 for one in given])

    def result(self, system: str, correct: ArrayLike, optimistic: bool = False) -> Result:
        baselines = {name: right.mean() for name, right in self.baselines.items()}
        return self.experiment.result(system, "accuracy", share(correct), baselines, optimistic)

    @cached_property
    def baselines(self) -> dict[str, Flags]:
        """Whether each baseline gets each form right."""
        evidence, attribute, forms = self.evidence, self.attribute, list(self.gold)
        [(commonest, _)] = Counter(self.gold.values()).most_common(1)
        in_gum = [looked_up(form, attribute) or commonest for form in forms]
        right = {MAJORITY: self.values == commonest, LOOKUP: self.values == in_gum}
        if evidence.listed:
            listed = [_as_listed(evidence, form, attribute) or commonest for form in forms]
            right["the list of senses alone"] = self.values == listed
        if evidence.substitution:
            rows = [evidence.forms.index(form) for form in forms]
            distances = 1 - cosines(evidence, View.WORDING)[np.ix_(rows, rows)]
            nearest = nearest_neighbour(distances, self.classes)
            right["the nearest form in the encoder"] = nearest == self.classes
        return right


def looked_up(form: str, attribute: Attribute) -> str | None:
    """The value that most of the form's senses in GUM imply. None where they imply none."""
    counts = kinds_in_gum(form).items()
    return _heaviest(attribute, [(senses()[k].implies.get(attribute), n) for k, n in counts])


def _as_listed(evidence: Evidence, form: str, attribute: Attribute) -> str | None:
    """The value that the list of senses gives to most of the form's uses."""
    shares, own = shares_of_senses(evidence, form), evidence.listed.get(form, ())
    return _heaviest(attribute, [(one.attributes[attribute], shares[one.kind]) for one in own])


def _heaviest(attribute: Attribute, weighed: Sequence[tuple[str | None, float]]) -> str | None:
    uses = {value: sum(n for its, n in weighed if its == value) for value in attribute.values}
    return max(uses, key=uses.__getitem__) if any(uses.values()) else None

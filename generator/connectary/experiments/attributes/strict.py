"""The site's model without the two things that holding out a label does not hold out.

A connective keeps the senses that GUM's annotators gave it, and two cells of the table of senses
were revised after the gold labels had been seen.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs

from connectary.experiments.attributes.task import Task, scored
from connectary.files.shipped import shipped_rows
from connectary.learning.attributes import predict_attributes
from connectary.learning.evidence import Evidence
from connectary.learning.senses.classifier import shipped_classifier
from connectary.learning.senses.prior import FormVectors, expected_senses
from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.facts import Label
from connectary.lexicon.vocabulary import Attribute

STRICT = "strictly held out: without its senses in GUM, and before the revisions"
WITHOUT_GUM = "without its senses in GUM"
UNREVISED = "with the table of senses as first written"


def strict_scores(
    evidence: Evidence, labels: Sequence[Label], tasks: Sequence[Task], *, each: bool
) -> Accuracy:
    """The scores with both taken away, and with `each`, with either alone."""
    if not evidence.senses:
        return Accuracy()
    unseen = without_gum(evidence)
    systems = {STRICT: unrevised(unseen)}
    if each:
        systems |= {WITHOUT_GUM: unseen, UNREVISED: unrevised(evidence)}
    judged = {name: predict_attributes(one, labels) for name, one in systems.items()}
    return scored(tasks, judged)


def unrevised(evidence: Evidence) -> Evidence:
    """The same evidence, read by the table of senses as it stood before any gold label was seen."""
    meanings = dict(evidence.meanings)
    for row in shipped_rows("senses/revised.tsv"):
        sense = meanings[row["sense"]]
        implies = sense.implies | {Attribute(row["attribute"]): row["as first written"]}
        kept = {attribute: value for attribute, value in implies.items() if value}
        meanings[sense.name] = structs.replace(sense, implies=kept)
    return replace(evidence, meanings=meanings)


def without_gum(evidence: Evidence) -> Evidence:
    """Each form that GUM has gets the senses that it would have had, had GUM lacked it.

    They come from its mean substitutes and its wording. The classifier's weights for a gap's
    vector are left out, since the form's own uses in GUM helped to train them.
    """
    judged, whole = evidence.substitution, shipped_classifier()
    if judged is None:
        return evidence
    described = FormVectors(judged.log_probability, judged.wording)
    mixes = dict(evidence.senses)
    for form in sorted({*evidence.forms} & {*whole.forms}):
        others = np.array(whole.forms) != form
        classifier, row = (
            replace(whole, counts=whole.counts * others[:, None]),
            judged.forms.index(form),
        )
        own = FormVectors(*(rows[row : row + 1] for rows in described))
        [expected] = expected_senses(own, described, classifier.counts_of(judged.forms))
        substitutes = classifier.by_substitutes(form, judged.candidates, judged.parts[:, row])
        connective = evidence.inventory[form]
        mixes[form] = classifier.mix(connective, classifier.sharpness * substitutes, expected)
    return replace(evidence, senses=mixes)

"""Whether the predicted words and relations hold in passages that they never saw."""

from dataclasses import replace

import numpy as np

from connectary.evaluation.experiment import Findings
from connectary.evaluation.relations.scoring import THRESHOLDS
from connectary.evaluation.statistics import bootstrap, precision
from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy.codes import EXCLUSIVE, INSIDE
from connectary.learn.taxonomy.learn import Taxonomy
from connectary.learn.taxonomy.prediction import WORDS, Prediction
from connectary.learn.taxonomy.shares import shares_of
from connectary.lexicon.facts import Published
from connectary.lexicon.trials import HARDLY_ANY, MOST, NEARLY_ALL
from connectary.lexicon.vocabulary import Relation
from connectary.training.labelled import split_verdicts
from connectary.training.scores import VERDICTS


def acceptance(evidence: Evidence, published: Published) -> Findings:
    """For each word, the share of held-out verdicts that accept the substitutes that have it.

    The passages are those that the model's training never saw. The words come from the others.
    """
    table, whole = shares_of(evidence, split_verdicts()[0]), shares_of(evidence)
    assert table and whole
    held_out = np.stack([whole.fits - table.fits, whole.tried - table.tried], axis=-1)
    prediction, owners = Prediction(table, evidence, published), table.owners
    # Each claim, with where it is made and where the shares alone would make it.
    relations, shares = prediction.relations[owners], table.by_form[owners]
    apart = np.maximum(shares, table.by_form.T[owners]) < HARDLY_ANY
    claims = {
        'predicted "always", for whole forms': (np.isin(relations, INSIDE), shares > NEARLY_ALL),
        'predicted "never", for whole forms': (relations == EXCLUSIVE, apart),
    }
    bands = np.digitize(table.by_sense, (NEARLY_ALL, MOST, HARDLY_ANY))  # in the order of WORDS
    for code, word in enumerate(WORDS[:-1]):
        claims[f'predicted "{word}", for one sense'] = prediction.words == code, bands == code
    for claim, (ours, simple) in claims.items():
        verdicts = (held_out * ours[..., None]).sum(axis=1)  # [sense, (accepted, tried)]
        if tried := int(verdicts[:, 1].sum()):
            estimate = bootstrap(precision, verdicts, owners)._replace(n=tried)
            baseline = {THRESHOLDS: precision(held_out[simple].sum(axis=0))}
            experiment = replace(VERDICTS, headline=claim if claim.endswith("forms") else None)
            yield experiment.result(claim, "share accepted", estimate, baseline)


def pairs_shown(taxonomy: Taxonomy) -> str:
    """A note of how many pairs say "always", since with few enough any share could be reached."""
    predicted = [pair.values.predicted for pair in taxonomy.relations if pair.values.predicted]
    partial = Relation.CONTINGENT, Relation.EXCLUSIVE
    always = sum(value.relation not in partial for value in predicted)
    pairs = len(taxonomy.tested_forms) * (len(taxonomy.tested_forms) - 1) // 2
    published = [pair for pair in taxonomy.relations if pair.values.published]
    return (
        f"Pairs shown: of {pairs:,}, {always:,} are predicted to be synonyms or hyponyms, and "
        f"{pairs - len(predicted):,} have no prediction. The passages dispute "
        f"{sum(pair.disputed for pair in published):,} of the {len(published):,} published pairs."
    )

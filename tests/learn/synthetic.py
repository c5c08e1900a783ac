"""Seeded evidence about the published connectives, in which the corpus reflects their meaning.

Each form has a hidden meaning: its attributes, and a position near the forms that can replace it.
Word counts and the language model's judgements are both drawn from that meaning.
"""

from dataclasses import replace
from functools import cache

import numpy as np
from scipy.sparse import csr_array
from scipy.special import log_softmax, softmax

from connectary.learn.evidence import Evidence
from connectary.learn.substitution import Substitution
from connectary.lexicon.facts import published
from connectary.lexicon.senses import senses as kinds
from connectary.lexicon.vocabulary import Attribute, Category, Connective, Relation
from connectary.mine.features.profiles import (
    ABSTRACT,
    BOTH,
    FIRST,
    MARKER,
    SECOND,
    WORD_CLASSES,
    Feature,
    Profiles,
)

MODIFIERS = ("only", "even", "just", "except", "ever")
COORDINATORS = ("and", "but", "or", "or else", "so", "yet", "then")
PULL = {Relation.SYNONYM: 6.0, Relation.HYPONYM: 2.0, Relation.CONTINGENT: 0.4}

FEATURES = tuple(
    sorted(
        [
            Feature(family, clause, f"{family.lower()}{number}")
            for family in (*WORD_CLASSES, MARKER)
            for clause in (FIRST, SECOND)
            for number in range(40 if family == MARKER else 15)
        ]
        + [Feature(ABSTRACT, BOTH, f"EMBEDDING={number + 2}") for number in range(20)]
    )
)


def gold_forms():
    """Every form that a published table names."""
    gold = published()
    pairs = (*gold.statements, *gold.ratings)
    labelled = {label.form for label in gold.labels}
    return sorted(labelled | {pair.a for pair in pairs} | {pair.b for pair in pairs})


@cache
def synthetic_evidence(
    *, seed=0, uses=400, substitution=True, senses=False, extra=0, forms=None, unseen=()
):
    """Evidence for `forms` (by default all gold forms) and `extra` invented adverbials.

    `uses` is the most that a form has. The `unseen` forms get a row and no column in the
    substitution matrix. The result is cached, so leave it unchanged.
    """
    random = np.random.default_rng(seed)
    forms = tuple(sorted([*(forms or gold_forms()), *(f"extra {n}" for n in range(extra))]))
    meanings = _meanings(forms, random)
    breadth = _breadth(forms)
    sizes = np.ceil(uses * random.uniform(0.4, 1, len(forms))).astype(np.int64)
    loadings = random.normal(size=(meanings.shape[1], len(FEATURES))) * 0.3
    logits = meanings @ loadings / (1 + 0.2 * breadth[:, None]) + random.normal(size=len(FEATURES))
    counts = random.poisson(softmax(logits, axis=1) * 16 * sizes[:, None])
    frequencies = np.exp(breadth + random.normal(size=len(forms)) * 0.7)
    return Evidence(
        inventory={form: _connective(form) for form in forms},
        profiles=Profiles(forms, FEATURES, csr_array(counts), sizes),
        per_million=dict(zip(forms, frequencies.tolist(), strict=True)),
        substitution=_substitution(forms, unseen, meanings, breadth, sizes, random)
        if substitution
        else None,
        senses=_sense_mixes(forms, meanings, random) if senses else {},
    )


def dealt_out_wrongly(evidence, seed):
    """The same evidence, with all that the corpus says of each form given to some other form."""
    forms = evidence.profiles.forms
    order = np.random.default_rng(seed).permutation(len(forms))
    owner = {form: form for form in evidence.inventory}
    owner |= {form: forms[row] for form, row in zip(forms, order, strict=True)}
    substitution = evidence.substitution and replace(
        evidence.substitution,
        forms=tuple(owner[form] for form in evidence.substitution.forms),
        candidates=tuple(owner[form] for form in evidence.substitution.candidates),
    )
    return replace(
        evidence,
        profiles=replace(evidence.profiles, forms=tuple(owner[form] for form in forms)).rows(forms),
        per_million={owner[form]: evidence.per_million[form] for form in forms},
        substitution=substitution,
        senses={owner[form]: mix for form, mix in evidence.senses.items()},
        sure={owner[form]: counts for form, counts in evidence.sure.items()},
        listed={},
    )


def _connective(form):
    if form.startswith("extra "):
        return Connective(form, Category.ADVERBIAL)
    category = Category.COORDINATOR if form in COORDINATORS else Category.SUBORDINATOR
    modifier, _, head = form.partition(" ")
    if modifier in MODIFIERS and head:
        return Connective(form, category, modifier=modifier, head=head, thesis=True)
    return Connective(form, category, thesis=True)


def _meanings(forms, random):
    gold = published()
    known = {(label.form, label.attribute): label.value for label in gold.labels}
    values = [(attribute, value) for attribute in Attribute for value in attribute.values]
    own = random.normal(size=(len(forms), len(values) + 8)) * 0.3
    own[:, len(values) :] *= 4
    for row, form in enumerate(forms):
        for column, (attribute, value) in enumerate(values):
            own[row, column] += 2.5 * (known.get((form, attribute)) == value)
    pull = np.zeros((len(forms), len(forms)))
    for statement in gold.statements:
        if statement.a in forms and statement.b in forms:
            a, b = forms.index(statement.a), forms.index(statement.b)
            pull[a, b] = pull[b, a] = PULL.get(statement.relation, 0)
    laplacian = np.diag(pull.sum(axis=1)) - pull
    meanings = np.linalg.solve(np.eye(len(forms)) + 0.5 * laplacian, own)
    return meanings - meanings.mean(axis=0)


def _sense_mixes(forms, meanings, random):
    values = [(attribute, value) for attribute in Attribute for value in attribute.values]
    broad = {name: sense for name, sense in kinds().items() if not sense.within}
    implied = [[sense.implies.get(a) == v for a, v in values] for sense in broad.values()]
    fits = meanings[:, : len(values)] @ np.array(implied).T
    mixes = softmax(6 * fits + random.normal(size=fits.shape), axis=1).tolist()
    return {
        form: {kind: share for kind, share in zip(broad, mix, strict=True) if share > 0.01}
        for form, mix in zip(forms, mixes, strict=True)
    }


def _breadth(forms):
    """Larger for a connective that can replace many others."""
    wider = [s.b for s in published().statements if s.relation is Relation.HYPONYM]
    return 2 * np.log1p([wider.count(form) for form in forms])


def _substitution(forms, unseen, meanings, breadth, sizes, random):
    columns = [column for column, form in enumerate(forms) if form not in unseen]
    distances = np.linalg.norm(meanings[:, None] - meanings[None, columns], axis=2)
    noise = random.normal(size=(4, *distances.shape)) * 4 / np.sqrt(sizes)[:, None]
    parts = log_softmax(-1.5 * distances + 0.3 * breadth[columns] + noise, axis=2)
    judged = parts.mean(axis=0)
    return Substitution(
        encoder="synthetic",
        forms=forms,
        candidates=tuple(forms[column] for column in columns),
        uses=sizes,
        log_probability=judged.astype(np.float32),
        parts=parts.astype(np.float32),
        fit=np.exp((judged - judged.max(axis=1, keepdims=True)) / 2).astype(np.float32),
        wording=(meanings @ random.normal(size=(meanings.shape[1], 768)) / 4).astype(np.float32),
    )

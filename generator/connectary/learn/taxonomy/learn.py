"""The taxonomy as the lexicon stores it: predicted, published and curated values side by side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy import constraints, replacements
from connectary.learn.taxonomy.codes import RELATIONS, UNKNOWN, Flags
from connectary.learn.taxonomy.constraints import allowed_by, in_force, printed, settled_pairs
from connectary.learn.taxonomy.prediction import Prediction
from connectary.learn.taxonomy.search import placed
from connectary.learn.taxonomy.shares import SenseTable, shares_of
from connectary.lexicon.entries import Pair, RelationValue, RelationValues, SensePair
from connectary.lexicon.facts import Published, Statement
from connectary.lexicon.sense_list import id_of
from connectary.lexicon.trials import Often, Replacement, Tester
from connectary.lexicon.vocabulary import Basis, Relation
from connectary.progress import Progress, silent

Ends = tuple[str, str]
"""The two forms of a pair, in alphabetical order."""

WITHDRAWAL_COSTS = np.array([10.0, 10.0, 10.0, 3.0, 1.0])
"""Where a curator forces a choice between predictions, the rarer relations are kept first."""


class Taxonomy(NamedTuple):
    """The fields of a lexicon that say what can replace what."""

    relations: tuple[Pair, ...] = ()
    replacements: Mapping[str, tuple[Replacement, ...]] = {}  # by the form that is replaced
    sense_relations: tuple[SensePair, ...] = ()
    tested_forms: tuple[str, ...] = ()
    tested_by: Tester | None = None


def learn_relations(
    evidence: Evidence,
    published: Published,
    curated: Sequence[Statement] = (),
    progress: Progress = silent,
) -> Taxonomy:
    """Every pair that is published, curated or predicted. Any other is unknown."""
    constraints.check(curated)
    stated = _stated_pairs(published.fixed, curated)
    if (table := shares_of(evidence)) is None:
        pairs = _as_stored(stated.values())
        return Taxonomy(pairs, replacements.as_stated({}, pairs, ()))
    prediction = Prediction(table, evidence, published, progress)
    withdrawn = _against_curators(prediction, curated)
    pairs = _as_stored(_with_predictions(stated, prediction, withdrawn))
    predicted = replacements.predicted(prediction, withdrawn)
    rare = set(compress(table.senses, table.rare))
    by_form = replacements.as_stated(predicted, pairs, table.forms, rare)
    return Taxonomy(pairs, by_form, tuple(replacements.sense_pairs(by_form)), table.forms, table.by)


def place(evidence: Evidence, published: Published, known: Sequence[Pair], form: str) -> Taxonomy:
    """What the taxonomy says of `form` alone. The curated pairs among `known` constrain it."""
    whole = learn_relations(evidence, published, curated_statements(known))
    rank = {Relation.CONTINGENT: 1, Relation.EXCLUSIVE: 2}
    pairs = sorted(
        (pair for pair in whole.relations if form in (pair.a, pair.b)),
        key=lambda pair: (rank.get(pair.relation, 0), -(pair.probability or 1)),
    )
    return whole._replace(
        relations=tuple(pairs),
        sense_relations=tuple(one for one in whole.sense_relations if one.pair.a == form),
    )


def curated_statements(pairs: Sequence[Pair]) -> list[Statement]:
    """What curators say, as a stored lexicon has it."""
    return [
        Statement(pair.a, value.relation, pair.b, Basis.CURATED, value.source or "", "the lexicon")
        for pair in pairs
        if (value := pair.values.curated)
    ]


def _stated_pairs(published: Sequence[Statement], curated: Sequence[Statement]) -> dict[Ends, Pair]:
    """The pairs that follow from what is in print, and those that follow from the curators'."""
    in_print = settled_pairs(printed(in_force(published)))
    uncorrected = settled_pairs(printed(in_force(published, curated))) if curated else in_print
    pairs = {
        ends: Pair(
            *ends,
            value.relation,
            basis=Basis.PUBLISHED,
            source=value.source,
            answer=value.relation,
            values=RelationValues(published=value),
        )
        for ends, value in uncorrected.items()
    }
    for ends, value in settled_pairs(curated).items():
        before = in_print.get(ends)
        values = RelationValues(published=before, curated=value)
        pair = Pair(*ends, value.relation, None, Basis.CURATED, source=value.source, values=values)
        if before and before.relation is value.relation:
            pair = replace(pair, basis=Basis.PUBLISHED, source=f"{before.source}; {value.source}")
        elif before:
            pair = replace(pair, published=before.relation)
        pairs[ends] = replace(pair, answer=value.relation)
    for ends, dissent in constraints.dissents(published).items():
        if ends in pairs and pairs[ends].relation is not dissent.relation:
            pairs[ends] = replace(pairs[ends], dissent=dissent)
    return pairs


def _against_curators(prediction: Prediction, curated: Sequence[Statement]) -> Flags:
    """[form, form]: true where the predicted relation cannot stand beside the curated ones.

    The forms that curators name are inserted again under their statements, keeping as many
    predictions as can be kept. No pair of two other forms changes.
    """
    forms, relations = prediction.table.forms, prediction.relations
    named = np.flatnonzero(np.isin(forms, constraints.mentioned(curated))).tolist()
    worth = np.where(relations == UNKNOWN, 0.1, WITHDRAWAL_COSTS[relations])
    costs = worth[..., None] * (np.arange(len(RELATIONS)) != prediction.complete[..., None])
    corrected = placed(prediction.complete, named, costs, allowed_by(curated, forms))
    return corrected != prediction.complete


def _with_predictions(
    stated: Mapping[Ends, Pair], prediction: Prediction, withdrawn: Flags
) -> Iterator[Pair]:
    """The stated pairs with the predictions beside them, and the pairs that are only predicted."""
    forms, relations = prediction.table.forms, prediction.relations
    index = {form: row for row, form in enumerate(forms)}
    yield from (pair for (a, b), pair in stated.items() if a not in index or b not in index)
    wanted = np.triu((relations != UNKNOWN) & ~withdrawn, 1)
    for first, second in stated:
        if first in index and second in index:
            wanted[index[first], index[second]] = True
    codes = relations.tolist()
    probabilities = replacements.rounded(prediction.confidence).tolist()
    shares = replacements.form_shares(prediction)
    for a, b in np.argwhere(wanted).tolist():
        relation, probability = RELATIONS[codes[a][b]], probabilities[a][b]
        value = None if codes[a][b] == UNKNOWN else RelationValue(relation, probability)
        if pair := stated.get((forms[a], forms[b])):
            kept = value if pair.values.curated or not withdrawn[a, b] else None
            pair = _beside_prediction(pair, kept, prediction, a, b)
        else:
            values = RelationValues(predicted=value)
            pair = Pair(forms[a], forms[b], relation, probability, answer=relation, values=values)
        if (a, b) in shares:
            pair = replace(pair, b_for_a=shares[a, b], a_for_b=shares[b, a])
        yield pair


def _beside_prediction(
    pair: Pair, predicted: RelationValue | None, prediction: Prediction, a: int, b: int
) -> Pair:
    """A published relation remains the answer only where the passages leave room for it."""
    published, answer = pair.values.published, pair.answer
    if published:
        tied = _tied_senses(prediction.table, published.relation, a, b)
        published = replace(published, senses=tuple(tied))
    there, back = (Often.implied_by(one) for one in (pair.relation, pair.relation.converse))
    room = prediction.leaves_room_for(there, a, b) and prediction.leaves_room_for(back, b, a)
    if not pair.values.curated and (predicted or not room):
        answer = predicted.relation if predicted else None
    values = RelationValues(predicted, published, pair.values.curated)
    return replace(pair, answer=answer, values=values)


def _tied_senses(table: SenseTable, relation: Relation, a: int, b: int) -> Iterator[str]:
    """The ids of the senses that a published relation is about, where that is not all of them."""
    for own, other, said in (a, b, relation), (b, a, relation.converse):
        rows = table.tied_senses(own, other)
        if Often.implied_by(said) is Often.ALWAYS and rows != table.rows_of(own):
            yield from (id_of(table.forms[own], table.senses[row].kind or "") for row in rows)


def _as_stored(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    """Sorted, each with its hyponym first, or else in alphabetical order."""
    turned = (p.seen_from(p.b) if p.relation is Relation.HYPERNYM else p for p in pairs)
    return tuple(sorted(turned, key=lambda pair: (pair.a, pair.b)))

"""The predicted words and their shares, turned from arrays into the lexicon's records."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from connectary.learn.taxonomy.codes import EXCLUSIVE, Flags, Floats
from connectary.learn.taxonomy.prediction import ALWAYS, NEVER, NOT_KNOWN, WORDS, Prediction
from connectary.learn.taxonomy.shares import FormSense, intervals
from connectary.lexicon.entries import Pair, RelationValue, RelationValues, SensePair
from connectary.lexicon.trials import NEGLIGIBLE, Often, Replacement, Share
from connectary.lexicon.vocabulary import Basis, Relation

Swaps = dict[tuple[str, str], list[Replacement]]
"""By a form and its substitute: the word for all its uses, and then one for each sense."""

_CERTAINTY = 0.999
_PARTLY = Often.USUALLY, Often.SOMETIMES


def predicted(prediction: Prediction, withdrawn: Flags) -> Swaps:
    """Every swap, except those that were never tried and have a negligible share in every sense.

    A pair that is `withdrawn` keeps its shares, and its words become "not known".
    """
    table, forms = prediction.table, prediction.table.forms
    notable = (prediction.words != NEVER) | (table.tried > 0) | (table.by_sense >= NEGLIGIBLE)
    kept = table.highest(notable) | withdrawn
    np.fill_diagonal(kept, False)

    swaps: Swaps = defaultdict(list)
    words = np.where(withdrawn[table.owners], NOT_KNOWN, prediction.words)
    always, never = prediction.always, prediction.never
    cases = words == ALWAYS, words == NEVER
    chances = rounded(np.select(cases, [always, never], 1 - always - never))
    kinds = [s.kind if table.one_of_several[row] else None for row, s in enumerate(table.senses)]
    for cell, share in _shares(kept[table.owners], table.by_sense, table.sense_variance).items():
        (row, b), word = cell, words[cell]
        counts = int(table.fits[cell]), int(table.tried[cell])
        chance = None if word == NOT_KNOWN else float(chances[cell])
        one = Replacement(forms[b], kinds[row], WORDS[word], share, *counts, probability=chance)
        if word == ALWAYS:
            one = replace(one, form_sense=kinds[table.sense_meant(row, b)])
        swaps[table.senses[row].form, forms[b]].append(one)

    several = table.highest(table.one_of_several)[:, None]
    words = np.where(withdrawn, NOT_KNOWN, prediction.form_words)
    for (a, b), share in _shares(kept & several, table.by_form, table.form_variance).items():
        senses = swaps[forms[a], forms[b]]
        fits, tried = sum(one.fits for one in senses), sum(one.tried for one in senses)
        senses.insert(0, Replacement(forms[b], None, WORDS[words[a, b]], share, fits, tried))
    return swaps


def as_stated(
    swaps: Swaps, pairs: Iterable[Pair], tested: Collection[str], rare: Collection[FormSense] = ()
) -> dict[str, tuple[Replacement, ...]]:
    """Each form's replacements, with the words that its published and curated answers imply.

    A published "always" leaves the `rare` senses their own words, as a predicted one does.
    """
    swaps = {ends: list(own) for ends, own in swaps.items()}
    for pair in (pair for pair in pairs if pair.answer_basis is not Basis.PREDICTED):
        untested = pair.a not in tested or pair.b not in tested
        default = Often.NOT_KNOWN if untested else Often.NEVER
        for one in pair, pair.seen_from(pair.b):
            own = swaps.setdefault((one.a, one.b), [Replacement(one.b, None, default)])
            often = Often.implied_by(one.answer)
            stated = {"often": often, "basis": pair.answer_basis, "probability": None}
            if often is not Often.SOMETIMES:
                spared = rare if often is Often.ALWAYS and not pair.values.curated else ()
                for at, row in enumerate(own):
                    if row.often is not often and (one.a, row.sense) not in spared:
                        own[at] = replace(row, **stated)
            elif own[0].often not in _PARTLY and (pair.values.curated or untested):
                own[0] = replace(own[0], **stated)  # it says nothing of any one sense
    found: dict[str, list[Replacement]] = defaultdict(list)
    for (form, _), own in sorted(swaps.items()):
        found[form] += own
    return {form: tuple(own) for form, own in found.items()}


def sense_pairs(replacements: Mapping[str, Sequence[Replacement]]) -> Iterator[SensePair]:
    """For the exports: each sense's relation to a whole form that is known to fit it.

    The other form lies within the sense if each of its own senses is always replaced in that one.
    """
    meant: dict[tuple[str, str], set[str | None]] = defaultdict(set)
    for form, own in replacements.items():
        divided = {one.form for one in own if one.sense}
        for one in own:
            if one.sense or one.form not in divided:
                meant[form, one.form].add(one.form_sense if one.often is Often.ALWAYS else None)
    for form, own in replacements.items():
        for one in own:
            if one.sense is None or one.often in (Often.NEVER, Often.NOT_KNOWN):
                continue
            back = meant[one.form, form] == {one.sense}
            if one.often is Often.ALWAYS:
                relation = Relation.SYNONYM if back else Relation.HYPONYM
            else:
                relation = Relation.HYPERNYM if back else Relation.CONTINGENT
            values = RelationValues(**{one.basis.value: RelationValue(relation, one.probability)})
            pair = Pair(form, one.form, relation, one.probability, one.basis, b_for_a=one.share)
            yield SensePair(one.sense, replace(pair, answer=relation, values=values))


def form_shares(prediction: Prediction) -> dict[tuple[int, int], Share]:
    """By row and column of the forms. Exclusive pairs with two negligible shares are left out."""
    table = prediction.table
    notable = (prediction.relations != EXCLUSIVE) | (table.by_form >= NEGLIGIBLE)
    return _shares(notable | notable.T, table.by_form, table.form_variance)


def rounded(probabilities: Floats) -> Floats:
    """No prediction is shown as certain."""
    return np.minimum(probabilities.astype(np.float64), _CERTAINTY).round(3)


def _shares(kept: Flags, estimates: Floats, variances: Floats) -> dict[tuple[int, int], Share]:
    rows = np.column_stack([estimates[kept], intervals(estimates[kept], variances[kept])])
    places = np.argwhere(kept).tolist()
    return {
        (row, column): Share(estimate, (low, high))
        for (row, column), (estimate, low, high) in zip(places, rows.round(2).tolist(), strict=True)
    }

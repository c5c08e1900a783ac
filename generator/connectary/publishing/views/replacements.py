"""What can replace a connective, and the passages that show it."""

from itertools import zip_longest
from typing import NamedTuple

from connectary.lexicon.entries import Entry, Lexicon, Pair
from connectary.lexicon.usage import Example
from connectary.lexicon.vocabulary import Basis, Relation

_SWAPS_SHOWN = 5


class Swap(NamedTuple):
    """The language model's trial of `pair.b` in the passages of `pair.a`."""

    pair: Pair
    fits: int
    tried: int
    works: Example | None
    fails: Example | None


def replacements(lexicon: Lexicon, entry: Entry) -> dict[Relation, list[Pair]]:
    """An entry's pairs by relation: those that people vouch for, then the most similar."""
    pairs = sorted(
        lexicon.relations_of(entry.form),
        key=lambda pair: (pair.basis is Basis.PREDICTED, -(pair.similarity or 0), pair.b),
    )
    return {relation: [p for p in pairs if p.relation is relation] for relation in Relation}


def telling_pairs(lexicon: Lexicon) -> list[Pair]:
    """A pair for each relation, to start a reader off: published, and of common connectives."""
    frequency = {entry.form: entry.per_million or 0 for entry in lexicon.connectives}
    published = [pair for pair in lexicon.relations if pair.basis is Basis.PUBLISHED]
    published.sort(key=lambda pair: min(frequency[pair.a], frequency[pair.b]))
    commonest = {pair.relation: pair for pair in published}
    return [commonest[relation] for relation in Relation if relation in commonest]


def judged_passages(lexicon: Lexicon, entry: Entry) -> list[Example]:
    """The passages that the language model has judged: the examples, then the shortest."""
    quoted = {found.id: found for found in lexicon.concordance.get(entry.form, ())}
    quoted |= {found.id: found for found in entry.examples}
    judged = (found for found in quoted.values() if found.substitutes is not None)
    chosen = {found.id for found in entry.examples}
    return sorted(judged, key=lambda found: (found.id not in chosen, len(found.text), found.id))


def swaps(lexicon: Lexicon, entry: Entry, related: dict[Relation, list[Pair]]) -> list[Swap]:
    """Trials of the closest partners, taking each relation but exclusion in turn."""
    passages = judged_passages(lexicon, entry)
    known = set(lexicon.judged_forms) if passages else set()
    queues = [
        [pair for pair in pairs if pair.b in known]
        for relation, pairs in related.items()
        if relation is not Relation.EXCLUSIVE
    ]
    partners = [pair for turn in zip_longest(*queues) for pair in turn if pair][:_SWAPS_SHOWN]
    shown: set[str] = set()

    def fresh(candidates: list[Example]) -> Example | None:
        choice = min(candidates, key=lambda found: found.id in shown, default=None)
        if choice:
            shown.add(choice.id)
        return choice

    trials = []
    for pair in partners:
        works = [found for found in passages if pair.b in (found.substitutes or ())]
        fails = [found for found in passages if pair.b not in (found.substitutes or ())]
        trials.append(Swap(pair, len(works), len(passages), fresh(works), fresh(fails)))
    return trials

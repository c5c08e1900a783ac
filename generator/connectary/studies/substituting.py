"""What could replace each connective of a passage: by the lexicon, or by the language model."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from connectary.encoder import CachedEncoder
from connectary.files.errors import ConnectaryError
from connectary.judge import shipped_head
from connectary.judge.gaps import has_both_clauses
from connectary.judge.scoring import score_use
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.sources import Source
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import Basis, Connective, Relation, Span
from connectary.mining.finder import Finder
from connectary.mining.sentences import sentences_of, too_long

_TYPED = Source(id="typed", title="typed")
# Whether b keeps the meaning of a, where only their relation is known. None: in some sentences.
_KEEPS = {
    Relation.SYNONYM: True,
    Relation.HYPONYM: True,
    Relation.HYPERNYM: None,
    Relation.CONTINGENT: None,
    Relation.EXCLUSIVE: False,
}


class Substitute(Struct, frozen=True):
    form: str
    keeps_meaning: bool | None  # None where the lexicon says that it depends on the sentence
    score: float | None  # the model's probability of it in this gap, or else its similarity
    relation: Relation | None = None  # in the lexicon, of the connective to this substitute
    basis: Basis | None = None


class Place(Struct, frozen=True):
    """One connective of the passage. Those that keep its meaning come first, each kind by rank."""

    form: str
    sentence: str
    spans: tuple[Span, ...]  # in `sentence`
    judged_by: str  # "model", for this very sentence, or "lexicon", for the connective at large
    sense: str | None
    substitutes: tuple[Substitute, ...]


def substitutes_in(text: str, lexicon: Lexicon, encoder: CachedEncoder | None) -> list[Place]:
    """*Since* and *as* for the *because* of "She left because it rained."."""
    inventory = load_inventory() | {
        entry.form: Connective(
            entry.form, entry.category, entry.variants, entry.modifier, entry.head
        )
        for entry in lexicon.connectives
        if entry.form not in load_inventory()
    }
    uses = list(_uses(text, Finder(inventory)))
    if not uses:
        raise ConnectaryError(
            "No connective was found. Give a whole sentence in which one joins two clauses, such "
            'as "She left because it rained."'
        )
    return [_place(use, inventory[use.form], lexicon, encoder) for use in uses]


def _uses(text: str, finder: Finder) -> Iterator[Use]:
    sentences = list(sentences_of(text))
    if any(map(too_long, sentences)):
        raise ConnectaryError("One of these sentences is too long to parse. Cut it in two.")
    previous = None
    for parse, occurrences in finder.find(list(zip(sentences, [None, *sentences], strict=False))):
        for found in occurrences:
            yield Use("", found, parse, None if found.first else previous, (), _TYPED, 0.0)
        previous = parse


def _place(
    use: Use, connective: Connective, lexicon: Lexicon, encoder: CachedEncoder | None
) -> Place:
    entries = {entry.form: entry for entry in lexicon.connectives}
    known = use.form in entries
    pairs = {pair.b: pair for pair in lexicon.relations_of(use.form)} if known else {}
    sense = None
    if encoder and has_both_clauses(use):
        sense, judged = _by_model(
            use, connective, encoder, entries[use.form].senses if known else {}
        )
    else:
        judged = _by_lexicon(use.form, lexicon) if known else []
    judged.sort(key=lambda one: (True, None, False).index(one.keeps_meaning))
    substitutes = tuple(
        replace(one, relation=p.relation, basis=p.basis) if (p := pairs.get(one.form)) else one
        for one in judged
    )
    judge = "model" if sense else "lexicon"
    return Place(use.form, use.sentence.text, use.occurrence.spans, judge, sense, substitutes)


def _by_model(
    use: Use, connective: Connective, encoder: CachedEncoder, mix: dict[str, float]
) -> tuple[str, list[Substitute]]:
    """The candidates that the gap takes."""
    head = shipped_head()
    result = score_use(use, connective, mix, encoder, head)
    return result.sense(0), [
        Substitute(
            form, bool(result.keeps[0, column]), round(float(np.exp(result.log_p[0, column])), 4)
        )
        for column in result.ranking(0)
        if (form := head.candidates[column]) != use.form
    ]


def _by_lexicon(form: str, lexicon: Lexicon) -> list[Substitute]:
    """Every connective that can ever replace `form`, and the near neighbours that cannot."""
    near = {neighbour.form for neighbour in lexicon.entry(form).neighbours}
    pairs = sorted(
        lexicon.relations_of(form),
        key=lambda pair: (pair.basis is Basis.PREDICTED, -(pair.similarity or 0), pair.b),
    )
    return [
        Substitute(pair.b, _KEEPS[pair.relation], pair.similarity)
        for pair in pairs
        if pair.relation is not Relation.EXCLUSIVE or pair.b in near
    ]

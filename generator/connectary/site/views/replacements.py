"""The relations of a connective as a whole, and the sentences that state them."""

from connectary.lexicon.entries import Entry, Lexicon, Pair
from connectary.lexicon.numbers import percent
from connectary.lexicon.trials import NEARLY_ALL, Often, Replacement
from connectary.lexicon.vocabulary import Basis, Relation

_CLAUSES = {
    Relation.SYNONYM: "“{a}” and “{b}” can always replace each other",
    Relation.HYPONYM: "“{b}” can always replace “{a}” and not the other way round",
    Relation.HYPERNYM: "“{a}” can always replace “{b}” and not the other way round",
    Relation.CONTINGENT: "“{a}” and “{b}” can sometimes replace each other",
    Relation.EXCLUSIVE: "“{a}” and “{b}” can never replace each other",
}


def replacements(lexicon: Lexicon, entry: Entry) -> dict[Relation, list[Pair]]:
    """An entry's pairs by their answer: those that people vouch for, then the most similar."""
    found: dict[Relation, list[Pair]] = {relation: [] for relation in Relation}
    for pair in lexicon.relations_of(entry.form):
        if pair.answer:
            found[pair.answer].append(pair)
    return {relation: sorted(pairs, key=_prominence) for relation, pairs in found.items()}


def _prominence(pair: Pair) -> tuple[bool, float, str]:
    vouched = pair.values.curated or (pair.values.published and not pair.disputed)
    return not vouched, -(pair.similarity or 0), pair.b


def telling_pairs(lexicon: Lexicon) -> list[Pair]:
    """A pair for each relation, to start a reader off: published, and of common connectives."""
    frequency = {entry.form: entry.per_million or 0 for entry in lexicon.connectives}
    published = [pair for pair in lexicon.relations if pair.answer_basis is Basis.PUBLISHED]
    published.sort(key=lambda pair: min(frequency[pair.a], frequency[pair.b]))
    commonest = {pair.relation: pair for pair in published}
    return [commonest[relation] for relation in Relation if relation in commonest]


def record(lexicon: Lexicon, relation: Relation) -> str | None:
    """How often such predictions were right, which is less often than their probabilities say."""
    tested = Relation.HYPONYM if relation is Relation.HYPERNYM else relation
    for tally in lexicon.accuracy.tallies:
        if tally.relation == tested and tally.predictions:
            return f"In tests, {tally.right} of {tally.predictions} such predictions were right"
    return None


def clause(a: str, relation: Relation, b: str) -> str:
    return _CLAUSES[relation].format(a=a, b=b)


def by_sense(lexicon: Lexicon, form: str, substitute: str) -> list[Replacement]:
    """One for each sense of `form`, or one for all its uses if its senses are not told apart."""
    own = (one for one in lexicon.entry(form).replacements if one.form == substitute)
    return [one for one in own if one.sense] or [lexicon.replacement(form, substitute)]


def evidence(one: Replacement) -> str:
    """The count, as in "7 of 8 passages", or the estimate where no passage was tried."""
    if one.tried:
        return f"{one.fits} of {one.tried} passage{'s' * (one.tried > 1)}"
    share = one.share
    return f"an estimated {percent(share.estimate)} of uses" if share else "no known passage"


def exceptions(lexicon: Lexicon, pair: Pair) -> list[str]:
    """A sentence for each rare sense that an "always" leaves out, in either direction."""
    return [
        f"“{b}” always replaces “{a}” except in the rare sense “{one.sense}”, where it fits "
        f"{evidence(one)}."
        for a, b in ((pair.a, pair.b), (pair.b, pair.a))
        if lexicon.replacement(a, b).often is Often.ALWAYS
        for one in by_sense(lexicon, a, b)
        if one.often is not Often.ALWAYS
    ]


def all_exceptions(lexicon: Lexicon, entry: Entry) -> list[str]:
    """Those to the synonyms, hyponyms and hypernyms that an entry lists."""
    inclusions = Relation.SYNONYM, Relation.HYPONYM, Relation.HYPERNYM
    pairs = (pair for pair in lexicon.relations_of(entry.form) if pair.answer in inclusions)
    return sorted(sentence for pair in pairs for sentence in exceptions(lexicon, pair))


def remarks(lexicon: Lexicon, pair: Pair) -> str | None:
    """What must be read beside a pair's relation: its exceptions, and any dispute."""
    return " ".join(filter(None, [*exceptions(lexicon, pair), dispute(lexicon, pair)])) or None


def disputes(lexicon: Lexicon, entry: Entry) -> dict[str, str]:
    """By the other form, a sentence for each pair on which the passages or the sources differ."""
    published = (pair for pair in lexicon.relations_of(entry.form) if pair.values.published)
    pairs = sorted(published, key=lambda pair: pair.b)
    return {pair.b: sentence for pair in pairs if (sentence := dispute(lexicon, pair))}


def dispute(lexicon: Lexicon, pair: Pair) -> str | None:
    """What is published and what goes against it, in one sentence. None where nothing does."""
    published = pair.values.published
    if published is None or (published.relation is pair.answer and not pair.dissent):
        return None
    claim = f"It is published that {clause(pair.a, published.relation, pair.b)}"
    claim += f" ({published.source})" if published.source else ""
    if pair.disputed:
        return f"{claim}, {_finding(lexicon, pair)}."
    other = pair.dissent if published.relation is pair.answer else pair.values.curated
    assert other is not None
    whose = "another source" if other is pair.dissent else "a curator"
    return (
        f"{claim}, but {whose} says that {clause(pair.a, other.relation, pair.b)} ({other.source})."
    )


def _finding(lexicon: Lexicon, pair: Pair) -> str:
    """The count that is furthest from what the published relation leads one to expect."""
    gaps: list[tuple[float, str, Replacement]] = []
    for one in pair, pair.seen_from(pair.b):
        expected = Often.implied_by(one.relation)
        whole = lexicon.replacement(one.a, one.b)
        agreed = expected is Often.SOMETIMES or whole.often is expected
        for found in [whole] if agreed else by_sense(lexicon, one.a, one.b):
            share = found.share.estimate if found.share else 0.0
            if expected is Often.SOMETIMES:
                gap = share if share > NEARLY_ALL else 0.1 * (found.often is Often.NEVER)
            else:
                gap = 0.0 if found.often is expected else abs(share - (expected is Often.ALWAYS))
            gaps.append((gap, one.a, found))
    _, form, found = max(gaps, key=lambda one: one[0])
    where = f"“{form}”" + (f" in the sense “{found.sense}”" if found.sense else "")
    tied = pair.values.published.senses if pair.values.published else ()
    kinds = [one.kind for one in lexicon.entry(form).subentries if one.id in tied]
    limit = ""
    if kinds and found.sense and found.sense not in kinds:
        limit = f"which we take to be about {' and '.join(f'“{kind}”' for kind in kinds)}, "
    verdict = f"the pair counts as {pair.answer}" if pair.answer else "the relation is not known"
    return f"{limit}but “{found.form}” fits {evidence(found)} of {where}, so here {verdict}"

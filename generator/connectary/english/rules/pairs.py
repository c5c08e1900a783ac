"""Paired forms: both parts must belong to the same two clauses."""

from connectary.english.clauses import ascent, governing_verb, is_verb, next_word, opens_clause
from connectary.english.rules.constructions import SPANNING
from connectary.lexicon.language import Reading, Rule
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category


def read_pair(parse: Parse, rule: Rule, category: Category, parts: list[range]) -> Reading | None:
    if rule in SPANNING:
        return rule(parse, range(parts[0][0], parts[-1][-1] + 1))
    read = answered if category is Category.SUBORDINATOR else correlated
    return read(parse, rule, parts[0], parts[-1])


def answered(parse: Parse, rule: Rule, opener: range, closer: range) -> Reading | None:
    """True in "*If* it rains, *then* we stay", false in "*If* it rains we eat and *then* go"."""
    reading = rule(parse, opener)
    following = next_word(parse, closer[-1])
    if reading is None or following is None or reading.second > closer[0]:
        return None
    main = governing_verb(parse, parse.heads[closer[0]])
    if main < closer[0]:
        main = ascent(parse, following, closer[-1])[-1]
    if parse.tags[closer[0] - 1] == "CC" or not is_verb(parse, main):
        return None
    first = reading.first
    unanswered = first is None or (first < opener[0] and opens_clause(parse, opener[0]))
    if first == main or unanswered:
        return Reading(reading.category, main, reading.second)
    return None


def correlated(parse: Parse, rule: Rule, opener: range, closer: range) -> Reading | None:
    """True in "*Either* he goes *or* I go", false in "Take *either* road, *or* stay here"."""
    reading = rule(parse, closer)
    if reading is None or reading.objection or reading.first is None:
        return None
    opened = next((t for t in reversed(opener) if parse.heads[t] not in opener), opener[0])
    host = parse.heads[opened]
    if parse.deps[opened] not in ("preconj", "advmod", "cc", "neg") or reading.first in opener:
        return None
    if len(opener) > 1:  # "not only" hangs on whatever stands next to it
        host = governing_verb(parse, host)
    return reading if host == reading.first else None

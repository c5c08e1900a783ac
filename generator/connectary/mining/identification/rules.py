"""Rules on the parse: which clauses a candidate would join, and what speaks against it.

A form's frame, in `content/identification/frames.tsv`, says which rule reads it.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from connectary.lexicon.shipped import shipped, word_list
from connectary.lexicon.vocabulary import Category, Connective
from connectary.mining.identification.clauses import (
    AUXILIARIES,
    BREAKS,
    PUNCTUATION,
    TENSED,
    VERBS,
    ascent,
    clause_before,
    dependent,
    governing_verb,
    has_subject,
    is_finite,
    is_verb,
    next_word,
    opens_sentence,
    top_of,
)
from connectary.mining.parse import Parse

FRAMES = "content/identification/frames.tsv"
ARGUMENTS = frozenset({"nsubj", "nsubjpass", "csubj", "dobj", "pobj", "attr", "dative", "appos"})


class Reading(NamedTuple):
    """The heads of the two clauses that a candidate would join."""

    category: Category
    first: int | None
    second: int
    objection: str = ""  # why the rules think it no connective; only the classifier overrules it

    def unless(self, condition: bool, objection: str) -> "Reading":
        return self._replace(objection=objection) if condition and not self.objection else self


Rule = Callable[[Parse, range], Reading | None]


def _introduced(parse: Parse, words: range) -> int | None:
    """The head of whatever follows a subordinator, however the parser has hung its words."""
    following = next_word(parse, words[-1])
    if following is None:
        return None
    path = ascent(parse, following, words[-1])
    marked = parse.heads[words[-1]]
    if marked in path and parse.heads[marked] != marked:
        return marked
    if parse.heads[path[-1]] != path[-1]:
        return path[-1]
    # The path ran to the root, which is the main clause if any clause comes on the way.
    on_the_way = [
        token
        for token in path[:-1]
        if parse.deps[token] in ("advcl", "ccomp", "parataxis") and is_verb(parse, token)
    ]
    if marked == path[-1] and parse.deps[words[-1]] == "mark" and on_the_way:
        return marked if _is_marked(parse, on_the_way[-1]) else on_the_way[-1]
    return on_the_way[-1] if on_the_way else path[-1]


def _is_marked(parse: Parse, head: int) -> bool:
    return any(parse.deps[c] == "mark" or parse.tags[c] == "WRB" for c in parse.children[head])


def _subordinated(parse: Parse, words: range) -> Reading | None:
    second = _introduced(parse, words)
    if second is None:
        return None
    top = top_of(parse, words, second)
    first = None if parse.heads[top] == top else governing_verb(parse, parse.heads[top])
    if first is None or first == second or first in words:
        first = clause_before(parse, second, words[0])
    if first in words or first is None:
        later = (c for c in parse.children[top] if c > second and is_finite(parse, c))
        first = next((c for c in later if parse.deps[c] != "conj"), None)
    reading = Reading(Category.SUBORDINATOR, first, second)
    pronoun = parse.words[words[-1]] == "that" and parse.deps[words[-1]] in ("det", "nsubj")
    return reading.unless(pronoun, "that is a pronoun")


def finite(parse: Parse, words: range) -> Reading | None:
    """True in "They differ *in that* one is red", false in "They live *in that* house"."""
    reading = _subordinated(parse, words)
    return reading and reading.unless(not is_finite(parse, reading.second, words[-1]), "no clause")


def subordinate(parse: Parse, words: range) -> Reading | None:
    """True in "She left *after* it rained" and "*after* eating", false in "*after* the rain"."""
    reading = _subordinated(parse, words)
    if reading is None or is_finite(parse, reading.second, words[-1]):
        return reading
    if parse.tags[reading.second] in ("VBG", "VBN") and is_verb(parse, reading.second):
        return reading.unless(reading.first is None, "one clause")
    if parse.deps[reading.second] == "pobj" and TENSED.isdisjoint(parse.tags[words[-1] :]):
        return None
    return reading.unless(True, "no clause")


def interrogative(parse: Parse, words: range) -> Reading | None:
    """True in "Ring me *if* it rains", false in "I wonder *if* it rains", "the day *when* …"."""
    reading = subordinate(parse, words)
    if reading is None:
        return None
    label = parse.deps[top_of(parse, words, reading.second)]
    before = words[0] - 1
    if before > 0 and parse.words[before] in ("me", "you", "him", "her", "us", "them", "out"):
        before -= 1
    asked = before >= 0 and parse.lemmas[before] in word_list("question_verbs")
    embedded = label in ARGUMENTS or label in ("pcomp", "xcomp")
    if label == "ccomp":
        embedded = parse.heads[reading.second] < words[0] and parse.words[words[0] - 1] != ","
    if asked and before == words[0] - 1 and label != "advcl":
        return None
    return (
        reading.unless(asked, "indirect question")
        .unless(embedded, "complement")
        .unless(label in ("relcl", "acl") and parse.tags[words[-1]] == "WRB", "relative")
        .unless(reading.first is None, "one clause")
    )


def nominal(parse: Parse, words: range) -> Reading | None:
    """True in "It fled *the moment* I came", false in "I recall *the moment* I came"."""
    reading = _subordinated(parse, words)
    if reading is None:
        return None
    top = top_of(parse, words, reading.second)
    if top not in words:
        top = next(token for token in reversed(words) if parse.heads[token] not in words)
    argument = parse.deps[top] in ARGUMENTS or parse.deps[top] in ("conj", "ROOT")
    return (
        reading.unless(not is_finite(parse, reading.second, words[-1]), "no clause")
        .unless(argument, "complement")
        .unless(reading.first is None, "one clause")
    )


def participial(parse: Parse, words: range) -> Reading | None:
    """True in "Go, *provided* you pay", false in "She *provided* the food we ate"."""
    reading = finite(parse, words)
    verb = words[0]
    governed = parse.deps[verb] in ("pcomp", "xcomp", "ccomp", "relcl", "acl", "conj")
    in_clause = has_subject(parse, verb) or dependent(parse, verb, AUXILIARIES) is not None
    set_off = verb == 0 or parse.tags[verb - 1] in PUNCTUATION
    return reading and (
        reading.unless((in_clause or governed) and not set_off, "verb").unless(
            reading.first is None, "one clause"
        )
    )


def degree(parse: Parse, words: range) -> Reading | None:
    """True in "Stay *as long as* you are quiet", false in "twice *as long as* it was"."""
    reading = finite(parse, words)
    if reading is None:
        return None
    before = parse.lemmas[words[0] - 1] if words[0] else ""
    return reading.unless(before in word_list("degree_heads"), "comparison")


def infinitival(parse: Parse, words: range) -> Reading | None:
    """True in "She ran *in order* to win", false in "Put them *in order* for me"."""
    reach = range(words[-1] + 1, min(len(parse) - 1, words[-1] + 12))
    to = next((token for token in reach if parse.tags[token] == "TO"), None)
    if to is None or parse.heads[to] <= to:
        return None
    second = parse.heads[to]
    top = top_of(parse, words, second)
    first = governing_verb(parse, parse.heads[top])
    return Reading(Category.SUBORDINATOR, None if first in (second, *words) else first, second)


def unconditional(parse: Parse, words: range) -> Reading | None:
    """True in "It sticks *no matter* how you push", false in "It is *no matter* of mine"."""
    reading = finite(parse, words)
    return reading and reading.unless(parse.tags[words[-1] + 1][0] != "W", "no question")


def fronted(parse: Parse, words: range) -> Reading | None:
    """True in "*Now* you are here, we can eat", false in "*Now* we can eat"."""
    reading = finite(parse, words)
    if reading is None or reading.first is None or reading.first < reading.second:
        return None
    first, second = reading.first, reading.second
    between = range(second, first)
    state = parse.lemmas[second] in ("be", "have", "know") or any(
        parse.lemmas[child] == "have" for child in parse.children[second] if child < second
    )
    joined = any(parse.words[t] in BREAKS or parse.words[t] in ("so", "but") for t in between)
    reported = parse.lemmas[first] in word_list("reporting_verbs")
    return (
        reading.unless(_is_marked(parse, second), "other subordinator")
        .unless(not state or parse.heads[second] != first, "adverb")
        .unless(joined or reported, "loose clauses")
    )


def _coordinated(parse: Parse, words: range) -> Reading | None:
    following = next_word(parse, words[-1])
    if following is None:
        return None
    path = ascent(parse, following, words[-1])
    second = parse.heads[words[0]] if parse.heads[words[0]] in path else path[-1]
    if not is_verb(parse, second) and parse.deps[words[0]] != "cc":
        second = next((token for token in path if token > second and is_verb(parse, token)), second)
    first = None if opens_sentence(parse, words[0]) else clause_before(parse, second, words[0])
    return Reading(Category.COORDINATOR, None if first in words else first, second)


def coordinate(parse: Parse, words: range) -> Reading | None:
    """True in "He sang *and* she danced" and "sang *and* danced", false in "salt *and* pepper"."""
    reading = _coordinated(parse, words)
    return reading and reading.unless(not is_verb(parse, reading.second), "no clause")


def paratactic(parse: Parse, words: range) -> Reading | None:
    """True in "Hurry, *else* we will be late", false in "Who *else* will be late?"."""
    reading = _coordinated(parse, words)
    return reading and reading.unless(not is_finite(parse, reading.second, words[-1]), "no clause")


def resultative(parse: Parse, words: range) -> Reading | None:
    """True in "It rained, *so* we left", false in "It was *so* wet" and "I think *so*"."""
    reading = coordinate(parse, words)
    if reading is None:
        return None
    following = words[-1] + 1
    if parse.heads[words[-1]] == following and parse.tags[following][:2] in ("JJ", "RB"):
        return (
            reading.unless(True, "degree")
            if has_subject(parse, reading.second, words[-1])
            else None
        )
    subject = dependent(parse, reading.second, frozenset({"nsubj", "nsubjpass"}))
    return reading.unless(subject is not None and subject < words[0], "adverb")


def causal_for(parse: Parse, words: range) -> Reading | None:
    """True in "We hid, *for* he was near" and "*for* being late", false in "*for* the day"."""
    following = next_word(parse, words[-1])
    if following is None:
        return None
    if "VBG" in parse.tags[following : following + 2] and not has_subject(
        parse, ascent(parse, following, words[-1])[-1]
    ):
        return gerundive(parse, words)
    reading = paratactic(parse, words)
    if reading is None or reading.objection:
        return None
    return None if dependent(parse, words[0], frozenset({"pobj"})) is not None else reading


def relative(parse: Parse, words: range) -> Reading | None:
    """True in "It blew, *at which point* we left", false in "Ask *at which point* we left"."""
    reading = finite(parse, words)
    set_off = words[0] == 0 or parse.tags[words[0] - 1] in PUNCTUATION
    asked = parse.lemmas[words[0] - 1] in word_list("question_verbs")
    return reading and reading.unless(asked and not set_off, "indirect question")


def gerundive(parse: Parse, words: range) -> Reading | None:
    """True in "We saved fuel *by* driving slowly", false in "We sat *by* running water"."""
    reading = _subordinated(parse, words)
    if reading is None or reading.first is None or parse.tags[reading.second] not in VERBS:
        return None
    reading = reading._replace(category=Category.PREPOSITION)
    if parse.tags[reading.second] == "VBG":
        return reading
    auxiliary = dependent(parse, reading.second, AUXILIARIES)
    bare = parse.tags[reading.second] == "VB" and auxiliary is None  # rather than *wait*
    return reading.unless(
        not bare and (auxiliary is None or parse.tags[auxiliary] != "VBG"), "no clause"
    )


def absolute(parse: Parse, words: range) -> Reading | None:
    """True in "It ended, *with* Kim taking the prize", false in "I went *with* Kim"."""
    reading = _subordinated(parse, words)
    if reading is None or reading.first is None:
        return None
    second = reading.second
    if not is_verb(parse, second):
        second = dependent(parse, second, frozenset({"acl"})) or second
    reading = Reading(Category.PREPOSITION, reading.first, reading.second)
    return reading.unless(parse.tags[second] not in ("VBG", "VBN"), "no clause")


def premise(parse: Parse, words: range) -> Reading | None:
    """True in "*Given* the rain, we stayed in", false in "He was *given* the prize"."""
    reading = _subordinated(parse, words)
    if reading is None or reading.first is None or parse.deps[words[0]] != "prep":
        return None
    return reading._replace(category=Category.PREPOSITION)


def adverbial(parse: Parse, words: range) -> Reading | None:
    """True in "*Instead*, we walked", false in "*instead* of the bus", "*however* hard it is"."""
    top = next((token for token in words if parse.heads[token] not in words), words[0])
    host = parse.heads[top]
    after = words[-1] + 1
    set_off = (words[0] == 0 or parse.tags[words[0] - 1] in (*PUNCTUATION, "CC")) and (
        parse.words[after : after + 1] == [","]
    )
    second = governing_verb(parse, host)
    opening = (
        words[0] == 0 or parse.tags[words[0] - 1] == "CC" or parse.words[words[0] - 1] in BREAKS
    )
    if (second in words or (second < words[0] and opening)) and after < len(parse):
        following = ascent(parse, next_word(parse, words[-1]) or after, words[-1])[-1]
        if is_verb(parse, following):
            second = following
    if second in words:
        return None
    linked = parse.deps[second] in ("conj", "ROOT", "ccomp", "parataxis", "advcl")
    start = min(words[0], second)
    first = clause_before(parse, second, start) if linked else None
    if first is not None and (first in words or parse.deps[second] == "ccomp"):
        first = first if not BREAKS.isdisjoint(parse.words[first:start]) else None
    reading = Reading(Category.ADVERBIAL, None if first in words else first, second)
    extended = any(
        child not in words and parse.tags[child] not in PUNCTUATION
        for token in words
        for child in parse.children[token]
    )
    return (
        reading.unless(not is_verb(parse, second), "no clause")
        .unless(extended and not set_off, "part of a phrase")
        .unless(not set_off and governing_verb(parse, host) != host, "modifies a word")
    )


RULES: dict[str, Rule] = {
    rule.__name__: rule
    for rule in (
        *(subordinate, finite, interrogative, nominal, participial, degree, infinitival),
        *(unconditional, fronted, relative, coordinate, paratactic, resultative, causal_for),
        *(gerundive, absolute, premise, adverbial),
    )
}
_USUAL = {
    Category.SUBORDINATOR: subordinate,
    Category.COORDINATOR: coordinate,
    Category.PREPOSITION: gerundive,
    Category.ADVERBIAL: adverbial,
}


@cache
def _frames() -> dict[str, Rule]:
    lines = shipped(FRAMES).read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")][1:]
    return {form: RULES[frame] for frame, forms in rows for form in forms.split("; ")}


def rule_for(connective: Connective) -> Rule:
    """The rule of a form's own frame, or else the usual one of its category."""
    return _frames().get(connective.form, _USUAL[connective.category])


def read_pair(parse: Parse, rule: Rule, category: Category, parts: list[range]) -> Reading | None:
    """True in "*If* it rains, *then* we stay" and "*either* sink *or* swim"."""
    opener, closer = parts[0], parts[-1]
    if category is Category.SUBORDINATOR:
        reading = rule(parse, opener)
        following = next_word(parse, closer[-1])
        if reading is None or following is None or reading.second > closer[0]:
            return None
        main = governing_verb(parse, parse.heads[closer[0]])
        if main < closer[0]:
            main = ascent(parse, following, closer[-1])[-1]
        answers = main == reading.first or reading.first is None or main == parse.heads[main]
        if parse.tags[closer[0] - 1] == "CC" or not is_verb(parse, main) or not answers:
            return None
        if reading.first is not None and reading.first < opener[0] and main != parse.heads[main]:
            return None
        return Reading(reading.category, main, reading.second)
    reading = rule(parse, closer)
    if reading is None or reading.objection or reading.first is None:
        return None
    opened = next((t for t in reversed(opener) if parse.heads[t] not in opener), opener[0])
    host = parse.heads[opened]
    correlated = parse.deps[opened] in ("preconj", "advmod", "cc", "neg")
    if not correlated or reading.first not in (host, governing_verb(parse, host)):
        return None
    return reading if host == reading.first or len(opener) > 1 else None

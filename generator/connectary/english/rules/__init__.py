"""Rules that decide from the parse whether a candidate is a connective, and find its clauses.

`content/identification/frames.tsv` names the rule for each form. A rule is given the candidate's
tokens. It returns None if they are certainly no connective, or else a `Linkage`: the heads of the
two clauses, and possibly an objection, which is a reason for doubt. A rule's docstring gives a
sentence where it is "true" (it returns a linkage with no objection) and one where it is false.
A test runs both.
"""

from collections import ChainMap

from connectary.english.data import table
from connectary.english.rules import (
    adverbials,
    constructions,
    coordinators,
    prepositions,
    questions,
    subordinators,
)
from connectary.english.rules.linkage import Linkage, Rule
from connectary.english.tokens import OBJECTS, Tokens, sentence_of, tokens_at
from connectary.lexicon.language import NO_RULE, Reading
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category, Connective

_MODULES = adverbials, constructions, coordinators, prepositions, questions, subordinators
_FRAMES = {form: name for name, forms in table("frames") for form in forms.split("; ")}
_USUAL = {
    Category.SUBORDINATOR: "subordinate",
    Category.COORDINATOR: "coordinate",
    Category.PREPOSITION: "gerundive",
    Category.ADVERBIAL: "adverbial",
}
_DEFINED = ChainMap(*map(vars, _MODULES))
RULES: dict[str, Rule] = {name: _DEFINED[name] for name in (*_FRAMES.values(), *_USUAL.values())}

# The labels have too few of these for the model to learn when they are wrong, so it is not asked.
_FINAL_OBJECTIONS = "comparison", "says what a text provides"


def read(connective: Connective, parse: Parse, parts: list[range]) -> Reading | None:
    """Apply the form's rule from `frames.tsv`, or else the usual rule of its category."""
    category, words = connective.category, tokens_at(parse, parts[0])
    rule = RULES[_FRAMES.get(connective.form, _USUAL[category])]
    if len(parts) == 1:
        link = rule(words) or _fallback(words, category)
    elif rule in constructions.SPANNING:
        link = rule(tokens_at(parse, range(parts[0].start, parts[-1].stop)))
    else:
        paired = _answered if category is Category.SUBORDINATOR else _correlated
        link = paired(rule, words, tokens_at(parse, parts[-1]))
    if not link or link.objection in _FINAL_OBJECTIONS:
        return None
    return Reading(
        link.category, link.first.i if link.first else None, link.second.i, link.objection
    )


def _fallback(words: Tokens, category: Category) -> Linkage | None:
    """Where the form's rule finds nothing but there is a verb to link, the model still decides."""
    link = RULES[_USUAL[category]](words) or subordinators.subordinated(words)
    if not link or not link.second.is_verb or subordinators.is_used_as_noun(words):
        return None
    return link._replace(category=category, objection=NO_RULE)


def _answered(rule: Rule, opener: Tokens, closer: Tokens) -> Linkage | None:
    """True in "*If* it rains, *then* we stay", false in "*If* it rains we eat and *then* go"."""
    link, path = rule(opener), closer[-1].path_ahead
    if not link or not path or link.second > closer[0] or closer.before.tag == "CC":
        return None
    main = closer[0].head.governing_verb
    if main < closer[0]:
        main = path[-1]
    unanswered = not link.first or (link.first < opener[0] and opener[0].opens_clause)
    if main.is_verb and (link.first is main or unanswered):
        return Linkage(main, link.second, link.category)
    return None


def _correlated(rule: Rule, opener: Tokens, closer: Tokens) -> Linkage | None:
    """True in "*Either* he goes *or* I go", false in "Take *either* road, *or* stay here"."""
    link = rule(closer)
    if not link or link.objection or link.first in opener:
        return None
    top = next((token for token in reversed(opener) if token.head not in opener), opener[0])
    # "Not only" hangs on whatever stands next to it.
    host = top.head.governing_verb if len(opener) > 1 else top.head
    return link if top.dep in ("preconj", "advmod", "cc", "neg") and host is link.first else None


def barred_senses(form: str, parse: Parse, reading: Reading) -> tuple[str, ...]:
    """The kinds of sense that the syntax rules out.

    In "*As* you know, it is shut", the object of *know* is the other clause. A clause with such a
    gap gives no reason, although GUM often labels it so and the model has learnt that.
    """
    if form != "as":
        return ()
    verb = sentence_of(parse)[reading.second]
    comments = verb.is_in("commenting_verbs") and not verb.child(*OBJECTS, after=verb)
    return ("reason",) if comments else ()


def is_finite(parse: Parse, verb: int, start: int) -> bool:
    """Whether a verb is finite, and has its subject at or after the token `start`."""
    head, opening = tokens_at(parse, (verb, start))
    return head.is_finite(opening.prev)


def is_noun(parse: Parse, token: int) -> bool:
    return parse.tags[token].startswith("NN")

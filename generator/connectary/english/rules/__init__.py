"""Rules on the parse: which clauses a candidate would join, and what speaks against it.

A form's frame, in `content/identification/frames.tsv`, names the rule that reads it.
"""

from functools import cache

from connectary.english.rules import (
    adjuncts,
    constructions,
    coordinators,
    links,
    prepositions,
    questions,
    subordinators,
)
from connectary.english.rules.reading import Reading, Rule
from connectary.files.shipped import shipped
from connectary.lexicon.vocabulary import Category, Connective

__all__ = ["RULES", "Reading", "Rule", "rule_for"]

FRAMES = "content/identification/frames.tsv"
RULES: dict[str, Rule] = {
    rule.__name__: rule
    for module in (
        subordinators,
        questions,
        coordinators,
        adjuncts,
        links,
        prepositions,
        constructions,
    )
    for rule in module.RULES
}
_USUAL = {
    Category.SUBORDINATOR: subordinators.subordinate,
    Category.COORDINATOR: coordinators.coordinate,
    Category.PREPOSITION: adjuncts.gerundive,
    Category.ADVERBIAL: adjuncts.adverbial,
}


@cache
def _frames() -> dict[str, Rule]:
    lines = shipped(FRAMES).read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")][1:]
    return {form: RULES[frame] for frame, forms in rows for form in forms.split("; ")}


def rule_for(connective: Connective) -> Rule:
    """The rule of a form's own frame, or else the usual one of its category."""
    return _frames().get(connective.form, _USUAL[connective.category])

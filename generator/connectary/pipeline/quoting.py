"""Each entry's examples and concordance lines, with what the language model says of them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from connectary.examples.choice import choose, concordance, example_of
from connectary.judge import Judge, Verdict
from connectary.lexicon.usage import Example
from connectary.lexicon.uses import Use
from connectary.mining.store import Store
from connectary.progress import Progress, silent

POOL = 250  # uses to choose among
SHORTLIST = 20  # the best of them, whose senses then decide
EXAMPLES = 10
LINES = 40  # of the concordance


@dataclass(frozen=True)
class Quotations:
    examples: dict[str, tuple[Example, ...]]
    concordance: dict[str, tuple[Example, ...]]
    verdicts: Mapping[str, Verdict]


def quote(
    store: Store,
    judge: Judge | None,
    hidden: Container[str] = (),
    progress: Progress = silent,
    lines: int = LINES,
) -> Quotations:
    """The passages that the site shows of each connective."""
    shortlists, sampled = {}, {}
    for form in progress(store.forms, "Choosing examples", len(store.forms)):
        pool = store.uses(form, POOL)
        shortlists[form] = choose(pool, SHORTLIST, hidden)
        sampled[form] = concordance(pool, lines, hidden)
    shown = {use.id: use for form in store.forms for use in shortlists[form] + sampled[form]}
    verdicts = judge.verdicts(list(shown.values())) if judge and shown else {}
    senses = {id: verdict.sense for id, verdict in verdicts.items() if verdict.sense}

    def judged(uses: list[Use]) -> tuple[Example, ...]:
        return tuple(_judged(example_of(use), verdicts.get(use.id)) for use in uses)

    return Quotations(
        {form: judged(choose(uses, EXAMPLES, hidden, senses)) for form, uses in shortlists.items()},
        {form: judged(uses) for form, uses in sampled.items() if uses},
        verdicts,
    )


def _judged(example: Example, verdict: Verdict | None) -> Example:
    if verdict is None:
        return example
    return replace(example, sense=verdict.sense, substitutes=verdict.substitutes)

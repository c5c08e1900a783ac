"""Each entry's examples and concordance lines, with what the language model says of them."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from connectary import judge as substitution
from connectary.examples.choice import choose, concordance, example_of
from connectary.files.shipped import shipped
from connectary.files.versioned import read_json
from connectary.judge import Head, Reader, Verdict
from connectary.lexicon.usage import Example
from connectary.lexicon.uses import Use
from connectary.mining.store import Store
from connectary.progress import Progress, silent

POOL = 250  # uses to choose among
SHORTLIST = 20  # the best of them, whose senses then decide
EXAMPLES = 10
LINES = 40  # of the concordance

REFERENCE_VERDICTS = "content/reference/verdicts.json.gz"

Judge = Callable[[Sequence[Use]], Mapping[str, Verdict]]


class Verdicts(msgspec.Struct, frozen=True):
    """The model's judgements of the starter corpus's uses, by id."""

    format: int
    verdicts: dict[str, Verdict]


def judge_by(
    reader: Reader,
    senses: Mapping[str, dict[str, float]],
    progress: Progress = silent,
    head: Head | None = None,
) -> Judge:
    """The language model as the judge, knowing each connective's mix of senses."""
    return lambda uses: substitution.verdicts(uses, reader, senses, head=head, progress=progress)


def shipped_verdicts(uses: Sequence[Use]) -> Mapping[str, Verdict]:
    """The judge of a build that has no language model."""
    return read_json(shipped(REFERENCE_VERDICTS), Verdicts).verdicts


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
    verdicts = judge(list(shown.values())) if judge and shown else {}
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

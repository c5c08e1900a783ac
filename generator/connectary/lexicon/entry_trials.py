"""An entry's trials: the model-labelled ones, the judge's and its curators'."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from connectary.lexicon.curated import CuratedVerdict
from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.trials import Often, Origin, Tester, Trial
from connectary.lexicon.usage import Example

JUDGED = 8  # how many passages of each sense the judge's verdicts are shown for
_UNRELATED = Often.NEVER, Often.NOT_KNOWN


def trial_in(example: Example, form: str, origin: Origin) -> Trial:
    """A real passage in which nothing has been tried yet."""
    return Trial(
        id=example.id,
        form=form,
        sense=example.sense,
        origin=origin,
        accepted=(),
        rejected=(),
        text=example.text,
        spans=example.spans,
        source=example.source,
    )


def judged_trials(
    lexicon: Lexicon, entry: Entry, origin: Origin, also: Iterable[str]
) -> list[Trial]:
    """The judge's verdicts on some of an entry's passages, chosen without regard to the verdicts.

    The judge tries every form, but most rejections tell a reader nothing. A verdict is kept only
    for the entry's replacements and neighbours, the forms that fit one of the passages, and `also`.
    """
    judged = list(_judged(lexicon, entry))
    wanted = {one.form for one in entry.replacements if one.often not in _UNRELATED}
    wanted |= {*also, *(near.form for near in entry.neighbours)}
    wanted |= {form for example in judged for form in example.substitutes or ()}
    wanted &= set(lexicon.judged_forms) - {entry.form}
    return [
        replace(
            trial_in(example, entry.form, Origin.OWN if example.source.selected else origin),
            by=Tester.JUDGE,
            accepted=tuple(sorted(wanted.intersection(example.substitutes or ()))),
            rejected=tuple(sorted(wanted.difference(example.substitutes or ()))),
        )
        for example in judged
    ]


def _judged(lexicon: Lexicon, entry: Entry) -> Iterator[Example]:
    """The judged examples, and then judged concordance lines until each sense has `JUDGED`."""
    examples = {example.id: example for example in entry.examples}
    lines = [line for line in lexicon.concordance.get(entry.form, ()) if line.id not in examples]
    taken: Counter[str | None] = Counter()
    for example in (*examples.values(), *lines):
        wanted = example.id in examples or taken[example.sense] < JUDGED
        if wanted and example.substitutes is not None:
            taken[example.sense] += 1
            yield example


def curated_trials(
    verdicts: Iterable[CuratedVerdict], passages: Mapping[str, Trial]
) -> list[Trial]:
    """One for each passage and curator. A verdict on an id that `passages` lack is left out."""
    trials: dict[tuple[str, str], Trial] = {}
    for verdict in verdicts:
        if passage := passages.get(verdict.id) or _written(verdict):
            blank = replace(passage, by=Tester.CURATED, accepted=(), rejected=())
            trial = trials.get((verdict.id, verdict.curator), blank)
            outcome = "accepted" if verdict.fits else "rejected"
            forms = {outcome: tuple(sorted({*getattr(trial, outcome), verdict.substitute}))}
            trials[verdict.id, verdict.curator] = replace(trial, curator=verdict.curator, **forms)
    return list(trials.values())


def _written(verdict: CuratedVerdict) -> Trial | None:
    if verdict.written is None:
        return None
    return Trial(
        id=verdict.id,
        form=verdict.form,
        sense=verdict.sense,
        origin=Origin.CURATED,
        accepted=(),
        rejected=(),
        text=verdict.written.text,
        spans=verdict.written.spans,
    )

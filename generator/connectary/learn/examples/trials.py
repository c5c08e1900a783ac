"""Attaches to each entry its trials: the passages in which substitutes were tested."""

from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from connectary.learn.examples.choice import example_of, is_quotable
from connectary.lexicon.curated import Curated
from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.entry_trials import curated_trials, judged_trials, trial_in
from connectary.lexicon.stored_trials import constructed_id, labelled_trials
from connectary.lexicon.trials import Origin, Tester, Trial
from connectary.lexicon.usage import Example
from connectary.mine.store import Store


def with_trials(
    lexicon: Lexicon, store: Store, origin: Origin, curated: Curated, hidden: Container[str]
) -> Lexicon:
    """The lexicon with each entry's curated, model-labelled and predicted trials.

    `origin` says which corpus the store is of. Every lexicon gets the constructed passages. It gets
    the other model-labelled ones only if its relations were learnt from them.
    """
    labelled: dict[str, list[Trial]] = {}
    for trial in labelled_trials():
        if trial.origin is Origin.CONSTRUCTED or lexicon.tested_by is Tester.MODEL_LABELLED:
            labelled.setdefault(trial.form, []).append(trial)

    def trials_of(entry: Entry) -> Iterator[Trial]:
        withdrawn = _replaced_examples(entry)
        stored = [one for one in labelled.get(entry.form, ()) if one.id not in withdrawn]
        verdicts = [one for one in curated.verdicts if one.form == entry.form]
        wanted = {one.id for one in stored if one.origin is Origin.STARTER}
        wanted |= {one.id for one in verdicts if not one.written}
        quoted = _quoted(lexicon, entry, store, wanted, hidden)
        stored = [_with_text(one, quoted.get(one.id)) for one in stored]
        passages = {id: trial_in(example, entry.form, origin) for id, example in quoted.items()}
        passages |= {one.id: one for one in stored}
        judged = judged_trials(lexicon, entry, origin, (one.substitute for one in verdicts))
        for trial in (*curated_trials(verdicts, passages), *stored, *judged):
            # A passage must have the same sense in all its trials.
            trial = replace(trial, sense=passages.get(trial.id, trial).sense)
            concealed = trial.id in curated.hidden or (trial.text or "") in hidden
            yield replace(trial, text=None, spans=(), source=None) if concealed else trial

    entries = (replace(entry, trials=tuple(trials_of(entry))) for entry in lexicon.connectives)
    return replace(lexicon, connectives=tuple(entries))


def unplaced(lexicon: Lexicon, curated: Curated) -> Iterator[str]:
    """A warning for each of a curator's verdicts whose passage was not found."""
    for verdict in curated.verdicts:
        if all(trial.id != verdict.id for trial in lexicon.entry(verdict.form).trials):
            yield (
                f"{verdict.place}: not used, since {verdict.id} is the id of no passage with "
                f'"{verdict.form}" that this site may quote.'
            )


def _replaced_examples(entry: Entry) -> set[str]:
    """The ids of the constructed examples for which a curator has given others."""
    return {
        constructed_id(example)
        for subentry in entry.subentries
        for example in subentry.constructed_examples
        if example not in subentry.standing_examples
    }


def _quoted(
    lexicon: Lexicon, entry: Entry, store: Store, ids: set[str], hidden: Container[str]
) -> dict[str, Example]:
    """The examples with these ids, from the lexicon or else the store, if they may be quoted."""
    shown: Sequence[Example] = (*lexicon.concordance.get(entry.form, ()), *entry.examples)
    found = {example.id: example for example in shown if example.id in ids}
    if (missing := ids - found.keys()) and entry.form in store.forms:
        only = entry.subentries[0].kind if len(entry.subentries) == 1 else None
        for use in store.with_ids(entry.form, missing):
            if is_quotable(use.hit, hidden):
                found[use.id] = replace(example_of(use), sense=only)
    return found


def _with_text(trial: Trial, example: Example | None) -> Trial:
    if example is None or trial.origin is not Origin.STARTER:
        return trial
    return replace(trial, text=example.text, spans=example.spans, source=example.source)

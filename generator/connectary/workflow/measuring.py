"""The second step of a build: counts features and tries substitutes in the stored uses."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version

import pyarrow as pa

from connectary.files.errors import ConnectaryError
from connectary.learn.evidence import Evidence
from connectary.learn.judge import Judge
from connectary.learn.measurements import SUMMARY, Measurements, Summary
from connectary.learn.substitution import MODEL_USES, measure_substitution
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.sources import Corpus
from connectary.lexicon.vocabulary import MIN_USES
from connectary.mine.features.counting import count_features
from connectary.mine.features.profiles import Feature, Profiles, words_in
from connectary.mine.features.sense_counts import SenseCounts, count_by_sense, sense_shares
from connectary.mine.store import Store, unpack
from connectary.stats.parts import genre_frequencies, genre_words
from connectary.workflow.reference import reference_of
from connectary.workflow.work import WorkFolder

NEGLIGIBLE = 0.25  # of the reference's uses of a connective
VERSION = 4  # raise it when a store is measured differently, so that it is measured again


def tries_substitutes(work: WorkFolder) -> bool:
    """Whether to run the substitution test on the work folder's own uses.

    It is not run if the reference lacks it, since only the few connectives tested here would then
    get predictions.
    """
    reference = reference_of(work)
    return work.recipe().model and (not reference or bool(reference.measurements.substitution))


def is_too_small_to_pool(work: WorkFolder) -> bool:
    """Whether the corpus would hardly change what the shipped reference predicts, as with essays.

    That is so unless a connective has enough uses here to be predicted, and they would add over a
    quarter to the reference's. A connective that the user has added is always pooled.
    """
    reference, own = reference_of(work), work.store().manifest.uses
    if work.recipe().starter or not (reference and reference.is_shipped):
        return False
    theirs = reference.measurements.uses
    return own.keys() <= load_inventory().keys() and all(
        n < MIN_USES or n <= NEGLIGIBLE * theirs.get(form, 0) for form, n in own.items()
    )


def corpus_of(store: Store, name: str, credit: str | None = None) -> Corpus:
    found = store.manifest
    shortlisted = bool(found.shortlisted) and not found.located
    return Corpus(name, found.documents, found.words, found.selected_words, credit, shortlisted)


@dataclass(frozen=True)
class Measurer:
    """The settings for measuring a store. Without `model` there is no substitution test."""

    judge: Judge
    model: bool = True
    model_uses: int | None = None
    private_genres: bool = False  # name the genres of sources that may not be quoted, too

    def fingerprint(self, store: Store, name: str) -> str:
        model = (
            f"{self.model_uses or MODEL_USES} {self.judge.fingerprint}"
            if self.model
            else "no model"
        )
        return f"{store.manifest.fingerprint} {version('connectary')}/{VERSION} {model} {name}"

    def measure(self, store: Store, name: str, forms: Sequence[str]) -> Measurements:
        """The measurements of `forms`, each of which must have uses in the store."""
        count = partial(_count, self.private_genres)
        results = self.judge.workers.map(count, ((store.typical(f), store.rows(f)) for f in forms))
        counted = self.judge.progress(results, "Counting features", len(forms))
        counts, uses, by_sense = {}, {}, {}
        public_words: set[str] = set()
        for form, (n, public, private, senses) in zip(forms, counted, strict=True):
            uses[form], counts[form], by_sense[form] = n, public + private, senses
            public_words |= words_in(public)
        profiles = Profiles.of(counts, uses).pruned()
        profiles = replace(profiles, private_words=words_in(profiles.features) - public_words)
        read = {
            form: store.uses(form, self.model_uses or MODEL_USES) for form in forms if self.model
        }
        substitution, sensed = measure_substitution(read, self.judge)
        # The detector gives no sense to a form that the user has added, and the judge does.
        by_sense |= {f: count_by_sense(own) for f, own in sensed.items() if not by_sense[f]}
        by_sense = {form: own for form, own in by_sense.items() if own and uses[form] >= MIN_USES}
        sources = store.sources() if self.private_genres else store.public_sources()
        summary = Summary(
            format=1,
            fingerprint=self.fingerprint(store, name),
            corpus=corpus_of(store, name),
            frequencies=store.manifest.frequencies,
            genres=genre_frequencies(store.weights(), sources),
            senses={form: sense_shares(own) for form, own in by_sense.items()},
            genre_words=genre_words(sources),
            sense_counts=by_sense,
        )
        return Measurements(summary, profiles, substitution)


def _count(
    private_genres: bool, rows: tuple[pa.Table, pa.Table]
) -> tuple[int, Counter[Feature], Counter[Feature], dict[str, SenseCounts]]:
    """Count one form's features and senses, given its typical rows and all its rows.

    Returns the number of typical uses, their features in public and in private sources, and the
    counts by sense over all the uses.
    """
    uses = unpack(rows[0])
    every = uses if len(rows[1]) == len(uses) else unpack(rows[1])
    public = count_features([use for use in uses if use.source.display])
    private = count_features([use for use in uses if not use.source.display])
    sensed = [(use, use.occurrence.sense) for use in every if use.occurrence.sense]
    return len(uses), public, private, count_by_sense(sensed, private_genres)


def measure(work: WorkFolder, judge: Judge) -> None:
    """Bring the work folder's measurements up to date. The caller holds the folder's lock."""
    store, recipe, folder = work.store(), work.recipe(), work.measurements
    forms = store.forms
    if recipe.starter and (reference := reference_of(work)):
        # The reference has the numbers, so only the connectives that the user added are measured.
        known = {*load_inventory(), *reference.manifest.corpus.inventory}
        forms = [form for form in forms if form not in known]
    tried = tries_substitutes(work) and not is_too_small_to_pool(work)
    measurer = Measurer(judge, tried, recipe.model_uses)
    with suppress(ConnectaryError):  # what is missing or damaged is measured again
        stored = Measurements.load(folder)
        same_forms = set(stored.profiles.forms) == set(forms)
        if same_forms and stored.summary.fingerprint == measurer.fingerprint(store, recipe.name):
            return
    measurer.measure(store, recipe.name, forms).save(folder)


def measurements_of(work: WorkFolder) -> Measurements:
    """The measurements to learn from: the work folder's own, combined with any reference's.

    A user's corpus is pooled with the reference, unless it is too small to matter. The starter
    corpus supplies only the connectives that the reference lacks.
    """
    store, reference, folder = work.store(), reference_of(work), work.measurements
    own = Measurements.load(folder) if (folder / SUMMARY).is_file() else None
    if own is None or not own.summary.fingerprint.startswith(store.manifest.fingerprint):
        raise ConnectaryError(
            f'The last run in "{work.path}" did not finish. Run "connectary learn" to go on.'
        )
    if reference is None:
        return own
    if not work.recipe().starter:
        small = is_too_small_to_pool(work)
        return reference.measurements if small else own.pooled(reference.measurements)
    return reference.measurements.extended(own) if own.profiles.forms else reference.measurements


def evidence_of(work: WorkFolder) -> Evidence:
    return measurements_of(work).evidence(work.store().manifest.inventory)

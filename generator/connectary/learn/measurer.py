"""From a store of uses to its measurements: counts features, and tries substitutes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version

import pyarrow as pa

from connectary.learn.judge import Judge
from connectary.learn.measurements import Measurements, Summary
from connectary.learn.substitution import MODEL_USES, measure_substitution
from connectary.lexicon.sources import Corpus
from connectary.lexicon.vocabulary import MIN_USES
from connectary.mine.features.counting import count_features
from connectary.mine.features.profiles import Feature, Profiles, words_in
from connectary.mine.features.sense_counts import SenseCounts, count_by_sense, sense_shares
from connectary.mine.store import Store, unpack
from connectary.stats.parts import genre_frequencies, genre_words

VERSION = 4  # raise it when a store is measured differently, so that it is measured again


def corpus_of(store: Store, name: str, credit: str | None = None) -> Corpus:
    found = store.manifest
    shortlisted = bool(found.shortlisted) and not found.located
    return Corpus(name, found.documents, found.words, found.selected_words, credit, shortlisted)


@dataclass(frozen=True)
class Measurer:
    """The settings for measuring a store. Without `model` there is no substitution test."""

    judge: Judge
    model: bool = True
    model_uses: int = MODEL_USES
    private_genres: bool = False  # name the genres of sources that may not be quoted, too

    def fingerprint(self, store: Store, name: str) -> str:
        model = f"{self.model_uses} {self.judge.fingerprint}" if self.model else "no model"
        return f"{store.manifest.fingerprint} {version('connectary')}/{VERSION} {model} {name}"

    def measure(self, store: Store, name: str, forms: Sequence[str]) -> Measurements:
        """The measurements of `forms`, each of which must have uses in the store."""
        count = partial(_count, self.private_genres)
        results = self.judge.workers.map(count, ((store.typical(f), store.rows(f)) for f in forms))
        counted = self.judge.progress(results, "Counting features", len(forms))
        counts, uses, by_sense = {}, {}, {}
        public_words: set[str] = set()
        shared: dict[Feature, Feature] = {}  # one copy of each, where there would be millions
        for form, (n, public, private, senses) in zip(forms, counted, strict=True):
            uses[form], by_sense[form] = n, senses
            counts[form] = {shared.setdefault(f, f): k for f, k in (public + private).items()}
            public_words |= words_in(public)
        profiles = Profiles.of(counts, uses).pruned()
        profiles = replace(profiles, private_words=words_in(profiles.features) - public_words)
        tried = (
            self.judge.progress(sorted(forms), "Trying substitutes", len(forms))
            if self.model
            else ()
        )
        read = ((form, store.uses(form, self.model_uses)) for form in tried)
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

"""A corpus as numbers, with no sentence in them. The reference corpus ships in this form."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from connectary.files.versioned import read_json, write_json
from connectary.learn.evidence import Evidence
from connectary.learn.substitution import Substitution, load_substitution, pool, save_substitution
from connectary.lexicon.migrations import outdated_sense_shares
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.sources import Corpus
from connectary.lexicon.vocabulary import Connective
from connectary.mine.features.profiles import Profiles
from connectary.mine.features.sense_counts import BySense, pool_counts
from connectary.stats.frequency import Frequency

SUMMARY = "measurements.json"
PROFILES = "profiles.npz"
SUBSTITUTION = "substitution.npz"

SenseShares = dict[str, dict[str, float]]  # by form, and then by kind of sense


class Summary(msgspec.Struct, frozen=True):
    """The measurements that are stored as JSON rather than as arrays."""

    format: int
    fingerprint: str  # of the store and the settings that they were taken from
    corpus: Corpus
    frequencies: dict[str, Frequency]
    genres: dict[str, dict[str, float]]  # uses per million words
    senses: SenseShares  # predicted shares of uses
    genre_words: dict[str, int] = {}
    sense_counts: BySense = {}  # of the uses that the classifier gave each sense


@dataclass(frozen=True)
class Measurements:
    summary: Summary
    profiles: Profiles
    substitution: Substitution | None
    labelled: bool = False  # they are of the corpus whose passages the stored verdicts are on

    @property
    def uses(self) -> dict[str, int]:
        """How many uses each connective was measured on."""
        return dict(zip(self.profiles.forms, self.profiles.uses.tolist(), strict=True))

    def evidence(self, inventory: Mapping[str, Connective]) -> Evidence:
        """These measurements as input for learning, limited to the connectives of an inventory."""
        rates = {form: rate.per_million for form, rate in self.summary.frequencies.items()}
        measured = [form for form in self.profiles.forms if form in inventory]
        return Evidence(
            inventory=dict(inventory),
            profiles=self.profiles.rows(measured),
            per_million={form: rates.get(form, 0.0) for form in inventory},
            substitution=self.substitution,
            senses=self.summary.senses,
            labelled=self.labelled,
            listed=listed_senses(),
            sure={
                form: {kind: counts.sure for kind, counts in own.items()}
                for form, own in self.summary.sense_counts.items()
            },
        )

    def pooled(self, other: "Measurements") -> "Measurements":
        """The measurements of both corpora taken as one."""
        ours, theirs = self.summary, other.summary
        summary = Summary(
            format=ours.format,
            fingerprint=f"{ours.fingerprint}+{theirs.fingerprint}",
            corpus=_joined(ours.corpus, theirs.corpus),
            frequencies={
                form: _pooled_frequency(form, (ours, theirs))
                for form in sorted(ours.frequencies | theirs.frequencies)
            },
            genres={
                form: theirs.genres.get(form, {}) | ours.genres.get(form, {})
                for form in sorted(ours.genres | theirs.genres)
            },
            senses=_pooled_senses((ours.senses, self.uses), (theirs.senses, other.uses)),
            genre_words=theirs.genre_words | ours.genre_words,
            sense_counts=pool_counts(ours.sense_counts, theirs.sense_counts),
        )
        substitution = self.substitution or other.substitution
        if self.substitution and other.substitution:
            substitution = pool(self.substitution, other.substitution)
        return Measurements(summary, self.profiles.pooled(other.profiles).pruned(), substitution)

    def extended(self, other: "Measurements") -> "Measurements":
        """With the connectives that only `other` measured, and still under this corpus's name."""
        pooled = self.pooled(other)
        summary = replace(
            pooled.summary,
            corpus=self.summary.corpus,
            frequencies=other.summary.frequencies | self.summary.frequencies,
            genres=other.summary.genres | self.summary.genres,
            genre_words=other.summary.genre_words | self.summary.genre_words,
        )
        return Measurements(summary, pooled.profiles, pooled.substitution, self.labelled)

    def save(self, folder: Path) -> None:
        # The summary is deleted first and written last, so a half-written folder is never loaded.
        (folder / SUMMARY).unlink(missing_ok=True)
        (folder / SUBSTITUTION).unlink(missing_ok=True)
        self.profiles.save(folder / PROFILES)
        if self.substitution:
            save_substitution(self.substitution, folder / SUBSTITUTION)
        write_json(folder / SUMMARY, self.summary)

    @classmethod
    def load(cls, folder: Path) -> "Measurements":
        judged = (folder / SUBSTITUTION).is_file()
        summary = read_json(folder / SUMMARY, Summary)
        for form in outdated_sense_shares(summary.senses):
            del summary.senses[form]
            summary.sense_counts.pop(form, None)
        substitution = load_substitution(folder / SUBSTITUTION) if judged else None
        return cls(summary, Profiles.load(folder / PROFILES), substitution)


def _joined(a: Corpus, b: Corpus) -> Corpus:
    return Corpus(
        name=f"{a.name}, with {b.name}",
        documents=a.documents + b.documents,
        words=a.words + b.words,
        selected_words=a.selected_words + b.selected_words,
        credit=" ".join(filter(None, (a.credit, b.credit))) or None,
    )


def _pooled_frequency(form: str, summaries: Collection[Summary]) -> Frequency:
    """Over those of the corpora that were searched for `form`."""
    searched = (one for one in summaries if form in one.frequencies)
    return Frequency.pooled([(one.frequencies[form], one.corpus.words) for one in searched])


def _pooled_senses(*corpora: tuple[SenseShares, Mapping[str, int]]) -> SenseShares:
    """Each form's shares of senses, largest first, from its shares and its uses in each corpus."""
    pooled = {}
    for form in sorted({form for mixes, _ in corpora for form in mixes}):
        counts: Counter[str] = Counter()
        for mixes, uses in corpora:
            counts.update({s: share * uses[form] for s, share in mixes.get(form, {}).items()})
        pooled[form] = {s: round(n / counts.total(), 3) for s, n in counts.most_common()}
    return pooled

"""Knott's substitution test, run by the model: what could replace a use and keep its meaning."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import msgspec
import numpy as np
from xxhash import xxh3_64_hexdigest

from connectary.chosen_language import LANGUAGE
from connectary.detect.identifier import likeliest_sense
from connectary.detect.model import runtime
from connectary.detect.model.inputs import Hypothesis, excerpts, gap_excerpt, labels
from connectary.detect.model.runtime import Floats
from connectary.files.cache import Cache
from connectary.files.shipped import shipped
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.senses import broader
from connectary.lexicon.stored_trials import VERDICTS, labelled_trials
from connectary.lexicon.subentries import ChosenBy, SenseChoice
from connectary.lexicon.trials import Trial
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import Connective
from connectary.progress import Progress, silent
from connectary.workers import Workers

FITS = 0.5  # the probability from which a substitute is said to fit
UNLIKELY_SENSE = 0.02  # substitutes are not scored for a sense that is no likelier than this
HOPELESS = 0.05  # the grammar of a substitute that is less likely than this is not checked
SHARPNESS = 25.0  # the inverse temperature of the softmax in `likeness`
CACHED_VERDICTS = "verdicts"  # the cache's namespace


class Judged(NamedTuple):
    """The scores of every listed form as a substitute in one use, in the inventory's order."""

    sense: SenseChoice
    weights: dict[str, float]  # the probability of each kind of sense that it may have
    by_kind: dict[str, list[float]]  # that each form fits, if the use has that sense
    wording: list[float]  # the encoder's vector for the connective's own words

    @property
    def fits(self) -> Floats:
        """The probability that each form fits, whatever the sense."""
        return np.array(list(self.weights.values())) @ np.array(list(self.by_kind.values()))


class Verdict(NamedTuple):
    """A use's sense, and the connectives that could take its place, best first."""

    sense: SenseChoice
    substitutes: tuple[str, ...]


def columns_of(forms: Iterable[str]) -> list[int]:
    """Where the model's output has these listed forms."""
    return [labels().forms[form] - 1 for form in forms]


def count_verdicts(trials: Iterable[Trial]) -> Floats:
    """[sense, substitute, (accepted, tried, accepted in reverse, tried in reverse)].

    In reverse, the sense's form was the substitute, in the other form's senses of the same broad
    kind. Row 0, for a form that is not listed, has zeros.
    """
    forms, _, listed = labels()
    counts = np.zeros((len(listed) + 1, len(forms), 4), np.float32)
    for trial in trials:
        row = listed[trial.form, trial.sense or ""]
        counts[row, columns_of(trial.accepted), 0] += 1
        counts[row, columns_of(trial.accepted + trial.rejected), 1] += 1
    alike: dict[str, list[tuple[int, int]]] = {}
    for (form, kind), row in listed.items():
        alike.setdefault(broader(kind), []).append((row, forms[form] - 1))
    for rows, columns in (np.transpose(members) for members in alike.values()):
        reverse = counts[rows, :, :2][:, columns].swapaxes(0, 1)
        np.add.at(counts[..., 2:], np.ix_(rows, columns), reverse)
    return counts


_listed = cache(load_inventory)


@cache
def shipped_counts() -> Floats:
    return count_verdicts(labelled_trials())


def shares_by_sense(counts: Floats) -> Floats:
    """[sense, form]: the probability that it fits a passage of which only the sense is known."""
    forms, kinds, listed = labels()
    unread = np.zeros((len(listed), runtime.HIDDEN), np.float32)
    own_kinds = [kinds[kind] for _, kind in listed]
    shares = runtime.substitute_probabilities(unread, list(listed.values()), own_kinds, counts[1:])
    shares[np.arange(len(listed)), [forms[form] - 1 for form, _ in listed]] = 1
    return shares


def judge_use(use: Use, counts: Floats | None = None) -> Judged:
    """Scores each substitute. The model is also given `counts` of verdicts, by default all."""
    counts, (_, kinds, listed) = shipped_counts() if counts is None else counts, labels()
    candidate = Hypothesis.of(use)
    [excerpt] = excerpts(use.sentence, use.previous.text if use.previous else None, [candidate])
    vectors = runtime.encode(excerpt)
    _, [chances], hidden = runtime.predict_uses([(use.sentence, candidate)], vectors)
    likely = {kind: float(chances[n]) for kind, n in kinds.items() if chances[n] > UNLIKELY_SENSE}
    rows = [listed.get((use.form, kind), 0) for kind in likely]
    fits = runtime.substitute_probabilities(
        hidden.repeat(len(rows), 0), rows, [kinds[kind] for kind in likely], counts[rows]
    )
    inventory = _listed()
    original = inventory.get(use.form) or Connective(use.form, use.occurrence.category)
    for substitute, column in zip(inventory.values(), fits.T, strict=True):
        if column.max() >= HOPELESS and LANGUAGE.obstacle(use, original, substitute):
            column[:] = 0
    if use.form in labels().forms:
        fits[:, columns_of([use.form])] = 1
    return Judged(
        use.occurrence.sense or likeliest_sense(use.form, chances, ChosenBy.MODEL),
        {kind: chance / sum(likely.values()) for kind, chance in likely.items()},
        dict(zip(likely, fits.tolist(), strict=True)),
        vectors[0, :2].mean(axis=0).tolist(),
    )


def fill_gap(use: Use) -> Floats:
    """The log probability of each listed form in the use's place, were all equally common."""
    return runtime.cloze(runtime.encode(gap_excerpt(use))[:, 0])[0]


def likeness(fits: Floats) -> Floats:
    """Weights over the listed forms for an unlisted one, from what `fits` in its own uses.

    The model has no column for such a form, so it is taken to fit wherever the listed forms do
    that have the same substitutes as it has.
    """
    rows, owners = _typical_rows()
    weights = np.exp(SHARPNESS * (rows @ fits / np.linalg.norm(fits)))
    return np.bincount(owners, weights, len(fits)) / weights.sum()


@cache
def _typical_rows() -> tuple[Floats, list[int]]:
    rows = shares_by_sense(shipped_counts())
    owners = columns_of(form for form, _ in labels().senses)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True), owners


@dataclass(frozen=True)
class Judge:
    """Judges many uses, on the workers. What `cache` has of a use is not computed again."""

    cache: Cache = Cache()  # noqa: RUF009 (it is frozen)
    workers: Workers = Workers()  # noqa: RUF009 (so is this)
    progress: Progress = silent

    @cached_property
    def fingerprint(self) -> str:
        verdicts = shipped(f"content/{VERDICTS}").read_text(encoding="utf-8")
        return f"{runtime.fingerprint()}/{xxh3_64_hexdigest(verdicts.encode())}"

    def verdicts(self, uses: Sequence[Use]) -> dict[str, Verdict]:
        """By the use's id."""
        found = self._each(CACHED_VERDICTS, _verdicts, uses)
        verdicts = map(msgspec.msgpack.Decoder(Verdict).decode, found)
        return dict(zip((use.id for use in uses), verdicts, strict=True))

    def judge(self, uses: Iterable[Use]) -> Iterator[tuple[Judged, list[float]]]:
        """Each use as `judge_use` and `fill_gap` read it."""
        decoder = msgspec.msgpack.Decoder(tuple[Judged, list[float]])
        return map(decoder.decode, self._each("substitution tests", _judged, uses))

    def _each(
        self, namespace: str, step: Callable[[list[Use]], list[bytes]], uses: Iterable[Use]
    ) -> Iterable[bytes]:
        def key(use: Use) -> bytes:
            before = use.previous and use.previous.text
            return msgspec.msgpack.encode((use.id, use.form, use.occurrence.sense, before))

        cache, keyed = self.cache.of(namespace, self.fingerprint), ((key(use), use) for use in uses)
        return self.workers.cached(cache, step, keyed)


def _verdicts(uses: list[Use]) -> list[bytes]:
    forms, packed = list(labels().forms), []
    for use in uses:
        fits = (judged := judge_use(use)).fits
        best = (forms[n] for n in np.argsort(-fits, kind="stable")[: np.sum(fits >= FITS)])
        verdict = Verdict(judged.sense, tuple(form for form in best if form != use.form))
        packed.append(msgspec.msgpack.encode(verdict))
    return packed


def _judged(uses: list[Use]) -> list[bytes]:
    return [msgspec.msgpack.encode((judge_use(use), fill_gap(use).tolist())) for use in uses]

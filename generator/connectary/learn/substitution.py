"""The substitution test on a corpus: how well each listed form fits each connective's uses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, tee
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from connectary.detect.model import runtime
from connectary.detect.model.inputs import labels
from connectary.detect.model.runtime import Floats
from connectary.files.arrays import read_arrays, write_arrays
from connectary.files.errors import ConnectaryError
from connectary.learn.judge import Judge
from connectary.lexicon.sense_list import id_of, listed_kinds
from connectary.lexicon.subentries import SenseChoice
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import MIN_USES

MODEL_USES = 40  # of each connective, in which substitutes are tried
PARTS = 4  # into which they are divided, for intervals

_MEASURES = ("log_probability", "parts", "fit", "wording")
_BY_SENSE = ("senses", "sense_uses", "sense_fit")


class SenseFit(NamedTuple):
    """A row of `Substitution.fit` for one sense alone."""

    uses: float  # each is weighted by its probability of having the sense
    fit: Floats


@dataclass(frozen=True, eq=False)
class Substitution:
    """The model's mean scores for each substitute in each connective's uses.

    A row is a connective whose uses were judged, and a column a listed form. A connective that the
    user has added has a row and no column.
    """

    encoder: str
    forms: tuple[str, ...]
    candidates: tuple[str, ...]
    uses: NDArray[np.int64]  # read, for each row
    # The mean over a row's uses of log P(candidate | gap), under equal priors.
    log_probability: Floats
    # The same for each of several disjoint parts of the uses (parts, rows, columns), for intervals.
    parts: Floats
    # The mean over a row's uses of the judge's probability that the candidate fits.
    fit: Floats
    # The encoder's mean vector for the form's own words, read in their place (rows, width).
    wording: Floats
    by_sense: dict[str, SenseFit] = field(default_factory=dict)  # by id, where a form has several

    def rows(self, forms: Iterable[str]) -> list[int]:
        return [self.forms.index(form) for form in forms]

    def resampled(self, noise: Generator | None) -> Floats:
        """`log_probability`, with random errors as large as the differences between its parts."""
        logs, parts = self.log_probability.astype(np.float64), len(self.parts)
        if noise is None or parts < 2:
            return logs
        draws = noise.normal(size=(parts, len(logs), 1)) / np.sqrt(parts * (parts - 1))
        return logs + (draws * (self.parts - self.parts.mean(axis=0))).sum(axis=0)


def measure_substitution(
    uses: Iterable[tuple[str, Sequence[Use]]], judge: Judge
) -> tuple[Substitution | None, dict[str, list[tuple[Use, SenseChoice]]]]:
    """Judge the uses of each form that has enough, given in alphabetical order.

    Returns the matrix, and the judge's sense for each use to which the detector gave none.
    """
    whole = ((form, [use for use in own if use.has_both_clauses]) for form, own in uses)
    enough, ahead = tee((form, own) for form, own in whole if len(own) >= MIN_USES)
    results = judge.judge(use for _, own in ahead for use in own)
    rows, counts, senses, by_sense = [], {}, {}, {}
    for form, own in enough:
        counts[form] = len(own)
        judged, gaps = zip(*islice(results, len(own)), strict=True)
        by_part = [np.mean(gaps[part::PARTS], axis=0) for part in range(PARTS)]
        fit, wording = np.mean([j.fits for j in judged], 0), np.mean([j.wording for j in judged], 0)
        rows.append((np.mean(gaps, axis=0), by_part, fit, wording))
        senses[form] = [
            (use, one.sense)
            for use, one in zip(own, judged, strict=True)
            if not use.occurrence.sense
        ]
        kinds = listed_kinds(form)
        for kind in kinds if len(kinds) > 1 else ():
            found = [
                SenseFit(j.weights[kind], np.array(j.by_kind[kind]))
                for j in judged
                if kind in j.weights
            ]
            if sum(one.uses for one in found) >= 1:
                by_sense[id_of(form, kind)] = _pooled_sense(found)
    if not rows:
        return None, senses
    log_p, parts, fit, wording = (np.array(x, np.float32) for x in zip(*rows, strict=True))
    matrix = Substitution(
        encoder=runtime.NAME,
        forms=tuple(counts),
        candidates=tuple(labels().forms),
        uses=np.array(list(counts.values()), np.int64),
        log_probability=log_p,
        parts=parts.swapaxes(0, 1),
        fit=fit,
        wording=wording,
        by_sense=by_sense,
    )
    return matrix, senses


def pool(a: Substitution, b: Substitution) -> Substitution:
    """The matrix that reading both sets of uses at once would give."""
    if (a.encoder, a.candidates) != (b.encoder, b.candidates):
        raise ConnectaryError(
            "These two substitution matrices come from different models and cannot be pooled. "
            "Build again, so that the same model reads both corpora."
        )
    forms = tuple(sorted({*a.forms, *b.forms}))
    weights = np.equal.outer(forms, a.forms + b.forms) * np.concatenate([a.uses, b.uses])
    uses = weights.sum(axis=1)
    stacked = {name: np.concatenate([getattr(a, name), getattr(b, name)], -2) for name in _MEASURES}
    means = {name: (weights @ x / uses[:, None]).astype(np.float32) for name, x in stacked.items()}
    by_sense = {
        id: _pooled_sense([one.by_sense[id] for one in (a, b) if id in one.by_sense])
        for id in sorted(a.by_sense | b.by_sense)
    }
    return Substitution(a.encoder, forms, a.candidates, uses, by_sense=by_sense, **means)


def _pooled_sense(parts: list[SenseFit]) -> SenseFit:
    uses = np.array([part.uses for part in parts], np.float32)
    return SenseFit(float(uses.sum()), uses @ np.array([part.fit for part in parts]) / uses.sum())


def save_substitution(substitution: Substitution, path: Path) -> None:
    """Write an .npz file."""
    by_sense = substitution.by_sense
    write_arrays(
        path,
        encoder=substitution.encoder,
        forms=np.array(substitution.forms, str),
        candidates=np.array(substitution.candidates, str),
        uses=substitution.uses,
        senses=np.array(list(by_sense), str),
        sense_uses=np.array([one.uses for one in by_sense.values()], np.float32),
        sense_fit=np.array([one.fit for one in by_sense.values()], np.float16),
        **{name: getattr(substitution, name).astype(np.float16) for name in _MEASURES},
    )


def load_substitution(path: Path) -> Substitution:
    """Read what `save_substitution` wrote."""
    stored = read_arrays(path, ("encoder", "forms", "candidates", "uses", *_MEASURES))
    senses = zip(*(stored.get(name, ()) for name in _BY_SENSE), strict=True)
    return Substitution(
        encoder=str(stored["encoder"]),
        forms=tuple(stored["forms"].tolist()),
        candidates=tuple(stored["candidates"].tolist()),
        uses=stored["uses"],
        by_sense={str(id): SenseFit(float(n), fit.astype(np.float32)) for id, n, fit in senses},
        **{name: stored[name].astype(np.float32) for name in _MEASURES},
    )

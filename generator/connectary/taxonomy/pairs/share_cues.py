"""What the substitution test says of each pair: the two shares, and how third forms treat both."""

from collections.abc import Iterator

import numpy as np
from scipy.special import logit

from connectary.judge.shares import Shares
from connectary.learning.views import unit
from connectary.taxonomy.codes import Floats
from connectary.taxonomy.pairs.cues import Cue, CueSource

SCALE = 6.0  # a whole share weighs as much as this many standard deviations of another cue


def form_cues(shares: Shares) -> list[Cue]:
    """For each two forms."""
    by_form = shares.by_form.astype(np.float64)
    best = np.array([shares.by_sense[mix > 0].max(axis=0) for mix in shares.mixes], np.float64)
    return [*share_cues(by_form, by_form.T, best, best.T), *_third_forms(by_form)]


def share_cues(forth: Floats, back: Floats, best_forth: Floats, best_back: Floats) -> Iterator[Cue]:
    """`forth` is the share of a's passages that accept b, and `best_forth` that of its best sense."""
    low, high = np.minimum(forth, back), np.maximum(forth, back)
    mutual = {
        "the lower share": SCALE * low,
        "the higher share": SCALE * high,
        "the odds of the lower share": _odds(low),
        "the odds of the higher share": _odds(high),
        "the lower share, in the best senses": SCALE * np.minimum(best_forth, best_back),
        "the higher share, in the best senses": SCALE * np.maximum(best_forth, best_back),
    }
    directed = {
        "fits better": SCALE * (forth - back),
        "the odds of fitting": _odds(forth),
        "fits better, in the best senses": SCALE * (best_forth - best_back),
    }
    for cues, is_directed in (mutual, False), (directed, True):
        yield from (Cue(name, CueSource.SHARES, cues[name], is_directed) for name in cues)


def _third_forms(shares: Floats) -> Iterator[Cue]:
    """Whether the two accept the same forms, and whether b fits wherever a does."""
    rows = unit(shares)
    within = shares.T @ shares / np.sum(shares**2, axis=0)[:, None]
    within = np.minimum(within, 1)
    yield Cue("accept the same forms", CueSource.SHARES, SCALE * rows @ rows.T)
    yield Cue("fit the same passages", CueSource.SHARES, SCALE * np.maximum(within, within.T))
    yield Cue("fits where it fits", CueSource.SHARES, SCALE * (within - within.T), directed=True)


def _odds(shares: Floats) -> Floats:
    return logit(shares.clip(0.002, 0.98))

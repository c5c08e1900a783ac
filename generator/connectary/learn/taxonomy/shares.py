"""The share of one connective's passages that accept another, sense by sense."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import beta

from connectary.detect.model.inputs import labels
from connectary.learn import judge
from connectary.learn.evidence import Evidence
from connectary.learn.substitution import SenseFit
from connectary.learn.taxonomy.codes import Flags, Floats
from connectary.lexicon.sense_list import id_of, listed_kinds, listed_senses
from connectary.lexicon.senses import broader
from connectary.lexicon.trials import HARDLY_ANY, RARE, Tester, Trial
from connectary.lexicon.vocabulary import Category

PRIOR_PASSAGES = 3  # what the model's estimate is worth, beside the verdicts on the pair itself


class FormSense(NamedTuple):
    """One sense of one form. A form that the list of senses lacks has one sense, of no kind."""

    form: str
    kind: str | None

    @property
    def is_preposition(self) -> bool:
        own = (one for one in listed_senses().get(self.form, ()) if one.kind == self.kind)
        return any(one.category is Category.PREPOSITION for one in own)


@dataclass(frozen=True, eq=False)
class SenseTable:
    """The shares, and the verdicts behind them. Most arrays are [sense, candidate form]."""

    by: Tester
    forms: tuple[str, ...]
    senses: tuple[FormSense, ...]  # a form's senses are consecutive
    mixes: Floats  # [form, sense]: the share of the form's uses that have the sense
    by_sense: Floats  # the estimated shares, each the mean of a Beta distribution
    passages: Floats  # how many passages each estimate is worth
    fits: Floats  # how many of the stored passages accept the candidate
    tried: Floats

    @cached_property
    def by_form(self) -> Floats:
        return self.mixes @ self.by_sense

    @cached_property
    def sense_variance(self) -> Floats:
        return self.by_sense * (1 - self.by_sense) / (self.passages + 1)

    @cached_property
    def form_variance(self) -> Floats:
        return self.mixes**2 @ self.sense_variance

    @cached_property
    def owners(self) -> NDArray[np.intp]:
        """For each sense, the index of its form."""
        return self.mixes.argmax(axis=0)

    @cached_property
    def one_of_several(self) -> Flags:
        """For each sense, whether its form has others."""
        return np.bincount(self.owners)[self.owners] > 1

    @cached_property
    def rare(self) -> Flags:
        """For each sense, whether it is too rare to count against "always". The rest are main."""
        return self.mixes.max(axis=0) < RARE

    @cached_property
    def seen_to_fit(self) -> Flags:
        return (self.fits > 0) | (self._unlisted & (self.by_sense > HARDLY_ANY))

    @cached_property
    def seen_to_fail(self) -> Flags:
        return (self.fits < self.tried) | (self._unlisted & (self.by_sense < 1 - HARDLY_ANY))

    @property
    def _unlisted(self) -> Flags:
        """The pairs with a form that a user added. They have no stored verdicts, only shares."""
        added = self.highest(np.array([not sense.kind for sense in self.senses]))
        return added[self.owners, None] | added

    def above(self, least: float) -> Floats:
        """The probability that each true share is above `least`."""
        a, b = _beta(self.by_sense, self.sense_variance)
        return beta.cdf(1 - least, b, a)  # the same as `sf(least, a, b)`, and faster

    def lowest(self, values: NDArray, main: bool = False) -> NDArray:
        """For each form, the minimum over the rows of its senses, or of its `main` senses."""
        return self._over_senses(np.minimum, values, main)

    def highest(self, values: NDArray, main: bool = False) -> NDArray:
        """The maximum likewise. Of flags, this means "in some sense", and `lowest` "in all"."""
        return self._over_senses(np.maximum, values, main)

    def _over_senses(self, combine: np.ufunc, values: NDArray, main: bool) -> NDArray:
        kept = ~(self.rare & main)
        starts = np.flatnonzero(np.diff(self.owners[kept], prepend=-1))
        return combine.reduceat(values[kept], starts)

    def rows_of(self, form: int, main: bool = False) -> list[int]:
        return np.flatnonzero((self.owners == form) & ~(self.rare & main)).tolist()

    def tied_senses(self, a: int, b: int) -> list[int]:
        """The main senses of `a` that a published "`b` can always replace `a`" is about.

        The sources name no senses, so these are the ones of a kind that `b` has too, or else the
        commonest. *But* for *however* is about contrast, and not about "however hard she tries".
        """
        rows = np.array(self.rows_of(a, main=True))
        alike = self._same_kind[rows][:, self.rows_of(b)].max(axis=1)
        closeness = alike if alike.any() else self.mixes[a, rows]
        return rows[closeness == closeness.max()].tolist()

    def sense_meant(self, row: int, candidate: int) -> int:
        """The sense that `candidate` has where it replaces sense `row`.

        A preposition stands only for a preposition, so *besides* for *anyhow* is the adverbial.
        Next comes the sense of the same kind, and then the one that best accepts the first form.
        """
        rows = self.rows_of(candidate)
        alike = [self.senses[one].is_preposition == self.senses[row].is_preposition for one in rows]
        back = self.by_sense[rows, self.owners[row]]
        return rows[np.argmax(2 * np.array(alike) + self._same_kind[row, rows] + back)]

    @cached_property
    def _same_kind(self) -> Floats:
        """[sense, sense]: 1 for the same kind, ½ for the same broad kind, and otherwise 0."""
        exact = [sense.kind or "" for sense in self.senses]
        broad = list(map(broader, exact))
        return np.mean([np.equal.outer(names, names) for names in (exact, broad)], axis=0)


@lru_cache(maxsize=2)
def shares_of(evidence: Evidence, trials: tuple[Trial, ...] | None = None) -> SenseTable | None:
    """The shares for every form that has evidence of them, or None if no form has.

    They come from the stored verdicts, or from `trials`, if those are of this corpus or if the
    model did not read it. Otherwise they come from the model's verdicts on the corpus's own uses.
    """
    judged, rows, known = evidence.substitution, labels().senses, labels().forms
    read = evidence.forms if judged else ()
    wanted = evidence.inventory if evidence.labelled else evidence.forms
    forms = tuple(form for form in sorted(wanted) if form in known or form in read)
    if not forms:
        return None
    counts = judge.shipped_counts() if trials is None else judge.count_verdicts(trials)
    senses = tuple(
        FormSense(form, kind) for form in forms for kind in tuple(listed_kinds(form)) or (None,)
    )
    # Here the columns are the model's: one for each listed form.
    listed = [rows.get((form, kind or ""), 0) for form, kind in senses]
    by_sense = np.pad(judge.shares_by_sense(counts), ((1, 0), (0, 0)))[listed]
    passages, columns = counts[listed, :, 1], judge.columns_of(judged.candidates if judged else ())
    mixes = np.zeros((len(forms), len(senses)), np.float32)
    for row, (form, kind) in enumerate(senses):
        mixes[forms.index(form), row] = evidence.senses.get(form, {}).get(kind or "", 0) + 1e-6
        if not judged or form not in read or (evidence.labelled and kind):
            continue
        measured = judged.by_sense.get(id_of(form, kind or ""))
        if len(listed_kinds(form)) <= 1:
            at = judged.forms.index(form)
            measured = SenseFit(float(judged.uses[at]), judged.fit[at])
        if measured:
            # However many uses it reads, the model knows no more than the verdicts showed it.
            passages[row] = np.minimum(passages[row], measured.uses)
            by_sense[row, columns] = measured.fit
    mixes /= mixes.sum(axis=1, keepdims=True)
    # Now the columns become `forms`. An unlisted form's is a blend of those of similar forms.
    own = np.equal.outer(forms, list(known)).astype(np.float32)
    like = own.astype(np.float64)
    for unlisted in np.flatnonzero(~own.any(axis=1)):
        like[unlisted] = judge.likeness(mixes[unlisted] @ by_sense)
    shares = np.maximum(by_sense @ like.T, mixes.T > 0).astype(np.float32)
    fits, tried = counts[listed, :, 0] @ own.T, counts[listed, :, 1] @ own.T
    passages = passages @ own.T + PRIOR_PASSAGES
    by = Tester.MODEL_LABELLED if evidence.labelled or not judged else Tester.JUDGE
    return SenseTable(by, forms, senses, mixes, shares, passages, fits, tried)


def intervals(shares: Floats, variances: Floats) -> Floats:
    """[share, end]: the middle 95% of the Beta distribution with that mean and variance."""
    low, high = beta.ppf([[0.025], [0.975]], *_beta(shares, variances))
    return np.column_stack([np.minimum(low, shares), np.maximum(high, shares)])


def _beta(shares: Floats, variances: Floats) -> tuple[Floats, Floats]:
    mean = shares.astype(np.float64).clip(1e-3, 1 - 1e-3)
    size = np.maximum(mean * (1 - mean) / np.maximum(variances, 1e-5) - 1, 1)
    return mean * size, (1 - mean) * size

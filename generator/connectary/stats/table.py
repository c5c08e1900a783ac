"""The table behind every comparison of rates: how often each text has each item."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.lexicon.vocabulary import slug

Floats = NDArray[np.float64]
LEVELS = ("all", "class", "sense", "form")


class CountedItem(NamedTuple):
    """What is counted: ("class", "Temporal") or ("form", "even though")."""

    level: str
    name: str

    @property
    def column(self) -> str:
        """A name that R takes as it is: "form_even_though"."""
        return self.name if self == ALL else f"{self.level}_{slug(self.name).replace('-', '_')}"


ALL = CountedItem("all", "connectives")


class Totals(NamedTuple):
    """The test's sufficient statistics: sums over each set of texts, with a row for each set."""

    words: Floats  # this and the next have one column, the rest a column for each item
    squared_words: Floats
    uses: Floats
    squared_uses: Floats
    uses_by_words: Floats  # each text's uses times its words
    squared_weights: Floats  # of the sampled uses: the variance of `uses`, were they independent

    @classmethod
    def estimated(cls, words: ArrayLike, uses: ArrayLike, variances: ArrayLike) -> "Totals":
        """Totals for counts whose texts are unavailable, but whose variance is known."""
        words, uses, variances = (np.array(one, float) for one in (words, uses, variances))
        return cls(words[:, None], 0 * words[:, None], uses, variances, 0 * uses, variances)

    @classmethod
    def stacked(cls, several: Iterable["Totals"]) -> "Totals":
        return cls(*map(np.vstack, zip(*several, strict=True)))

    @property
    def weights(self) -> Floats:
        """How many uses one sampled use stands for. A set with no use gets the largest weight."""
        own = self.squared_weights / self.uses.clip(1e-12)
        return np.where(self.uses > 0, own, own.max(axis=0).clip(1))

    def residuals(self, expected: Floats) -> Floats:
        """The sum of squared residuals, if each set's `expected` uses go to texts by length."""
        rate = expected / self.words
        return self.squared_uses - 2 * rate * self.uses_by_words + rate**2 * self.squared_words

    def against_rest(self) -> "Totals":
        """Each set against all the others: two rows, and a column for each item and set."""
        own = [np.broadcast_to(sums, self.uses.shape).T for sums in self]
        return Totals(*(np.array([s.ravel(), (s.sum(1, keepdims=True) - s).ravel()]) for s in own))


@dataclass(frozen=True)
class RateTable:
    """A row for each text and a column for each item."""

    items: Sequence[CountedItem]
    words: Floats
    uses: csr_array  # estimates, where a cap left only a sample
    weights: Floats  # for each item, how many uses one sampled use stands for

    @classmethod
    def of(
        cls,
        items: Sequence[CountedItem],
        words: Sequence[int],
        sampled: Sequence[Mapping[CountedItem, int]],
        weights: ArrayLike = 1.0,
    ) -> "RateTable":
        """From each text's length and sampled uses. Uses of other items are ignored."""
        column = {item: at for at, item in enumerate(items)}
        each = np.full(len(items), weights, float)
        found = (
            (text, column[item], count)
            for text, counts in enumerate(sampled)
            for item, count in counts.items()
            if item in column
        )
        rows, columns, counts = np.fromiter(found, (int, 3)).T
        uses = csr_array((counts * each[columns], (rows, columns)), (len(words), len(items)))
        return cls(items, np.array(words, float), uses, each)

    def totals(self, sets: Sequence[Sequence[int]]) -> Totals:
        """The sums over each set of rows."""
        rows, ends = np.fromiter(chain(*sets), int), np.cumsum([0, *map(len, sets)])
        member = csr_array((np.ones(len(rows)), rows, ends), (len(sets), len(self.words)))
        words = self.words[:, None]
        uses, squared, by_words = (
            (member @ one).toarray() for one in (self.uses, self.uses**2, self.uses * words)
        )
        return Totals(
            member @ words, member @ words**2, uses, squared, by_words, uses * self.weights
        )

    def dispersion(self, rows: Sequence[int]) -> Floats:
        """Gries's DP of each item in some texts: 0 is an even spread, and near 1 is all in one."""
        # DP is half the sum of all the gaps between two sets of shares, which is the sum of the
        # positive gaps: so texts without the item need no visit.
        found, words = self.uses[rows].tocoo(), self.words[rows]
        gaps = found.data / found.sum(axis=0)[found.col] - words[found.row] / words.sum()
        return np.bincount(found.col, gaps.clip(0), len(self.items)).astype(float)


def per_1000(uses: float, words: float) -> float | None:
    return round(1000 * uses / words, 4) if words else None


def variety(forms: Counter[str]) -> float | None:
    """The chance that two of a text's uses have different forms (the Gini–Simpson index).

    Unlike the number of distinct forms, its expected value is the same for a text of any length.
    """
    uses, alike = forms.total(), sum(count * (count - 1) for count in forms.values())
    return round(1 - alike / (uses * (uses - 1)), 4) if uses > 1 else None


def rows_by(labels: Iterable[Hashable]) -> dict:
    """The rows that have each label, other than None."""
    rows: dict[Hashable, list[int]] = {}
    for row, label in enumerate(labels):
        if label is not None:
            rows.setdefault(label, []).append(row)
    return rows


def items_named(names: Iterable[str], known: Sequence[CountedItem]) -> list[CountedItem]:
    """The items that a user means by "because", "Temporal", "sense:contrast" or "form_so"."""
    wanted: list[CountedItem] = []
    for name in names:
        found = [i for i in known if slug(name) in (slug(i.name), slug(i.column))]
        found = [ALL] if name.casefold() == ALL.level and ALL in known else found
        found = [item for item in found if item.name == name] or found
        if not found:
            hint = did_you_mean(name, [item.name for item in known])
            raise ConnectaryError(f'"{name}" is not among the items that are counted.{hint}')
        if len(found) > 1:
            choices = " or ".join(f'"{item.level}:{item.name}"' for item in found)
            raise ConnectaryError(f'"{name}" names more than one item. Write {choices}.')
        wanted += found
    return list(dict.fromkeys(wanted))

"""What pages show of frequencies: a logarithmic ruler, lines over time, and each part's markers."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from connectary.lexicon.comparison import Comparison, Difference
from connectary.lexicon.entries import Entry


@dataclass(frozen=True)
class Ruler:
    """A logarithmic scale that holds every connective's frequency per million words."""

    frequencies: list[float]  # ascending
    lowest: int  # powers of ten
    highest: int

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Ruler":
        found = sorted(entry.per_million for entry in entries if entry.per_million)
        powers = [math.log10(frequency) for frequency in found] or [0]
        return cls(found, math.floor(powers[0]), math.floor(powers[-1]) + 1)

    def place(self, frequency: float) -> float:
        """From 0 at the left end to 100 at the right."""
        along = (math.log10(frequency) - self.lowest) / (self.highest - self.lowest)
        return round(100 * along, 1)

    def rank(self, frequency: float) -> int:
        """1 for the commonest connective."""
        return len(self.frequencies) - bisect_right(self.frequencies, frequency) + 1

    @cached_property
    def ticks(self) -> list[tuple[float, str]]:
        powers = range(self.lowest, self.highest)
        return [(self.place(10**n), f"{10**n:,.{max(0, -n)}f}") for n in powers]

    @cached_property
    def rug(self) -> list[int]:
        """The places of all the connectives, for the ticks of a rug plot."""
        return sorted({round(self.place(frequency)) for frequency in self.frequencies})


def commonness(entry: Entry) -> float:
    """The frequency by which forms are ranked. A user's texts may be too few to tell."""
    return entry.reference_per_million or entry.per_million or 0


class Trend(NamedTuple):
    """One connective's frequency in each period, earliest first."""

    periods: tuple[str, ...]
    per_million: tuple[float, ...]
    figures: Comparison  # of this connective alone

    @property
    def peak(self) -> float:
        return max(self.per_million)

    @property
    def peak_period(self) -> str:
        return self.periods[self.per_million.index(self.peak)]

    @property
    def points(self) -> str:
        """The line in a square of 100, with zero at the foot and the peak at the top."""
        step = 100 / max(1, len(self.periods) - 1)
        return " ".join(
            f"{index * step:.0f},{100 - 100 * value / self.peak:.0f}"
            for index, value in enumerate(self.per_million)
        )


def by_form(comparison: Comparison) -> dict[str, dict[str, Difference]]:
    """Its differences, by connective and then by part."""
    found: dict[str, dict[str, Difference]] = {}
    for difference in comparison.differences:
        found.setdefault(difference.form, {})[difference.part] = difference
    return found


def trends(comparison: Comparison) -> dict[str, Trend]:
    """The trend of every form that occurs at all, in alphabetical order."""
    periods = tuple(comparison.parts)
    return {
        form: Trend(
            periods,
            tuple(found[period].per_million if period in found else 0.0 for period in periods),
            replace(comparison, differences=tuple(found[p] for p in periods if p in found)),
        )
        for form, found in sorted(by_form(comparison).items())
        if any(difference.per_million for difference in found.values())
    }


def clearest(comparison: Comparison, n: int) -> list[Difference]:
    """The `n` significant differences furthest from zero, at most one for each connective."""
    first = next(iter(comparison.parts))
    best: dict[str, Difference] = {}
    for difference in sorted(comparison.differences, key=lambda each: -abs(each.margin)):
        # Of two parts, each is the other's mirror.
        if difference.marks and (len(comparison.parts) > 2 or difference.part == first):
            best.setdefault(difference.form, difference)
    return list(best.values())[:n]


def contrasts(comparison: Comparison, each_way: int = 6) -> dict[str, list[Difference]]:
    """For each part, the connectives most surely commoner there, then those most surely rarer."""
    ranked: dict[str, list[Difference]] = {part: [] for part in comparison.parts}
    for difference in sorted(comparison.differences, key=lambda d: (-d.margin, d.form)):
        if difference.marks:
            ranked[difference.part].append(difference)
    return {
        part: [d for d in found if d.margin > 0][:each_way]
        + [d for d in found if d.margin < 0][-each_way:]
        for part, found in ranked.items()
    }

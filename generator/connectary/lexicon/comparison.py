"""How often connectives occur in different parts of a corpus."""

from msgspec import Struct


class Difference(Struct, frozen=True):
    """One connective's frequency in one part of the corpus, against the rest."""

    form: str
    part: str
    per_million: float
    per_million_elsewhere: float
    log_ratio: float  # base 2
    interval: tuple[float, float]
    # Gries's DP over the part's documents: 0 is even, 1 is all in one place. None with no use.
    dispersion: float | None

    @property
    def margin(self) -> float:
        """The least log ratio that the interval allows: 0 where it allows no difference at all."""
        low, high = self.interval
        return low if low > 0 else min(high, 0.0)


class Comparison(Struct, frozen=True):
    """The corpus divided by one field, such as genre or year."""

    field: str
    ordered: bool  # the parts are periods of time, earliest first
    parts: dict[str, int]  # words in each
    differences: tuple[Difference, ...]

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
    dispersion: float | None  # None too where the documents are not known
    uses: int | None = None  # in the part: an estimate, where a cap left only a sample
    sampled: int | None = None  # how many of them were mined, where that is known
    per_million_interval: tuple[float, float] | None = None
    too_few: bool = False  # both the sampled uses and the expected ones are under the least count

    @property
    def margin(self) -> float:
        """The least log ratio that the interval allows: 0 where it allows no difference at all."""
        low, high = self.interval
        return low if low > 0 else min(high, 0.0)

    @property
    def marks(self) -> bool:
        """Whether it sets the part apart: by more than chance, and on more than a few uses."""
        return bool(self.margin) and not self.too_few


class Comparison(Struct, frozen=True):
    """The corpus divided by one field, such as genre or year."""

    field: str
    ordered: bool  # the parts are periods of time, earliest first
    parts: dict[str, int]  # words in each
    differences: tuple[Difference, ...]
    corpus: str | None = None  # its name, if it is not the corpus that the examples come from
    fewest_uses: int = 0  # the least count that its differences were held to

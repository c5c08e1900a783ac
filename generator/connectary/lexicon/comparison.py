"""How often connectives occur in different parts of a corpus."""

from msgspec import Struct

OTHERS = "(others)"  # the part that joins the smallest ones, where a field has many values
UNBOUNDED = 20.0  # bits, or a millionfold: the end of an interval that the data leave open
_CORRECTIONS = {
    "holm": "after Holm's correction for",
    "bonferroni": "after Bonferroni's correction for",
    "fdr": "at a false discovery rate of 5% over",
    "none": "with no correction for",
}


def correction(adjustment: str, tests: int) -> str:
    """Completes "It differs ..."."""
    return f"{_CORRECTIONS[adjustment]} {tests:,} test{'s' * (tests != 1)}"


def interval_text(low: float | None, high: float | None, digits: str = "+.2f") -> str:
    """ "+0.50 to +1.25", or "+0.50 to +∞" where one side has no use."""
    ends = (
        infinite if end is None or abs(end) == UNBOUNDED else format(end, digits)
        for end, infinite in ((low, "-∞"), (high, "+∞"))
    )
    return " to ".join(ends)


class Difference(Struct, frozen=True, gc=False):
    """One connective's frequency in one part of the corpus, against the rest."""

    form: str
    part: str
    per_million: float
    per_million_elsewhere: float
    log_ratio: float  # base 2
    interval: tuple[float, float]  # 95%, of this log ratio alone
    # Gries's DP over the part's documents: 0 is even, 1 is all in one place. None with no use.
    dispersion: float | None  # None too where the documents are not known
    uses: int | None = None  # in the part: an estimate, where a cap left only a sample
    sampled: int | None = None  # how many of them were mined, where that is known
    per_million_interval: tuple[float, float] | None = None
    too_few: bool = False  # both the sampled uses and the expected ones are under `fewest_uses`
    p: float | None = None  # None where it was not tested
    p_adjusted: float | None = None  # for all the comparison's tests

    @property
    def interval_text(self) -> str:
        return interval_text(*self.interval)

    @property
    def margin(self) -> float:
        """The least log ratio that the interval allows: 0 where it allows no difference at all."""
        low, high = self.interval
        return low if low > 0 else min(high, 0.0)

    @property
    def marks(self) -> bool:
        """Whether it sets the part apart: by more than chance, and on more than a few uses."""
        return bool(self.margin) and not self.too_few and (self.p_adjusted or 0) < 0.05


class Comparison(Struct, frozen=True):
    """The corpus divided by one field, such as genre or year."""

    field: str
    ordered: bool  # the parts are periods of time, earliest first
    parts: dict[str, int]  # words in each
    differences: tuple[Difference, ...]
    corpus: str | None = None  # its name, if it is not the corpus that the examples come from
    fewest_uses: int = 0  # sampled or expected in a part, for a connective to mark it
    adjustment: str = "none"  # of the p-values: "holm", "fdr", "bonferroni" or "none"
    tests: int = 0  # 0 where their number was not recorded

    @property
    def correction(self) -> str:
        return correction(self.adjustment, self.tests)


class FormSums(Struct, frozen=True, array_like=True):
    """One connective's sums over a whole corpus: the stored form of `stats.table.Totals`."""

    sampled: int = 0
    count: float = 0.0  # estimated uses
    squared_weights: float = 0.0
    squared_counts: float = 0.0  # over documents
    counts_by_words: float = 0.0  # each document's count times its words
    dispersion: float | None = None


class CorpusSums(Struct, frozen=True):
    """A corpus as sums, which is all that a later comparison with it needs."""

    documents: int
    words: int
    squared_words: float
    tallies: dict[str, FormSums]

    def per_million(self, form: str) -> float:
        """A connective's frequency, to the four figures that a lexicon gives."""
        return float(f"{self.tallies.get(form, FormSums()).count * 1e6 / self.words:.4g}")


class CorpusCounts(Struct, frozen=True):
    """Another corpus's counts, kept so that later builds do not need its work folder."""

    name: str
    inventory: list[str]
    counts: CorpusSums

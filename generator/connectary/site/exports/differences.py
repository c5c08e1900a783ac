"""Comparisons of a corpus's parts as CSV, the same from the command line and on the site."""

from collections.abc import Iterable, Iterator, Mapping

from connectary.files.spreadsheet import spreadsheet
from connectary.lexicon.comparison import Comparison

COLUMNS = (
    *("field", "part", "words", "form", "per_million", "per_million_elsewhere"),
    *("log_ratio", "log_ratio_low", "log_ratio_high", "dispersion"),
    *("uses", "sampled", "per_million_low", "per_million_high", "marks_part", "p", "p_adjusted"),
)


def differences_csv(
    comparisons: Iterable[Comparison],
    about: Mapping[str, object] | None = None,
    senses: Mapping[str, Mapping[str, int]] | None = None,
) -> bytes:
    """A row for each connective in each part. What is in `about` follows in every row.

    `senses` has one connective's sampled uses, by part and sense. Each sense adds two columns.
    """
    about, senses = about or {}, senses or {}
    kinds = sorted({kind for uses in senses.values() for kind in uses if kind})
    added = [f"sense_{k.replace(' ', '_')}_{n}" for k in kinds for n in ("sampled", "per_million")]
    rows = [
        (
            *(comparison.field, it.part, comparison.parts[it.part], it.form),
            *(it.per_million, it.per_million_elsewhere, it.log_ratio, *it.interval, it.dispersion),
            *(it.uses, it.sampled, *(it.per_million_interval or (None, None)), int(it.marks)),
            *(it.p, it.p_adjusted, *about.values()),
            *_by_sense(kinds, senses.get(it.part, {}), it.per_million),
        )
        for comparison in comparisons
        for it in comparison.differences
    ]
    return spreadsheet((*COLUMNS, *about, *added), rows).encode()


def _by_sense(kinds: list[str], uses: Mapping[str, int], per_million: float) -> Iterator[float]:
    """Each sense's sampled uses, and its share of the connective's rate."""
    for kind in kinds:
        yield uses.get(kind, 0)
        yield round(per_million * uses.get(kind, 0) / (sum(uses.values()) or 1), 2)

"""A corpus divided by a field of its sources, and its documents as a table of rates."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.lexicon.comparison import OTHERS
from connectary.lexicon.sources import OWN_FIELDS, Source
from connectary.stats.table import CountedItem, RateTable

Weights = Sequence[tuple[str, Source, float]]
"""Each sampled use: its form, its source, and how many of the corpus's uses it stands for."""
SizedSources = Sequence[tuple[Source, int]]
"""Each document and its number of words."""

YEAR = "year"
MOST_PARTS = 50
_PERIODS = (1, 2, 5, 10, 20, 25, 50, 100, 250, 500, 1000)
_MOST_PERIODS = 14
_MOST_DEFAULT_FIELDS = 4
MOST_DEFAULT_PARTS = 14
_FEWEST_WORDS = 2000  # in a part that is worth comparing unasked


def divide(sources: SizedSources, field: str | None) -> dict[str, Counter[str]]:
    """The words of each document, by part. Periods come in order, other parts largest first.

    Sources that were selected by content, or lack the field, are left out. Values that differ only
    in letter case are one part. With no field, the whole corpus is one part, called "".
    """
    counted = [(source, words) for source, words in sources if words and not source.selected]
    values = _values([source for source, _ in counted], field) if field else [""] * len(counted)
    if not field:
        labels = {"": ""}
    elif field == YEAR:
        labels = _periods({source.year for source, _ in counted if source.year is not None})
    else:
        spelling = {value.casefold(): value for value in sorted(set(values))}
        labels = {value: spelling[value.casefold()] for value in sorted(set(values)) if value}
    parts = {label: Counter[str]() for label in labels.values()}
    for (source, words), value in zip(counted, values, strict=True):
        if value in labels:
            parts[labels[value]][source.id] += words
    if field == YEAR:
        return parts
    ranked = sorted(parts.items(), key=lambda part: -part[1].total())
    if len(ranked) > MOST_PARTS:
        rest = {id: words for _, part in ranked[MOST_PARTS - 1 :] for id, words in part.items()}
        ranked[MOST_PARTS - 1 :] = [(OTHERS, Counter(rest))]
    return dict(ranked)


def table_of(
    weights: Weights, parts: Mapping[str, Mapping[str, int]], forms: Sequence[str] = ()
) -> tuple[RateTable, list[list[int]]]:
    """The documents of the parts that `divide` made, in order, and the rows of each part.

    The columns are `forms`, or else all the forms that occur.
    """
    words = {document: n for part in parts.values() for document, n in part.items()}
    found: dict[str, list[str]] = {document: [] for document in words}
    weight_of = {}
    for form, source, weight in weights:
        if weight and not source.selected and source.id in found:
            found[source.id].append(form)
            weight_of[form] = weight  # the same for all of a form's uses
    items = {form: CountedItem("form", form) for form in forms or sorted(weight_of)}
    sampled = [Counter(filter(None, map(items.get, own))) for own in found.values()]
    each = [weight_of.get(form, 1) for form in items]
    table = RateTable.of(list(items.values()), list(words.values()), sampled, each)
    row_of = {document: row for row, document in enumerate(words)}
    return table, [[row_of[document] for document in part] for part in parts.values()]


def fields_of(source: Source) -> dict[str, str]:
    return {name: source.value_of(name) for name in (*source.fields, *OWN_FIELDS)}


def fields(sources: SizedSources) -> list[str]:
    """The fields that have at least two values among the documents that count."""
    counted = [source for source, words in sources if words and not source.selected]
    named = sorted({name for source in counted for name in source.fields} - set(OWN_FIELDS))
    return [
        field
        for field in (*OWN_FIELDS, *named)
        if len({value.casefold() for value in _values(counted, field)} - {""}) > 1
    ]


def field_named(name: str, sources: SizedSources) -> str:
    """The field that a user means by "Genre"."""
    known = {field.casefold(): field for field in fields(sources)}
    wanted = name.strip().casefold()
    if wanted not in known:
        hint = did_you_mean(wanted, known.values())
        choices = f"They differ in: {', '.join(known.values())}." if known else ""
        raise ConnectaryError(
            f'The corpus\'s documents do not differ in "{name}".{hint} '
            + (choices or "They differ in no field. Compare two corpora with --against instead.")
        )
    return known[wanted]


def default_fields(sources: SizedSources) -> list[str]:
    """The fields to compare by default: those that divide most of the text into a few parts."""
    total = sum(words for source, words in sources if not source.selected)
    chosen: dict[frozenset[frozenset[str]], str] = {}
    for field in fields(sources):
        parts = divide(sources, field).values()
        sizes = [part.total() for part in parts]
        few = field == YEAR or len(parts) <= MOST_DEFAULT_PARTS
        real = sum(size >= _FEWEST_WORDS for size in sizes) >= 2
        if few and real and 2 * sum(sizes) >= total:
            chosen.setdefault(frozenset(map(frozenset, parts)), field)  # once for each division
    return list(chosen.values())[:_MOST_DEFAULT_FIELDS]


def genre_frequencies(weights: Weights, sources: SizedSources) -> dict[str, dict[str, float]]:
    """Each connective's uses per million words in each genre, where there are several."""
    parts = dict(sorted(divide(sources, "genre").items()))
    if len(parts) < 2:
        return {}
    table, rows = table_of(weights, parts)
    sums = table.totals(rows)
    return {
        item.name: {genre: round(rate, 2) for genre, rate in zip(parts, rates, strict=True)}
        for item, rates in zip(table.items, (1e6 * sums.uses / sums.words).T.tolist(), strict=True)
    }


def genre_words(sources: SizedSources) -> dict[str, int]:
    """The size of each genre, in alphabetical order."""
    return {genre: words.total() for genre, words in sorted(divide(sources, "genre").items())}


def _values(sources: Sequence[Source], field: str) -> list[str]:
    """Each source's value of a field. Two files with one name get their paths as titles."""
    values = [source.value_of(field) for source in sources]
    if field != "title":
        return values
    paths = [_titled_file(source) or title for source, title in zip(sources, values, strict=True)]
    namesakes = Counter(title.casefold() for title, _ in set(zip(values, paths, strict=True)))
    return [
        path if namesakes[title.casefold()] > 1 else title
        for title, path in zip(values, paths, strict=True)
    ]


def _titled_file(source: Source) -> str | None:
    """'A/essay1.txt' for a document that has no title but its file's name, 'essay1'."""
    path = re.sub(r"#\d+$", "", source.id)
    name = path.rpartition("/")[2]
    return path if name.startswith((f"{source.title}.", f"{source.title}~")) else None


def _periods(years: set[int]) -> dict[str, str]:
    """Each year's period, as "1800–1819": the shortest round ones that are not too many."""
    first, last = min(years, default=0), max(years, default=0)
    few = (width for width in _PERIODS if len({year // width for year in years}) <= _MOST_PERIODS)
    width = next(few, _PERIODS[-1])
    labels = {}
    for year in sorted(years):
        start = year // width * width
        start, end = max(start, first), min(start + width - 1, last)
        labels[str(year)] = str(start) if start == end else f"{start}–{end}"
    return labels

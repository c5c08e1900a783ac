"""`count`: how often each text has each class, sense and form, and how groups of texts differ."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np

from connectary.detect.marks import CLASSES, pdtb_of
from connectary.detect.texts import Text
from connectary.files.errors import ConnectaryError, check_choice, did_you_mean
from connectary.files.spreadsheet import OutputTable
from connectary.lexicon.entries import Entry
from connectary.lexicon.senses import pdtb_class, senses
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.vocabulary import Category
from connectary.mine.features.sense_counts import GENRE_PRIOR
from connectary.stats.designs import Observation, StudyDesign, split_names
from connectary.stats.keyness import inflation
from connectary.stats.study import ReferenceCounts, Study, run_study
from connectary.stats.table import (
    ALL,
    LEVELS,
    CountedItem,
    RateTable,
    Totals,
    items_named,
    per_1000,
    variety,
)
from connectary.workflow.annotating import Annotating
from connectary.workflow.reference import reference_measurements

UNKNOWN = "unknown"  # the sense and class of a form that the list of senses lacks
EVERY_GENRE = "all"


def count_table(annotating: Annotating, only: str | Iterable[str], long: bool) -> OutputTable:
    """A row for each text, or with `long` for each text and item. Zeros have their cells too."""
    texts, counts, _ = _count(annotating, _categories(only))
    items = _in_order(item for own in counts for item in own)
    columns: dict[str, type] = {"document": str, "group": str, "words": int}
    if long:
        columns |= {"level": str, "item": str, "count": int, "per_1000": float}
    else:
        columns |= {ALL.column: int, f"{ALL.column}_per_1000": float}
        columns |= {"distinct_forms": int, "variety": float}
        for item in items:
            columns |= {item.column: int, f"{item.column}_per_1000": float}

    def cells(own: Counter[CountedItem], words: int) -> list[tuple]:
        figures = [(own[item], per_1000(own[item], words)) for item in items]
        if long:
            return [(*item, *its) for item, its in zip(items, figures, strict=True)]
        forms = Counter({item.name: n for item, n in own.items() if item.level == "form"})
        return [(*figures[0], len(forms), variety(forms), *chain(*figures[1:]))]

    rows = (
        dict(zip(columns, (document, group, words, *row), strict=True))
        for (document, group, _, words), own in zip(texts, counts, strict=True)
        for row in cells(own, words)
    )
    return OutputTable(columns, rows)


def compare_texts(
    annotating: Annotating,
    only: str | Iterable[str],
    design: StudyDesign,
    reference: str | Iterable[str] = (),
) -> Study:
    """Count the texts, and test the differences that `design` asks for.

    The options are checked first, so that a mistake stops the run before any text is parsed.
    `reference` names genres of the shipped reference to compare with too.
    """
    categories, genres = _categories(only), _genres(split_names(reference))
    forms = (CountedItem("form", form) for form in annotating.detection.inventory)
    planned = items_named(design.items, _in_order(forms)) if design.items else []
    if design.paired_by or design.ordered:
        annotating = replace(annotating, sources=replace(annotating.sources, for_fields=True))
        design.lay_out(list(map(_observed, annotating.texts())), bool(genres))

    lexicon = reference_lexicon().connectives if genres else ()
    entries = {entry.form: entry for entry in lexicon if entry.category in categories}
    texts, counts, alike = _count(annotating, categories, entries)
    layout, words = design.lay_out(texts, bool(genres)), [text.words for text in texts]
    unknown = [CountedItem("class", UNKNOWN), CountedItem("sense", UNKNOWN)] if entries else []
    theirs = [*(CountedItem("form", form) for form in entries), *unknown]
    items = planned or _in_order([*theirs, *(item for own in counts for item in own)])
    rates = RateTable.of(items, words, counts)
    if not genres:
        return run_study(rates, layout, design)
    totals = {f"reference: {name}": _genre_totals(entries.values(), name, items) for name in genres}
    layout.notes.append("The reference's counts are estimates, made from a sample of its uses.")
    compared = ReferenceCounts(totals, RateTable.of(items, words, alike))
    return run_study(rates, layout, design, compared)


def _count(
    annotating: Annotating, categories: Collection[Category], forms: Collection[str] = ()
) -> tuple[list[Observation], list[Counter[CountedItem]], list[Counter[CountedItem]]]:
    """The texts, and two counts of each: its uses in `categories`, and its uses of `forms`."""
    texts, by_category, by_form = [], list[Counter[CountedItem]](), list[Counter[CountedItem]]()
    for text, marks in annotating.annotated():
        by_category.append(Counter())
        by_form.append(Counter())
        for mark in marks:
            if mark.category in categories:
                by_category[-1].update(_items_of(mark.form, mark.sense))
            if mark.form in forms:
                by_form[-1].update(_items_of(mark.form, mark.sense))
        texts.append(_observed(text))
    return texts, by_category, by_form


@cache
def _items_of(form: str, sense: str | None) -> tuple[CountedItem, ...]:
    """What one use counts towards: the total, its class, its sense and its form."""
    broad = pdtb_class(pdtb_of(form, sense)) if sense else UNKNOWN
    return tuple(map(CountedItem, LEVELS, (ALL.name, broad, sense or UNKNOWN, form)))


def _observed(text: Text) -> Observation:
    return Observation(text.document, text.group, text.fields, text.words)


def _in_order(found: Iterable[CountedItem]) -> list[CountedItem]:
    """Every class and sense, and the forms that were found."""
    fixed = [ALL, *(CountedItem("class", name) for name in CLASSES)]
    fixed += (CountedItem("sense", name) for name in senses())
    return sorted([*fixed, *sorted(set(found) - set(fixed))], key=lambda i: LEVELS.index(i.level))


def _categories(names: str | Iterable[str]) -> Collection[Category]:
    """Those that --only names, as in "Adverbials" or "subordinator,coordinator", or else all."""
    typed = [name.lower().removesuffix("s") for name in split_names(names)]
    for name in typed:
        check_choice(name, list(Category), "categories")
    return [Category(name) for name in typed] or list(Category)


def _genre_words() -> dict[str, int]:
    return reference_measurements().summary.genre_words


def _genres(names: Sequence[str]) -> list[str]:
    wanted = [name.casefold() for name in names]
    for name in wanted:
        if name not in (*_genre_words(), EVERY_GENRE):
            raise ConnectaryError(
                f'The reference corpus has no genre "{name}".{did_you_mean(name, _genre_words())} '
                f'Name one of {", ".join(_genre_words())}, or "{EVERY_GENRE}" for each of them.'
            )
    return list(_genre_words() if EVERY_GENRE in wanted else dict.fromkeys(wanted))


def _genre_totals(entries: Iterable[Entry], genre: str, items: Sequence[CountedItem]) -> Totals:
    """Estimated counts and variances for one genre of the reference, from its stored rates."""
    words = _genre_words()
    entries = [e for e in entries if e.usage.genres.get(genre) and e.per_million_interval]
    counts = [{g: e.usage.genres.get(g, 0) * n / 1e6 for g, n in words.items()} for e in entries]
    everywhere = np.array([sum(own.values()) for own in counts])
    inflations = inflation(everywhere, np.array([entry.per_million_interval for entry in entries]))
    uses, variances = defaultdict[CountedItem, float](float), defaultdict[CountedItem, float](float)
    for at, entry in enumerate(entries):
        count, sampled = counts[at][genre], sum(one.usage.uses for one in entry.subentries)
        read = sampled * count / everywhere[at] + GENRE_PRIOR
        for item, share in _shares(entry, genre).items():
            uses[item] += share * count
            # Senses were assigned in a sample only, so the variance of the share is added.
            variances[item] += share**2 * count * inflations[at]
            variances[item] += count**2 * share * max(1 - share, 0) / read
    found, doubts = [uses[i] for i in items], [max(uses[i], variances[i]) for i in items]
    return Totals.estimated([words[genre]], [found], [doubts])


def _shares(entry: Entry, genre: str) -> dict[CountedItem, float]:
    """The share of a form's uses in a genre that counts towards each class, sense and form."""
    whole = entry.usage.genres[genre]
    weights = {
        one.kind: one.usage.genres[genre] / whole if genre in one.usage.genres else one.share or 0
        for one in entry.subentries
    }
    if not any(weights.values()):  # too few uses to measure
        weights = dict.fromkeys(weights, 1)
    shares = defaultdict[CountedItem, float](float)
    for sense, weight in weights.items() or [("", 1)]:
        for item in _items_of(entry.form, sense):
            shares[item] += weight / (sum(weights.values()) or 1)
    return shares

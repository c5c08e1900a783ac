"""Study designs: pairs of groups, a trend over levels or a slope on a score, paired or not."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, takewhile
from pathlib import PurePosixPath
from statistics import median_low
from typing import NamedTuple

from connectary.files.errors import ConnectaryError, check_choice, did_you_mean, listed
from connectary.files.tables import column_name
from connectary.stats.regression import ADJUSTMENTS
from connectary.stats.table import rows_by

MOST_GROUPS = 20
_FILE_NAME = ("file", "filename", "file_name")
_MISSING = ("", "na", "n/a", "nan", "-", ".")


class Observation(NamedTuple):
    """One text, as a design sees it: its name, group, fields and length."""

    document: str
    group: str | None
    fields: Mapping[str, str]
    words: int


class Contrast(NamedTuple):
    """One comparison, such as group A against group B, in which each item is tested once."""

    test: str  # "groups", "trend" or "slope"
    x: dict[int, float]  # for each row that takes part
    sides: dict[str, list[int]]  # A and B: two groups, the end levels, or the halves of a score
    pair_of: Mapping[int, str] = {}  # empty unless it is paired


class Layout(NamedTuple):
    """The contrasts that a design gives for a particular set of texts."""

    groups: dict[str, list[int]]  # the rows of each, in the order in which to show them
    contrasts: list[Contrast]
    notes: list[str]  # of what was chosen or left out
    score: str | None = None  # the field of a slope


@dataclass(frozen=True)
class StudyDesign:
    """How the user asks for texts to be compared. The default is each pair of groups."""

    paired_by: str | None = None
    ordered: tuple[str, ...] = ()  # groups from the lowest up, or the name of one numeric field
    items: tuple[str, ...] = ()
    adjust: str | None = None  # with none, each kind of comparison has its default

    @classmethod
    def of(
        cls,
        paired_by: str | None,
        ordered: str | Iterable[object] | None,
        items: str | Iterable[str] | None,
        adjust: str | None,
    ) -> "StudyDesign":
        """Parse the options as they were typed. A level with a comma in it must be given alone."""
        given = [ordered] if isinstance(ordered, str) else [] if ordered is None else list(ordered)
        levels = split_names(str(given[0])) if len(given) == 1 else list(map(str, given))
        if adjust := adjust and adjust.strip().casefold():
            check_choice(adjust, ADJUSTMENTS, "adjustments")
        return cls(paired_by, tuple(levels), tuple(split_names(items)), adjust)

    def lay_out(self, texts: Sequence[Observation], with_reference: bool = False) -> Layout:
        notes: list[str] = []
        groups = dict(sorted(rows_by(t.group if t.words else None for t in texts).items()))
        numeric = len(groups) > 2 and all(_number(name) is not None for name in groups)
        score = self.ordered[0] if len(self.ordered) == 1 else None
        if numeric and not self.ordered and len(groups) > MOST_GROUPS:
            score = "group"
            notes.append(f"The {len(groups):,} groups are numbers, so the test is for a slope.")
        if score:
            contrasts = [_slope(texts, score, notes)]
            groups = dict(reversed(contrasts[0].sides.items()))
        elif self.ordered:
            groups = _levels(groups, self.ordered, notes)
            x = {row: float(step) for step, rows in enumerate(groups.values()) for row in rows}
            lowest, *_, highest = groups.items()
            contrasts = [Contrast("trend", x, dict([highest, lowest]))]
        else:
            _check(groups, with_reference, notes)
            contrasts = []
            for a, b in combinations(groups, 2):
                x = dict.fromkeys(groups[a], 1.0) | dict.fromkeys(groups[b], 0.0)
                contrasts.append(Contrast("groups", x, {a: groups[a], b: groups[b]}))
            if numeric:
                notes.append("The groups are numbers. --ordered with their field tests a slope.")
        if self.paired_by:
            contrasts = _paired(contrasts, texts, self.paired_by, notes)
        return Layout(groups, contrasts, notes, score)


DEFAULT = StudyDesign()


def split_names(names: str | Iterable[str] | None) -> list[str]:
    """["a", "b", "c"] for "a, b, c" or for ["a,b", "c"]."""
    joined = names if isinstance(names, str) else "" if names is None else ",".join(names)
    return [name.strip() for name in joined.split(",") if name.strip()]


def _check(groups: Mapping[str, list[int]], with_reference: bool, notes: list[str]) -> None:
    if len(groups) + with_reference < 2:
        found = f'only "{next(iter(groups))}"' if groups else "none"
        raise ConnectaryError(
            f"A comparison needs two groups of texts, and there is {found}. Name two folders, "
            "group the texts with --by or --metadata, or add a genre with --reference."
        )
    if len(groups) > MOST_GROUPS:
        raise ConnectaryError(
            f"There are {len(groups):,} groups, and up to {MOST_GROUPS} can be compared in pairs. "
            "Group the texts more coarsely, or put the groups in order with --ordered."
        )
    for name in (name for name, rows in groups.items() if len(rows) == 1):
        notes.append(f'"{name}" has only one text, so its differences have no interval.')


def _levels(
    groups: dict[str, list[int]], ordered: Sequence[str], notes: list[str]
) -> dict[str, list[int]]:
    spelling, levels = {name.casefold(): name for name in groups}, {}
    for level in ordered:
        name = spelling.get(" ".join(level.split()).casefold())
        if name is None or name in levels:
            problem = "twice" if name else f"but the groups are: {', '.join(groups) or 'none'}"
            raise ConnectaryError(f'--ordered names "{level}" {problem}.')
        levels[name] = groups[name]
    if others := [name for name in groups if name not in levels]:
        notes.append(f"Left out, since --ordered does not name them: {listed(others)}.")
    return levels


def _slope(texts: Sequence[Observation], field: str, notes: list[str]) -> Contrast:
    x, lacking = {}, []
    for row, (text, value) in enumerate(zip(texts, _values(texts, field), strict=True)):
        if value in _MISSING:
            lacking.append(text.document)
        elif (number := _number(value)) is None:
            raise ConnectaryError(
                f'{text.document} has "{value}" as its {field}, which is not a plain number. To '
                f"order groups, list them from the lowest up: --by {field} --ordered a,b,c."
            )
        elif text.words:
            x[row] = number
    if len(set(x.values())) < 2:
        raise ConnectaryError(f'The texts do not differ in "{field}", so there is no slope.')
    if lacking:
        notes.append(f'Left out, for want of a "{field}": {listed(lacking)}.')
    middle = min(median_low(x.values()), sorted(set(x.values()))[-2])
    upper, lower = ([row for row in x if (x[row] > middle) == side] for side in (True, False))
    sides = {f"{field} > {middle:g}": upper, f"{field} ≤ {middle:g}": lower}
    return Contrast("slope", x, sides)


def _number(value: str) -> float | None:
    """A field's value as a number. It may have a decimal comma or a percent sign.

    "1,200" gives None, since its comma may be decimal or may mark thousands.
    """
    found = re.fullmatch(r"([+-]?(?:\d*\.?\d+|\d+,(?!\d{3}\b)\d+)(?:e[+-]?\d+)?) ?%?", value)
    return float(found[1].replace(",", ".")) if found else None


def _values(texts: Sequence[Observation], field: str) -> list[str]:
    """Each text's value of a field, in lower case, or "" where it has none."""
    own = [
        {"group": text.group or ""} | {column_name(k): v for k, v in text.fields.items()}
        for text in texts
    ]
    known = sorted({name for fields in own for name, value in fields.items() if value})
    if column_name(field) not in known:
        raise ConnectaryError(
            f'No text has a field "{field}".{did_you_mean(column_name(field), known)} The fields '
            f"are: {', '.join(known) or 'none'}."
        )
    return [" ".join(fields.get(column_name(field), "").split()).casefold() for fields in own]


def _paired(
    contrasts: Sequence[Contrast], texts: Sequence[Observation], field: str, notes: list[str]
) -> list[Contrast]:
    """Keep the pairs that have texts at two values of x, since no other informs the slope."""
    keys = _file_names(texts) if column_name(field) in _FILE_NAME else _values(texts, field)
    paired = []
    for test, x, sides, _ in contrasts:
        values = Counter(key for key, _ in {(keys[row], value) for row, value in x.items()})
        kept = {row: keys[row] for row in x if keys[row] not in _MISSING and values[keys[row]] > 1}
        about = " and ".join(f'"{name}"' for name in sides) if test == "groups" else f"the {test}"
        if len(set(kept.values())) < 2:
            notes.append(f"There are not two pairs for {about}, so that is not tested.")
            continue
        if alone := [texts[row].document for row in x if row not in kept]:
            notes.append(f"Left out of {about}, for want of a partner: {listed(alone)}.")
        sides = {name: [row for row in rows if row in kept] for name, rows in sides.items()}
        paired.append(Contrast(test, {row: x[row] for row in kept}, sides, kept))
    if not paired:
        raise ConnectaryError(
            f'--paired-by "{field}" does not make two pairs. The texts of a pair share that '
            "value, and lie in different groups or have different scores."
        )
    rows = sorted(paired[0].pair_of)
    first = [texts[row].document for row in rows if keys[row] == keys[rows[0]]]
    notes.append(f"One of the pairs is: {listed(first)}.")
    return paired


def _file_names(texts: Sequence[Observation]) -> list[str]:
    """The key that pairs each text with its partners: the file's name, if the groups share names.

    Otherwise it is the path without the part that is the same throughout a group: "amazon" for both
    "ele/Amazon-ele.txt" and "adv/Amazon-adv.txt".
    """
    paths = [PurePosixPath(re.sub(r"#[^/.]*$", "", t.document).casefold()) for t in texts]
    names = [path.stem for path in paths]
    in_groups = {(name, text.group) for name, text in zip(names, texts, strict=True)}
    if len(set(names)) < len(in_groups) == len(set(paths)):
        return names
    for rows in rows_by(text.group for text in texts).values():
        words = [re.findall(r"[^\W\d_]+|\d+", str(paths[r].parent / paths[r].stem)) for r in rows]
        start, end = _shared_start(words), _shared_start([own[::-1] for own in words])
        for row, own in zip(rows, words, strict=True):
            names[row] = " ".join(own[start : len(own) - end])
    return names


def _shared_start(paths: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*paths, strict=False))))

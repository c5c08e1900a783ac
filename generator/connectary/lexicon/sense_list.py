"""Reads the list of each form's senses, adds GUM's counts, and parses a curator's corrections."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from connectary.files.errors import did_you_mean
from connectary.files.shipped import shipped, shipped_rows
from connectary.files.tables import Row, column_name, read_table
from connectary.lexicon.cells import filled, headword, mistake, one_of
from connectary.lexicon.inventory import load_inventory, spelt
from connectary.lexicon.senses import broad_kind, pdtb_labels, senses
from connectary.lexicon.subentries import (
    Annotated,
    ConstructedExample,
    Correction,
    SenseBasis,
    Subentry,
)
from connectary.lexicon.vocabulary import NOT_APPLICABLE, Attribute, Category, slug

EXAMPLES = ("example_1", "example_2", "example_3")
VALUES = ("pdtb", "gloss", *map(str, Attribute), *EXAMPLES)
"""The columns that describe a sense, in the list and in a curator's table alike."""

_MARK = re.compile(r"\*([^*]+)\*")

SenseList = Mapping[str, tuple[Subentry, ...]]


@cache
def listed_senses() -> SenseList:
    """Each form's senses in their numbered order, with nothing measured yet."""
    listed = read_sense_list(shipped("content/senses/subentries.tsv"), load_inventory())
    return {form: _with_gum(own, _gum().get(form, {})) for form, own in listed.items()}


def listed_kinds(form: str) -> list[str]:
    """The kinds of a form's senses, in their numbered order. Empty for an unlisted form."""
    return [one.kind for one in listed_senses().get(form, ())]


def usual_mix(form: str) -> dict[str, float]:
    """The shares of a form's senses among the model-labelled uses, with add-half smoothing."""
    uses = {one.kind: _labelled()[form, one.kind] + 0.5 for one in listed_senses()[form]}
    return {kind: count / sum(uses.values()) for kind, count in uses.items()}


@cache
def _labelled() -> Counter[tuple[str, str]]:
    return Counter((row["form"], row["sense"]) for row in shipped_rows("uses/train.tsv.gz"))


def kinds_in_gum(form: str) -> Counter[str]:
    """How often GUM's annotators gave a form each broad kind of sense."""
    kinds: Counter[str] = Counter()
    for label, count in _gum().get(form, {}).items():
        if kind := broad_kind(label):
            kinds[kind] += count
    return kinds


@cache
def _gum() -> dict[str, dict[str, int]]:
    counts: dict[str, dict[str, int]] = {}
    for row in shipped_rows("senses/gum.tsv"):
        counts.setdefault(row["form"], {})[row["pdtb"]] = int(row["count"])
    return counts


def read_sense_list(path: Path, forms: Iterable[str]) -> SenseList:
    """Read and check a table that has a row for each sense of each form."""
    headwords = {form: form for form in forms}
    listed: dict[str, tuple[Subentry, ...]] = {}
    places: dict[str, str] = {}
    for row in read_table(path, ("form", "kind", "category", *VALUES)):
        form, kind = headword(row, "form", headwords), one_of(row, "kind", senses())
        subentry = Subentry(
            id=id_of(form, kind),
            kind=kind,
            category=Category(one_of(row, "category", list(Category))),
            gloss=filled(row, "gloss"),
            sense=_label(row),
            attributes={name: one_of(row, name, values_of(name)) for name in Attribute},
            constructed_examples=tuple(example_in(row, form, column) for column in EXAMPLES),
        )
        if (first := places.setdefault(subentry.id, row.place)) != row.place:
            twice = f'"{form}" has the sense "{kind}" already, in {first}'
            raise mistake(row, f"{twice}. Remove one of them.")
        additive = subentry.attributes[Attribute.TYPE] == "additive"
        if additive != (subentry.attributes[Attribute.DIRECTION] == NOT_APPLICABLE):
            rule = f'the direction is "{NOT_APPLICABLE}" exactly where the type is "additive"'
            raise mistake(row, f"{rule}. Change one of them.")
        listed[form] = (*listed.get(form, ()), subentry)
    return listed


def corrections_in(row: Row, form: str, source: str) -> Iterator[Correction]:
    """A correction for each filled cell in a row of a curator's table of senses."""
    for column in filter(row.__getitem__, VALUES):
        if column == "pdtb":
            yield Correction("sense", _label(row), source)
        elif column == "gloss":
            yield Correction(column, " ".join(row[column].split()), source)
        elif column in EXAMPLES:
            example = example_in(row, form, column)
            yield Correction(column, example.text, source, example.spans)
        else:
            yield Correction(column, one_of(row, column, values_of(Attribute(column))), source)


@cache
def id_of(form: str, kind: str) -> str:
    """A subentry's id, such as "since_earlier-event". It is unambiguous, as no slug has a "_"."""
    return f"{slug(form)}_{slug(kind)}"


def general_sense(form: str, kind: str, basis: SenseBasis) -> Subentry:
    """A subentry for a sense that is not listed for this form, with its kind's general gloss."""
    sense = senses()[kind]
    return Subentry(
        id=id_of(form, kind),
        kind=kind,
        basis=basis,
        gloss=sense.gloss,
        sense=sense.pdtb[0],
        attributes={attribute: sense.implies.get(attribute) for attribute in Attribute},
    )


def unmarked(marked: str) -> ConstructedExample:
    """A sentence such as "*If* it rains, we stay." without its asterisks, and where they stood."""
    spans = tuple(
        (mark.start() - 2 * before, mark.end() - 2 * before - 2)
        for before, mark in enumerate(_MARK.finditer(marked))
    )
    return ConstructedExample(_MARK.sub(r"\1", marked), spans)


def kinds_labelled(subentries: Sequence[Subentry], label: str) -> list[str]:
    """Which of a form's senses a PDTB-3 label may stand for.

    The label's third level, which says which argument is which, is ignored, since GUM does not
    order its arguments by the connective.
    """
    alike = [one for one in subentries if broad_kind(one.sense) == broad_kind(label)]
    closest = [one for one in alike if _second_level(one.sense) == _second_level(label)]
    return [one.kind for one in closest or alike]


def _second_level(label: str) -> list[str]:
    return label.lower().split(".")[:2]


def _with_gum(subentries: tuple[Subentry, ...], counts: Mapping[str, int]) -> tuple[Subentry, ...]:
    if not counts:
        return subentries
    found: Counter[str] = Counter()
    shared: dict[str, set[str]] = {one.kind: set() for one in subentries}
    for label, count in counts.items():
        kinds = kinds_labelled(subentries, label)
        for kind in kinds:
            found[kind] += count
            shared[kind] |= {*kinds} - {kind}
    total = sum(counts.values())
    return tuple(
        replace(one, gum=Annotated(found[one.kind], total, tuple(sorted(shared[one.kind]))))
        for one in subentries
    )


def _label(row: Row) -> str:
    """The full label, from any spelling of it or of its end: "cause:reason" or "Contrast"."""
    if filled(row, "pdtb") in pdtb_labels():
        return row["pdtb"]
    typed = column_name(row["pdtb"])
    ends = {
        column_name(".".join(label.split(".")[level:])): label
        for label in pdtb_labels()
        for level in range(label.count(".") + 1)
    }
    if typed not in ends:
        beneath = [label for label in pdtb_labels() if f"_{typed}_" in f"_{column_name(label)}"]
        hint = did_you_mean(row["pdtb"], pdtb_labels())
        hint = f" Choose among {', '.join(beneath)}." if beneath else hint
        wrong = f'"{row["pdtb"]}" is no full label of PDTB-3, such as Contingency.Cause.Reason.'
        raise mistake(row, wrong + hint)
    return ends[typed]


def values_of(attribute: Attribute, *further: str) -> list[str]:
    """What a table may give as an attribute's value."""
    return [*attribute.values, *further, *[NOT_APPLICABLE] * (attribute is Attribute.DIRECTION)]


def example_in(row: Row, form: str, column: str) -> ConstructedExample:
    """The example sentence in a cell, which must have `form` between asterisks."""
    example = unmarked(" ".join(filled(row, column).split()))
    if not example.spans or "*" in example.text:
        rule = f'"{column}" must have the connective, and nothing else, between asterisks'
        raise mistake(row, f'{rule}: "We left *because* it rained."')
    marked = " ".join(example.text[start:end] for start, end in example.spans)
    if form in _known_words() and _known_words()[form].isdisjoint(_words(marked)):
        wrong = f'"{column}" has "{marked}" between asterisks, which is not "{form}"'
        raise mistake(row, f"{wrong} or a variant of it. Move the asterisks, or the row.")
    return example


@cache
def _known_words() -> dict[str, set[str]]:
    inventory = load_inventory()
    return {form: _words(" ".join((form, *inventory[form].variants))) for form in inventory}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", spelt(text)))

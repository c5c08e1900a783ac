"""The connectives that Connectary looks for: its own list, and the forms that a user adds."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from connectary.files.atomic import write_atomically
from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.files.shipped import shipped_rows
from connectary.files.spreadsheet import spreadsheet
from connectary.files.tables import SUFFIXES, Row, read_table
from connectary.lexicon.vocabulary import GAP, Category, Connective, slug

COLUMNS = ("form", "category", "variants", "modifier", "head", "example")
ADDED = "inventory-added.tsv"  # `place --add` writes here, and never into a user's own table

_FORM = re.compile(r"'?\w([\w '/&.,-]*\w)?\.?")


def spelt(form: str) -> str:
    """A form as the inventory spells it: "if ... then" for " If…Then"."""
    composed = unicodedata.normalize("NFC", form)  # as the corpus's sentences are
    parts = re.split(r"\.{3}|…", composed.lower().replace("’", "'").replace("‘", "'"))
    return GAP.join(" ".join(part.split()) for part in parts)


def load_inventory(curated_folder: Path | None = None) -> dict[str, Connective]:
    """Every connective by its form, in alphabetical order, with a user's `inventory*` tables."""
    added: dict[str, Connective] = {}
    for path in inventory_tables(curated_folder):
        for row in inventory_rows(path):
            try:
                connective = _connective(row.cells)
                check_new(connective, added)
            except ConnectaryError as error:
                raise ConnectaryError(f"{row.place}: {error}") from None
            added[connective.form] = connective
    return dict(sorted(_merged(_shipped(), added).items()))


def headwords_of(inventory: Mapping[str, Connective]) -> dict[str, str]:
    """The headword of every spelling in an inventory, such as {"firstly": "first"}."""
    variants = {variant: form for form, one in inventory.items() for variant in one.variants}
    return variants | {form: form for form in inventory}


def _merged(
    ours: Mapping[str, Connective], added: Mapping[str, Connective]
) -> dict[str, Connective]:
    """Merge the shipped inventory with a user's additions, so that each spelling has one entry.

    A new release may list a form that the user had added. If the user's entry has the same slug as
    ours, its variants and example are added to ours. Otherwise it stays a separate entry, even if
    we list it as a variant, since the user's corrections and links refer to it.
    """
    claimed = headwords_of(added)
    inventory = {
        form: replace(one, variants=tuple(v for v in one.variants if v not in claimed))
        for form, one in ours.items()
    }
    by_slug = {one.slug: form for form, one in ours.items()}
    for theirs in added.values():
        entry = inventory.get(by_slug.get(theirs.slug, ""), replace(theirs, variants=()))
        spellings = (*entry.variants, theirs.form, *theirs.variants)
        variants = tuple(v for v in spellings if v != entry.form and v not in ours)
        example = theirs.example or entry.example
        inventory[entry.form] = replace(entry, variants=variants, example=example)
    return inventory


def check_spelling(spelling: str) -> None:
    """Refuse a form that is not made of words."""
    if not all(_FORM.fullmatch(part) for part in spelling.split(GAP)) or not slug(spelling):
        raise ConnectaryError(
            f'"{spelling}" is no form. Write one or more words, with ... between the parts '
            'of a pair: "no sooner ... than".'
        )


def check_new(connective: Connective, inventory: Mapping[str, Connective]) -> None:
    """Refuse a form that is not made of words, or whose spelling or slug is taken already."""
    spellings = (connective.form, *connective.variants)
    for spelling in spellings:
        check_spelling(spelling)
    for other in inventory.values():
        if shared := sorted({other.form, *other.variants}.intersection(spellings)):
            of = "" if shared[0] == other.form else f', as a spelling of "{other.form}"'
            raise ConnectaryError(f'"{shared[0]}" is in the inventory already{of}.')
        if other.slug == connective.slug:
            raise ConnectaryError(
                f'"{connective.form}" would have the same address as "{other.form}".'
            )


def add_to_inventory(curated_folder: Path, connective: Connective) -> Path:
    """Add a form to the user's inventory. Returns the file that was written."""
    check_new(connective, load_inventory(curated_folder))
    path = curated_folder / ADDED
    rows = [row.cells for row in read_table(path, COLUMNS[:2])] if path.is_file() else []
    cells = {column: getattr(connective, column) or "" for column in COLUMNS}
    rows.append(cells | {"variants": "; ".join(connective.variants)})
    columns = list(dict.fromkeys([*COLUMNS, *rows[0]]))
    table = spreadsheet(columns, ([row.get(name) for name in columns] for row in rows), "\t")
    write_atomically(path, table.encode())
    return path


@cache
def _shipped() -> dict[str, Connective]:
    return {row["form"]: _connective(row, ours=True) for row in shipped_rows("inventory.tsv")}


def inventory_rows(path: Path, comments: list[Row] | None = None) -> list[Row]:
    return read_table(path, COLUMNS[:2], {"connective": "form", "variant": "variants"}, comments)


def inventory_tables(folder: Path | None) -> list[Path]:
    files = sorted(folder.iterdir()) if folder and folder.is_dir() else []
    named = (file for file in files if file.name.lower().startswith("inventory"))
    return [file for file in named if file.suffix.lower() in SUFFIXES]


def _connective(cells: Mapping[str, str], ours: bool = False) -> Connective:
    """One row of an inventory. Only `ours` has the columns "thesis" and "event_noun"."""
    form, category, variants, modifier, head, example = (cells.get(name, "") for name in COLUMNS)
    if category.lower() not in list(Category):
        raise ConnectaryError(
            f'the category of "{form}" must be one of {", ".join(Category)}, not "{category}".'
            + did_you_mean(category.lower(), Category)
        )
    return Connective(
        form=spelt(form),
        category=Category(category.lower()),
        variants=tuple(spelt(part) for part in re.split("[;,|]", variants) if part.strip()),
        modifier=spelt(modifier) or None,
        head=spelt(head) or None,
        example=example or None,
        thesis=ours and cells["thesis"] == "yes",
        event_noun=ours and bool(cells["event_noun"]),
    )


@cache
def exclusions() -> Mapping[str, str]:
    """Strings that other inventories list and ours does not, each with the reason.

    The reason completes the sentence "X is not listed because".
    """
    return {row["form"]: row["reason"] for row in shipped_rows("exclusions.tsv")}

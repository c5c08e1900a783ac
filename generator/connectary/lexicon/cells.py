"""Reads and checks the cells of a user's table. An error names the file and the line."""

import re
from collections.abc import Collection, Mapping

from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.files.tables import Row, column_name
from connectary.lexicon.inventory import spelt


def mistake(row: Row, message: str) -> ConnectaryError:
    return ConnectaryError(f"{row.place}: {message}")


def filled(row: Row, column: str, advice: str = "Fill it in, or remove the row.") -> str:
    """The cell's text, which must not be blank."""
    if column not in row.cells:
        raise mistake(row, f'the table has no "{column}" column. {advice}')
    if not row[column]:
        raise mistake(row, f'"{column}" is blank. {advice}')
    return row[column]


def headword(row: Row, column: str, headwords: Mapping[str, str]) -> str:
    """The headword of the connective that a cell names, in any of its spellings."""
    key = spelt(filled(row, column))
    if key not in headwords:
        unknown = f'"{row[column]}" is not in the inventory.{did_you_mean(key, headwords)}'
        raise mistake(row, f"{unknown} To add a connective, list it in the inventory table.")
    return headwords[key]


def one_of(row: Row, column: str, choices: Collection[str]) -> str:
    """The choice that a cell names. "Non veridical", "synonyms" and "hyponym of" are accepted."""
    if filled(row, column) in choices:
        return row[column]
    known = {column_name(choice).replace("_", ""): str(choice) for choice in choices}
    typed = re.sub(r"_of$|s$|_", "", column_name(row[column]))
    if typed not in known:
        advice = f"{did_you_mean(row[column].lower(), choices)} Use one of {', '.join(choices)}."
        raise mistake(row, f'"{row[column]}" is no {column} here.{advice}')
    return known[typed]

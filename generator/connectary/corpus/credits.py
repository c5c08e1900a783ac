"""Makes a `Source` from a record's fields, whatever the record calls them."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from unicodedata import normalize

from connectary.files.tables import column_name
from connectary.lexicon.sources import Source

_LONGEST_FIELD = 100  # characters: anything longer is no label to compare parts of a corpus by
_LONGEST_CREDIT = 500
_NESTS = ("meta", "metadata")
_YEARS = ("year", "date", "publication_year", "publication_date", "published", "created_at")
CREDITS = {"id", "title", "url", "author", "year", "genre", "licence", "display", "selected"}
_ALIASES = {
    "license": "licence",
    "authors": "author",
    "link": "url",
    "uri": "url",
    "source_url": "url",
    "doc_id": "id",
    "document_id": "id",
}
_TRUE = {"true", "t", "yes", "y", "1", "1.0", "on", "x", "✓", "wahr", "vrai", "verdadero"}
# The part between the two groups is a user's name and password, which must not be published.
_WEB_ADDRESS = re.compile(r"(https?://)(?:[^/?#]*@)?([^\s/?#][^\x00-\x1f\x7f]*)", re.IGNORECASE)
_ABSOLUTE = re.compile(r"~?[/\\]|[A-Za-z]:[/\\]|file:")
# A spreadsheet counts days. With five digits they run from 1927 to 2119, and are no year.
_SERIAL_DATE = re.compile(r"([1-7]\d{4})(?:[.,]\d+)?")
_DAY_ZERO = date(1899, 12, 30)
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:[01]\d[0-3]\d(?:\d{6})?)?(?!\d)")


class Credits:
    """Gives each record a `Source` whose id no other has."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def source(self, fields: Mapping[str, object], file: Source, number: int | None) -> Source:
        """The credit in `fields`. What they leave unsaid comes from the `file` that holds them."""
        values = field_values(fields)
        get = values.get
        url = _WEB_ADDRESS.fullmatch(get("url", ""))
        # Any value but a plain yes makes the text private.
        display = file.display and get("display", "true").casefold() in _TRUE
        selected = file.selected or get("selected", "false").casefold() in _TRUE
        return Source(
            id=self._unique(get("id"), file.id, number),
            title=get("title") or file.title,
            url=(url[1] + url[2]).replace(" ", "%20") if url else None,
            author=get("author"),
            year=year_in(values),
            genre=get("genre"),
            licence=get("licence"),
            display=display,
            selected=selected,
            fields={
                name: value
                for name, value in values.items()
                if name not in CREDITS and len(value) <= _LONGEST_FIELD
            },
        )

    def _unique(self, own: str | None, file: str, number: int | None) -> str:
        if own is None:
            name = file if number is None else f"{file}#{number}"
        else:
            # Row numbers come again in the next file, so they always carry their file's name.
            name = f"{file}#{own}" if own.isdigit() or own in self._ids else own
        unique = name
        while unique in self._ids:
            self._ids[name] += 1
            unique = f"{name}~{self._ids[name]}"
        self._ids[unique] = 1
        return unique


def lacks_year(fields: Mapping[str, object], source: Source) -> bool:
    """Whether the record has a date in which no year could be found."""
    return source.year is None and any(
        field_name(key) in _YEARS and isinstance(value, str) and re.search(r"\d", value)
        for key, value in fields.items()
    )


def year_in(values: Mapping[str, str]) -> int | None:
    """The year in the first of a record's dates that has one."""
    return next(filter(None, (year_of(values[key]) for key in _YEARS if key in values)), None)


@lru_cache(maxsize=4096)
def year_of(value: str) -> int | None:
    """1863 for "1863", "19 Nov 1863", "11/19/1863" or "18631119". None for "11/19/63"."""
    if re.fullmatch(r"1\d{9}(\d{3})?(\.\d+)?", value):  # seconds or milliseconds since 1970
        return datetime.fromtimestamp(int(value[:10]), UTC).year
    found = _YEAR.search(re.sub(r"^([12])[,.'’\s](\d{3})(?=$|[.,]0+$)", r"\1\2", value))
    return int(found[1]) if found else None


def field_values(fields: Mapping[str, object]) -> dict[str, str]:
    """The fields that can be shown, as text. A path on the user's machine is never published."""
    values: dict[str, str] = {}
    for key, value in fields.items():
        name = field_name(key)
        if isinstance(value, str):
            # Two ways to type an accent must not make two groups. Ids and addresses stay exact.
            text = (value if name in ("id", "url") else normalize("NFC", value)).strip()
        elif isinstance(value, dict) and name in _NESTS:
            values = field_values(value) | values
            continue
        else:
            text = _spelt(value)
        if not text or not name or name in values:
            continue
        if name in _YEARS and (serial := _SERIAL_DATE.fullmatch(text)):
            text = str(_DAY_ZERO + timedelta(days=int(serial[1])))
        if _ABSOLUTE.match(text) and (name != "title" or text.count("/") + text.count("\\") > 2):
            continue
        if len(text) <= _LONGEST_CREDIT or name == "url":
            values[name] = text
        elif name in CREDITS:
            values[name] = text[:_LONGEST_CREDIT] + "…"
    return values


def _spelt(value: object) -> str:
    """A number, date, truth value or list of strings as text. NaN and all else give ""."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if isinstance(value, int | date):
        return str(value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return ""


@lru_cache(maxsize=1024)
def field_name(key: object) -> str:
    """The name under which a column or key is kept: "licence" for "License"."""
    name = column_name(str(key))
    return _ALIASES.get(name, name)

"""Results go to standard output, progress and messages to standard error."""

import io
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import msgspec
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

T = TypeVar("T")

# Markup and emoji codes are off, so that a user's "[bold]" or ":smile:" stays text.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

SECONDS_BETWEEN_LOG_LINES = 30


def use_unicode() -> None:
    """Write UTF-8 to a file or a pipe, where Windows would use a code page."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def tell(message: str) -> None:
    """Print a message to standard error. It is not wrapped, so that a path can be copied."""
    err.print(message, soft_wrap=True)


def print_json(value: object) -> None:
    """One line of JSON. Bytes are taken to be JSON already."""
    print_bytes((value if isinstance(value, bytes) else msgspec.json.encode(value)) + b"\n")


def print_bytes(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def marked(text: str, spans: Iterable[tuple[int, int]], source: str | None = None) -> Text:
    """A passage with its connective picked out."""
    passage = Text(text)
    for start, end in spans:
        passage.stylize("bold underline", start, end)
    return passage if source is None else passage.append(f" ({source})", style="dim")


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Show a progress bar, or an occasional line if standard error is not a terminal."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    if total == 0:
        yield from items
        return
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    logged = time.monotonic()
    with Progress(*columns, console=err, redirect_stdout=False) as bar:
        for done, item in enumerate(bar.track(items, total=total, description=label), start=1):
            yield item
            if not err.is_terminal and time.monotonic() - logged > SECONDS_BETWEEN_LOG_LINES:
                logged = time.monotonic()
                err.print(f"{label}: {done}" + (f" of {total}" if total else ""))


def labelled(rows: Iterable[tuple[str, str | Text | None]]) -> Table:
    """Values with their labels to the left. A row with no value is left out."""
    table = Table(box=None, show_header=False, pad_edge=False)
    table.add_column(style="dim", no_wrap=True)
    for label, value in rows:
        if value:
            table.add_row(label, value)
    return table


def terminal_table(names: Sequence[str], numbers: Sequence[str]) -> Table:
    left = [Column(name, overflow="fold") for name in names]
    right = [Column(name, justify="right", overflow="fold") for name in numbers]
    return Table(*left, *right, box=None, pad_edge=False, collapse_padding=True)

"""The errors that Connectary raises on purpose, and the wording that their messages share."""

import shlex
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches


class ConnectaryError(Exception):
    """Something the user can fix. The message says what happened, where, and what to do."""


class AmbiguousInput(ConnectaryError):
    """The user's data can be read in several ways. Each choice is the options that pick one."""

    def __init__(self, why: str, choices: Sequence[Sequence[str]]) -> None:
        super().__init__(why, choices)
        self.why, self.choices = why, choices

    def __str__(self) -> str:
        return self.with_commands(())

    def with_commands(self, command: Sequence[str]) -> str:
        """The message, with a line for each choice: the `command` that was run, and its options."""
        lines = (f"  {shlex.join([*command, *choice])}" for choice in self.choices)
        return "\n".join([f"{self.why} Say which you mean:", *lines])

    def about(self, file: object) -> "AmbiguousInput":
        return AmbiguousInput(f"{file}: {self.why}", self.choices)


class Fault(Exception):
    """A record or file that cannot be read, where the reader does not know the file's name.

    A corpus reader yields it for one bad record, and raises it if the whole file is bad.
    """

    def __init__(self, reason: str, advice: str, line: int | None = None) -> None:
        super().__init__(reason, advice, line)
        self.reason = reason  # a short label, under which the summary counts such faults
        self.advice = advice
        self.line = line

    def message(self, file: object) -> str:
        return f"{file}, line {self.line}: {self.advice}" if self.line else f"{file}: {self.advice}"

    def within(self, part: str) -> "Fault":
        """The same fault, located by `part` ("record 3") in a file that has no lines."""
        self.advice, self.line = f"{part}: {self.advice}", None
        return self


def damaged(kind: str, cause: str) -> Fault:
    """The fault for a file that a library cannot read as a `kind`, such as "a PDF"."""
    advice = f"it is damaged, or is not {kind} ({cause.rstrip('.')}). Copy it again."
    return Fault("damaged file", advice)


def locked(remedy: str = "Save a copy without one.") -> Fault:
    return Fault("locked file", f"it is locked with a password. {remedy}")


@contextmanager
def reported_as(file: object) -> Iterator[None]:
    """Turn a `Fault` or `AmbiguousInput` from a reader into an error that names the file."""
    try:
        yield
    except Fault as fault:
        raise ConnectaryError(fault.message(file)) from fault
    except AmbiguousInput as doubt:
        raise doubt.about(file) from None


def check_choice(name: str, known: Collection[str], what: str) -> None:
    """Refuse a name that is not among the `known` ones. `what` is their plural, as in "formats"."""
    if name not in known:
        raise ConnectaryError(
            f'"{name}" is not one of the {what}: {", ".join(known)}.{did_you_mean(name, known)}'
        )


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """' Did you mean "although"?' for "althogh", or nothing where no known word is close."""
    close = get_close_matches(word, list(known), n=3, cutoff=0.7)
    return " Did you mean " + " or ".join(f'"{match}"' for match in close) + "?" if close else ""


def listed(names: Sequence[str], most: int = 20) -> str:
    """The first names, and how many more there are."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")

"""The one error that Connectary raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class ConnectaryError(Exception):
    """Something the user can fix. The message says what happened, where, and what to do."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """' Did you mean "although"?' for "althogh", or nothing where no known word is close."""
    close = get_close_matches(word, list(known), n=3, cutoff=0.7)
    return " Did you mean " + " or ".join(f'"{match}"' for match in close) + "?" if close else ""

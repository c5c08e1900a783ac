"""Turns the bytes of a file into text."""

from pathlib import Path

from connectary.files.errors import ConnectaryError

WINDOWS = "cp1252"

_NOT_TEXT = "this is not text that can be read. If it should be, save it as UTF-8."
_UNICODE = ("utf_8", "utf_16", "utf_32")


def encoding_of(data: bytes, declared: str | None = None) -> str | None:
    """The first encoding that can decode `data`: Unicode, the `declared` one, or Windows-1252.

    The order is fixed because a statistical guess garbles short files.
    """
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import iana_name

    own = iana_name(declared or WINDOWS, strict=False)
    order = [*_UNICODE, WINDOWS if own == "latin_1" else own, WINDOWS]  # as browsers read Latin-1
    matches = from_bytes(data, cp_isolation=order, threshold=100, preemptive_behaviour=False)
    best = min(matches, key=lambda match: order.index(match.encoding), default=None)
    # "â€" is how Windows-1252 shows a UTF-8 quotation mark, so such a file is damaged UTF-8.
    return best.encoding if best and (best.encoding != WINDOWS or "â€" not in str(best)) else None


def decode(data: bytes) -> str | None:
    """The text of a whole file, or None if the file is binary."""
    encoding = encoding_of(data)
    text = data.decode(encoding).removeprefix("\ufeff") if encoding else None
    return None if text is None or is_binary(text) else text


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ConnectaryError(f"{path} cannot be read: {error.strerror}.") from error


def read_text(path: Path) -> str:
    """The text of a user's file. It is an error if the file is unreadable or binary."""
    if (text := decode(read_bytes(path))) is None:
        raise ConnectaryError(f"{path}: {_NOT_TEXT}")
    return text


def is_binary(text: str) -> bool:
    """Whether the opening is full of NULs, as in an image. NULs that pad a file do not count.

    Other control characters prove nothing: CHAT transcripts mark times and stress with them.
    """
    opening = text[:8192].rstrip("\0") if text.rstrip("\0").endswith("\n") else text[:8192]
    return opening.count("\0") * 50 > len(opening)

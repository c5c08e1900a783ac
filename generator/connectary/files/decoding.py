"""Bytes into text."""

import re

NOT_TEXT = "this is not text that can be read. If it should be, save it as UTF-8."
WINDOWS = "cp1252"

_UNICODE = ("utf_8", "utf_16", "utf_32")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def encoding_of(data: bytes, declared: str | None = None) -> str | None:
    """The first that fits of Unicode, the `declared` charset and Windows-1252.

    The order is fixed because a free guess garbles short files, in UTF-8 and Windows-1252 alike.
    """
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import iana_name

    own = iana_name(declared or WINDOWS, strict=False)
    order = [*_UNICODE, WINDOWS if own == "latin_1" else own, WINDOWS]  # as browsers read Latin-1
    matches = from_bytes(data, cp_isolation=order, threshold=100, preemptive_behaviour=False)
    best = min(matches, key=lambda match: order.index(match.encoding), default=None)
    # These are a curly quote in UTF-8, so the file is damaged, and not in another encoding.
    return best.encoding if best and (best.encoding != WINDOWS or "â€" not in str(best)) else None


def decode(data: bytes) -> str | None:
    """The text of a file as editors and spreadsheets save it, or None if it holds no text."""
    encoding = encoding_of(data)
    text = data.decode(encoding).removeprefix("\ufeff") if encoding else None
    return text if text is not None and is_text(text) else None


def is_text(text: str) -> bool:
    """False for an image or a program."""
    return len(_CONTROL.findall(text[:8192])) * 50 <= len(text[:8192])

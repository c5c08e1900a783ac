"""What the encoder reads."""

from typing import NamedTuple


class Gap(NamedTuple):
    """The words on either side of a hidden connective."""

    before: str
    after: str
    filling: str = ""  # the connective, where it is to be read and not hidden

"""How often the model is right when it takes each form for a connective."""

from functools import cache

from msgspec import Struct

from connectary.files.shipped import shipped
from connectary.files.versioned import read_json

PRECISION = "content/model/precision.json"


class Precision(Struct, frozen=True):
    """Of `n` uses that the model found in the model-labelled test sample, `right` are uses."""

    right: int
    n: int

    @property
    def is_low(self) -> bool:
        """Whether a reader of the form's frequency should be told. One slip is no evidence."""
        return self.right < min(0.9 * self.n, self.n - 1)


class PrecisionTable(Struct, frozen=True):
    format: int
    forms: dict[str, Precision]


@cache
def measured_precision() -> dict[str, Precision]:
    return read_json(shipped(PRECISION), PrecisionTable).forms

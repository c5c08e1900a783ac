"""A substitution matrix on disk, in half precision."""

from pathlib import Path

import numpy as np

from connectary.files.arrays import read_arrays, write_arrays
from connectary.learning.evidence import Substitution

_MEASURES = ("log_probability", "parts", "fit", "wording")


def save_substitution(substitution: Substitution, path: Path) -> None:
    """Write an .npz file."""
    write_arrays(
        path,
        encoder=substitution.encoder,
        forms=np.array(substitution.forms, str),
        candidates=np.array(substitution.candidates, str),
        uses=substitution.uses,
        **{name: getattr(substitution, name).astype(np.float16) for name in _MEASURES},
    )


def load_substitution(path: Path) -> Substitution:
    """Read what `save_substitution` wrote."""
    stored = read_arrays(path, ("encoder", "forms", "candidates", "uses", *_MEASURES))
    return Substitution(
        encoder=str(stored["encoder"]),
        forms=tuple(stored["forms"].tolist()),
        candidates=tuple(stored["candidates"].tolist()),
        uses=stored["uses"],
        **{name: stored[name].astype(np.float32) for name in _MEASURES},
    )

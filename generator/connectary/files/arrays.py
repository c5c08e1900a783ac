"""Named arrays in one file, with a format number and no pickles."""

import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from connectary.files.atomic import atomically
from connectary.files.errors import ConnectaryError

FORMAT = 1


def write_arrays(path: Path, **arrays: Any) -> None:
    """Store arrays of numbers or of strings. The same arrays give the same bytes."""
    with atomically(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, format=FORMAT, **arrays)


def read_arrays(path: Path, names: Collection[str]) -> dict[str, NDArray[Any]]:
    """The arrays of a file that `write_arrays` wrote, which must have all the `names`."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
            if stored["format"] > FORMAT:
                raise ConnectaryError(
                    f"{path} has format {stored['format']}, and this Connectary reads up to "
                    f"format {FORMAT}. Upgrade Connectary."
                )
            return {name: stored[name] for name in {*names, *stored} - {"format"}}
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise ConnectaryError(
            f"{path} is not a file that Connectary wrote, or is damaged: {error}. "
            "Remove it and build again."
        ) from error

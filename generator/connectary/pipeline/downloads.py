"""Putting an export where the user asks for it."""

from collections.abc import Mapping
from pathlib import Path

from connectary.lexicon.errors import ConnectaryError
from connectary.publishing.exports.archives import packed, unpacked


def names_a_file(output: Path) -> bool:
    """True for "out.csv" and for a file that exists, false for "out" and for a folder."""
    return not output.is_dir() and (output.exists() or output.suffix[1:].isalpha())


def lay_out(files: Mapping[str, bytes], output: Path) -> dict[Path, bytes]:
    """Every file in a folder or a .zip, and otherwise the main file alone under the name given."""
    main = next(iter(files))
    loose = unpacked(files[main]) if main.endswith(".zip") else files
    if not names_a_file(output):
        return {output / name: data for name, data in loose.items()}
    return {output: packed(loose) if output.suffix.lower() == ".zip" else files[main]}


def save(files: Mapping[Path, bytes], *, force: bool = False) -> None:
    """Write the files, or none of them if one would replace something else."""
    try:
        taken = [
            str(path)
            for path, data in files.items()
            if path.is_file() and path.read_bytes() not in (b"", data)
        ]
        if taken and not force:
            raise ConnectaryError(
                f"This would replace {', '.join(taken)}. Choose another --output, or pass --force."
            )
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise ConnectaryError(f"Could not write the export: {error}") from error

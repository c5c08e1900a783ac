"""Saves the text extracted from a PDF, a table's row and so on, so that offsets have a file."""

import re
from pathlib import Path, PurePosixPath

from connectary.corpus.folders import MANIFEST
from connectary.detect.texts import Text
from connectary.files.atomic import atomically
from connectary.files.errors import ConnectaryError

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*#]|^\.|[. ]$')
_LONGEST_NAME = 50  # characters of a record's id


def file_name(text: Text) -> PurePosixPath:
    """A name that any system allows, with no ending: "a/ann", "a/bo.docx" or "posts.csv-12"."""
    path, _, record = text.name.partition("#")
    *folders, name = path.split("/")
    name = f"{name}-{record[-_LONGEST_NAME:]}" if record else name.removesuffix(".txt")
    return PurePosixPath(*(_UNSAFE.sub("_", part) or "_" for part in (*folders, name)))


def write_text(text: Text, path: Path) -> None:
    with atomically(path) as scratch, scratch.open("wb") as file:
        file.writelines(text.encoded())


def text_file(text: Text, folder: Path | None) -> str | None:
    """The text's own file, or else a copy in `folder`.

    A copy has the text's checksum in its name, so a changed text never replaces the copy that an
    earlier table refers to.
    """
    if text.file or folder is None:
        return text.document if text.file else None
    if not (folder / MANIFEST).is_file():
        if folder.is_file() or any(folder.glob("*")):
            raise ConnectaryError(
                f'The extracted texts would go into "{folder}", which holds something else. '
                "Choose another --output."
            )
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MANIFEST).write_text('{"format":1}\n', encoding="utf-8")
    path = folder / f"{file_name(text)}.{text.checksum}.txt"
    write_text(text, path)
    return path.as_posix()

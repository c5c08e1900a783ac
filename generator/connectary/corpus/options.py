"""The user's options for reading a corpus."""

from dataclasses import dataclass
from pathlib import Path

from connectary.files.errors import ConnectaryError


@dataclass(frozen=True)
class ReadingOptions:
    text_field: str | None = None
    encoding: str | None = None  # overrules what a file declares or seems to be
    utterance_per_line: bool = False
    repair: bool = True  # False reads as the first release did, to resolve its sentences' ids
    all_formats: bool = False  # in a folder, read Word, PDF, archives and the like too
    sheets: tuple[str, ...] = ()  # of a workbook. With none, every visible one with a text column
    any_language: bool = False  # keep the texts that are plainly not English
    not_texts: tuple[Path, ...] = ()  # the run's metadata and corrections, which may lie among them

    def __post_init__(self) -> None:
        try:
            "text".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise ConnectaryError(
                f'--encoding: there is no encoding called "{self.encoding}". Give a name such as '
                "utf-8, cp1250, mac-roman or shift-jis."
            ) from None

    @property
    def leaves_out_foreign(self) -> bool:
        return self.repair and not self.any_language


DEFAULT_OPTIONS = ReadingOptions()

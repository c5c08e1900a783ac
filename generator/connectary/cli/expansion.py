"""Catches a shell pattern given to --no-display or --selected, which take only one path.

The shell turns `--no-display private/*.txt` into `--no-display private/a.txt private/b.txt`. Then
b.txt would be read as part of the public corpus, and quoted.
"""

import os
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from connectary.cli.terminal import tell
from connectary.files.errors import ConnectaryError

NO_DISPLAY = "--no-display"
_UNMARKED = {NO_DISPLAY: "will be quoted", "--selected": "will count towards frequency"}


def check_marks(arguments: Sequence[str]) -> None:
    """Stop if --no-display seems to have got an expanded pattern, or warn of unmarked paths."""
    for option, consequence in _UNMARKED.items():
        runs = list(_runs(arguments, option))
        marked = [run[0].resolve() for run in runs]
        for first, *rest in runs:
            unmarked = [p for p in rest if not any(map(p.resolve().is_relative_to, marked))]
            if not unmarked:
                continue
            if option == NO_DISPLAY and _may_be_one_pattern(first, rest):
                raise ConnectaryError(
                    f'{option} marks one path, "{first}", but "{unmarked[0]}" follows it, as if '
                    "the shell had expanded a pattern. Nothing was read. To keep them all "
                    f"private, name their folder, quote the pattern ({option} 'private/*.txt') or "
                    f'repeat {option}. To let "{unmarked[0]}" be quoted, put it before {option}.'
                )
            others = f" and {len(unmarked) - 1} more" * (len(unmarked) > 1)
            tell(f'{option} marks only "{first}". "{unmarked[0]}"{others} {consequence}.')


def expanded(patterns: Sequence[Path] | None) -> list[Path]:
    """The paths that quoted patterns match. One with no match stays, to be reported as missing."""
    return [path for pattern in patterns or () for path in _matches(pattern) or [pattern]]


def _matches(pattern: Path) -> list[Path]:
    if pattern.exists():  # a name may have [ or * in it
        return [pattern]
    try:
        return sorted(Path(pattern.anchor).glob(str(pattern.relative_to(pattern.anchor))))
    except ValueError:  # "a**b"
        return []


def _runs(arguments: Sequence[str], option: str) -> Iterator[list[Path]]:
    """Each value of the option, with the bare arguments straight after it."""
    words = [
        word
        for argument in arguments
        for word in (argument.split("=", 1) if argument.startswith(f"{option}=") else [argument])
    ]
    for at, word in enumerate(words[:-1]):
        if word == option:
            rest = takewhile(lambda following: not following.startswith("-"), words[at + 2 :])
            yield [Path(words[at + 1]), *map(Path, rest)]


def _may_be_one_pattern(first: Path, rest: Sequence[Path]) -> bool:
    """Whether one shell pattern could have produced these paths, in this order.

    A shell sorts its matches, so it is true of "private/a private/b", but not of "private corpus".
    """
    a, b = (Path(os.path.relpath(path)) for path in (first, rest[0]))
    if a.parent == b.parent != Path() and a.is_file() and b.is_file():
        return True  # in any order, since there may have been two patterns
    # The order depends on the locale, which may be blind to case and punctuation.
    if not any(key(str(a)) <= key(str(b)) for key in (str, str.casefold, _letters)):
        return False
    if len(a.parts) != len(b.parts):
        return a.parts[:1] == b.parts[:1]  # private/**/*.txt
    if len(a.parts) > 1 or a.name[:1] == b.name[:1] or a.name[-1:] == b.name[-1:]:
        return True
    # Dissimilar names in the current folder can only come from * or */, which match everything that
    # is there.
    run = {path.resolve() for path in (first, *rest)}
    folders = a.is_dir() and b.is_dir()
    here = (path for path in Path().glob("[!.]*") if path.is_dir() or not folders)
    return all(path.resolve() in run for path in here)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))

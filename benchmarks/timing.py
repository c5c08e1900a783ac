"""What the benchmarks of whole processes share: the cost of a process, and texts to give it."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

_WRITE_TEXTS = """
import sys
from pathlib import Path
from connectary.corpus.starter import read_starter
folder, wanted, longest = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
words = 0
for number, document in enumerate(reversed(list(read_starter()))):
    if words < wanted:
        text = " ".join(document.text.split(" ")[:longest])
        words += len(text.split())
        group = folder / ("even", "odd")[number % 2]
        group.mkdir(parents=True, exist_ok=True)
        (group / f"{number}.txt").write_text(text, "utf-8")
print(f"{folder.name}: {words:,} words")
"""


class Cost(NamedTuple):
    """Processor time is that of all a command's processes together, and memory the largest's."""

    seconds: float
    processor: float
    megabytes: float


def cost(folder: Path, *arguments: str, **environment: str) -> Cost:
    """Run Python with these arguments in `folder`. If it fails, stop with its message."""
    settings = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"} | environment
    with TemporaryFile("w+", encoding="utf-8") as log:
        start = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, env=settings, stdout=log, stderr=log
        )
        _, status, used = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            log.seek(0)
            sys.exit(f"{arguments} failed:\n{log.read()[-2000:]}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / unit)


def write_texts(folder: Path, words: int, longest: int = 100_000) -> None:
    """The latest texts of the starter corpus, cut to `longest` words, in two subfolders.

    Another process writes them, because a child's peak memory starts from its parent's.
    """
    command = [sys.executable, "-c", _WRITE_TEXTS, str(folder), str(words), str(longest)]
    subprocess.run(command, check=True)

"""What three builds cost, beside the last release.

    python benchmarks/build.py [REVISION ...]

Each revision is installed apart with its dependencies, and "." is the working tree. It builds the
default site in an empty folder, builds it again after one correction, and then builds ten texts
--with-reference.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Cost, cost, write_texts

ROOT = Path(__file__).resolve().parents[1]
REVISIONS = ("f464082", ".")
CORRECTION = "connective,attribute,value,curator,source\nif,type,mixed,A. Curator,own\n"


def install(revision: str, folder: Path) -> Path:
    source, target = ROOT, folder / "installed"
    if revision != ".":
        source = folder / "source.tar.gz"
        archive = ["git", "archive", "--prefix=source/", "-o", str(source), revision]
        subprocess.run(archive, cwd=ROOT, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, "--target", str(target), str(source)], check=True)
    return target


def builds(installed: Path, folder: Path) -> Iterator[tuple[str, Cost]]:
    def build(project: str, *arguments: str) -> Cost:
        (folder / project).mkdir(exist_ok=True)
        command = "-m", "connectary", "build", *arguments
        return cost(folder / project, *command, PYTHONPATH=str(installed))

    yield "first", build("default")
    (folder / "default/curated").mkdir()
    (folder / "default/curated/attributes.csv").write_text(CORRECTION, encoding="utf-8")
    yield "corrected", build("default")
    write_texts(folder / "essays", 10_000, 1000)
    yield "essays", build("own", "../essays", "--with-reference")


def main(revisions: list[str]) -> None:
    earliest: dict[str, Cost] = {}
    for revision in revisions:
        with TemporaryDirectory() as scratch:
            for run, spent in builds(install(revision, Path(scratch)), Path(scratch)):
                base = earliest.setdefault(run, spent)
                print(
                    f"{revision:8} {run:9} {spent.seconds:5.1f} s "
                    f"({spent.seconds / base.seconds:4.0%}), {spent.processor:5.1f} s of processor "
                    f"time, {spent.megabytes:4.0f} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main(sys.argv[1:] or list(REVISIONS))

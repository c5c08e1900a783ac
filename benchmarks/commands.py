"""What every command costs, on ten essays' worth of text and on a large corpus.

    python benchmarks/commands.py [--words 300000] [COMMAND ...]

Each figure is of a whole process. `build`, `reference`, `annotate` and `count` start with an empty
cache. The other commands use the work folder that `build` made.
"""

import argparse
import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Cost, cost, write_texts

COMMANDS = (
    "build texts",
    "learn",
    "evaluate",
    "reference texts --output reference",
    "show although",
    "compare although though",
    "substitute --file passages.txt --csv",
    "annotate texts -o uses.csv --work annotating",
    "count texts/even texts/odd --work counting",
    "agree uses.csv",
    "identify texts",
    "place 'at a time when' texts",
    "discover texts",
    "frequencies --by folder",
    "review",
    "export -f json -o lexicon.json",
    "export -f csv -o tables",
    "init project",
)


def costs(folder: Path, commands: list[str], words: int, longest: int) -> list[Cost]:
    write_texts(folder / "texts", words, longest)
    texts = (path.read_text("utf-8") for path in sorted((folder / "texts").rglob("*.txt")))
    lines = [line for text in texts for line in text.splitlines() if " because " in line]
    (folder / "passages.txt").write_text("\n".join(lines), "utf-8")
    return [cost(folder, "-m", "connectary", *shlex.split(command)) for command in commands]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="COMMAND", help="only these")
    parser.add_argument("--words", type=int, default=300_000)
    options = parser.parse_args()
    commands = [one for one in COMMANDS if not options.names or one.split()[0] in options.names]
    with TemporaryDirectory() as scratch:
        small = costs(Path(scratch, "small"), commands, 10_000, 1000)
        large = costs(Path(scratch, "large"), commands, options.words, 100_000)
    print(
        "\n| Command | Small, seconds | Large, seconds | Largest process, MB |\n|---|--:|--:|--:|"
    )
    for command, a, b in zip(commands, small, large, strict=True):
        memory = max(a.megabytes, b.megabytes)
        print(f"| `{command}` | {a.seconds:.1f} | {b.seconds:.1f} | {memory:.0f} |")


if __name__ == "__main__":
    main()

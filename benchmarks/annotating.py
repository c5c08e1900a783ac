"""What `annotate` costs, beside spaCy's parse of the same text.

    python benchmarks/annotating.py [--words 400000]

The text is the latest of the starter corpus. Each figure is of a whole process, with an empty work
folder. Memory is that of the largest process.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Cost, cost, write_texts

SPACY = """
import sys, spacy
from pathlib import Path
from connectary.detect.spacy_model import model_folder
nlp = spacy.load(model_folder(), exclude=["ner"])
texts = (path.read_text("utf-8") for path in sorted(Path(sys.argv[1]).rglob("*.txt")))
for doc in nlp.pipe(part for text in texts for part in text.split("\\n") if part.strip()):
    pass
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=400_000)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def annotate(texts: str, workers: int, model: str = "--model") -> Cost:
            name = f"{texts}{workers}{model}"
            rest = model, "--workers", str(workers), "--work", name, "-o", f"{name}.jsonl"
            return cost(folder, "-m", "connectary", "annotate", texts, *rest)

        write_texts(folder / "all", options.words)
        write_texts(folder / "tenth", options.words // 10)
        spacy, one, two = cost(folder, "-c", SPACY, "all"), annotate("all", 1), annotate("all", 2)
        tenth, by_parse = annotate("tenth", 1), annotate("all", 1, "--no-model")
    print("\n| | Ours | Beside | Ratio |\n|---|--:|--:|--:|")
    for name, ours, other, unit in (
        ("One core, beside spaCy's parse", one.seconds, spacy.seconds, "s"),
        ("Two cores, beside one", two.seconds, one.seconds, "s"),
        ("One core, beside --no-model", one.seconds, by_parse.seconds, "s"),
        ("Memory, beside a tenth of the text", one.megabytes, tenth.megabytes, "MB"),
    ):
        print(f"| {name} | {ours:.0f} {unit} | {other:.0f} {unit} | {ours / other:.2f} |")


if __name__ == "__main__":
    main()

"""Write the measured figures into README.md and docs/: python benchmarks/figures.py

They come from the model's scores, the reference lexicon, and what the benchmarks have stored in
`results/`. Each block between <!-- figures: NAME --> and <!-- /figures --> is the macro NAME of
`figures.md.j2`.
"""

import re
from pathlib import Path

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from connectary.evaluation.run import model_accuracy
from connectary.learn.evidence import shipped_tuning
from connectary.lexicon.accuracy import Accuracy, Result
from connectary.lexicon.storage import reference_lexicon

HERE = Path(__file__).resolve().parent
BLOCK = re.compile(r"(<!-- figures: (\w+) -->\n).*?(<!-- /figures -->)", re.DOTALL)
PLOT = HERE.parent / "docs/images/accuracy-by-uses.svg"


def measured() -> Accuracy:
    """Every stored figure."""
    stored = sorted((HERE / "results").glob("*.json"))
    benchmarks = (msgspec.json.decode(path.read_bytes(), type=Accuracy) for path in stored)
    model, learnt = model_accuracy(), reference_lexicon().accuracy
    # The lexicon has a copy of the model's scores, from the time that it was learnt.
    own = tuple(row for row in learnt.results if row not in model.results)
    return sum(benchmarks, model + msgspec.structs.replace(learnt, results=own))


def renewed(accuracy: Accuracy) -> dict[Path, str]:
    """The text of each page of the manual, with these figures in its blocks."""

    def result(task: str, system: str | None = None, metric: str | None = None) -> Result:
        """The first row whose system starts so, or else the first headline."""
        for row in accuracy.results:
            named = row.system.startswith(system) if system else row.headline
            if row.task == task and named and metric in (None, row.metric):
                return row
        raise LookupError(f"No stored result of {task} has system {system} and metric {metric}.")

    environment = Environment(
        loader=FileSystemLoader(HERE), undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters.update(short=short, score=score)
    environment.tests["starting"] = str.startswith
    values = {"accuracy": accuracy, "result": result, "tuning": shipped_tuning()}
    macros = environment.get_template("figures.md.j2", globals=values).module

    def fill(block: re.Match[str]) -> str:
        return f"{block[1]}\n{getattr(macros, block[2])().strip()}\n\n{block[3]}"

    pages = [HERE.parent / "README.md", *sorted(HERE.parent.glob("docs/*.md"))]
    return {page: BLOCK.sub(fill, page.read_text(encoding="utf-8")) for page in pages}


def short(value: float | None, digits: int = 2) -> str:
    """A figure as the manual writes it: ".48" for 0.4812, and "−.13" for -0.131."""
    if value is None:
        return ""
    return re.sub(r"\b0\.", ".", f"{value:z.{digits}f}").replace("-", "−")


def score(result: Result) -> str:
    """A figure with its interval: ".48 (.37–.59)"."""
    low, high = map(short, result.interval)
    return f"{short(result.value)} ({low}{' to ' if result.interval[0] < 0 else '–'}{high})"


def main() -> None:
    from connectary.site.plots import accuracy_plot

    accuracy = measured()
    for page, text in renewed(accuracy).items():
        page.write_text(text, encoding="utf-8")
    [plot] = (plot for plot in accuracy.plots if "against uses" in plot.title)
    PLOT.write_bytes(accuracy_plot(plot))


if __name__ == "__main__":
    main()

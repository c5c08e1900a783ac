"""For Connectary's developers: `python -m connectary.cli.training` renews what ships in `content/`.

DATA is a folder with `corpus/`, `identification/` and `human/`, as docs/model.md describes them.
Every command goes on where it stopped.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from connectary.cli import run
from connectary.cli.options import Work
from connectary.cli.terminal import progress, tell
from connectary.detect.detector import Detector
from connectary.files.cache import open_cache
from connectary.learn.judge import Judge
from connectary.lexicon.inventory import load_inventory
from connectary.training import labelled, reference
from connectary.training.gum import convert
from connectary.workers import start_workers
from connectary.workflow.work import WorkFolder

WORK = Path(".connectary-reference")

Data = Annotated[Path, typer.Argument(exists=True, file_okay=False)]

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@contextmanager
def _detector(work: Path) -> Iterator[Detector]:
    folder = WorkFolder(work)
    with folder.locked(tell), open_cache(folder.cache) as cache, start_workers() as workers:
        yield Detector(load_inventory(), cache=cache, workers=workers)


@app.command()
def gum(gum_folder: Data, output: Path) -> None:
    """Make DATA's folder `identification` from a copy of GUM."""
    tell("\n".join(convert(gum_folder, output)))


@app.command()
def model(data: Data, work: Work = WORK) -> None:
    """Train, export and score the model. It needs the "train" extra, and uses any GPU."""
    from connectary.detect.model import runtime
    from connectary.training.model import cloze_passages, our_sentences, train_model

    with _detector(work) as detector:
        store = reference.mine_reference(data / "corpus", WorkFolder(work), detector, progress)
        gaps = cloze_passages(store)
        ours = our_sentences(labelled.corpus_texts(data / "corpus"), detector)
        gum = list(labelled.gum_sentences(data / "identification/gum_train.jsonl.gz", detector))
    train_model(gaps, ours, gum, work / "checkpoints", progress)
    runtime.forget()
    score(data, work)


@app.command()
def score(data: Data, work: Work = WORK) -> None:
    """Score the model that ships."""
    with _detector(work) as detector:
        for one in reference.score_model(data, detector).results:
            score = f"{one.value} {one.interval}, n={one.n}"
            tell(f"{one.task}, {one.metric}: {score}; {one.against}: {one.baseline}")


@app.command()
def measure(data: Data, work: Work = WORK) -> None:
    """Mine and measure the reference corpus."""
    with _detector(work) as detector:
        store = reference.mine_reference(data / "corpus", WorkFolder(work), detector, progress)
        reference.measure_reference(store, Judge(detector.cache, detector.workers, progress))


@app.command()
def starter(work: Work = WORK) -> None:
    """Sample the starter corpus and read its examples with the model, so that a build need not."""
    with _detector(work) as detector:
        reference.count_starter(WorkFolder(work), detector, progress)
        reference.read_starter_passages(detector, progress)


@app.command()
def learn() -> None:
    """Learn the reference lexicon from the shipped numbers, and run the experiments."""
    reference.learn_reference(progress)


if __name__ == "__main__":
    run(app)

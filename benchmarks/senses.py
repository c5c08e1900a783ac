"""Train the sense classifier on GUM, and score it on GUM's dev file, for the manual.

    python benchmarks/senses.py ../shared/identification [--train]

With --train, the classifier in `content/senses/` is first made again from the training file. The
head holds each candidate's mix of senses, so regenerate the reference after that, and score again.
A use counts as right if it is given one of GUM's senses. Spans and arguments are GUM's own.
"""

import argparse
from pathlib import Path

import numpy as np
from msgspec import structs

from connectary.cli.terminal import progress
from connectary.encoder import CachedEncoder
from connectary.experiments.statistics import share
from connectary.files.shipped import shipped
from connectary.files.versioned import write_json
from connectary.judge import shipped_head
from connectary.judge.gaps import gap_of
from connectary.judge.scoring import score_use
from connectary.learning.senses.classifier import CLASSIFIER, shipped_classifier
from connectary.learning.senses.gum import read_gum
from connectary.learning.senses.training import senses_of, train_classifier
from connectary.lexicon.accuracy import Accuracy, Result
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import Connective

AMBIGUOUS = ("since", "while", "as", "when")
STORED = Path(__file__).with_name("results") / "senses.json"


def read(path):
    """Each use, under its headword, and its senses."""
    headwords = {v: form for form, entry in load_inventory().items() for v in entry.variants}
    labelled = read_gum(path)
    uses = [
        structs.replace(use, occurrence=structs.replace(use.occurrence, form=headword))
        for use, _ in labelled
        for headword in [headwords.get(use.form, use.form)]
    ]
    return uses, [senses_of(one.labels) for one in labelled]


def predict(use, encoder):
    """As the product would, with the mix that the form has in the reference corpus."""
    connective = Connective(use.form, use.occurrence.category)
    return score_use(use, connective, {}, encoder, shipped_head()).sense(0)


def commonest_sense(form):
    """In GUM's training file: of the form, or of all forms where it lacks this one."""
    classifier = shipped_classifier()
    counts = classifier.counts_of([form])[0]
    return classifier.senses[(counts if counts.any() else classifier.counts.sum(axis=0)).argmax()]


def score(uses, gold, encoder):
    """The accuracy on all of the uses, and on those of the ambiguous forms."""
    rows = list(zip(uses, gold, strict=True))
    ours = np.array([predict(use, encoder) in senses for use, senses in rows])
    baseline = np.array([commonest_sense(use.form) in senses for use, senses in rows])
    ambiguous = np.isin([use.form for use in uses], AMBIGUOUS)
    return tuple(
        Result(
            *(0, "senses", name, True, "accuracy", *share(ours[kept])),
            share(baseline[kept]).value,
            against="the form's commonest sense",
        )
        for name, kept in (("all forms", slice(None)), (", ".join(AMBIGUOUS), ambiguous))
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path)
    parser.add_argument("--train", action="store_true")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the gaps' vectors")
    options = parser.parse_args()
    encoder, head = CachedEncoder(options.cache), shipped_head()
    if options.train:
        uses, gold = read(options.gum / "gum_train.jsonl.gz")
        gaps = encoder.encode([gap_of(use) for use in uses], progress)
        forms, log_p = [use.form for use in uses], head.log_probability(gaps)
        train_classifier(forms, gold, gaps, head.candidates, log_p).save(shipped(CLASSIFIER))

    results = score(*read(options.gum / "gum_dev.jsonl.gz"), encoder)
    write_json(STORED, Accuracy(results))
    for row in results:
        low, high = row.interval
        found = f"{row.value:.3f} ({low:.3f} to {high:.3f}, n = {row.n})"
        print(f"{row.system:24} {found}; {row.against} {row.baseline:.3f}")


if __name__ == "__main__":
    main()

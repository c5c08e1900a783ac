"""Train the sense classifier on GUM, and score it on GUM's dev file.

    python benchmarks/senses.py ../shared/identification [--train]

With --train, the classifier in `content/senses/` is first made again from the training file. The
head holds each candidate's mix of senses, so regenerate the reference after that, and score again.
A use counts as right if it is given one of GUM's senses. Spans and arguments are GUM's own.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from msgspec import structs

from connectary.cli.terminal import progress
from connectary.experiments.statistics import bootstrap, share
from connectary.learning.senses.classifier import CLASSIFIER
from connectary.learning.senses.gum import read_gum
from connectary.learning.senses.training import senses_of, train_classifier
from connectary.learning.substitution import Reader, shipped_head
from connectary.learning.substitution.judging import try_use
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.shipped import shipped
from connectary.lexicon.vocabulary import Connective

AMBIGUOUS = ("since", "while", "as", "when")


def read(path, reader):
    """Each use's headword, senses and gap vector, and the use itself."""
    headwords = {v: form for form, entry in load_inventory().items() for v in entry.variants}
    labelled = read_gum(path)
    uses = [
        structs.replace(use, occurrence=structs.replace(use.occurrence, form=headword))
        for use, _ in labelled
        for headword in [headwords.get(use.form, use.form)]
    ]
    return (
        np.array([use.form for use in uses]),
        [senses_of(one.labels) for one in labelled],
        reader.read(uses, progress).astype(np.float32),
        uses,
    )


def predict(use, reader):
    """As the product would, with the mix that the form has in the reference corpus."""
    connective = Connective(use.form, use.occurrence.category)
    return try_use(use, connective, {}, reader, shipped_head()).sense(0)


def commonest_senses(forms, gold):
    counts = defaultdict(Counter)
    for form, senses in zip(forms, gold, strict=True):
        counts[form].update(senses)
        counts[None].update(senses)
    return lambda form: counts.get(form, counts[None]).most_common(1)[0][0]


def show(estimate):
    return f"{estimate.value:.3f} ({estimate.interval[0]:.3f} to {estimate.interval[1]:.3f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path)
    parser.add_argument("--train", action="store_true")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the gaps' vectors")
    options = parser.parse_args()
    reader, head = Reader(options.cache), shipped_head()

    forms, gold, gaps, _ = read(options.gum / "gum_train.jsonl.gz", reader)
    if options.train:
        log_p = head.log_probability(gaps)
        train_classifier(forms.tolist(), gold, gaps, head.candidates, log_p).save(
            shipped(CLASSIFIER)
        )
    commonest = commonest_senses(forms, gold)

    forms, gold, _, uses = read(options.gum / "gum_dev.jsonl.gz", reader)
    rows, documents = list(zip(uses, gold, strict=True)), np.array([use.source.id for use in uses])
    ours = np.array([predict(use, reader) in senses for use, senses in rows])
    baseline = np.array([commonest(use.form) in senses for use, senses in rows])
    print("| Uses | n | Classifier | The form's commonest sense | Gain |\n|---|--:|---|---|---|")
    for name, kept in ("All", forms != ""), (", ".join(AMBIGUOUS), np.isin(forms, AMBIGUOUS)):
        gain = bootstrap(np.mean, 1.0 * ours[kept] - baseline[kept], groups=documents[kept])
        scores = " | ".join(map(show, (share(ours[kept]), share(baseline[kept]), gain)))
        print(f"| {name} | {kept.sum()} | {scores} |")


if __name__ == "__main__":
    main()

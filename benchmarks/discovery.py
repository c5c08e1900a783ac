"""Does `discover` find connectives that are taken out of the inventory?

python benchmarks/discovery.py [CORPUS...] [--seed N | --commonest]

Ten are drawn at random from the multi-word forms whose string the corpus has 20 times or more.
With --commonest they are the ten of those that the reference corpus uses most as connectives.
The target is seven of them in the top 50.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from connectary.corpus.documents import Dropped
from connectary.corpus.reading import read_corpus
from connectary.corpus.starter import read_starter
from connectary.detect.prefilter import Prefilter
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import GAP
from connectary.mine.discovery import discover, sample_sentences
from connectary.workflow.reference import reference_measurements

HIDDEN, TOP, TARGET, MIN_MATCHES = 10, 50, 7, 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--commonest", action="store_true")
    arguments = parser.parse_args()
    documents = read_corpus(arguments.corpus, Dropped()) if arguments.corpus else read_starter()
    sentences = sample_sentences(documents)
    inventory = load_inventory()
    prefilter = Prefilter(inventory)
    matches = Counter(form for sentence in sentences for form in prefilter.forms(sentence))
    eligible = [f for f in inventory if " " in f and GAP not in f and matches[f] >= MIN_MATCHES]
    if arguments.commonest:
        rates = reference_measurements().evidence(inventory).per_million
        hidden = sorted(eligible, key=lambda form: -rates.get(form, 0))[:HIDDEN]
    else:
        hidden = random.Random(arguments.seed).sample(eligible, HIDDEN)
    rest = {form: connective for form, connective in inventory.items() if form not in hidden}
    ranks = {one.form: rank for rank, one in enumerate(discover(sentences, rest), start=1)}
    for form in hidden:
        print(f"{form:28} {matches[form]:6} matches   rank {ranks.get(form, 'none')}")
    found = sum(ranks.get(form, TOP + 1) <= TOP for form in hidden)
    print(f"{found} of {HIDDEN} in the top {TOP}, drawn from {len(eligible)} forms")
    raise SystemExit(found < TARGET)


if __name__ == "__main__":
    main()

"""Train and score identification on GUM's explicit connectives.

python benchmarks/identification.py train gum_train.jsonl.gz      writes the shipped weights
python benchmarks/identification.py validate gum_train.jsonl.gz   five folds of whole documents
python benchmarks/identification.py score gum_dev.jsonl.gz        stores the manual's figures
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from connectary.experiments.statistics import rounded, strongest
from connectary.files.shipped import shipped
from connectary.files.versioned import write_json
from connectary.lexicon.accuracy import Accuracy, Result
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Occurrence
from connectary.lexicon.vocabulary import GAP, Category, Span
from connectary.mining.classifier import Classifier, cues, identity
from connectary.mining.identifier import Identifier, Sentence
from connectary.mining.placeholders import PlaceholderParser
from connectary.mining.rule_based import RuleBasedIdentifier

WEIGHTS = "content/identification/weights.tsv"
CREDIT = (
    "Learnt by benchmarks/identification.py from the GUM corpus (https://gucorpling.org/gum/; "
    "Zeldes 2017, Liu et al. 2024), whose annotations are CC BY 4.0."
)
MIN_USES = 20  # a form that GUM marks less often is left to the rules
MIN_CUES = 3
STRENGTH = 0.2  # scikit-learn's C
FOLDS = 5
JOINING = (Category.SUBORDINATOR, Category.COORDINATOR)
RULES_ALONE = Classifier({})
STORED = Path(__file__).with_name("results") / "identification.json"
COUNTED = {  # what each measure's n counts
    "precision": "found",
    "recall": "gold",
    "F1": "gold",
    "clausal precision": "clausal",
    "clausal precision, GUM's flag too": "clausal",
    "clausal recall": "clausal_gold",
}


class Annotated(NamedTuple):
    document: str
    parse: Parse
    gold: set[tuple[Span, ...]]
    clausal: set[tuple[Span, ...]]


def read_gum(path: Path) -> list[Annotated]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    sentences = []
    parses = PlaceholderParser(load_inventory()).parse([row["text"] for row in rows])
    for row, parsed in zip(rows, parses, strict=True):
        gold = {tuple(map(tuple, c["spans"])): c for c in row["connectives"]}
        clausal = {s for s, c in gold.items() if c["clausal"] and c["category"] in JOINING}
        sentences.append(Annotated(row["doc"], parsed, set(gold), clausal))
    return sentences


def train(sentences: Sequence[Annotated]) -> Classifier:
    rules = RuleBasedIdentifier(load_inventory(), RULES_ALONE)
    examples = []
    for sentence in sentences:
        longer = [o for o in rules.identify([Sentence(sentence.parse)])[0] if len(o.tokens) > 1]
        for form, spans, parts, reading in rules.hypotheses(sentence.parse):
            # "though" inside "even though" never comes before the classifier.
            inside = any(parts[0][0] in o.tokens and len(parts[0]) < len(o.tokens) for o in longer)
            if len(parts) == 1 and not inside:
                seen = cues(sentence.parse, form, parts[0], reading)
                examples.append((identity(form, reading.category), seen, spans in sentence.gold))
    uses = Counter(name for name, _, label in examples if label)
    examples = [example for example in examples if uses[example[0]] >= MIN_USES]
    counts = Counter(cue for _, seen, _ in examples for cue in seen)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {cue: 1 for cue in seen if counts[cue] >= MIN_CUES} for _, seen, _ in examples
    )
    model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=1000)
    model.fit(matrix, [label for _, _, label in examples])
    weights = zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True)
    return Classifier({cue: round(w, 3) for cue, w in weights if abs(w) >= 0.01 or cue in uses})


def annotated_forms(path: Path) -> set[str]:
    """The strings that GUM marks anywhere, from the senses.tsv beside one of its files."""
    lines = path.with_name("senses.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {line.split("\t")[0] for line in lines}


def _as_in_gum(parsed: Parse, found: Occurrence) -> Occurrence:
    """GUM leaves the "to" of "in order to" in the clause."""
    if found.form != "in order to":
        return found
    return replace(found, spans=((found.spans[0][0], parsed.ends[found.tokens[1]]),))


def tally(
    sentences: Sequence[Annotated], identifier: Identifier, forms: Container[str] | None = None
) -> dict[str, Counter[str]]:
    """Exact-span counts for each document. With `forms`, any other string found is passed over."""
    tallies: dict[str, Counter[str]] = {}
    batch = [
        Sentence(
            one.parse, before.parse.text if before and before.document == one.document else None
        )
        for before, one in pairwise([None, *sentences])
    ]
    identified = zip(sentences, identifier.identify(batch), strict=True)
    for (document, parsed, gold, gold_clausal), occurrences in identified:
        found = [
            o
            for o in (_as_in_gum(parsed, o) for o in occurrences)
            if forms is None or GAP.join(parsed.text[a:b].lower() for a, b in o.spans) in forms
        ]
        spans = {o.spans for o in found}
        clausal = {o.spans for o in found if o.clausal and o.category in JOINING}
        tallies.setdefault(document, Counter()).update(
            found=len(spans),
            gold=len(gold),
            right=len(spans & gold),
            clausal=len(clausal),
            clausal_right=len(clausal & gold),
            clausal_agreed=len(clausal & gold_clausal),
            clausal_gold=len(gold_clausal),
            clausal_recalled=len(spans & gold_clausal),
        )
    return tallies


def scores(tallies: Sequence[Counter[str]]) -> dict[str, float]:
    total = sum(tallies, Counter[str]())
    return {
        "precision": total["right"] / total["found"],
        "recall": total["right"] / total["gold"],
        "F1": 2 * total["right"] / (total["found"] + total["gold"]),
        "clausal precision": total["clausal_right"] / total["clausal"],
        "clausal precision, GUM's flag too": total["clausal_agreed"] / total["clausal"],
        "clausal recall": total["clausal_recalled"] / total["clausal_gold"],
    }


def cross_validate(
    sentences: Sequence[Annotated], forms: Container[str]
) -> dict[str, Counter[str]]:
    documents = sorted({sentence.document for sentence in sentences})
    tallies = {}
    for fold in range(FOLDS):
        held_out = set(documents[fold::FOLDS])
        classifier = train([s for s in sentences if s.document not in held_out])
        identifier = RuleBasedIdentifier(load_inventory(), classifier)
        tallies |= tally([s for s in sentences if s.document in held_out], identifier, forms)
    return tallies


def string_matches(sentences: Sequence[Annotated], forms: Container[str]) -> dict[str, float]:
    """The scores of marking every spelling of a connective, the longest first."""
    spellings = [s for one in load_inventory().values() for s in (one.form, *one.variants)]
    either = "|".join(
        map(re.escape, sorted((s for s in spellings if s in forms), key=len, reverse=True))
    )
    pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
    found = [{(m.span(),) for m in pattern.finditer(one.parse.text)} for one in sentences]
    right = sum(len(spans & one.gold) for spans, one in zip(found, sentences, strict=True))
    marked, gold = sum(map(len, found)), sum(len(one.gold) for one in sentences)
    return {"precision": right / marked, "recall": right / gold, "F1": 2 * right / (marked + gold)}


def results(
    sentences: Sequence[Annotated], tallies: dict[str, Counter[str]], forms: Container[str]
) -> Accuracy:
    """Scores with 95% intervals, from resampling documents, beside those of the rules alone."""
    documents = list(tallies.values())
    draws = np.random.default_rng(0).integers(len(documents), size=(1000, len(documents)))
    resampled = [scores([documents[index] for index in draw]) for draw in draws]
    total, strings = sum(documents, Counter[str]()), string_matches(sentences, forms)
    rules = scores(
        list(tally(sentences, RuleBasedIdentifier(load_inventory(), RULES_ALONE), forms).values())
    )
    rows = []
    for measure, value in scores(documents).items():
        low, high = map(rounded, np.quantile([one[measure] for one in resampled], [0.025, 0.975]))
        simple = {"string matching": strings.get(measure, 0), "the rules alone": rules[measure]}
        baseline, against = strongest(simple)
        names, n = (
            (0, "identification", "rules and classifier", True, measure),
            total[COUNTED[measure]],
        )
        rows.append(Result(*names, rounded(value), n, (low, high), baseline, against=against))
    return Accuracy(
        tuple(rows), notes=(f"String matching alone gets an F1 of {strings['F1']:.3f}.",)
    )


def shipped_results(sentences: Sequence[Annotated], forms: Container[str]) -> Accuracy:
    """The shipped weights' scores over GUM's forms, with a note of their F1 over all of ours."""
    identifier = RuleBasedIdentifier(load_inventory())
    found = results(sentences, tally(sentences, identifier, forms), forms)
    strict = scores(list(tally(sentences, identifier).values()))["F1"]
    note = f"If every use of a form that GUM never marks is an error, our F1 is {strict:.3f}."
    return replace(found, notes=(*found.notes, note))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=["train", "validate", "score"])
    parser.add_argument("gum", type=Path)
    arguments = parser.parse_args()
    sentences = read_gum(arguments.gum)
    if arguments.action == "train":
        shipped(WEIGHTS).write_text(train(sentences).table(CREDIT), encoding="utf-8")
        return
    forms = annotated_forms(arguments.gum)
    if arguments.action == "validate":
        found = results(sentences, cross_validate(sentences, forms), forms)
    else:
        found = shipped_results(sentences, forms)
        write_json(STORED, found)
    for row in found.results:
        low, high = row.interval
        score = f"{row.value:.3f} ({low:.3f} to {high:.3f}, n = {row.n})"
        print(f"{row.metric:34} {score}; {row.against} {row.baseline:.3f}")
    print(*found.notes)


if __name__ == "__main__":
    main()

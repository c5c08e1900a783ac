"""The renaming test: does `place` find out a connective that was given a nonsense name?

    python benchmarks/renaming.py WORK [--uses 20 100 1000]

WORK is the work folder in which the reference corpus was mined. Twenty connectives with published
labels are drawn by a fixed seed from those that have the most uses asked for. Each in turn is
renamed in its own sentences, and is taken out of the inventory, the published tables, the
reference's numbers and relations. Its category is guessed, as for any new word. The model cannot
forget it: it was trained on these sentences, and may still propose the old name as a substitute.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
from msgspec import structs

from connectary.corpus.documents import Document
from connectary.evaluation.relations.gold import without
from connectary.evaluation.statistics import share
from connectary.learn.judge import Judge
from connectary.learn.taxonomy.constraints import settled_pairs
from connectary.lexicon.entries import Pair
from connectary.lexicon.facts import published
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import Attribute, Relation
from connectary.workflow.placing import Known, describe_form, place
from connectary.workflow.reference import reference_measurements
from connectary.workflow.work import Recipe, WorkFolder

NONSENSE = "wockerjabby"
CONNECTIVES = 20
NEIGHBOURS = 5


def renamed(use):
    """The use as a document of its own, with the sentence before if its first clause is there."""
    text, [(start, end)] = use.sentence.text, use.occurrence.spans
    word = NONSENSE.capitalize() if text[start].isupper() else NONSENSE
    before = f"{use.previous.text} " if use.previous else ""
    return Document(before + text[:start] + word + text[end:], use.source)


def forgetting(form):
    """The reference, as it would be had nobody met `form`."""
    inventory = {
        other: structs.replace(entry, head=None) if entry.head == form else entry
        for other, entry in load_inventory().items()
        if other != form
    }
    whole, facts = reference_measurements(), without(published(), [form])
    judged = whole.substitution
    rows = [row for row, other in enumerate(judged.forms) if other != form]
    measurements = replace(
        whole,
        summary=structs.replace(
            whole.summary, senses={f: mix for f, mix in whole.summary.senses.items() if f != form}
        ),
        profiles=whole.profiles.rows([other for other in whole.profiles.forms if other != form]),
        substitution=replace(
            judged,
            forms=tuple(judged.forms[row] for row in rows),
            uses=judged.uses[rows],
            log_probability=judged.log_probability[rows],
            parts=judged.parts[:, rows],
            fit=judged.fit[rows],
            wording=judged.wording[rows],
        ),
    )
    return Known(inventory, measurements, facts)


def placed(documents, known):
    connective = describe_form(NONSENSE, None, documents, known.inventory)
    lexicon = place(connective, documents, Recipe(name="renamed"), known, Judge(), len(documents))
    return lexicon.connectives[0]


def partners(form):
    settled = settled_pairs(published().statements)
    pairs = (
        Pair(*ends, v.relation) for ends, v in settled.items() if v.relation != Relation.EXCLUSIVE
    )
    return {other for p in pairs if form in (p.a, p.b) for other in (p.a, p.b)} - {form}


def show(hits):
    estimate = share(hits)
    low, high = estimate.interval
    return f"{sum(hits)} of {len(hits)}: {estimate.value:.2f} ({low:.2f} to {high:.2f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--uses", type=int, nargs="+", default=[20, 100, 1000])
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    store, labels = WorkFolder(options.work).store(), published().labels
    enough = {one.form for one in labels if store.manifest.uses[one.form] >= max(options.uses)}
    chosen = sorted(random.Random(options.seed).sample(sorted(enough), CONNECTIVES))

    right, near = ({size: [] for size in options.uses} for _ in range(2))
    majority, chance = [], []
    for form in chosen:
        known, kin = forgetting(form), partners(form)
        uses = [use for use in store.uses(form) if len(use.occurrence.spans) == 1]
        gold = {one.attribute: one.value for one in labels if one.form == form}
        for attribute in gold:
            others = [one.value for one in known.published.labels if one.attribute is attribute]
            majority.append(max(sorted(set(others)), key=others.count) == gold[attribute])
        if kin:
            chance.append(1 - (1 - len(kin) / len(known.inventory)) ** NEIGHBOURS)
        for size in options.uses:
            entry = placed([renamed(use) for use in uses[:size]], known)
            said = {one: entry.attributes[one].predicted for one in Attribute}
            nearest = [neighbour.form for neighbour in entry.neighbours[:NEIGHBOURS]]
            right[size] += [said[one] == value for one, value in gold.items()]
            near[size] += [bool(kin.intersection(nearest))] if kin else []
            wrong = {str(one): said[one] for one, value in gold.items() if said[one] != value}
            print(f"{form}: {entry.uses} of {size}, {entry.category}, {nearest}, wrong: {wrong}")

    print("\n| Uses | Published attributes | A published partner among five neighbours |")
    print("|--:|---|---|")
    for size in options.uses:
        print(f"| {size:,} | {show(right[size])} | {show(near[size])} |")
    print(f"| Baseline | majority class, {show(majority)} | by chance, {np.mean(chance):.2f} |")


if __name__ == "__main__":
    main()

"""How often each design finds a false difference, and how often a true one.

python -m benchmarks.rates

It prints the figures of docs/comparing.md, which describes the simulated texts, in three minutes.
"""

import random
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array
from scipy.stats import binomtest

from connectary.corpus.starter import read_starter
from connectary.stats.designs import Observation, StudyDesign
from connectary.stats.keyness import compare_parts
from connectary.stats.regression import ALPHA, adjusted
from connectary.stats.study import fit_contrast
from connectary.stats.table import CountedItem, RateTable
from connectary.workflow.starter import starter_samples

RATES = 0.01 / np.arange(1, 41)  # of 40 items, by Zipf's law: from 10 to 0.25 in 1,000 words
CHANGED = 2  # the item that differs, where one does: 3.3 in 1,000 words
BATCH = 20  # runs that share their texts' lengths, and are fitted together


@dataclass(frozen=True)
class Scenario:
    name: str
    sizes: tuple[int, ...]  # texts in each group
    test: str = "groups"
    shapes: tuple[float, ...] = (2,)  # of the gamma distribution of habits, in each group
    lengths: tuple[float, ...] = (1,)  # in each group, as multiples of the usual
    shared: str | None = None  # what the nth texts of the groups share: "writer" or "article"
    paired: bool = False
    ratio: float = 3  # of the true difference


LEVELS = {"sizes": (50, 50, 50), "lengths": (0.7, 0.85, 1), "shared": "article", "ratio": 1.5}
SCENARIOS = [
    Scenario("5 and 5 texts", (5, 5)),
    Scenario("15 and 15", (15, 15)),
    Scenario("50 and 50", (50, 50)),
    Scenario("50 and 50, very bursty", (50, 50), shapes=(0.5,)),
    Scenario("50 short and 50 five times as long", (50, 50), lengths=(1, 5)),
    Scenario("100 and 10", (100, 10)),
    Scenario("100 and 10, of which the 10 vary more", (100, 10), shapes=(10, 2)),
    Scenario("60 short and 6 ten times as long", (60, 6), lengths=(1, 10)),
    Scenario("3 groups of 30", (30, 30, 30)),
    Scenario("Trend, 3 levels of 6", (6, 6, 6), "trend"),
    Scenario("Trend, 3 levels of 30", (30, 30, 30), "trend"),
    Scenario("Slope, 20 texts", (20,), "slope"),
    Scenario("Slope, 100 texts", (100,), "slope"),
    Scenario("Slope, 100 texts, very bursty", (100,), "slope", shapes=(0.5,)),
    Scenario("8 writers twice, paired", (8, 8), shared="writer", paired=True),
    Scenario("50 writers twice, paired", (50, 50), shared="writer", paired=True),
    Scenario(
        "The same, one text 3 times as long", (50, 50), "groups", (2,), (1, 3), "writer", True
    ),
    Scenario("50 articles at 3 levels, not paired", **LEVELS),
    Scenario("The same, paired", **LEVELS, paired=True),
    Scenario("The same, paired, with a trend", **LEVELS, test="trend", paired=True),
]


def p_values(scenario: Scenario, ratio: float, draw: np.random.Generator) -> np.ndarray:
    """For a batch of runs, by run, contrast and item. One item's rate changes by `ratio` from the
    first group to the last, or over the range of a score.
    """
    groups, shape = len(scenario.sizes), (sum(scenario.sizes), BATCH * len(RATES))
    group = np.repeat(range(groups), scenario.sizes)
    unit = np.concatenate([np.arange(size) for size in scenario.sizes])
    own = unit if scenario.shared else np.arange(len(unit))
    x = draw.uniform(size=len(unit)) if scenario.test == "slope" else group / (groups - 1)
    usual, length = draw.lognormal(6, 0.6, len(unit)), np.resize(scenario.lengths, groups)[group]
    shapes = np.resize(scenario.shapes, groups)[group, None]
    means = np.tile(RATES, BATCH) * draw.gamma(shapes, 1 / shapes, shape)[own]
    change = np.ones(shape)
    change[:, CHANGED :: len(RATES)] = ratio ** x[:, None]
    if scenario.shared == "article":  # a shorter version drops some uses, and each rewrites a tenth
        words = usual[own] * length
        left = (length[:, None] * change).reshape(groups, -1, shape[1])
        versions = [draw.poisson(words[:, None] * means * change)[group == groups - 1]]
        for level in reversed(range(groups - 1)):
            versions.insert(0, draw.binomial(versions[0], left[level] / left[level + 1]))
        kept = np.vstack(versions)
        uses = draw.binomial(kept, 0.9) + draw.poisson(0.1 * words[:, None] * means * change)
    else:
        words = usual * length
        mood = draw.gamma(10, 0.1, shape) if scenario.shared else 1
        uses = draw.poisson(words[:, None] * means * mood * change)

    texts = [
        Observation("", f"group {g}", {"unit": str(u), "score": f"{score:.4f}"}, 1)
        for g, u, score in zip(group, unit, x, strict=True)
    ]
    ordered = {"trend": [f"group {g}" for g in range(groups)], "slope": "score"}.get(scenario.test)
    design = StudyDesign.of("unit" if scenario.paired else None, ordered, None, None)
    items = [CountedItem("form", str(column)) for column in range(shape[1])]
    table = RateTable(items, words, csr_array(uses.astype(float)), np.ones(shape[1]))
    p = [fit_contrast(table, contrast).p for contrast in design.lay_out(texts).contrasts]
    return np.reshape(p, (-1, BATCH, len(RATES))).swapaxes(0, 1)


def simulated(scenario: Scenario, ratio: float, runs: int) -> np.ndarray:
    draw = np.random.default_rng(0)
    return np.vstack([p_values(scenario, ratio, draw) for _ in range(runs // BATCH)])


def differing(p: np.ndarray, adjustment: str) -> np.ndarray:
    return np.array([adjusted(run, adjustment) < ALPHA for run in p])


def share(found) -> str:
    """With its exact 95% interval."""
    low, high = binomtest(int(np.sum(found)), len(found)).proportion_ci()
    return f"{100 * np.mean(found):.1f} ({100 * low:.1f}–{100 * high:.1f})"


def random_parts(parts: int, runs: int) -> list[bool]:
    """Whether anything marks a part, when the starter corpus's speeches are dealt out at random."""
    sources = [(document.source, len(document.text.split())) for document in read_starter()]
    named, known = {source.id: source for source, _ in sources}, starter_samples()
    weights = [(form, named[id], one.weight) for form, one in known.items() for id in one.sources]
    draw, found = random.Random(0), []
    for _ in range(runs):
        dealt = [(replace(source, genre=str(draw.randrange(parts))), n) for source, n in sources]
        found.append(any(one.marks for one in compare_parts(weights, dealt, "genre").differences))
    return found


def main() -> None:
    print("| Design | False: `holm` | `fdr` | One named item | Power: `holm` | One named item |")
    print("|---|--:|--:|--:|--:|--:|")
    for scenario in SCENARIOS:
        null, true = simulated(scenario, 1, 2000), simulated(scenario, scenario.ratio, 400)
        ends = min(1, null.shape[1] - 1)  # the contrast of the first group with the last
        false = [differing(null, name).any(axis=(1, 2)) for name in ("holm", "fdr")]
        power = differing(true, "holm")[:, ends, CHANGED]
        alone = [p[:, ends, CHANGED] < ALPHA for p in (null, true)]
        figures = map(share, (*false, alone[0], power, alone[1]))
        print(f"| {scenario.name} | {' | '.join(figures)} |", flush=True)
    for parts, runs in (2, 200), (5, 100):
        print(f"\n{parts} random parts, {runs} runs: {share(random_parts(parts, runs))}")


if __name__ == "__main__":
    main()

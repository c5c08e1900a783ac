"""From uses to feature counts (thesis 3.2)."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from connectary.chosen_language import LANGUAGE
from connectary.lexicon.uses import Use
from connectary.mine.features.profiles import ABSTRACT, BOTH, FIRST, MARKER, SECOND, USAGE, Feature

CLAUSAL = Feature(USAGE, BOTH, "CLAUSAL")
HAS_FIRST = Feature(USAGE, FIRST, "KNOWN")
PLACE = "PLACE="


def count_features(uses: Iterable[Use]) -> Counter[Feature]:
    """How often each feature occurs in these uses. Counts of separate batches can be added up."""
    counts: Counter[tuple[str, str, str]] = Counter()
    for use in uses:
        first, second = LANGUAGE.arguments(use)
        found = _markers(use, first, second)
        pair = LANGUAGE.pair_features(use, first, second)
        found += [(ABSTRACT, BOTH, name) for name in pair]
        found.append((USAGE, BOTH, PLACE + LANGUAGE.position(use, first, second)))
        found += [CLAUSAL] * LANGUAGE.is_clausal(use) + [HAS_FIRST] * (first is not None)
        for side, clause in ((FIRST, first), (SECOND, second)):
            if clause is not None:
                found += [(family, side, word) for family, word in LANGUAGE.words(clause)]
                for name, count in LANGUAGE.clause_features(clause).items():
                    counts[ABSTRACT, side, name] += count
        counts.update(found)
    return Counter({Feature(*feature): count for feature, count in counts.items()})


def count_markers(uses: Iterable[Use]) -> Counter[Feature]:
    """Only the discourse markers of `count_features`, which is several times quicker."""
    return Counter(
        Feature(*found) for use in uses for found in _markers(use, *LANGUAGE.arguments(use))
    )


def _markers(use: Use, first: Any, second: Any) -> list[tuple[str, str, str]]:
    found = LANGUAGE.markers(use, first, second)
    return [(MARKER, SECOND if clause is second else FIRST, form) for clause, form in found]

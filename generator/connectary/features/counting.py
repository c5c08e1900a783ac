"""From uses to feature counts (thesis 3.2)."""

from collections import Counter
from collections.abc import Iterable

from connectary.features import abstract
from connectary.features.arguments import Argument, arguments, is_clausal, is_word
from connectary.features.markers import markers
from connectary.features.profiles import ABSTRACT, BOTH, FIRST, MARKER, SECOND, USAGE, Feature
from connectary.features.words import words
from connectary.lexicon.uses import Use

CLAUSAL = Feature(USAGE, BOTH, "CLAUSAL")
HAS_FIRST = Feature(USAGE, FIRST, "KNOWN")
PLACE = "PLACE="


def count_features(uses: Iterable[Use]) -> Counter[Feature]:
    """How often each feature stands with these uses. Counts of separate uses simply add up."""
    counts: Counter[tuple[str, str, str]] = Counter()
    for use in uses:
        first, second = arguments(use)
        found = [(MARKER, side, form) for side, form in markers(use, first, second)]
        pair = abstract.of_pair(use.sentence, use.occurrence, first, second)
        found += [(ABSTRACT, BOTH, name) for name in pair]
        found.append((USAGE, BOTH, PLACE + _place(use, first, second)))
        found += [CLAUSAL] * is_clausal(use) + [HAS_FIRST] * (first is not None)
        for side, clause in ((FIRST, first), (SECOND, second)):
            if clause is not None:
                found += [(family, side, word) for family, word in words(clause)]
                for name, count in abstract.of_clause(clause).items():
                    counts[ABSTRACT, side, name] += count
        counts.update(found)
    return Counter({Feature(*feature): count for feature, count in counts.items()})


def count_markers(uses: Iterable[Use]) -> Counter[Feature]:
    """Only the discourse markers of `count_features`, which is several times quicker."""
    return Counter(
        Feature(MARKER, *found) for use in uses for found in markers(use, *arguments(use))
    )


def _place(use: Use, first: Argument | None, second: Argument) -> str:
    """Where the connective stands, more finely than the thesis's POSITION."""
    parse, start = use.sentence, use.occurrence.tokens[0]
    if start > _onset(second):
        ends = not any(token > start and is_word(parse, token) for token in second.tokens)
        return "FINAL" if ends else "MEDIAL"
    if first is None or use.occurrence.first is None:
        return "NEW-SENTENCE"
    if start > first.head:
        return "BETWEEN"
    return "INTERRUPTING" if start > _onset(first) and second.head < first.head else "FRONTED"


def _onset(clause: Argument) -> int:
    subject = clause.subject
    return clause.head if subject is None else min(subject, clause.head)

"""Candidates, rules and the classifier in order."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import xxhash

from connectary.english.clauses import is_finite, tokens_of
from connectary.english.extents import clauses_of
from connectary.english.rules import Reading, rule_for
from connectary.english.rules.pairs import read_pair
from connectary.files.shipped import shipped
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Occurrence
from connectary.lexicon.vocabulary import Category, Connective, EventNouns, Span
from connectary.mining.identification.classifier import Classifier, shipped_classifier
from connectary.mining.identification.context_features import cues
from connectary.mining.prefilter import Prefilter

WORD_LISTS = (
    *("degree_heads", "manner_verbs", "noun_takers", "otherwise_takers", "participle_takers"),
    *("particles", "question_verbs", "reason_governors", "reporting_verbs", "state_verbs"),
    *("stipulating_nouns", "event_nouns", "not_event_nouns", "that_takers", "unreal_modals"),
)


class Hypothesis(NamedTuple):
    """A candidate that the rules can read as joining two things."""

    form: str
    spans: tuple[Span, ...]
    parts: list[range]  # the tokens of each span
    reading: Reading


class Identifier:
    """Finds the connectives of an inventory in a parsed sentence.

    With `event_nouns` it also finds "despite the delay", which is no part of that entry's count.
    """

    def __init__(
        self,
        inventory: Mapping[str, Connective],
        classifier: Classifier | None = None,
        event_nouns: bool = False,
    ) -> None:
        self._inventory = inventory
        self._prefilter = Prefilter(inventory, event_nouns)
        self._event_nouns = event_nouns
        self._rules = {form: rule_for(connective) for form, connective in inventory.items()}
        self._classifier = classifier or shipped_classifier()

    def identify(self, parse: Parse, has_previous: bool = True) -> list[Occurrence]:
        """The uses, left to right. The longest form wins: "even though" is no use of "though".

        Where no sentence comes before, a connective needs both of its clauses in this one.
        """
        taken: set[int] = set()
        found = []
        for hypothesis in sorted(self.hypotheses(parse), key=_longest_first):
            tokens = [token for part in hypothesis.parts for token in part]
            if taken.isdisjoint(tokens) and self._accepts(parse, hypothesis):
                taken.update(tokens)
                if has_previous or hypothesis.reading.first is not None:
                    noun = self._takes_noun(parse, hypothesis)
                    found.append(_occurrence(parse, hypothesis, tokens, noun))
        return sorted(found, key=lambda occurrence: occurrence.spans)

    def hypotheses(self, parse: Parse) -> Iterator[Hypothesis]:
        """Every candidate that has a reading, whether or not the rules object to it."""
        for form, spans in self._prefilter.candidates(parse.text):
            parts = [tokens_of(parse, span) for span in spans]
            if not all(parts):
                continue
            if len(parts) == 1:
                reading = self._rules[form](parse, parts[0])
            else:
                reading = read_pair(parse, self._rules[form], self._inventory[form].category, parts)
            if reading:
                yield Hypothesis(form, spans, parts, reading)

    def _takes_noun(self, parse: Parse, hypothesis: Hypothesis) -> bool:
        noun = parse.tags[hypothesis.reading.second].startswith("NN")
        return noun and self._inventory[hypothesis.form].event_nouns is not None

    def _accepts(self, parse: Parse, hypothesis: Hypothesis) -> bool:
        form, _, parts, reading = hypothesis
        if self._takes_noun(parse, hypothesis):
            wanted = self._event_nouns or self._inventory[form].event_nouns is EventNouns.COUNTED
            return wanted and not reading.objection
        if self._classifier.judges(form, reading.category):
            return self._classifier.accepts(cues(parse, form, parts[0], reading))
        return not reading.objection


def _longest_first(hypothesis: Hypothesis) -> tuple[int, int, int]:
    spans = hypothesis.spans
    length = sum(end - start for start, end in spans)
    return -length, spans[-1][1] - spans[0][0], spans[0][0]


def _occurrence(parse: Parse, hypothesis: Hypothesis, tokens: list[int], noun: bool) -> Occurrence:
    form, spans, parts, reading = hypothesis
    first, second = clauses_of(parse, parts, reading)
    clausal = (
        first is not None
        and reading.category is not Category.PREPOSITION
        and is_finite(parse, first.head)
        and is_finite(parse, second.head, second.tokens[0] - 1)
    )
    return Occurrence(form, reading.category, spans, tokens, clausal, first, second, noun)


@cache
def fingerprint() -> str:
    """A hash of the rules and their data, by which a store notices that they have changed."""
    package = Path(__file__).parent
    files = [
        *sorted(package.glob("*.py")),
        *sorted(package.parents[1].joinpath("english").rglob("*.py")),
        package.parent / "prefilter.py",
        *sorted(shipped("content/identification").glob("*.tsv")),
        *(shipped(f"content/words/{name}.txt") for name in WORD_LISTS),
    ]
    texts = (file.read_text(encoding="utf-8") for file in files)
    return xxhash.xxh3_64_hexdigest("\0".join(texts).encode())

"""Which strings of a parsed sentence are connectives, and in which sense.

The prefilter proposes strings, the rules find the two clauses that each would join, and the model
decides. It first tries from the parse alone, and runs its encoder only where that leaves a doubt.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from connectary.chosen_language import LANGUAGE
from connectary.detect.model import runtime
from connectary.detect.model.inputs import Hypothesis, excerpts, labels
from connectary.detect.prefilter import Prefilter
from connectary.lexicon.parse import Parse
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.subentries import ChosenBy, SenseChoice
from connectary.lexicon.uses import Occurrence
from connectary.lexicon.vocabulary import Category, Connective

SURE = 0.95  # a use or a sense this probable from the parse alone does not need the encoder
OVERRULES = 0.8  # a use more probable than this is accepted despite an objection of the rules

ParsedSentence = tuple[Parse, str | None]  # with the text of the sentence before


class Decision(NamedTuple):
    hypothesis: Hypothesis
    probability: float  # that it is a connective
    sense: SenseChoice | None = None  # None for a form that the list of senses lacks

    @property
    def is_use(self) -> bool:
        return self.probability > (OVERRULES if self.hypothesis.reading.objection else 0.5)

    @property
    def is_settled(self) -> bool:
        sure_sense = self.sense is None or self.sense.probability >= SURE
        return self.probability <= 1 - SURE or (self.probability >= SURE and sure_sense)


class Identifier:
    """Without `model` the encoder is never run, and the parse settles every candidate."""

    def __init__(self, inventory: Mapping[str, Connective], model: bool = True) -> None:
        self.inventory, self.model = inventory, model
        self.prefilter = Prefilter(inventory)

    def identify(self, sentences: Sequence[ParsedSentence]) -> list[list[Occurrence]]:
        """Each sentence's connectives, left to right."""
        hypotheses = [list(self.hypotheses(parse)) for parse, _ in sentences]
        pairs = zip(sentences, hypotheses, strict=True)
        decided = _decisions([(parse, one) for (parse, _), its in pairs for one in its])
        found = []
        for sentence, its in zip(sentences, hypotheses, strict=True):
            decisions = list(islice(decided, len(its)))
            decisions = _with_encoder(sentence, decisions) if self.model else decisions
            found.append(self.resolve(sentence[0], (d for d in decisions if d.is_use)))
        return found

    def hypotheses(self, parse: Parse) -> Iterator[Hypothesis]:
        """Every candidate that the rules can read as joining two things, left to right.

        The model weighs their objections, with one exception: a preposition such as "despite" is
        dropped before a noun that is not listed as naming an event.
        """
        for form, spans in sorted(self.prefilter.candidates(parse.text), key=lambda c: c.spans):
            parts = [parse.tokens_of(span) for span in spans]
            if all(parts) and (reading := LANGUAGE.read(self.inventory[form], parse, parts)):
                hypothesis = Hypothesis(form, spans, parts, reading)
                if not (reading.objection and self._takes_noun(parse, hypothesis)):
                    yield hypothesis

    def resolve(self, parse: Parse, accepted: Iterable[Decision]) -> list[Occurrence]:
        """The uses, left to right. The longest form wins: "even though" is no use of "though"."""
        found = [self._occurrence(parse, one) for one in _without_overlaps(accepted)]
        found.sort(key=lambda occurrence: occurrence.spans)
        followed = zip_longest(found, found[1:])
        return [one for one, then in followed if not _repeated(parse, one, then)]

    def _takes_noun(self, parse: Parse, hypothesis: Hypothesis) -> bool:
        allowed = self.inventory[hypothesis.form].event_noun
        return allowed and LANGUAGE.is_noun(parse, hypothesis.reading.second)

    def _occurrence(self, parse: Parse, decision: Decision) -> Occurrence:
        form, spans, parts, reading = decision.hypothesis
        first, second = LANGUAGE.clauses_of(parse, parts, reading)
        categories = {one.kind: one.category for one in listed_senses().get(form, ())}
        category = reading.category
        if decision.sense and len(set(categories.values())) > 1:
            category = categories[decision.sense.kind] or category
        clausal = (
            first is not None
            and category is not Category.PREPOSITION
            and LANGUAGE.is_finite(parse, first.head, 0)
            and LANGUAGE.is_finite(parse, second.head, second.tokens[0])
        )
        tokens, noun = _tokens(decision), self._takes_noun(parse, decision.hypothesis)
        return Occurrence(
            form, category, spans, tokens, clausal, first, second, noun, decision.sense
        )


def likeliest_sense(form: str, probabilities: runtime.Floats, by: ChosenBy) -> SenseChoice:
    """The most probable sense, given one row of `Predictions.kinds`."""
    best = int(probabilities.argmax())
    by = ChosenBy.LIST if len(listed_senses().get(form, ())) == 1 else by
    return SenseChoice(list(labels().kinds)[best], round(float(probabilities[best]), 3), by)


def _decisions(
    candidates: Sequence[tuple[Parse, Hypothesis]], vectors: runtime.Floats | None = None
) -> Iterator[Decision]:
    """The model's decisions. The rules alone decide an added form, which it was not trained on."""
    if not candidates:
        return
    use, kinds, _ = runtime.predict_uses(candidates, vectors)
    by = ChosenBy.PARSE if vectors is None else ChosenBy.MODEL
    for (_, one), probability, its in zip(candidates, use.tolist(), kinds, strict=True):
        if one.form in labels().forms:
            yield Decision(one, probability, likeliest_sense(one.form, its, by))
        else:
            yield Decision(one, float(not one.reading.objection))


def _with_encoder(sentence: ParsedSentence, decisions: list[Decision]) -> list[Decision]:
    """Run the encoder on each unsettled candidate that is not part of a longer, sure use."""
    sure = [one for one in decisions if one.probability >= SURE]
    doubts = [
        one.hypothesis
        for one in decisions
        if not one.is_settled and one in _without_overlaps([*sure, one])
    ]
    if not doubts:
        return decisions
    vectors = np.vstack([runtime.encode(excerpt) for excerpt in excerpts(*sentence, doubts)])
    again = _decisions([(sentence[0], one) for one in doubts], vectors)
    return [next(again) if one.hypothesis in doubts else one for one in decisions]


def _without_overlaps(decisions: Iterable[Decision]) -> Iterator[Decision]:
    def longest_first(decision: Decision) -> tuple[int, int, int]:
        spans = decision.hypothesis.spans
        return -sum(end - start for start, end in spans), spans[-1][1] - spans[0][0], spans[0][0]

    taken: set[int] = set()
    for decision in sorted(decisions, key=longest_first):
        if taken.isdisjoint(tokens := _tokens(decision)):
            taken.update(tokens)
            yield decision


def _tokens(decision: Decision) -> list[int]:
    return [token for part in decision.hypothesis.parts for token in part]


def _repeated(parse: Parse, one: Occurrence, then: Occurrence | None) -> bool:
    """True of the first "but" in "But, but nobody came": a speaker's fresh start is one use."""
    if then is None or then.form != one.form or len(one.spans) > 1:
        return False
    return not any(map(str.isalnum, parse.text[one.spans[0][1] : then.spans[0][0]]))

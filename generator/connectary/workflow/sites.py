"""Finds the connectives in typed passages, and rewrites a passage with a substitute for one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import NamedTuple

from msgspec.structs import replace

from connectary.chosen_language import LANGUAGE
from connectary.detect.detector import Analysis, Detector
from connectary.lexicon.sources import Source
from connectary.lexicon.uses import Clause, Occurrence, Use
from connectary.lexicon.vocabulary import GAP, Category, Connective

WRITTEN_WHOLE = 2000  # characters. Of a longer passage, only the changed sentences are returned

_TYPED = Source(id="typed", title="typed")


class Site(NamedTuple):
    """A use, with the sentences of its passage before and after the one or two that it joins."""

    use: Use
    before: Sequence[str]
    after: Sequence[str]

    def written(
        self, original: Connective, substitute: Connective, spelling: str
    ) -> tuple[str | None, tuple[str, ...]]:
        """The passage rewritten with the substitute, in this `spelling`, and what changed."""
        use = self.use
        if use.occurrence.category is Category.ADVERBIAL:  # as "since" is in "has since left"
            original = replace(original, category=Category.ADVERBIAL)
        previous = f"{use.previous.text} " if use.previous else ""
        spans = tuple((a + len(previous), b + len(previous)) for a, b in use.occurrence.spans)
        text, spans, notes = LANGUAGE.swap(
            previous + use.sentence.text, spans, original, substitute
        )
        if text is None:
            return None, notes
        if spelling != substitute.form and spelling.count(GAP) + 1 == len(spans):
            for (start, end), part in reversed(list(zip(spans, spelling.split(GAP), strict=True))):
                if not text[start:].lower().startswith(f"{part} "):  # as "so as to" may
                    cased = part[0].upper() + part[1:] if text[start].isupper() else part
                    text = text[:start] + cased + text[end:]
        return " ".join([*self.before, text, *self.after]), notes


def sites_in(passages: Iterable[Sequence[str]], detector: Detector) -> Iterator[list[Site]]:
    """The connectives of each passage, which is given as a list of sentences."""
    passages, ahead = tee(passages)  # the detector reads ahead, to fill its batches
    analyses = detector.analyse(
        pair for own in ahead for pair in zip(own, [None, *own], strict=False)
    )
    for sentences in passages:
        yield list(_sites(sentences, islice(analyses, len(sentences))))


def _sites(sentences: Sequence[str], analyses: Iterable[Analysis]) -> Iterator[Site]:
    context = sentences if len(" ".join(sentences)) <= WRITTEN_WHOLE else []
    previous = None
    for at, (parse, occurrences) in enumerate(analyses):
        linking = {token for one in occurrences for token in one.tokens}
        for parsed in occurrences:
            settled = parsed.first or parsed.tokens[0] - 2 in linking  # "Then, too, ..."
            one = parsed if settled else _with_first_clause(parsed, parse.words)
            use = Use("", one, parse, None if one.first else previous, (), _TYPED, 0.0)
            yield Site(use, context[: at - 1 if use.previous else at], context[at + 1 :])
        previous = parse


def _with_first_clause(found: Occurrence, words: Sequence[str]) -> Occurrence:
    """Recover from the punctuation a first clause that the parser missed, as with imperatives.

    It finds "Hurry up" in "Hurry up, otherwise we lose", but nothing in "The flat, too, is cold".
    """
    start, end = found.tokens[0], found.tokens[-1] + 1
    subordinate = found.category is Category.SUBORDINATOR
    if ";" in words[:start]:
        first = range(max(at for at in range(start) if words[at] == ";"))
    elif subordinate and start == 0 and "," in words[end + 2 :]:
        first = range(words.index(",", end + 2) + 1, len(words))
    elif start > 2 and words[end:] and words[end][0].isalnum():
        first = range(start if subordinate or words[start - 1] == "," else 0)
    else:
        return found
    if not first:
        return found
    rest = [token for token in found.second.tokens if token not in first]
    second = replace(found.second, tokens=rest)
    return replace(found, first=Clause(first[0], list(first)), second=second)

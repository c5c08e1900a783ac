"""What the model is given, in training and in use: word pieces, and features of the parse."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tokenizers import BertWordPieceTokenizer
from xxhash import xxh3_64_intdigest

from connectary.chosen_language import LANGUAGE
from connectary.files.shipped import shipped
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.language import Reading
from connectary.lexicon.parse import Parse
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.senses import senses
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import Span

VOCABULARY = "content/model/vocabulary.txt"
START, SEPARATOR, MASK = 101, 102, 103  # the ids of [CLS], [SEP] and [MASK]

BEFORE, AFTER = 30, 22  # word pieces that are read on either side of a candidate
LONGEST_EXCERPT = 128  # word pieces, up to which the candidates of a sentence are read together
GAP_WINDOW = 40  # word pieces that are read around a hidden connective
LEAD_IN = 4  # of those, how many precede a gap that stands before both clauses

FEATURES = 40  # room for a candidate's features
BUCKETS = 2**15  # into which features are hashed. Bucket 0 is padding


class Hypothesis(NamedTuple):
    """A candidate string, with the two clauses that it would join if it were a connective."""

    form: str
    spans: tuple[Span, ...]
    parts: list[range]  # the tokens of each span
    reading: Reading

    @classmethod
    def of(cls, use: Use) -> "Hypothesis":
        found, tokens = use.occurrence, use.occurrence.tokens
        part = use.sentence.tokens_of(found.spans[0]) or range(tokens[0], tokens[-1] + 1)
        first = found.first.head if found.first else None
        reading = Reading(found.category, first, found.second.head)
        return cls(found.form, found.spans, [part], reading)


class Excerpt(NamedTuple):
    """Word pieces that are encoded together, and where in them each candidate is."""

    pieces: list[int]
    # For each candidate: its first piece, its last, and that of the head of its clause.
    places: list[tuple[int, int, int]]


class Labels(NamedTuple):
    """The rows and columns of the model's tables. Row 0 stands for whatever is not listed."""

    forms: dict[str, int]
    kinds: dict[str, int]
    senses: dict[tuple[str, str], int]  # by form and kind


@cache
def labels() -> Labels:
    listed = [(form, sense.kind) for form, own in listed_senses().items() for sense in own]
    return Labels(
        {form: row for row, form in enumerate(load_inventory(), start=1)},
        {kind: column for column, kind in enumerate(senses())},
        {sense: row for row, sense in enumerate(listed, start=1)},
    )


def parse_features(parse: Parse, hypothesis: Hypothesis) -> list[list[int]]:
    """Each feature's hash bucket, twice: one shared by the category, and one for the form alone."""
    form, _, parts, reading = hypothesis
    found = ["", *LANGUAGE.context_features(parse, parts[0], reading)]
    padding = [0] * (FEATURES - len(found))
    return [
        [1 + xxh3_64_intdigest(f"{scope} {name}".encode()) % (BUCKETS - 1) for name in found]
        + padding
        for scope in (reading.category.value, form)
    ]


def excerpts(
    parse: Parse, previous: str | None, hypotheses: Sequence[Hypothesis]
) -> Iterator[Excerpt]:
    """The text around some candidates of one sentence, which must come from left to right.

    The sentence before is read only if a candidate would link back to it.
    """
    encoded = _tokenizer().encode(parse.text, add_special_tokens=False)
    links_back = previous and any(one.reading.first is None for one in hypotheses)
    lead = [*pieces_of(previous or "")[-BEFORE:], SEPARATOR] if links_back else []
    pieces, starts = lead + encoded.ids, [start for start, _ in encoded.offsets]

    def piece_at(offset: int) -> int:
        return len(lead) + max(bisect_right(starts, offset) - 1, 0)

    groups: list[list[tuple[int, int, int]]] = []
    for _, spans, _, reading in hypotheses:
        first, last = piece_at(spans[0][0]), piece_at(spans[-1][1] - 1)
        head = piece_at(parse.starts[reading.second])
        last = min(last, first + LONGEST_EXCERPT - BEFORE - AFTER)
        if not groups or last - groups[-1][0][0] > LONGEST_EXCERPT - BEFORE - AFTER:
            groups.append([])
        groups[-1].append((first, last, head))
    for group in groups:
        start = max(group[0][0] - BEFORE, 0)
        stop = min(max(last for _, last, _ in group) + AFTER + 1, len(pieces))
        places = [
            (first - start + 1, last - start + 1, min(max(head, start), stop - 1) - start + 1)
            for first, last, head in group
        ]
        yield Excerpt([START, *pieces[start:stop], SEPARATOR], places)


def gap_excerpt(use: Use) -> Excerpt:
    """The passage with its connective hidden: "it rained, [MASK] she left" for *however*."""
    before, after, between = LANGUAGE.around_gap(use)
    left, right = pieces_of(before), pieces_of(after)
    kept = min(len(left), max(GAP_WINDOW // 2, GAP_WINDOW - len(right)) if between else LEAD_IN)
    pieces = [START, *left[len(left) - kept :], MASK, *right[: GAP_WINDOW - kept], SEPARATOR]
    return Excerpt(pieces, [(kept + 1,) * 3])


def pieces_of(text: str) -> list[int]:
    return _tokenizer().encode(text, add_special_tokens=False).ids


@cache
def _tokenizer() -> BertWordPieceTokenizer:
    return BertWordPieceTokenizer(str(shipped(VOCABULARY)))

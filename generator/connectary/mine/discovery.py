"""Finds strings that behave like connectives but are not in the inventory (thesis 7.2).

Cheap patterns of punctuation and pronouns propose strings. For the likeliest, a few sentences are
then parsed, to see whether the string is a constituent that introduces or links a clause.
"""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from connectary.chosen_language import LANGUAGE
from connectary.corpus.documents import Document
from connectary.detect import spacy_model as parser
from connectary.detect.prefilter import Prefilter
from connectary.detect.sentences import sentences_of
from connectary.lexicon.allow_list import AllowList
from connectary.lexicon.inventory import headwords_of
from connectary.lexicon.sources import Source
from connectary.lexicon.vocabulary import Category, Connective, Span
from connectary.mine.scan import key_of
from connectary.progress import Progress, silent

SENTENCES = 150_000  # the most that are studied. A larger corpus is sampled by hash
LONGEST_SENTENCE = 400  # characters
LONGEST_FORM = 6  # words
SHORTLIST = {Category.SUBORDINATOR: 300, Category.ADVERBIAL: 100, Category.PREPOSITION: 80}
TRIALS = (4, 16)  # sentences parsed at first, and in all if any of those is verified
EXAMPLES = 3
UNFAMILIAR = 0.5  # the factor on a score if no known connective has any of the string's words
FRONTED = 0.7  # the factor for adverbials, since the parse cannot tell "even so" from "sadly"

_STRETCH = re.compile(r"(?:^|(?<=[,;:—(“\"]))\s?([^\W\d_]+(?: [^\W\d_]+)*)(?=(, )?)")


class Sighting(Struct, frozen=True):
    """A sentence in which a proposed string stands where a connective could."""

    text: str
    spans: tuple[Span, ...]
    source: Source


class Discovery(Struct, frozen=True):
    """A string that may be a connective."""

    form: str
    category: Category
    score: float
    matches: int  # of the string, in the sentences studied
    parsed: int  # how many of those were parsed
    verified: int  # how many of the parsed behave like a connective
    examples: tuple[Sighting, ...]


class _Proposal(Struct):
    """A string that might be a connective, and what the search for it has found."""

    form: str
    category: Category
    prior: float  # favours the words of known connectives: "only if" over "suggesting that"
    matches: int = 0
    cued: int = 0  # the matches that are followed by what looks like the start of a clause
    sightings: list[Sighting] = []  # the first few of those


def sample_sentences(documents: Iterable[Document]) -> dict[str, Source]:
    """Up to SENTENCES distinct sentences, chosen and ordered by their hash."""
    kept: dict[str, Source] = {}

    def thinned() -> dict[str, Source]:
        chosen = heapq.nsmallest(SENTENCES, kept, key=key_of)
        return {text: kept[text] for text in chosen}

    for document in documents:
        for text in sentences_of(document.text):
            if len(text) <= LONGEST_SENTENCE and (text not in kept or not document.source.display):
                kept[text] = document.source
        if len(kept) > 2 * SENTENCES:
            kept = thinned()
    return thinned()


def discover(
    sentences: Mapping[str, Source],
    inventory: Mapping[str, Connective],
    progress: Progress = silent,
) -> list[Discovery]:
    """The strings that behave like connectives, best first.

    The score is the smoothed share of parsed matches that were verified, times the logarithm of the
    estimated number of uses. It is lowered for a string that mostly stands where no connective
    could, and for one whose words occur in no known connective.
    """
    known, known_words = headwords_of(inventory), set(" ".join(inventory).split())
    proposals = {}
    for form, category in sorted((_modified(sentences, inventory) | _patterned(sentences)).items()):
        if form not in known:
            familiar = fmean(word in known_words for word in form.split())
            weight = FRONTED if category is Category.ADVERBIAL else 1
            prior = weight * (UNFAMILIAR + (1 - UNFAMILIAR) * familiar)
            proposals[form] = _Proposal(form, category, prior)
    _search(sentences, proposals, inventory)
    shortlist = []
    for category, size in SHORTLIST.items():
        cued = (one for one in proposals.values() if one.category is category and one.cued > 1)
        shortlist += heapq.nlargest(size, cued, lambda p: p.prior**2 * p.cued**2 / p.matches)
    found = map(_verified, progress(shortlist, "Parsing the likeliest strings", len(shortlist)))
    return sorted((one for one in found if one.verified > 1), key=lambda d: (-d.score, d.form))


def _patterned(sentences: Iterable[str]) -> dict[str, Category]:
    """Propose strings, each with its likeliest category.

    A string between punctuation and a subject pronoun may be a subordinator, and one before a
    gerund a preposition. One that opens a sentence before a comma may be an adverbial.
    """
    subjects = LANGUAGE.word_list("subject_pronouns")
    barred = LANGUAGE.word_list("never_in_connectives")
    seen: dict[str, Counter[Category]] = defaultdict(Counter)
    for sentence in sentences:
        for stretch in _STRETCH.finditer(sentence):
            words = stretch[1].lower().split()
            if words[0] in LANGUAGE.word_list("plain_coordinators"):
                del words[0]
            for length, word in enumerate(words[: LONGEST_FORM + 1]):
                if word in subjects and length:
                    seen[" ".join(words[:length])][Category.SUBORDINATOR] += 1
                if length > 1 and re.match(LANGUAGE.gerund, word):
                    seen[" ".join(words[:length])][Category.PREPOSITION] += 1
                if word in subjects or word in barred:
                    break
            else:
                if stretch[2] and stretch.start() == 0 and 0 < len(words) <= LONGEST_FORM:
                    seen[" ".join(words)][Category.ADVERBIAL] += 1
    return {form: votes.most_common(1)[0][0] for form, votes in seen.items()}


def _modified(sentences: Iterable[str], inventory: Mapping[str, Connective]) -> dict[str, Category]:
    """Propose modified subordinators, such as "long before".

    The first word must be an adverb, a known modifier or another subordinator.
    """
    known = inventory.values()
    heads = {c.form for c in known if c.category is Category.SUBORDINATOR}
    modifiers = ({c.modifier for c in known} | heads) - LANGUAGE.word_list("plain_coordinators")
    return {
        f"{word} {head}": Category.SUBORDINATOR
        for sentence in sentences
        for word, head in pairwise(sentence.lower().split())
        if head in heads
        and word.isalpha()
        and (word in modifiers or word.endswith(LANGUAGE.adverb_ending))
    }


def _search(
    sentences: Mapping[str, Source],
    proposals: Mapping[str, _Proposal],
    inventory: Mapping[str, Connective],
) -> None:
    """Count each proposal's matches, but for those in a known form: "soon as" in "as soon as"."""
    openers = LANGUAGE.word_list("subject_pronouns") | LANGUAGE.word_list("articles")
    cues = {
        Category.SUBORDINATOR: re.compile(rf",? (?:{'|'.join(openers)})\b", re.I),
        Category.PREPOSITION: re.compile(f" {LANGUAGE.gerund}"),
        Category.ADVERBIAL: re.compile(","),
    }
    sought = {form: Connective(form, one.category) for form, one in proposals.items()}
    prefilter = Prefilter({**inventory, **sought})
    for text, source in sentences.items():
        found = [(form, spans[0]) for form, spans in prefilter.candidates(text)]
        known = [span for form, span in found if form not in proposals and " " in form]
        for form, (start, end) in found:
            if form not in proposals or any(a <= start and end <= b for a, b in known):
                continue
            one = proposals[form]
            one.matches += 1
            in_place = start == 0 or one.category is not Category.ADVERBIAL
            if in_place and cues[one.category].match(text, end):
                one.cued += 1
                if one.cued <= TRIALS[-1]:
                    one.sightings.append(Sighting(text, ((start, end),), source))


def _verified(one: _Proposal) -> Discovery:
    """Parse some of a string's sightings, and score it by how many behave like a connective."""
    verified: list[Sighting] = []
    parsed = 0
    for limit in TRIALS:
        trial = one.sightings[parsed:limit]
        for sighting, parse in zip(trial, parser.parse([s.text for s in trial]), strict=True):
            words = parse.tokens_of(sighting.spans[0])
            if words and LANGUAGE.behaves_as(one.category, parse, words):
                verified.append(sighting)
        parsed += len(trial)
        if not verified:
            break
    score = len(verified) / (parsed + 2) * math.log1p(one.cued * len(verified) / parsed)
    score = round(score * one.prior * (one.cued / one.matches) ** 0.25, 3)
    public = sorted((s for s in verified if s.source.display), key=lambda s: len(s.text))
    allowed = AllowList()
    examples = tuple(replace(s, source=allowed.source(s.source)) for s in public[:EXAMPLES])
    return Discovery(one.form, one.category, score, one.matches, parsed, len(verified), examples)

"""Scores how well a passage would serve as a dictionary example.

The `faults` functions return penalty points, so zero is best. The cheap ones let mining discard
most passages before it parses them or scores them in full.
"""

import re
from functools import lru_cache
from itertools import pairwise, takewhile

from connectary.english.data import word_list
from connectary.english.features.abstract import NULL, verb_group
from connectary.english.features.arguments import Argument, arguments, is_clausal
from connectary.english.tokens import sentence_of, tokens_at
from connectary.lexicon.language import UnparsedUse
from connectary.lexicon.parse import Parse
from connectary.lexicon.usage import RECENT
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import Category

IDEAL_WORDS = range(9, 23)
_MOST_WORDS = 30  # in a short passage
_MODERN_YEAR = 1990
_WORD = re.compile(r"[a-z]+")
_NAME = re.compile(r" [A-Z][a-z]")
_SECOND_CLAUSE = re.compile(r";|\w,? (?:and|but)(?: \w+){0,2},?$")
_LINKING = ("and", "but", "so", "or", "yet", "now", "then", "also", "well", "yes")
_COMPLEMENTS = ("ccomp", "csubj", "csubjpass", "relcl", "acl", "xcomp")
_WHOLE = re.compile(r"[“\"‘]?[A-Z].*[\w)”\"’%][.?!][”\"’]?")
_CLUTTER = re.compile(r"[()\[\]{}<>=_*/\\|#`~^+…]|\.\.\.| - |--|\s[,.;:]|\b[A-Z]{2,}|\d[\d,.]*")
_BREAKS = re.compile(r"[,;:—–“\"]")
_CONTENT = ("NN", "VB", "JJ", "RB", "FW")
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"))


def length_and_age_faults(words: int, year: int | None) -> float:
    """Zero for a recent sentence of about fifteen words."""
    faults = 0.25 * max(words - IDEAL_WORDS[-1], 0) + 0.6 * max(IDEAL_WORDS[0] - words, 0)
    if year is not None:
        faults += min(max(_MODERN_YEAR - year, 0) / 40, 3) + 2 * (year < RECENT)
    return faults


def unparsed_faults(passage: UnparsedUse) -> float:
    """An estimate of `faults` from the text alone, before it is parsed."""
    sentence, previous, spans, category, year = passage
    before = sentence[: spans[0][0]].rstrip(' "“')
    set_off = not before or before[-1] in ",;:—-" or sentence.startswith(",", spans[0][1])
    if category is Category.ADVERBIAL:
        reaches_back = not _SECOND_CLAUSE.search(before)
    else:
        reaches_back = category is Category.COORDINATOR and not before and len(spans) == 1
    texts = [previous, sentence] if previous and reaches_back else [sentence]
    faults = length_and_age_faults(_counted_words(texts), year) + sum(map(_string_faults, texts))
    faults += 15 * (reaches_back and previous is None)
    faults += 2 * (category in (Category.ADVERBIAL, Category.COORDINATOR) and not set_off)
    if (before or len(texts) > 1) and (opening := _WORD.findall(texts[0].lower())[:1]):
        faults += 1.5 * (opening[0] in word_list("pointing") or opening[0] in _LINKING)
    return faults


def rough_faults(use: Use) -> float:
    """The faults that are quickest to find: length, age and a missing first clause."""
    words = _counted_words([parse.text for parse in _sentences(use)])
    faults = length_and_age_faults(words, use.source.year)
    if use.occurrence.first is None:
        if use.previous is None:
            faults += 15  # half of the relation is missing
        elif use.occurrence.category != Category.ADVERBIAL:
            faults += 1.5 if use.occurrence.category == Category.COORDINATOR else 5  # a fragment
    return faults


def is_short(use: Use) -> bool:
    """Whether the passage can be taken in at a glance."""
    return _counted_words([parse.text for parse in _sentences(use)]) <= _MOST_WORDS


def is_plain_use(use: Use) -> bool:
    """True of "Prices rose. *Accordingly*, we saved", false of "We adjusted *accordingly*"."""
    sentences, occurrence = _sentences(use), use.occurrence
    fragment = occurrence.category not in (Category.ADVERBIAL, Category.COORDINATOR)
    if occurrence.first is None and (use.previous is None or fragment):
        return False
    return (
        all(_form_faults(parse) < 3 for parse in sentences)
        and not _dependence(use)
        and _doubt(use) < 2
        and not _has_rival_reading(use)
    )


def faults(use: Use) -> float:
    """The full penalty. It is zero for a whole, short, plain sentence with a clear use."""
    each = sum(_form_faults(parse) + _wording_faults(parse) for parse in _sentences(use))
    return rough_faults(use) + each + _dependence(use) + _doubt(use)


def _sentences(use: Use) -> list[Parse]:
    joined = use.occurrence.first is None
    return [use.previous, use.sentence] if use.previous and joined else [use.sentence]


def _counted_words(texts: list[str]) -> int:
    """A passage's length in words, with an allowance of 8 words for a second sentence."""
    words = sum(text.count(" ") + 1 for text in texts)
    return max(words - 8 * (len(texts) - 1), min(words, IDEAL_WORDS[0]))


@lru_cache(maxsize=4096)
def _punctuation_faults(text: str) -> float:
    paired = all(text.count(left) == text.count(right) for left, right in _PAIRS)
    whole = paired and text.count('"') % 2 == 0 and _WHOLE.fullmatch(text) is not None
    return (
        6 * (not whole)
        + 1.5 * ("?" in text)
        + 0.9 * len(_CLUTTER.findall(text))
        + 0.35 * len(_BREAKS.findall(text))
    )


@lru_cache(maxsize=20_000)
def _string_faults(text: str) -> float:
    words = _WORD.findall(text.lower())
    return (
        _punctuation_faults(text)
        + 3 * len(word_list("distressing").intersection(words))
        + 1 * len(word_list("archaic").intersection(words))
        + 0.5 * len(_NAME.findall(text))
        + 3 * (len(words) < 4)
    )


def _form_faults(parse: Parse) -> float:
    """A penalty for text that is not one complete, cleanly punctuated sentence."""
    root, *others = [token for token in sentence_of(parse) if token.head is token]
    return (
        _punctuation_faults(parse.text)
        + 3 * (not root.subject() and root.tag != "VB")
        + 2 * (len(others) + parse.deps.count("dep"))
    )


def _wording_faults(parse: Parse) -> float:
    """A penalty for words that are not plain, modern, edited English."""
    words, familiar = parse.words, word_list("familiar")
    spaced = f" {' '.join(words)} "
    strange = [
        lemma
        for lemma, tag in zip(parse.lemmas, parse.tags, strict=True)
        if tag.startswith("NNP") or (lemma not in familiar and tag[:2] in _CONTENT)
    ]
    return (
        3 * len(word_list("distressing").intersection(parse.lemmas))
        + 1 * len(word_list("archaic").intersection(words))
        + 1.5 * len([filler for filler in word_list("fillers") if f" {filler} " in spaced])
        + 1.5 * parse.tags.count("UH")
        + 2 * len([word for word, following in pairwise(words) if word == following])
        + 0.6 * len(strange)
    )


def _dependence(use: Use) -> float:
    """A penalty for depending on earlier text, as "But they did it anyway" does."""
    parse = _sentences(use)[0]
    own = use.occurrence.tokens if parse is use.sentence else []
    opening = [token for token in sentence_of(parse) if token.i not in own and token.is_word]
    before_noun = takewhile(lambda token: not token.tag.startswith("NN"), opening[:6])
    pointing = sum(0.8 for token in before_noun if token.word in word_list("pointing"))
    return pointing + 1.5 * any(t.i < 2 and t.tag in ("CC", "UH", "RB") for t in opening[:1])


def _doubt(use: Use) -> float:
    """A penalty for signs that the use is atypical, or that its clauses were found wrongly."""
    found, (first, second) = use.occurrence, arguments(use)
    clauses, sentence = [first, second] if first else [second], second.head.sentence
    words = tokens_at(use.sentence, found.tokens)
    doubt = 0.7 * len(use.others)
    doubt += 1.5 * (not found.first and any(not other.first for other in use.others))
    doubt += 2.0 * (not is_clausal(use) and found.category != Category.PREPOSITION)
    doubt += sum(2.0 for clause in clauses if sum([t.is_word for t in clause.tokens]) < 3)
    doubt += 2.0 * (first is not None and verb_group(first).mood == NULL)
    doubt += 0.5 * sum(len(clause.embedded) for clause in clauses)
    doubt += 4.0 * (first is not None and _overlap(first, second) > 0.6)  # mere repetition
    if found.category == Category.ADVERBIAL:
        # After the verb, an adverbial often belongs to a phrase: "fruit, for example pears".
        doubt += 2.0 * (second.head < words[0] < max(second.tokens, default=sentence[0]))
        doubt += 2.5 * all(word.head is not second.head for word in words)
        doubt += 1.5 * (not second.head.is_root and not found.first)
    elif found.category == Category.COORDINATOR and first:
        doubt += 2.0 * (verb_group(second).mood == NULL)
    uncovered = set(sentence).difference(words, *(clause.tokens for clause in clauses))
    return doubt + min(0.4 * sum(token.is_word for token in uncovered), 3)


def _has_rival_reading(use: Use) -> bool:
    """Whether the words could also be a verb, a complementiser, or an adverb of manner or time."""
    found, words = use.occurrence, tokens_at(use.sentence, use.occurrence.tokens)
    start, head = words[0], words[0].sentence[found.second.head]
    if found.category is Category.ADVERBIAL:
        return not start.opens_clause and not (start < head and words.after.tag == ",")
    if found.category is Category.COORDINATOR:
        return not start.opens_clause and len(found.spans) == 1
    if start.tag.startswith("VB"):  # "a law providing that ..."
        return not start.opens_clause
    return head.dep in _COMPLEMENTS and head.head not in words


def _overlap(first: Argument, second: Argument) -> float:
    one, other = set(first.tokens.words), set(second.tokens.words)
    return len(one & other) / max(len(one | other), 1)

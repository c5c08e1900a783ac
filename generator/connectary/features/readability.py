"""How well a passage serves as a dictionary's example."""

import re
from itertools import pairwise

from connectary.features.clauses import Argument, arguments, heads_clause, is_clausal, is_word
from connectary.features.verbs import NULL, verb_group
from connectary.lexicon.shipped import word_list
from connectary.lexicon.vocabulary import Category
from connectary.mining.identification.clauses import SUBJECTS
from connectary.mining.parse import Parse
from connectary.mining.uses import Use

IDEAL_WORDS = range(9, 23)
_MODERN_YEAR = 1980
_WHOLE = re.compile(r"[“\"‘]?[A-Z].*[\w)”\"’%][.?!][”\"’]?")
_CLUTTER = re.compile(r"[()\[\]{}<>=_*/\\|#`~^+…]|\.\.\.| - |--|\s[,.;:]|\b[A-Z]{2,}|\d[\d,.]*")
_BREAKS = re.compile(r"[,;:—–“\"]")
_PAIRS = ("()", "[]", "“”")


def surface_faults(use: Use) -> float:
    """The faults that show in the text alone, which are quick to find. Zero is flawless."""
    texts = [parse.text for parse in _sentences(use)]
    text = " ".join(texts)
    words = text.count(" ") + 1
    longest = IDEAL_WORDS[-1] + 6 * (len(texts) - 1)
    faults = 0.25 * max(words - longest, 0) + 0.6 * max(IDEAL_WORDS[0] - words, 0)
    faults += 6 * sum(not _is_whole(sentence) for sentence in texts)
    faults += 0.9 * len(_CLUTTER.findall(text)) + 0.35 * len(_BREAKS.findall(text))
    if use.occurrence.first is None and use.previous is None:
        faults += 15  # half of the relation is missing
    if use.source.year is not None:
        faults += min(max(_MODERN_YEAR - use.source.year, 0) / 75, 2)
    return faults


def faults(use: Use) -> float:
    """All that makes a use a poorer example. Zero is whole, short, plain and surely identified."""
    wording = sum(map(_wording_faults, _sentences(use)))
    return surface_faults(use) + wording + _dependence(use) + _doubt(use)


def _sentences(use: Use) -> list[Parse]:
    joined = use.occurrence.first is None
    return [use.previous, use.sentence] if use.previous and joined else [use.sentence]


def _is_whole(text: str) -> bool:
    paired = all(text.count(left) == text.count(right) for left, right in _PAIRS)
    return paired and text.count('"') % 2 == 0 and _WHOLE.fullmatch(text) is not None


def _wording_faults(parse: Parse) -> float:
    words = parse.words
    spaced = f" {' '.join(words)} "
    roots = [token for token, head in enumerate(parse.heads) if token == head]
    has_subject = any(parse.deps[token] in SUBJECTS for token in parse.children[roots[0]])
    return (
        3 * len(word_list("distressing").intersection(parse.lemmas))
        + 1 * len(word_list("archaic").intersection(words))
        + 1.5 * sum(f" {filler} " in spaced for filler in word_list("fillers"))
        + 2 * sum(a == b and a.isalpha() for a, b in pairwise(words))
        + 0.4 * sum(tag.startswith("NNP") for tag in parse.tags)
        + 0.4 * sum(len(word) > 11 for word in words)
        + 2 * (len(roots) - 1 + parse.deps.count("dep"))
        + 3 * (not has_subject and parse.tags[roots[0]] != "VB")
    )


def _dependence(use: Use) -> float:
    """How much the passage leans on what came before it: "But they did it anyway"."""
    parse = _sentences(use)[0]
    own = use.occurrence.tokens if parse is use.sentence else []
    opening = [token for token in range(len(parse)) if token not in own and is_word(parse, token)]
    pointing = word_list("pointing")
    leaning = 0.0
    for token in opening[:6]:
        if parse.tags[token].startswith("NN"):
            break
        leaning += 0.8 * (parse.words[token] in pointing)
    if opening and opening[0] < 2 and parse.tags[opening[0]] in ("CC", "UH", "RB"):
        leaning += 1.5
    return leaning


def _doubt(use: Use) -> float:
    """Signs that this is no plain use of the connective, or that its clauses are cut wrongly."""
    occurrence, parse = use.occurrence, use.sentence
    first, second = arguments(use)
    clauses = [clause for clause in (first, second) if clause]
    doubt = 0.7 * len(use.others)
    doubt += 2.0 * (not is_clausal(use) and occurrence.category != Category.PREPOSITION)
    doubt += sum(2.0 for clause in clauses if _word_count(clause) < 3)
    doubt += 2.0 * (first is not None and verb_group(first).mood == NULL)
    doubt += 0.5 * sum(
        heads_clause(clause.parse, token) and token != clause.head
        for clause in clauses
        for token in clause.tokens
    )
    covered = set(occurrence.tokens).union(*(c.tokens for c in clauses if c.parse is parse))
    outside = sum(is_word(parse, token) for token in range(len(parse)) if token not in covered)
    return doubt + min(0.4 * outside, 3)


def _word_count(clause: Argument) -> int:
    return sum(is_word(clause.parse, token) for token in clause.tokens)

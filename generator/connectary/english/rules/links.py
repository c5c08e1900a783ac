"""Adverbials that link clauses in one position only, and are ordinary words in any other."""

from connectary.english.clauses import (
    AUXILIARIES,
    BREAKS,
    SUBJECTS,
    ascent,
    clause_before,
    dependent,
    follows_pause,
    governing_verb,
    has_subject,
    is_finite,
    is_marked,
    lemma_at,
    next_word,
    opens_sentence,
    tag_at,
)
from connectary.lexicon.language import Reading
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category


def _is_command(parse: Parse, verb: int) -> bool:
    """True of "ask" in "If not, ask her", false in "We went to ask her"."""
    infinitive = any(parse.tags[child] == "TO" for child in parse.children[verb])
    return parse.tags[verb] == "VB" and not infinitive and not has_subject(parse, verb)


def _clauses_ahead(parse: Parse, last: int) -> list[int]:
    """The heads of the clauses that begin after a token, the smallest first."""
    following = next_word(parse, last)
    path = [] if following is None else ascent(parse, following, last)
    return [verb for verb in path if is_finite(parse, verb, last) or _is_command(parse, verb)]


def _subject_follows(parse: Parse, last: int, verb: int) -> bool:
    """Whether nothing but an auxiliary stands between a token and a verb's subject."""
    subject = dependent(parse, verb, SUBJECTS, last)
    if subject is None:
        return False
    between = range(last + 1, parse.subtree(subject)[0])
    return all(parse.deps[token] in ("aux", "auxpass", "punct") for token in between)


def _linked(parse: Parse, words: range, second: int) -> Reading:
    first = None if opens_sentence(parse, words[0]) else clause_before(parse, second, words[0])
    return Reading(Category.ADVERBIAL, None if first in (second, *words) else first, second)


def _opens(parse: Parse, token: int) -> bool:
    """True at the start of a sentence, or after a semicolon or a word such as "but" or "so"."""
    before = token - 1 - (lemma_at(parse, token - 1) == ",")
    if before < 0 or opens_sentence(parse, token):
        return True
    joining = parse.tags[before] in ("CC", ".", "UH") or parse.words[before] in ("so", "because")
    return joining or parse.words[before] in BREAKS


def opening(parse: Parse, words: range) -> Reading | None:
    """True in "*First*, we have no van", false in "*First*, a word of thanks"."""
    clauses = _clauses_ahead(parse, words[-1])
    if not clauses or not _opens(parse, words[0]):
        return None
    paused = follows_pause(parse, words[-1] + 2)
    if not paused and not any(_subject_follows(parse, words[-1], verb) for verb in clauses):
        return None
    # After a bare "and" it is as likely to be one of two adverbs: "slowly and clearly, speak".
    joined = tag_at(parse, words[0] - 1) == "CC" and not follows_pause(parse, words[0] - 1)
    if joined and (is_marked(parse, clauses[-1]) or not is_finite(parse, clauses[-1])):
        return None
    reading = _linked(parse, words, clauses[-1])
    dangling = is_marked(parse, reading.second) and "?" not in parse.words[reading.second :]
    return reading.unless(dangling and reading.first is not None, "modifies a subordinate clause")


def narrative(parse: Parse, words: range) -> Reading | None:
    """True in "*At this point*, he fled", false in "*At this point*, we have no news"."""
    reading = opening(parse, words)
    if reading is None:
        return None
    verbs = (reading.second, dependent(parse, reading.second, AUXILIARIES))
    past = any(verb is not None and parse.tags[verb] == "VBD" for verb in verbs)
    return reading.unless(not past, "the time of speaking")


def parenthetical(parse: Parse, words: range) -> Reading | None:
    """True in "She must, *of course*, pay", false in "It is a matter *of course*"."""
    if _opens(parse, words[0]):
        return opening(parse, words)
    if not (follows_pause(parse, words[0]) and follows_pause(parse, words[-1] + 2)):
        return None
    top = next((token for token in words if parse.heads[token] not in words), None)
    if top is None:
        return None
    verb = governing_verb(parse, parse.heads[top])
    if verb in words or not is_finite(parse, verb):
        return None
    return Reading(Category.ADVERBIAL, None, verb)


def closing(parse: Parse, words: range) -> Reading | None:
    """True in "Her brother plays it *too*", false in "The soup is *too* hot"."""
    if _opens(parse, words[0]):
        return opening(parse, words)
    if tag_at(parse, words[-1] + 1) not in (",", ".", ":"):
        return None
    verb = governing_verb(parse, parse.heads[words[0]])
    if verb in words or not (parse.tags[verb].startswith("VB") or has_subject(parse, verb)):
        return None
    joined = parse.deps[verb] == "conj" and parse.heads[verb] < verb
    first = clause_before(parse, verb, min(verb, words[0])) if joined else None
    return Reading(Category.ADVERBIAL, None if first in (verb, *words) else first, verb)


def dismissive(parse: Parse, words: range) -> Reading | None:
    """True in "It rained, but we went *anyway*", false in "Who are you *anyway*? Tell me"."""
    reading = closing(parse, words)
    return reading and reading.unless(lemma_at(parse, words[-1] + 1) == "?", "impatience")


def negative(parse: Parse, words: range) -> Reading | None:
    """True in "She does not drive *either*", false in "You can have *either*"."""
    reading = closing(parse, words)
    if reading is None or tag_at(parse, words[0] - 1) in ("IN", "TO"):
        return None
    denied = "neg" in parse.deps[: words[0]] or "no" in parse.words[: words[0]]
    return reading.unless(not denied, "pronoun")


def restating(parse: Parse, words: range) -> Reading | None:
    """True in "It is inert, *i.e.* it does nothing", false in "Come today, *i.e.* Friday"."""
    last = words[-1] + (
        lemma_at(parse, words[-1] + 1) == "that" and parse.deps[words[-1] + 1] == "mark"
    )
    for verb in _clauses_ahead(parse, last):
        if _subject_follows(parse, last, verb) and (
            last > words[-1] or parse.deps[verb] != "relcl"
        ):
            return _linked(parse, words, verb)
    return opening(parse, words) if opens_sentence(parse, words[0]) else None


RULES = (opening, narrative, parenthetical, closing, dismissive, negative, restating)

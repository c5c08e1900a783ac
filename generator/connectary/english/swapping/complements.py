"""The kind of phrase that a connective introduces in a parsed sentence."""

from enum import Enum

from connectary.english.coordination import coordinated_with
from connectary.english.swapping.forms import FORMS, GRAMMAR
from connectary.english.swapping.inversion import split
from connectary.english.tokens import AUXILIARIES, START, TENSED, Token, Tokens, tokens_at
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Occurrence
from connectary.lexicon.vocabulary import GAP, Category


class Complement(Enum):
    """A kind of phrase. `content/swapping/grammar.toml` has examples. Messages print the value."""

    FINITE = "a finite clause"
    MAIN = "a question or a command"
    PREDICATE = "a verb phrase with no subject"
    SUBJUNCTIVE = "a subjunctive clause"
    INFINITIVE = "an infinitive"
    BARE = "a bare infinitive"
    GERUND = "an -ing clause"
    ABSOLUTE = "a non-finite clause with its own subject"
    PARTICIPLE = "a past participle"
    VERBLESS = "a verbless clause"
    NOUN = "a noun phrase"
    QUESTION = "an indirect question"
    GAPPED = "a clause that lacks the phrase it asks about"
    INVERTED = "a clause whose verb comes before its subject"
    PARALLEL = "one of two coordinated phrases"


Kinds = tuple[Complement, ...]

_PRONOUNS = ("what", "which", "who", "how")  # each is a part of the clause that it opens
_NONFINITE = {"TO": Complement.INFINITIVE, "VBG": Complement.GERUND, "VBN": Complement.PARTICIPLE}


def complement_of(parse: Parse, found: Occurrence) -> Kinds:
    """The kinds that the second clause can count as, likeliest first. Empty where it is unclear."""
    words, clause = tokens_at(parse, found.tokens), tokens_at(parse, found.second.tokens)
    form, category, head = found.form, found.category, words[0].sentence[found.second.head]
    # The connective's last word before its clause. An adverbial may stand anywhere in the clause.
    end = max((t for t in words if t < head and category is not Category.ADVERBIAL), default=START)
    start = clause[0] if end is START else end.next
    if not (opening := start.next_word if start.is_punctuation else start):
        return ()
    if found.event_noun:
        return (Complement.NOUN,)
    if form in FORMS.with_to or form in FORMS.before_to:
        return (Complement.INFINITIVE,)
    if form in FORMS.conditionals or (GAP in form and category is Category.SUBORDINATOR):
        return (Complement.FINITE,)
    asked = FORMS.question_words.get(form) if category is Category.SUBORDINATOR else None
    if asked in _PRONOUNS:
        return (Complement.GAPPED, Complement.QUESTION)
    if form in FORMS.before_question and opening.tag.startswith("W"):
        return (Complement.QUESTION,)
    series = coordinated_with(opening) if category is Category.COORDINATOR else []
    if any(opening in one.tokens for one in series[1:]):  # "because it rained *and* because ..."
        return (Complement.PARALLEL,)
    if form in GRAMMAR.before_inversion and _verb_comes_first(words):
        return (Complement.INVERTED,)
    if category is Category.PREPOSITION:
        return (_after_preposition(opening.past_adverbs, head),)

    verb = min(head, head.child(*AUXILIARIES, after=end) or head)
    if head.has_subject(end):
        kind = _with_subject(found, verb, head.subject(end) or head.sentence[0])
        return (kind, Complement.QUESTION) if asked else (kind,)
    if split(parse.text[parse.starts[opening.i] :]) and opening.tag != "VBG":
        return (Complement.FINITE,)  # the parser missed the subject
    if category is Category.SUBORDINATOR:
        return _after_subordinator(opening.past_adverbs, clause)
    return _conjunct(found, head, verb, clause)


def _verb_comes_first(words: Tokens) -> bool:
    """True in "*Then* came the thunder" and "*Also* available are season passes"."""
    verb = words.after.next if words.after.tag in ("JJ", "VBN") else words.after
    presents = verb.tag in TENSED and verb.lemma in ("be", "come", "follow")
    return presents and words[0].opens_sentence and "?" not in verb.sentence.words


def _after_preposition(opening: Token, head: Token) -> Complement:
    """Tells apart "by *asking*", "rather than *ask*" and "with *prices rising*"."""
    if opening.word.endswith("ing") and not opening.word.endswith("thing"):
        return Complement.GERUND
    if opening is head and head.tag in ("VB", "VBP"):
        return Complement.BARE
    asks = opening.word in ("whether", "if") or opening.tag.startswith("W")
    return Complement.QUESTION if asks else Complement.ABSOLUTE


def _with_subject(found: Occurrence, verb: Token, subject: Token) -> Complement:
    """`verb` is the clause's first verb, which is an auxiliary if it has one."""
    asks = (verb < subject or subject.tag == "WP") and "?" in subject.onward.words
    if asks and found.category is not Category.SUBORDINATOR:
        return Complement.MAIN
    singular = subject.tag in ("NN", "NNP") or subject.word in ("he", "she", "it")
    uninflected = verb.word == verb.lemma and verb.tag in ("VB", "VBP")
    if found.form in FORMS.subjunctive and uninflected and (singular or verb.word == "be"):
        return Complement.SUBJUNCTIVE
    return Complement.FINITE


def _after_subordinator(opening: Token, clause: Tokens) -> Kinds:
    """A reduced clause: "while *running*", "if *asked*", "though *chilly*"."""
    if opening.tag in _NONFINITE or opening.tag == "VBD":
        return (_NONFINITE.get(opening.tag, Complement.PARTICIPLE),)
    if opening.tag == "JJ" and opening.next.tag == ",":  # "a dangerous, *because* plausible, tale"
        return (Complement.VERBLESS,)
    if opening.word in ("do", "please", "let"):
        return (Complement.MAIN,)
    # The tagger may have missed the verb: "when the machine *jams*".
    misread = opening.tag[:2] in ("DT", "NN") and opening.word not in ("a", "an")
    return (Complement.VERBLESS,) if TENSED.isdisjoint(clause.tags) and not misread else ()


def _conjunct(found: Occurrence, head: Token, verb: Token, clause: Tokens) -> Kinds:
    """The kind of a phrase with no subject that follows a coordinator or an adverbial."""
    if not found.first:  # a sentence of its own: a command, or else a fragment or a misparse
        return (Complement.MAIN,) if verb.tag == "VB" else ()
    parallel = (Complement.PARALLEL,) if head.dep == "conj" else ()
    if verb.tag == "VBN":
        return (Complement.PREDICATE, Complement.PARTICIPLE)
    if verb.tag in _NONFINITE:
        return (_NONFINITE[verb.tag], *parallel)
    if verb.tag == "VB":  # "We can stay and *eat*", but "It is late, so *hurry*"
        shares = parallel and head.head.tag == "VB" and found.form != "so"
        may_command = found.category is Category.ADVERBIAL or found.form in FORMS.supports
        return (Complement.MAIN,) if may_command and not shares else (Complement.BARE,)
    if verb.tag in TENSED:
        return (Complement.PREDICATE,) if parallel else ()
    return (Complement.VERBLESS, *parallel) if TENSED.isdisjoint(clause.tags) else ()

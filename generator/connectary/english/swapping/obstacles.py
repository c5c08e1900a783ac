"""Why a substitute cannot stand where a connective stands, as far as the parse shows.

There are two kinds of obstacle. The substitute may not take the kind of phrase that follows
("prior to he goes on stage"), or the construction may not admit it ("It was since it rained that
we left"). Meaning is not judged. The classes of forms are in `content/swapping/grammar.toml`.
"""

from functools import cache

from connectary.english.coordination import coordinated_with
from connectary.english.extents import SUBORDINATING
from connectary.english.swapping.complements import Complement, complement_of
from connectary.english.swapping.forms import FORMS, GRAMMAR
from connectary.english.tokens import Token, Tokens, tokens_at
from connectary.lexicon.uses import Occurrence, Use
from connectary.lexicon.vocabulary import GAP, Category, Connective


def obstacle(use: Use, original: Connective, substitute: Connective) -> str | None:
    """Why the substitute cannot replace the original in this use, in a short phrase.

    None says only that the parse shows no obstacle: `swap` may still be unable to write it in.
    """
    found, form = use.occurrence, substitute.form
    if form == original.form or original.form in FORMS.short_for.get(form, ()):
        return None
    if form in FORMS.also_prepositions and found.category is Category.PREPOSITION:
        substitute = Connective(form, found.category)
    words = tokens_at(use.sentence, found.tokens)
    reason = _wrong_complement(use, substitute) or _beside_connective(found, words, substitute)
    if found.category in SUBORDINATING and GAP not in original.form:
        reason = (
            reason
            or _after_modifier(words[0], original, substitute)
            or _in_focus(use, words, original, substitute)
            or _must_be_subordinate(found, words[0], original, substitute)
        )
    return reason or _inside_subordinate_clause(found, words[0], substitute)


def _wrong_complement(use: Use, substitute: Connective) -> str | None:
    """The substitute must be able to introduce the phrase that the original introduces."""
    found, form = use.occurrence, substitute.form
    if found.form in FORMS.before_question and form in FORMS.question_words:
        return None  # "no matter who" may become "whoever", and `swap` checks that they match
    kinds = complement_of(use.sentence, found)
    takes = _complements_taken(form, substitute.category, found.category in SUBORDINATING)
    if kinds and takes.isdisjoint(kinds):
        return f"it cannot introduce {kinds[0].value}"
    if form in GRAMMAR.need_alternative and Complement.QUESTION not in kinds:
        has_or = any(use.sentence.words[token] == "or" for token in found.second.tokens)
        return None if has_or else "its clause would need an “or”"
    return None


def _endings(form: str) -> list[str]:
    """The form and each of its endings, longest first: "only after", "after"."""
    words = form.split()
    return [" ".join(words[start:]) for start in range(len(words))]


@cache
def _complements_taken(form: str, category: Category, subordinate: bool) -> frozenset[Complement]:
    """All that a form can introduce. `subordinate` says that it replaces a subordinating form."""
    lines = {one: line for line, forms in GRAMMAR.complements.items() for one in forms}
    # An adverbial's last word says nothing about it ("after that"), unless it needs an object.
    is_adverbial = category is Category.ADVERBIAL and not form.endswith(" of")
    listed = [ending for ending in ([form] if is_adverbial else _endings(form)) if ending in lines]
    names = set(lines[listed[0]].split(", ") if listed else GRAMMAR.usual[category])
    if form in FORMS.also_prepositions and category is Category.PREPOSITION:
        names = set(GRAMMAR.usual[category])
    if form in FORMS.also_adverbial and not subordinate:
        names |= GRAMMAR.usual[Category.ADVERBIAL]
    if is_adverbial and subordinate and form not in GRAMMAR.before_phrases:
        names -= {"verbless", "participle"}
    further = (
        (FORMS.appositive, {"noun", "absolute", "infinitive", "question", "verbless"}),
        (FORMS.subjunctive, {"subjunctive"}),
        (GRAMMAR.before_inversion, {"inverted"}),
    )
    names = names.union(*(kinds for forms, kinds in further if form in forms))
    return frozenset(Complement[name.upper()] for name in names)


def _is_subordinating(connective: Connective) -> bool:
    """Whether its clause is part of the main clause, and so can move and be modified."""
    if connective.form in FORMS.also_subordinating:
        return connective.form not in FORMS.question_words
    return connective.category in SUBORDINATING and connective.form not in FORMS.following


def _gives_reason(connective: Connective) -> bool:
    return not GRAMMAR.reasons.isdisjoint(_endings(connective.form))


def _can_be_focused(original: Connective, substitute: Connective) -> bool:
    if substitute.form in GRAMMAR.unfocusable_as_reasons:
        return not _gives_reason(original)
    return _is_subordinating(substitute) and substitute.form not in GRAMMAR.unfocusable


def _after_modifier(start: Token, original: Connective, substitute: Connective) -> str | None:
    """The obstacle if the substitute cannot follow a modifier such as "two hours" or "only"."""
    form, word, modifies = substitute.form, start.prev.lemma, start.prev.head >= start
    opening = form.split()[0]
    if start.prev.word == "n't" or word == opening != form:  # `swap` drops one "just" of two
        return None
    if word in GRAMMAR.measures and original.form in GRAMMAR.measurable and modifies:
        return None if form in GRAMMAR.measurable else "it cannot follow a measure phrase"
    particles = GRAMMAR.focus_particles | GRAMMAR.particularisers
    if word not in particles or (word in ("right", "not") and not modifies):
        return None
    if GAP in form or opening in ("but", "except") or (opening in particles and word != "not"):
        fits = False
    elif word in GRAMMAR.particularisers:
        fits = _is_subordinating(substitute)
    else:
        excepted = word == "even" and form in GRAMMAR.after_even
        fits = excepted or _can_be_focused(original, substitute)
    return None if fits else f"it cannot follow “{word}”"


def _in_focus(use: Use, words: Tokens, original: Connective, substitute: Connective) -> str | None:
    """The obstacle in a focus construction: a cleft, a negation, or the answer to a question."""
    if _can_be_focused(original, substitute) or not _can_be_focused(original, original):
        return None
    if _follows_copula(words[0]):
        is_cleft = "it" in words[0].earlier.words and "that" in words.after.next.onward.words
        return "it cannot be the focus of a cleft" if is_cleft else "it cannot follow “be”"
    first = use.occurrence.first
    if _is_denied(words, use.sentence.lemmas[first.head] if first else None):
        return "it cannot stand in the scope of a negation"
    asked = use.previous is not None and use.previous.text.rstrip("\"'”’").endswith("?")
    if asked and not first and _gives_reason(original):
        return "it cannot open a fragment that answers a question"
    return None


def _follows_copula(start: Token) -> bool:
    """True in "It was not *because* it rained" and "Is that *because* it rained?"."""
    verb = start.prev
    while verb.lemma in GRAMMAR.focus_particles or verb.lemma in ("n't", "also", "often", "all"):
        verb = verb.prev
    if verb.lemma in ("it", "this", "that"):
        return verb.prev.lemma == "be" and "?" in start.onward.words
    subject = verb.subject() or verb.prev
    return verb.lemma == "be" and subject.lemma in ("it", "this", "that", "which", "reason")


def _is_denied(words: Tokens, main_verb: str | None) -> bool:
    """True in "He didn't go *because* he was ill, but because ..." and "...; he went to rest"."""
    reach = words[-1].i - words[0].i + 3
    return not {"not", "n't", "never"}.isdisjoint(words[0].earlier.words) and any(
        (t.word == "but" and words[-1].word in t.next.onward.words[:reach])
        or (t.word == ";" and main_verb != "be" and main_verb in (t.next.lemma, t.next.next.lemma))
        for t in words.after.next.onward
    )


def _must_be_subordinate(
    found: Occurrence, start: Token, original: Connective, substitute: Connective
) -> str | None:
    """The obstacle where a subordinate clause can stand but a second main clause cannot."""
    form = substitute.form
    if original.form in GRAMMAR.after_predicate and _follows_predicate(start):
        return None if form in GRAMMAR.after_predicate else "it cannot follow its own predicate"
    if not _is_subordinating(original) or _is_subordinating(substitute):
        return None
    if form in FORMS.also_subordinating and found.form in FORMS.before_question:
        return None
    if coordinated_with(start):
        return "it cannot open one of two coordinated subordinate clauses"
    if found.first and found.first.head > found.second.head:
        return "it cannot open a clause that comes before the main verb"
    in_question = found.first and start.sentence[-1].word == "?" and not start.follows_pause
    if in_question and form not in FORMS.tight | FORMS.appositive:
        return "it cannot stand inside a question"
    return None


def _follows_predicate(start: Token) -> bool:
    """True in "Tired *as* he was, he went on" and "Try *though* he might, he failed"."""
    is_predicate = start.prev.tag in ("JJ", "VB", "VBG", "VBN") or start.prev.lemma == "much"
    return is_predicate and start.prev.opens_sentence and "," in start.onward.words


def _inside_subordinate_clause(
    found: Occurrence, start: Token, substitute: Connective
) -> str | None:
    """The obstacle inside a subordinate clause, if there is one.

    Only a conjunction can join two clauses there, and only an adverbial can interrupt one.
    """
    is_adverbial = substitute.category is Category.ADVERBIAL
    if found.category is Category.ADVERBIAL:  # "a part, which, *however*, she turned down"
        relative = start.prev_past_comma.tag in ("WDT", "WP") and not is_adverbial
        return "it cannot stand inside a relative clause" if relative else None
    if not is_adverbial or _is_subordinating(substitute) or not found.clausal:
        return None
    # "If he sings *and* she plays, we will come"
    opening = next((t for t in start.earlier if not t.is_punctuation and t.tag != "CC"), None)
    if opening and (opening.dep == "mark" or opening.tag == "WRB"):
        words = start.sentence.words
        unbroken = "," not in opening.until(start).words and "," in words[found.second.head :]
        if unbroken and "?" not in words:
            return "it cannot join two clauses inside a subordinate clause"
    return None


def _beside_connective(found: Occurrence, words: Tokens, substitute: Connective) -> str | None:
    """The obstacle if the substitute clashes with a neighbouring connective that stays."""
    if GAP in found.form:
        return None
    form, start, following = substitute.form, words[0], words[-1].next_word
    after = following.word if following else ""
    if form == after or (form == start.prev_past_comma.lemma and form not in FORMS.supports):
        return f"“{form}” already stands beside it"
    if found.form == "and" and after in ("so", "yet") and not start.next.is_degree_word:
        return f"it cannot stand before “{after}”"
    halves = GRAMMAR.first_halves.get(found.form)
    if halves and found.first and substitute.category is not Category.ADVERBIAL:
        for token in start.sentence[found.first.head].children:
            if token.dep in ("preconj", "mark") and token.word in halves:
                return f"it cannot answer “{token.word}”"
    return None

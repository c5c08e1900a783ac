"""The features that the model takes from the parse: a candidate's neighbours and its clauses."""

from connectary.english.tokens import END, OBJECTS, START, TENSED, Token, sentence_of
from connectary.lexicon.language import Reading
from connectary.lexicon.parse import Parse


def context_features(parse: Parse, words: range, reading: Reading) -> list[str]:
    """The shipped weights were trained on these exact strings. "^" is the sentence's edge."""
    sentence = sentence_of(parse)
    start, end, second = sentence[words[0]], sentence[words[-1]], sentence[reading.second]
    first = None if reading.first is None else sentence[reading.first]
    near = start.prev.prev, start.prev, end.next, end.next.next
    before2, before, after, after2 = ("^" if token in (START, END) else token.tag for token in near)
    shape, verdict = _shape(second, end), reading.objection or "accepted"
    found = [
        f"rules {verdict}",
        f"rules {verdict} before {before}",
        f"rules {verdict} after {after}",
        f"before {before}",
        f"before {before2} {before}",
        f"after {after}",
        f"after {after} {after2}",
        f"between {before} {after}",
        f"word before {'^' if start.prev is START else start.prev.lemma}",
        f"word after {end.next.word or '^'}",
        f"label {end.dep} {end.tag}",
        f"host {end.dep} {end.head.tag[:2]} {_side(end.head, end)}",
        f"host label {end.head.dep}",
        f"host lemma {end.head.lemma}",
        f"second {shape}",
        f"second {shape} {second.dep}",
        f"second {second.tag} {second.dep}",
        f"second under {second.dep} {second.head.tag[:2]}",
        f"second lemma {second.lemma}",
        f"second object {shape} {bool(second.child(*OBJECTS))}",
        f"second at {_bucket(second.i - end.i)}",
        f"second dependents {min(3, sum(child > second for child in second.children))}",
        f"first {_shape(first, START) if first else 'none'} second {shape}",
        f"rest {_bucket(len(sentence) - end.i)}",
        f"tensed next {verdict} {_tensed_ahead(end)}",
        f"second verb {_verb_group(second)}",
        f"order {_side(first, start) if first else 'new sentence'} {shape}",
    ]
    if first:
        found += [
            f"first at {_bucket(start.i - first.i)}",
            f"first label {first.dep} {shape}",
            f"first {first.tag} second {second.tag}",
            f"first lemma {first.lemma}",
            f"first verb {_verb_group(first)}",
        ]
    if any(token.word == "as" for token in start.earlier[-4:] + end.onward[1:4]):
        found.append("as nearby")
    return found


def _shape(head: Token, after: Token) -> str:
    if head.is_finite(after):
        return "finite"
    tag = "tensed" if head.tag in TENSED else head.tag[:3]
    return f"{tag} with subject" if head.has_subject(after) else tag


def _verb_group(verb: Token) -> str:
    """The auxiliaries and the verb's tag: "have VBN" for "has left", which suggests time."""
    return " ".join([*(auxiliary.lemma for auxiliary in verb.auxiliaries), verb.tag])


def _tensed_ahead(end: Token) -> str:
    """The bucketed distance to the next tensed verb. It uses tags, so it survives a bad parse."""
    for distance, token in enumerate(end.onward[1:12], 1):
        if token.tag in TENSED:
            return _bucket(distance)
        if token.tag in (".", ":", "WDT", "WP", "CC"):
            break
    return "none"


def _side(token: Token, other: Token) -> str:
    return "left" if token < other else "right"


def _bucket(distance: int) -> str:
    """A distance as a range: 0, 1, 2, 3-4, 5-8 and so on, with its sign."""
    return f"{'-' if distance < 0 else ''}{min(5, (abs(distance) - 1).bit_length())}"

"""One entry's data for scripts: what Compare reads, and the passages that an entry opens.

Every figure is sent as text, so that Python alone rounds. A number beside it is only for comparing.
"""

import re
from functools import cache
from math import comb
from typing import Any

from connectary.chosen_language import LANGUAGE
from connectary.lexicon.entries import Entry, Lexicon, Pair
from connectary.lexicon.numbers import figure, percent
from connectary.lexicon.trials import Origin, Tester, Trial
from connectary.lexicon.vocabulary import Attribute, Basis, Connective, Relation
from connectary.site.edition import Edition
from connectary.site.templating import web_address
from connectary.site.views.attributes import verdicts
from connectary.site.views.lookup import written
from connectary.site.views.passages import credit_details, cut_at
from connectary.site.views.replacements import remarks
from connectary.site.views.senses import NumberedSense, position_name
from connectary.site.views.substitutes import FITTING, PARTLY, PassageVerdict, TriedSubstitute

Data = dict[str, Any]

_EXCLUSIVE = Relation.EXCLUSIVE
_SENTENCE_START = re.compile(r"(^|[.!?][\"'”’)]*\s)[\s\"'“‘(]*$")


def evidence(edition: Edition, entry: Entry) -> Data:
    """An entry's data. Each passage is listed once, and quotations refer to it by index."""
    lexicon, listings = edition.lexicon, edition.listings[entry.form].values()
    passages: dict[str, tuple[int, Trial]] = {}
    related = {one.form for one in entry.replacements if one.often in FITTING}

    own = {sense.kind: sense for sense in edition.senses[entry.form]}

    def quotation(verdict: PassageVerdict, one: TriedSubstitute) -> Data:
        trial = verdict.trial
        place, _ = passages.setdefault(trial.id, (len(passages), trial))
        tester = trial.by is not Tester.MODEL_LABELLED and trial.by
        about: Data = {"fits": verdict.fits, "by": tester}
        about |= {"curator": trial.curator, "overrules": verdict.overrules}
        # Rewriting is slow, so a form that never fits is only set beside the original.
        if verdict.fits or one.entry.form in related:
            about["words"] = _written_in(trial, entry, own.get(trial.sense or ""), one)
        return {"at": place} | _filled(about)

    def tested(one: TriedSubstitute, kind: str | None) -> Data:
        # A passage that fits and one that fails, or two if all fit, and all of a curator's.
        fitting, failing = one.quotable(True), one.quotable(False)
        chosen = [*fitting[: 1 if failing else 2], *failing[:1]]
        curated = (v for v in (*fitting, *failing) if v.trial.curator and v not in chosen)
        quoted = [quotation(verdict, one) for verdict in (*chosen, *curated)]
        meant = one.sense.kind if one.sense and one.replacement.often in FITTING else None
        apart = meant != (kind or next(iter(own), None))
        return _filled(_result(one) | {"quoted": quoted, "sense": apart and meant})

    tests = [
        (listing.kind, {one.entry.slug: tested(one, listing.kind) for one in listing.substitutes})
        for listing in listings
    ]
    claims: dict[tuple[str | None, ...], int] = {}
    known = {pair.b: pair for pair in lexicon.relations_of(entry.form)}
    pairs = [known.get(form) for form in edition.slugs]  # a form's `place` is its place here
    said = [pair and claims.setdefault(_claim(lexicon, pair), len(claims)) for pair in pairs]
    usage, whole = entry.usage, verdicts(entry)
    features = {position_name(name): share for name, share in usage.position.items()} | usage.traits
    return {
        "form": written(entry.form),
        "slug": entry.slug,
        "tested": entry.form in lexicon.tested_forms,
        "category": " or ".join(entry.categories),
        "register": edition.registers[entry.form][:2],
        "uses": (entry.uses, figure(entry.uses)),
        "rate": _rate(entry.per_million),
        "referenceRate": _rate(entry.reference_per_million),
        "interval": entry.per_million_interval,
        "attributes": {name: one.leading[:2] for name, one in whole.items() if one.leading},
        "features": _shares(features),
        "senses": [_filled(_sense(sense)) for sense in own.values()],
        "tests": tests,
        "passages": [_passage(trial) for _, trial in passages.values()],
        "claims": list(claims),
        "place": list(edition.slugs).index(entry.form),
        "pairs": said,
        "similarities": [_hundredths(pair.similarity) if pair else None for pair in pairs],
    }


def _sense(sense: NumberedSense) -> Data:
    positions, curated = sense.subentry.usage.position, sense.subentry.correction("gloss")
    return {
        "id": sense.subentry.id,
        "kind": sense.kind,
        "type": sense.values.get(Attribute.TYPE),
        "polarity": sense.values.get(Attribute.POLARITY),
        "gloss": (sense.gloss, "curated" if curated else "model-labelled"),
        "example": sense.example,
        "category": sense.category,
        "register": sense.register[:2],
        "rate": _rate(sense.per_million),
        "referenceRate": _rate(sense.reference_per_million),
        "uses": (sense.uses, figure(sense.uses)),
        "position": _shares({position_name(name): share for name, share in positions.items()}),
    }


def _result(one: TriedSubstitute) -> Data:
    often, basis, share = one.replacement.often, one.replacement.basis, one.replacement.share
    ends = (share.estimate, *share.interval) if share and often in FITTING else ()
    counted = one.against_never or one.counted
    testers = sorted({verdict.trial.by for verdict in counted})
    return {
        "often": often,
        "word": one.word != often and one.word,
        "basis": basis is not Basis.PREDICTED and basis,
        "estimate": ends and "{} ({} to {})".format(*map(percent, ends)),
        "objection": one.objection,
        "fits": sum(verdict.fits for verdict in counted),
        "tried": len(counted),
        "by": testers != [Tester.MODEL_LABELLED] and testers,
        "opening": often in PARTLY and _by_position(counted),
    }


def _by_position(counted: list[PassageVerdict]) -> list[tuple[int, int]] | None:
    """Fits and tries where the connective opens its sentence, and elsewhere, if those differ.

    They differ if Fisher's exact test, one-sided, gives p of at most .05.
    """
    outcomes: dict[bool, list[bool]] = {True: [], False: []}
    for trial, fits, _ in counted:
        if trial.text and trial.spans:
            outcomes[bool(_SENTENCE_START.search(trial.text[: trial.spans[0][0]]))].append(fits)
    (a, n), (b, m) = counts = [(sum(own), len(own)) for own in outcomes.values()]
    ways = [comb(n, k) * comb(m, a + b - k) for k in range(a + b + 1)]
    return counts if min(sum(ways[: a + 1]), sum(ways[a:])) <= 0.05 * sum(ways) else None


def _written_in(
    trial: Trial, entry: Entry, sense: NumberedSense | None, substitute: TriedSubstitute
) -> list[str] | None:
    """The substitute as it is written at each of the passage's spans, if it simply stands there.

    A verdict lets the substitute go wherever it fits best, and does not record where that is. So a
    sentence is made only if the two have the same syntax and nothing else in it changes. Any other
    might not be the one that was judged: "I gave up sugar, *since* I have slept better."
    """
    other, text = substitute.entry, trial.text or ""
    if sense and substitute.sense and sense.syntax != substitute.sense.syntax:
        return None
    ends = Connective(entry.form, entry.category), Connective(other.form, other.category)
    swap = LANGUAGE.swap(text, trial.spans, *ends)
    if not swap.text:
        return None
    before, after = cut_at(text, trial.spans), cut_at(swap.text, swap.spans)
    around, words = after[::2], after[1::2]
    return words if around == before[::2] else None


def _passage(trial: Trial) -> Data:
    credit = "constructed" if trial.origin is Origin.CONSTRUCTED else "written by the curator"
    url = None
    if source := trial.source:
        credit = f"adapted from {source.title}{credit_details(source)}"
        url = web_address(source.url)
    return {"id": trial.id, "text": trial.text, "spans": trial.spans, "credit": credit, "url": url}


def _claim(lexicon: Lexicon, pair: Pair) -> tuple[str | None, ...]:
    """A pair's relation, its basis, its probability or source, and any remarks."""
    values = pair.values
    if values.predicted and not (values.published or values.curated) and pair.answer is _EXCLUSIVE:
        return _predicted_exclusion(values.predicted.probability)  # 19 pairs in 20
    basis, probability = pair.answer_basis, pair.answer_probability
    source = values.curated.source if values.curated else pair.source
    grounds = percent(probability) if probability else None if basis is Basis.PREDICTED else source
    return pair.answer, basis, grounds, remarks(lexicon, pair)


@cache
def _predicted_exclusion(probability: float | None) -> tuple[str | None, ...]:
    return _EXCLUSIVE, Basis.PREDICTED, percent(probability) if probability else None, None


@cache
def _hundredths(similarity: float | None) -> int | None:
    return None if similarity is None else round(100 * round(similarity, 2))


def _rate(per_million: float | None) -> tuple[float, str] | None:
    return None if per_million is None else (round(per_million, 3), figure(per_million))


def _shares(shares: dict[str, float]) -> dict[str, tuple[float, str]]:
    return {name: (share, percent(share)) for name, share in shares.items()}


def _filled(data: Data) -> Data:
    """The data without false or empty values, which scripts treat the same as missing ones."""
    return {name: value for name, value in data.items() if value}

"""What could replace each connective of a passage: by the lexicon, or by the model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import starmap, tee, zip_longest
from math import log2
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from connectary.chosen_language import LANGUAGE
from connectary.corpus.passages import Passage
from connectary.detect.detector import Detector
from connectary.detect.model import runtime
from connectary.detect.model.inputs import labels
from connectary.detect.sentences import sentences_of
from connectary.detect.texts import Text
from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.learn.judge import FITS, Judged, fill_gap, judge_use, likeness
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.inventory import check_spelling, headwords_of, load_inventory, spelt
from connectary.lexicon.trials import Often
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import Basis, Connective
from connectary.workers import Workers
from connectary.workflow.answers import NONE_FOUND, Answer, ConnectiveAnswer, Substitute
from connectary.workflow.reference import shipped_reference
from connectary.workflow.sites import Site, sites_in

MOST_CANDIDATES = 500
LONGEST_CANDIDATE, LONGEST_PASSAGE = 80, 200_000  # characters
NEAR_MISS = 0.2  # a form that keeps the meaning with this probability is listed, kept or not
TEMPTING = 0.02  # and so is a form with this cloze probability
UNSEEN = 0.02  # uses per million words that a form is given if the reference corpus lacks it
_HERE = Workers()  # which run everything in this process


class ModelReading(NamedTuple):
    """What the encoder makes of one use."""

    judged: Judged
    cloze: dict[str, float]  # empty where the passage lacks a clause


class Substituter:
    """Finds *since* and *as* for the *because* of "She left because it rained.".

    Each substitute starts as the lexicon's general verdict. The `model`, if it is on, replaces that
    with its verdict on this sentence, and the rules of grammar have the last word. With
    `candidates`, just those are scored.
    """

    def __init__(
        self, lexicon: Lexicon, model: bool = True, candidates: Iterable[str] | None = None
    ) -> None:
        self._lexicon, self._model = lexicon, model
        self._entries = {entry.form: entry for entry in lexicon.connectives}
        self._inventory = load_inventory()
        for form, entry in self._entries.items():
            added = Connective(form, entry.category, entry.variants, entry.modifier, entry.head)
            self._inventory.setdefault(form, added)
        self._asked = {} if candidates is None else _headwords(candidates, self._inventory)
        self.warnings = [
            f'"{form}" is not in the inventory, so only its words tell what it means.'
            + did_you_mean(form, self._inventory)
            for form in self._asked.values()
            if form not in self._inventory
        ]

    def answers(self, passages: Sequence[Passage], workers: Workers = _HERE) -> Iterator[Answer]:
        """One for each passage, in order, and with an `error` where nothing could be judged."""
        name = runtime.NAME if self._model else None
        detector = Detector(self._inventory, self._model, workers=workers)
        found, ahead = tee(sites_in(map(_sentences, passages), detector))
        read = workers.map(_read, ([one.use for one in own if self._model] for own in ahead))
        for passage, sites, readings in zip(passages, found, read, strict=True):
            error = None if sites else _fault(passage) or NONE_FOUND
            judged = tuple(starmap(self._judged, zip_longest(sites, readings)))
            yield Answer(passage.line, passage.text, dict(passage.fields), name, judged, error)

    def _judged(self, site: Site, reading: ModelReading | None) -> ConnectiveAnswer:
        use = site.use
        sense = reading.judged.sense.kind if reading else None
        ranked = self._by_model(site, reading) if reading else self._by_lexicon(use.form)
        substitutes = _kept_first(self._written(site, one) for one in ranked)
        by = "model" if self._model else "lexicon"
        return ConnectiveAnswer(
            use.form, use.sentence.text, use.occurrence.spans, by, sense, substitutes
        )

    def _by_lexicon(self, form: str) -> Sequence[Substitute]:
        """Every connective that can ever replace `form`, and the near neighbours that cannot."""
        spellings = list(self._asked)
        if not spellings and form in self._entries:
            stored = self._lexicon.replacements_of(form)
            listed = [one for one in stored if one.often not in (Often.NEVER, Often.NOT_KNOWN)]
            listed.sort(key=lambda one: (-one.share.estimate if one.share else -1, one.form))
            near = sorted(one.form for one in self._entries[form].neighbours)
            spellings = [*(one.form for one in listed), *near]
        return _kept_first(self._in_general(form, one) for one in dict.fromkeys(spellings))

    def _in_general(self, form: str, spelling: str) -> Substitute:
        """What the lexicon says of one substitute for `form`, whatever the sentence."""
        other = self._asked.get(spelling, spelling)
        if other == form:
            return Substitute(spelling, keeps_meaning=True, probability=1.0, often=Often.ALWAYS)
        if form not in self._entries or other not in self._entries:
            return Substitute(spelling)
        one, pair = self._lexicon.replacement(form, other), self._lexicon.relation(form, other)
        return Substitute(
            spelling,
            keeps_meaning={Often.ALWAYS: True, Often.NEVER: False}.get(one.often),
            # A curator's word overrules the passages, whose share would then only mislead.
            probability=one.share.estimate if one.share and one.basis != Basis.CURATED else None,
            score=pair.similarity if pair else None,
            relation=pair.answer if pair else None,
            basis=pair.answer_basis if pair and pair.answer else None,
            often=one.often,
        )

    def _by_model(self, site: Site, reading: ModelReading) -> Sequence[Substitute]:
        """The forms that fit or nearly so, or that only suit the clauses."""
        use, (judged, cloze) = site.use, reading
        fits = dict(zip(labels().forms, judged.fits.tolist(), strict=True))
        for form in self._asked.values() or self._inventory:
            if form not in fits:
                fits[form] = float(judged.fits @ self._likeness(site, self._connective(form, use)))
        wanted = self._asked or {
            form: form
            for form in fits
            if form != use.form and (fits[form] >= NEAR_MISS or cloze.get(form, 0) >= TEMPTING)
        }

        def in_context(spelling: str) -> Substitute:
            form = wanted[spelling]
            probability = 1.0 if form == use.form else round(fits[form], 4)
            return replace(
                self._in_general(use.form, spelling),
                keeps_meaning=probability >= FITS,
                probability=probability,
                score=cloze.get(form),
                surprisal=round(-log2(cloze[form]), 2) if cloze.get(form) else None,
            )

        ranked = sorted(wanted, key=lambda spelling: -fits[wanted[spelling]])
        return list(map(in_context, ranked))

    def _likeness(self, site: Site, unlisted: Connective) -> runtime.Floats:
        """Which listed forms an unlisted one is like, when the model reads it in this passage."""
        inventory = {**self._inventory, unlisted.form: unlisted}
        text, _ = site.written(inventory[site.use.form], unlisted, unlisted.form)
        [sites] = sites_in([list(sentences_of(text or ""))], Detector(inventory))
        uses = [one.use for one in sites if one.use.form == unlisted.form]
        return likeness(judge_use(uses[0]).fits) if uses else np.zeros(len(labels().forms))

    def _written(self, site: Site, one: Substitute) -> Substitute:
        """The substitute with its rewritten passage. If the syntax bars it, it is rejected."""
        use, original = site.use, self._inventory[site.use.form]
        candidate = self._connective(self._asked.get(one.form, one.form), use)
        text, notes = site.written(original, candidate, one.form)
        if obstacle := candidate != original and LANGUAGE.obstacle(use, original, candidate):
            one = replace(one, text=text, notes=(*notes, obstacle), grammatical=False)
            probability = 0.0 if self._model else one.probability
            return replace(one, keeps_meaning=False, probability=probability)
        return replace(one, text=text, notes=notes, grammatical=None if text is None else True)

    def _connective(self, form: str, replaced: Use) -> Connective:
        return self._inventory.get(form) or Connective(form, replaced.occurrence.category)


def _headwords(candidates: Iterable[str], inventory: Mapping[str, Connective]) -> dict[str, str]:
    """Each spelling's headword. "Secondly, then" gives {"secondly": "second", "then": "then"}.

    A form that the inventory lacks is its own headword.
    """
    spellings = [spelt(part) for name in candidates for part in name.split(",") if part.strip()]
    if not 0 < len(set(spellings)) <= MOST_CANDIDATES:
        raise ConnectaryError(
            f'Name from 1 to {MOST_CANDIDATES} candidates, with commas between: "since,given that".'
        )
    headwords = headwords_of(inventory)
    for spelling in spellings:
        if len(spelling) > LONGEST_CANDIDATE:
            raise ConnectaryError(
                f'The candidate "{spelling[:30]}..." is over the limit of {LONGEST_CANDIDATE} '
                "characters. Put commas between candidates."
            )
        if spelling not in headwords:
            check_spelling(spelling)
    return {spelling: headwords.get(spelling, spelling) for spelling in spellings}


def _kept_first(substitutes: Iterable[Substitute]) -> tuple[Substitute, ...]:
    return tuple(sorted(substitutes, key=lambda one: (True, None, False).index(one.keeps_meaning)))


def _fault(passage: Passage) -> str | None:
    """Why a passage cannot be read, if it cannot."""
    too_long = f"This passage is over the limit of {LONGEST_PASSAGE:,} characters. Split it."
    return passage.error or (too_long if len(passage.text) > LONGEST_PASSAGE else None)


def _sentences(passage: Passage) -> list[str]:
    return [] if _fault(passage) else [one.text for one in Text.typed(passage.text).sentences()]


def _read(uses: list[Use]) -> list[ModelReading]:
    return [
        ModelReading(judge_use(use), _cloze(use) if use.has_both_clauses else {}) for use in uses
    ]


def _cloze(use: Use) -> dict[str, float]:
    """The probability that a writer would choose each listed form to join these two clauses."""
    weights = np.exp(fill_gap(use)) * _frequencies()
    chances = (float(f"{weight:.3g}") for weight in weights / weights.sum())
    return dict(zip(labels().forms, chances, strict=True))


@cache
def _frequencies() -> runtime.Floats:
    counts = shipped_reference().manifest.corpus.counts
    return np.array([counts.per_million(form) + UNSEEN for form in labels().forms])

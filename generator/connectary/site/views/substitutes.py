"""An entry's substitutes by sense: how often each fits ("always" to "never"), and the verdicts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.numbers import percent
from connectary.lexicon.trials import MOST, NEARLY_ALL, Often, Replacement, Tester, Trial
from connectary.lexicon.vocabulary import Basis
from connectary.site.views.frequency import commonness
from connectary.site.views.senses import NumberedSense, sense_in_swap

FITTING = Often.ALWAYS, Often.USUALLY, Often.SOMETIMES
PARTLY = Often.USUALLY, Often.SOMETIMES
_COUNTS = {Often.ALWAYS: (NEARLY_ALL, 1), Often.USUALLY: (MOST, 1), Often.SOMETIMES: (0, MOST)}
# How many substitutes a sense names before the reader asks for all.
_NAMED = {Often.ALWAYS: 6, Often.USUALLY: 3, Often.SOMETIMES: 3, Often.NEVER: 3}

SensesByForm = Mapping[str, Sequence[NumberedSense]]


class PassageVerdict(NamedTuple):
    trial: Trial
    fits: bool
    overrules: Tester | None = None  # the tester whose opposite verdict a curator has replaced


class TriedSubstitute(NamedTuple):
    """One substitute for a connective, with the verdicts on it.

    Verdicts from two testers, such as the model labels and the encoder, are never added together.
    """

    entry: Entry
    sense: NumberedSense | None  # the substitute's own sense in this swap, if it has any listed
    replacement: Replacement
    counted: list[PassageVerdict]  # one for each passage: a curator's, or else the leading tester's
    others: list[PassageVerdict]  # the second tester's, which only supply passages and doubts
    fits: int  # how many of those counted

    @property
    def tried(self) -> int:
        return len(self.counted)

    @property
    def word(self) -> str:
        """How often it fits, qualified so that the count beside it does not contradict it."""
        often = self.replacement.often
        if often is Often.ALWAYS and NEARLY_ALL * self.tried <= self.fits < self.tried:
            return "nearly always"
        if often is Often.USUALLY and self.fits > NEARLY_ALL * self.tried:
            return "usually (perhaps always)"
        return "in doubt" if self.against_never else often

    @property
    def against_never(self) -> list[PassageVerdict]:
        """The verdicts that put a "never" in doubt, or none.

        One counted passage that fits is enough. Where none was counted, the second tester must
        accept half of its passages, because it errs more often.
        """
        if self.replacement.often is not Often.NEVER:
            return []
        if self.counted:
            return self.counted if self.fits else []
        accepted = sum(one.fits for one in self.others)
        return self.others if accepted >= MOST * len(self.others) else []

    @property
    def objection(self) -> str | None:
        """What a page adds to a count that alone would suggest another frequency word.

        That can happen for a form's senses taken together, which are weighted by frequency, for a
        published word, and after a curator's verdicts.
        """
        low, high = _COUNTS.get(self.replacement.often, (0, 1))
        if not self.tried or low <= self.fits / self.tried <= high:
            return None
        if share := self.replacement.share:
            return f"but an estimated {percent(share.estimate)} of all uses"
        return f"which goes against “{self.replacement.often}”"

    @property
    def is_marginal(self) -> bool:
        return self.sense is not None and self.sense.is_marginal

    def quotable(self, fits: bool) -> list[PassageVerdict]:
        """The verdicts with this outcome whose passages may be quoted, a curator's first.

        If there is none, one of the second tester's is given, provided that the outcome was counted
        or that the word ("usually", "sometimes") calls for an example of it.
        """
        alike = [one for one in self.against_never or self.counted if one.fits is fits]
        if own := [one for one in alike if one.trial.text]:
            return own
        if not alike and self.replacement.often not in PARTLY:
            return []
        counted = {one.trial.id for one in self.counted}
        further = (one for one in self.others if one.trial.id not in counted and one.trial.text)
        return [one for one in further if one.fits is fits][:1]


class Listing(NamedTuple):
    """The substitutes of one kind of sense, or of all the form's uses where `kind` is None."""

    kind: str | None
    substitutes: list[TriedSubstitute]  # the best first
    tempting: set[str]  # the forms that fit another sense, or that have a sense of this kind

    @property
    def named(self) -> dict[Often, tuple[list[TriedSubstitute], list[TriedSubstitute]]]:
        """For each frequency word, the substitutes that are shown at first, and those folded away.

        A "never" is shown only if it is tempting, and rests on passages or on a person's word.
        """
        groups: dict[Often, list[TriedSubstitute]] = {often: [] for often in _NAMED}
        for one in self.substitutes:
            firm = one.tried or one.replacement.basis is not Basis.PREDICTED
            warning = one.word is Often.NEVER and firm and one.entry.form in self.tempting
            if one.replacement.often in FITTING or warning:
                groups[one.replacement.often].append(one)
        named = {}
        for often, group in groups.items():
            shown = min(_NAMED[often], sum(not one.is_marginal for one in group))
            folded = group[shown:] if often in FITTING else []
            if shown or folded:
                named[often] = group[:shown], folded
        return named


def listings(lexicon: Lexicon, entry: Entry, senses: SensesByForm) -> dict[str | None, Listing]:
    """By kind of sense. The one key is None where the senses were not tested apart."""
    apart = {one.sense for one in entry.replacements}
    own = senses[entry.form]
    fitting = {one.form for one in entry.replacements if one.often in FITTING}
    tested: list[str | None] = [one.kind for one in own if one.kind in apart]
    found = {}
    for kind in tested or [None]:
        replaced = [one for one in own if kind in (None, one.kind)]
        commonest = max(replaced, key=lambda one: one.uses, default=None)
        substitutes = sorted(_substitutes(lexicon, entry, kind, commonest, senses), key=_rank)
        kinds = {one.kind for one in replaced}
        alike = {one.entry.form for one in substitutes if one.sense and one.sense.kind in kinds}
        found[kind] = Listing(kind, substitutes, fitting | alike)
    return found


def _substitutes(
    lexicon: Lexicon,
    entry: Entry,
    kind: str | None,
    replaced: NumberedSense | None,
    senses: SensesByForm,
) -> Iterator[TriedSubstitute]:
    """Every form that was tried, or of which the lexicon says more than a predicted "never"."""
    verdicts: dict[Tester, dict[str, list[PassageVerdict]]] = {t: defaultdict(list) for t in Tester}
    for trial in entry.trials:
        if kind in (None, trial.sense):
            by_form = verdicts[trial.by]
            for fits, forms in ((True, trial.accepted), (False, trial.rejected)):
                verdict = PassageVerdict(trial, fits)
                for form in forms:
                    by_form[form].append(verdict)
    stored = {one.form: one for one in lexicon.replacements_of(entry.form, kind)}
    for form in set(stored).union(*verdicts.values()):
        leading, second = verdicts[Tester.MODEL_LABELLED][form], verdicts[Tester.JUDGE][form]
        # Words that follow from the model labels never stand beside a count of the encoder's.
        if second and (lexicon.tested_by is Tester.JUDGE or not (leading or lexicon.tested_by)):
            leading, second = second, leading
        counted = _corrected(leading, verdicts[Tester.CURATED][form], second)
        word = stored.get(form) or lexicon.replacement(entry.form, form, kind)
        plain = not counted and word.often is Often.NEVER and word.basis is Basis.PREDICTED
        if plain and not any(one.fits for one in second):
            continue
        sense = sense_in_swap(senses[form], replaced, word.form_sense)
        fitted = sum(one.fits for one in counted)
        yield TriedSubstitute(lexicon.entry(form), sense, word, counted, second, fitted)


def _rank(one: TriedSubstitute) -> tuple[bool, bool, bool, float, str]:
    """A sort key: the commonest first, but for the marginal, the barely tried and the poor fits."""
    rate = one.sense.commonness if one.sense else commonness(one.entry)
    return one.is_marginal, one.tried < 3, 4 * one.fits < one.tried, -rate, one.entry.form


def _corrected(
    leading: list[PassageVerdict],
    curated: Sequence[PassageVerdict],
    second: Sequence[PassageVerdict],
) -> list[PassageVerdict]:
    """The leading tester's verdicts, with a curator's in their place where there is one."""
    if not curated:
        return leading
    before = {one.trial.id: one for one in (*second, *leading)}
    corrected = {}
    for verdict in curated:
        displaced = before.get(verdict.trial.id, verdict)
        against = displaced.trial.by if displaced.fits is not verdict.fits else None
        corrected[verdict.trial.id] = verdict._replace(overrules=against)
    return [*corrected.values(), *(one for one in leading if one.trial.id not in corrected)]

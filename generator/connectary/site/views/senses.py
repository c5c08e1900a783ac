"""An entry's numbered senses as its page shows them, with corrections applied, and examples."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from connectary.lexicon.entries import Entry
from connectary.lexicon.register import Register, SenseRegister, reference_rates, sense_register
from connectary.lexicon.senses import broader
from connectary.lexicon.subentries import ConstructedExample, Correction, SenseBasis, Subentry
from connectary.lexicon.trials import RARE
from connectary.lexicon.usage import RECENT, Example
from connectary.lexicon.vocabulary import CONJUNCTIONS, Attribute, Category
from connectary.site.views.frequency import commonness

HEADS = 3  # real examples under one sense
MARGINAL = 2  # uses per million words
_NARROW = Register.CONVERSATIONAL, Register.LITERARY, Register.DATED
# The exports' keys for positions are fixed, but the pages say "first clause" and "second clause".
_POSITIONS = {
    "inside the other clause": "inside the first clause",
    "inside its own clause": "inside the second clause",
    "at the end of its clause": "ending the second clause",
}


class NumberedSense(NamedTuple):
    """`gloss`, `label` and `values` are the curator's, if any. `subentry` has the model's."""

    entry: Entry
    number: int
    subentry: Subentry
    gloss: str
    label: str  # in PDTB-3
    values: dict[Attribute, str]  # those that are known
    register: SenseRegister
    share: float | None  # None too where the classifier had no other sense to choose
    constructed: list[ConstructedExample]  # except those that a curator has replaced
    curated_examples: list[Correction]
    heads: list[Example]  # the corpus examples that are shown under it
    lines: int  # how many lines of the concordance have this sense

    @property
    def kind(self) -> str:
        return self.subentry.kind

    @property
    def category(self) -> Category:
        """The sense's syntactic category, which may differ from its entry's, as for *though*."""
        return self.subentry.category or self.entry.category

    @property
    def per_million(self) -> float | None:
        """The frequency of this sense alone. None where its share was not measured."""
        share = 1.0 if len(self.entry.subentries) == 1 else self.subentry.share
        whole = self.entry.per_million
        return None if whole is None or share is None else whole * share

    @property
    def reference_per_million(self) -> float | None:
        """The same in the reference corpus, on the site of a user's texts."""
        whole, uses = self.entry.reference_per_million, self.entry.sense_uses.reference
        if not whole or len(self.entry.subentries) == 1:
            return whole
        return whole * uses.get(self.kind, 0) / sum(uses.values()) if uses else None

    @property
    def commonness(self) -> float:
        """The frequency by which senses are ranked. A user's texts may be too few to tell."""
        return self.reference_per_million or self.per_million or 0

    @property
    def uses(self) -> int:
        """How many uses its position was counted over. A form's only sense has them all."""
        return self.entry.uses if len(self.entry.subentries) == 1 else self.subentry.usage.uses

    @property
    def sample(self) -> int:
        """How many uses its share was measured over."""
        if self.entry.reference_per_million is not None:  # the shares are of the user's texts
            return sum(n for kind, n in self.entry.sense_uses.corpus.items() if kind)
        return sum(one.usage.uses for one in self.entry.subentries)

    @property
    def genres(self) -> dict[str, float]:
        """Its rates in the reference's genres. Empty where they were not measured."""
        return reference_rates(self.entry, self.subentry)

    @property
    def syntax(self) -> str:
        """Its category, with both kinds of conjunction as one, since they take the same place."""
        return "conjunction" if self.category in CONJUNCTIONS else self.category

    @property
    def is_marginal(self) -> bool:
        """True of *cuz*: a rare word of a narrow register, which no list should open with."""
        return self.register.label in _NARROW and commonness(self.entry) < MARGINAL

    @property
    def example(self) -> ConstructedExample | None:
        """The one sentence that best shows it: a curator's, or else a constructed one."""
        curated = (ConstructedExample(one.value, one.spans) for one in self.curated_examples)
        return next(iter([*curated, *self.constructed]), None)

    @property
    def corrected(self) -> list[tuple[Correction, str | None]]:
        """Each correction, other than of an example, with the value that it replaces."""
        own = self.subentry
        before = {"gloss": own.gloss, "sense": own.sense} | {
            str(name): value for name, value in own.attributes.items()
        }
        return [
            (one, None if own.basis is SenseBasis.CURATED else before.get(one.field))
            for one in own.corrections
            if one not in self.curated_examples
        ]

    @property
    def labels(self) -> list[str]:
        """Its label at each level: "Contingency", "Contingency.Cause" and so on."""
        return list(accumulate(self.label.split("."), lambda above, own: f"{above}.{own}"))


def numbered(entry: Entry, concordance: Sequence[Example] = ()) -> list[NumberedSense]:
    """The senses of `entry`, in order."""
    known = [one for one in entry.subentries if one.basis is not SenseBasis.CURATED]
    only = known[0] if len(known) == 1 and known[0].basis is SenseBasis.MODEL_LABELLED else None
    unsorted = only.kind if only and len(entry.subentries) == 1 else None
    exemplary = [one for one in entry.examples if one.exemplary]
    exemplary.sort(key=lambda one: (one.source.year or 0) < RECENT)

    def sense(number: int, own: Subentry) -> NumberedSense:
        curated = {one.field: one.value for one in own.corrections}
        values = {name: curated.get(name, own.attributes.get(name)) for name in Attribute}
        return NumberedSense(
            entry,
            number,
            own,
            curated.get("gloss", own.gloss),
            curated.get("sense", own.sense),
            {name: value for name, value in values.items() if value},
            sense_register(entry, own),
            None if own is only else own.share,
            own.standing_examples,
            [one for one in own.corrections if one.field.startswith("example_")],
            [one for one in exemplary if (one.sense or unsorted) == own.kind][:HEADS],
            sum((line.sense or unsorted) == own.kind for line in concordance),
        )

    return [sense(number, own) for number, own in enumerate(entry.subentries, start=1)]


def sense_in_swap(
    own: Sequence[NumberedSense], replaced: NumberedSense | None, stated: str | None = None
) -> NumberedSense | None:
    """Which of its `own` senses a substitute has when it stands for `replaced`.

    The lexicon has `stated` it for an "always". Otherwise it is the one most like `replaced`, and a
    preposition stands only for a preposition.
    """
    if len(own) < 2 or replaced is None:
        return max(own, key=lambda one: one.uses, default=None)

    def likeness(one: NumberedSense) -> tuple[int, ...]:
        same_kind = one.kind == replaced.kind
        return (
            one.kind == stated,
            (one.syntax == Category.PREPOSITION) == (replaced.syntax == Category.PREPOSITION),
            broader(one.kind) == broader(replaced.kind),
            one.syntax == replaced.syntax and (same_kind or (one.share or 0) > RARE),
            same_kind,
            one.uses,
        )

    return max(own, key=likeness)


def further_examples(entry: Entry, own: Iterable[NumberedSense]) -> list[Example]:
    """The examples that are not shown under any sense."""
    heads = {example.id for sense in own for example in sense.heads}
    return [example for example in entry.examples if example.id not in heads]


def unlisted_in_gum(entry: Entry) -> int:
    """How many of GUM's uses match no listed sense. 0 if GUM's labels merge two of our senses."""
    counted = [one.gum for one in entry.subentries if one.gum]
    if not counted or any(gum.shared_with for gum in counted):
        return 0
    return counted[0].total - sum(gum.count for gum in counted)


def position_name(key: str) -> str:
    return _POSITIONS.get(key, key)

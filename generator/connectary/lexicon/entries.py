"""Everything learnt. These types are the export format too: a field, once released, stays.

The types that a lexicon holds by the hundred thousand have `gc=False`. They form no cycles, and the
garbage collector would spend seconds of a build in visiting them.
"""

from functools import cached_property
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.comparison import Comparison
from connectary.lexicon.inventory import exclusions
from connectary.lexicon.precision import Precision
from connectary.lexicon.sources import Corpus
from connectary.lexicon.subentries import Subentry
from connectary.lexicon.trials import Often, Replacement, Share, Tester, Trial
from connectary.lexicon.usage import Example, SenseTallies, Usage
from connectary.lexicon.vocabulary import Attribute, Basis, Category, Relation, Span

FORMAT = 1


class PredictedValue(Struct, frozen=True):
    """A value of an attribute, and its probability."""

    value: str
    probability: float


class Judgement(Struct, frozen=True):
    """One attribute of one connective. The three kinds of value never stand in for each other."""

    predicted: str | None = None  # a value, "mixed", "not-applicable", or None for no prediction
    probability: float | None = None
    published: str | None = None
    source: str | None = None  # of the published value
    curated: str | None = None
    curated_source: str | None = None  # who says so, and on what grounds
    reasons: tuple[str, ...] = ()  # why this prediction, or why none, in a linguist's words
    like: tuple[str, ...] = ()  # the connectives with a known value that weighed most
    usual: PredictedValue | None = None  # the likeliest value over the uses of a "mixed" form
    by_sense: dict[str, PredictedValue] = {}  # by kind. `predicted` follows from these


class Neighbour(Struct, frozen=True, gc=False):
    form: str
    similarity: float
    interval: tuple[float, float] | None = None


class Note(Struct, frozen=True):
    """A curator's remark on an entry."""

    text: str
    source: str


class Entry(Struct, frozen=True, kw_only=True):
    """One connective's page."""

    form: str
    slug: str
    category: Category
    variants: tuple[str, ...] = ()
    modifier: str | None = None
    head: str | None = None
    precision: Precision | None = None  # of the uses that its counts rest on, where measured
    event_noun: bool = False  # its uses and frequency include those before a noun: "due to rain"
    uses: int = 0  # how many it was learnt from, which a cap limits
    per_million: float | None = None
    per_million_interval: tuple[float, float] | None = None
    reference_per_million: float | None = None  # where the lexicon has a `reference_corpus`
    reference_per_million_interval: tuple[float, float] | None = None
    no_prediction: str | None = None  # why nothing is predicted, where nothing is
    attributes: dict[Attribute, Judgement] = {}
    senses: dict[str, float] = {}  # predicted shares of uses, largest first
    sense_uses: SenseTallies = SenseTallies()
    neighbours: tuple[Neighbour, ...] = ()
    usage: Usage = Usage()
    constructed_example: str | None = None
    constructed_spans: tuple[Span, ...] = ()
    examples: tuple[Example, ...] = ()
    notes: tuple[Note, ...] = ()
    subentries: tuple[Subentry, ...] = ()  # its senses, in their numbered order
    trials: tuple[Trial, ...] = ()  # the passages in which substitutes were tried
    # For all its uses, and for each sense if it has several. See `Lexicon.replacement`.
    replacements: tuple[Replacement, ...] = ()

    @property
    def categories(self) -> list[Category]:
        """Those of its senses, the commonest first: *besides* is more often an adverbial."""
        ranked = sorted(self.subentries, key=lambda one: -one.usage.uses)
        return list(
            dict.fromkeys([*(one.category or self.category for one in ranked), self.category])
        )

    def __repr__(self) -> str:
        senses = ", ".join(one.kind for one in self.subentries) or "no listed sense"
        return f"<Entry {self.form!r}, {self.category}: {senses}>"


class Dissent(Struct, frozen=True):
    """What another publication says of a pair, where the two cannot both be right."""

    relation: Relation
    source: str


class RelationValue(Struct, frozen=True, omit_defaults=True, gc=False):
    """The relation that the model, the literature or a curator gives a pair."""

    relation: Relation
    probability: float | None = None  # of a prediction
    source: str | None = None
    senses: tuple[str, ...] = ()  # the subentries that it is about, where that is not all of them


class RelationValues(Struct, frozen=True, omit_defaults=True, gc=False):
    """A pair's three values, side by side. None stands in for another."""

    predicted: RelationValue | None = None
    published: RelationValue | None = None
    curated: RelationValue | None = None


class Pair(Struct, frozen=True, gc=False):
    """The relation of two connectives. `a hyponym b` says that b can always replace a.

    `relation` is the curated value, or else the published one, or else the predicted one. `answer`
    is what the site states. The two differ where the passages dispute a published value: `answer`
    is then the predicted value, or None if there is none. An export leaves out `answer` and
    `values` where they only repeat a predicted `relation` and its `probability`.
    """

    a: str
    b: str
    relation: Relation
    probability: float | None = None  # of a predicted relation
    basis: Basis = Basis.PREDICTED
    similarity: float | None = None
    source: str | None = None  # of a published or curated relation
    published: Relation | None = None  # what is published, where a curator says otherwise
    # The shares are None where nothing was tested, and where both are too small to matter.
    b_for_a: Share | None = None  # of a's passages, those that accept b
    a_for_b: Share | None = None
    dissent: Dissent | None = None
    answer: Relation | None = None
    values: RelationValues = RelationValues()

    def __repr__(self) -> str:
        chance = "" if self.probability is None else f", probability {self.probability:.2f}"
        return f"<Pair {self.a!r} {self.relation} {self.b!r}, {self.basis}{chance}>"

    @property
    def disputed(self) -> bool:
        """Whether the passages go against the published relation."""
        return self.basis is Basis.PUBLISHED and self.answer is not self.relation

    @property
    def is_plain_prediction(self) -> bool:
        """Whether `answer` and `values` only repeat `relation` and `probability`."""
        alone = RelationValues(RelationValue(self.relation, self.probability))
        return self.answer is self.relation and self.values == alone

    @property
    def answer_basis(self) -> Basis:
        if self.values.curated:
            return Basis.CURATED
        return Basis.PREDICTED if self.disputed else self.basis

    @property
    def answer_probability(self) -> float | None:
        """None unless the answer is a prediction."""
        predicted = self.values.predicted
        return predicted.probability if predicted and self.answer_basis is Basis.PREDICTED else None

    def seen_from(self, form: str) -> "Pair":
        """The same fact with `form` as `a`, which may turn a hyponym into a hypernym."""
        if form == self.a:
            return self
        turned = replace(self, a=self.b, b=self.a, b_for_a=self.a_for_b, a_for_b=self.b_for_a)
        if (
            self.relation is Relation.EXCLUSIVE
            and self.basis is Basis.PREDICTED
            and not self.dissent
        ):
            return turned  # nine pairs in ten, which have no other value to turn
        return replace(
            turned,
            relation=self.relation.converse,
            published=self.published and self.published.converse,
            dissent=_converse(self.dissent),
            answer=self.answer and self.answer.converse,
            values=RelationValues(*map(_converse, astuple(self.values))),
        )


_Value = TypeVar("_Value", Dissent, RelationValue)


def _converse(value: _Value | None) -> _Value | None:
    return value and replace(value, relation=value.relation.converse)


class SensePair(Struct, frozen=True, gc=False):
    """The relation of one sense of `pair.a` to the whole of `pair.b`, which may be a hypernym."""

    sense: str  # the kind
    pair: Pair


class Cluster(Struct, frozen=True):
    """A node of the average-link hierarchy: a connective, or two clusters joined at a distance."""

    form: str | None = None
    distance: float = 0.0
    children: tuple["Cluster", ...] = ()

    @property
    def forms(self) -> list[str]:
        """The leaves, left to right."""
        if self.form is not None:
            return [self.form]
        return [form for child in self.children for form in child.forms]


class Lexicon(Struct, frozen=True, kw_only=True, dict=True):
    """Everything that the site shows and the downloads hold."""

    format: int = FORMAT
    version: str
    licence: str = "CC BY 4.0. Each example keeps the licence of its source."
    corpus: Corpus  # where the numbers come from
    example_corpus: Corpus | None = None  # where examples and comparisons do, if that differs
    # Where `corpus` is a user's and this one together. Frequencies are then of each apart.
    reference_corpus: Corpus | None = None
    language_model: str | None = None  # the encoder that ran the substitution test, if one did
    judged_forms: tuple[str, ...] = ()  # the substitutes that it can judge
    connectives: tuple[Entry, ...]
    relations: tuple[Pair, ...] = ()
    # The overlaps of each sense of a form that has several. Only the exports read these.
    sense_relations: tuple[SensePair, ...] = ()
    tested_forms: tuple[str, ...] = ()  # those whose shares were estimated
    tested_by: Tester | None = None  # whose verdicts the predicted relations follow from
    hierarchy: Cluster | None = None
    accuracy: Accuracy = Accuracy()
    comparisons: tuple[Comparison, ...] = ()
    concordance: dict[str, tuple[Example, ...]] = {}
    corrected_texts: int = 0  # those in which a curator has checked what was found
    published_fields: tuple[str, ...] = ()  # of the sources, beyond their credit and genre

    def __repr__(self) -> str:
        size = f"{len(self.connectives):,} connectives, {len(self.relations):,} relations"
        return f"<Lexicon from {self.corpus.name}: {size}>"

    @property
    def frequency_corpus(self) -> Corpus:
        """The corpus that `per_million` and `usage.genres` describe."""
        return self.example_corpus if self.example_corpus and self.reference_corpus else self.corpus

    def entry(self, form: str) -> Entry:
        """The entry for a headword or one of its variants, in any letter case."""
        if found := self._entries.get(form):
            return found
        wanted = " ".join(form.lower().replace("’", "'").replace("…", "...").split())
        if wanted not in self._entries:
            if reason := exclusions().get(wanted):
                raise ConnectaryError(f'"{form}" is not listed because {reason}.')
            hint = did_you_mean(wanted, self._entries)
            raise ConnectaryError(f'"{form}" is not in the lexicon.{hint}')
        return self._entries[wanted]

    def relation(self, a: str, b: str) -> Pair | None:
        """How `a` relates to `b`: a hyponym for "whereas" and "and". None where it is unknown."""
        return self._pairs_of(self.entry(a).form).get(self.entry(b).form)

    def relations_of(self, form: str) -> list[Pair]:
        """Every known relation of `form`, each with `form` as its `a`."""
        return list(self._pairs_of(self.entry(form).form).values())

    def pairs_with(self, headword: str) -> list[Pair]:
        """The pairs that a headword is in, as they are stored: it may be `a` or `b`."""
        return self._pairs.get(headword, [])

    def replacement(self, form: str, substitute: str, sense: str | None = None) -> Replacement:
        """How often `substitute` can replace `form`, in all its uses or in one kind of sense.

        Most candidates were never tried and have a negligible share. Those are not stored.
        """
        form, substitute = self.entry(form).form, self.entry(substitute).form
        sense = sense if (form, sense) in self._replacements else None
        if stored := self._replacements.get((form, sense), {}).get(substitute):
            return stored
        tested = form != substitute and {form, substitute} <= self._tested
        return Replacement(substitute, sense, Often.NEVER if tested else Often.NOT_KNOWN)

    def replacements_of(self, form: str, sense: str | None = None) -> list[Replacement]:
        """Those stored for one sense, or for all uses if that sense has none of its own."""
        form = self.entry(form).form
        own = self._replacements.get((form, sense)) or self._replacements.get((form, None), {})
        return list(own.values())

    @cached_property
    def _tested(self) -> frozenset[str]:
        return frozenset(self.tested_forms)

    @cached_property
    def _replacements(self) -> dict[tuple[str, str | None], dict[str, Replacement]]:
        found: dict[tuple[str, str | None], dict[str, Replacement]] = {}
        for entry in self.connectives:
            for one in entry.replacements:
                found.setdefault((entry.form, one.sense), {})[one.form] = one
        return found

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        variants = {variant: entry for entry in self.connectives for variant in entry.variants}
        return variants | {entry.form: entry for entry in self.connectives}

    def _pairs_of(self, form: str) -> dict[str, Pair]:
        """By the other form. Turning pairs round is slow, so it is done for one form at a time."""
        if form not in self._turned:
            own = (pair.seen_from(form) for pair in self.pairs_with(form))
            self._turned[form] = {pair.b: pair for pair in own}
        return self._turned[form]

    @cached_property
    def _turned(self) -> dict[str, dict[str, Pair]]:
        return {}

    @cached_property
    def _pairs(self) -> dict[str, list[Pair]]:
        pairs: dict[str, list[Pair]] = {}
        for pair in self.relations:
            pairs.setdefault(pair.a, []).append(pair)
            pairs.setdefault(pair.b, []).append(pair)
        return pairs

"""Brings what earlier releases stored up to date as it is loaded. No other code knows old data.

Within one format, a release may add fields. A stored file that lacks such a field is recognised
here, and the field is filled in from what the file does have.
"""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from connectary.files.versioned import read_json
from connectary.lexicon.allow_list import publishable
from connectary.lexicon.comparison import Comparison
from connectary.lexicon.entries import FORMAT, Entry, Lexicon, Pair, RelationValue, RelationValues
from connectary.lexicon.entry_trials import judged_trials
from connectary.lexicon.sense_list import general_sense, listed_senses
from connectary.lexicon.subentries import SenseBasis
from connectary.lexicon.trials import HARDLY_ANY, LIKELY, MOST, Often, Origin, Replacement
from connectary.lexicon.vocabulary import Basis, Relation

KEPT_COMPARISONS = "comparisons.json"  # in a work folder


class _EntryFields(msgspec.Struct):
    subentries: msgspec.Raw = msgspec.Raw()  # empty where the field is absent


class _AddedFields(msgspec.Struct):
    """The fields of a stored lexicon whose absence tells its age."""

    connectives: list[_EntryFields]
    published_fields: tuple[str, ...] | None = None
    tested_forms: tuple[str, ...] | None = None


class _KeptComparisons(msgspec.Struct):
    fields: tuple[str, ...] = ()


def migrated(lexicon: Lexicon, file: Path) -> Lexicon:
    """The lexicon that was read from `file`, as this release would hold it."""
    if lexicon.tested_forms:  # no earlier release stored them, so the file need not be read again
        return lexicon
    stored = read_json(file, _AddedFields, FORMAT)
    # Only the starter corpus is shortlisted, and all its fields are public.
    starter = lexicon.example_corpus and lexicon.example_corpus.shortlisted
    if stored.published_fields is None and not starter:  # it has every field of its sources
        kept = file.with_name(KEPT_COMPARISONS)
        compared = read_json(kept, _KeptComparisons).fields if kept.is_file() else ()
        lexicon = publishable(lexicon, compared=compared)
    if stored.tested_forms is None:
        lexicon = with_answers(lexicon)
    if not any(entry.subentries for entry in stored.connectives):
        lexicon = with_trials(with_subentries(lexicon))
    return replace(lexicon, comparisons=tuple(map(_with_counts, lexicon.comparisons)))


def _with_counts(comparison: Comparison) -> Comparison:
    """The first release stored a connective's rate in each part, but not its number of uses."""
    differences = (
        replace(one, uses=round(one.per_million * comparison.parts[one.part] / 1e6))
        if one.uses is None
        else one
        for one in comparison.differences
    )
    return replace(comparison, differences=tuple(differences))


def with_answers(lexicon: Lexicon) -> Lexicon:
    """Earlier releases forced one relation on every pair, and stored no `Replacement`.

    Every stored field stays. A relation becomes the pair's answer unless it has a probability
    under 50% or goes against its own shares. "Always", "sometimes" and "never" are then derived
    from the answers, for whole forms and not by sense.
    """
    lexicon = replace(lexicon, relations=tuple(map(_answered, lexicon.relations)))
    tested = {form for p in lexicon.relations if p.probability is not None for form in (p.a, p.b)}

    def worded(entry: Entry) -> Entry:
        pairs = {pair.b: pair for pair in lexicon.relations_of(entry.form)}
        unrelated = tested - pairs.keys() - {entry.form} if entry.form in tested else ()
        words = [Replacement(form, None, Often.NOT_KNOWN) for form in sorted(unrelated)]
        for form, pair in pairs.items():
            often = Often.implied_by(pair.answer)
            if pair.b_for_a or often is not Often.NEVER or not {entry.form, form} <= tested:
                words.append(Replacement(form, None, often, pair.b_for_a, basis=pair.answer_basis))
        return replace(entry, replacements=tuple(words))

    entries = tuple(map(worded, lexicon.connectives))
    return replace(lexicon, connectives=entries, tested_forms=tuple(sorted(tested)))


def _answered(pair: Pair) -> Pair:
    values = {pair.basis.value: RelationValue(pair.relation, pair.probability, pair.source)}
    if pair.published:
        values[Basis.PUBLISHED.value] = RelationValue(pair.published)
    unsure = pair.probability is not None and pair.probability < LIKELY
    contradicted = _contradicted(pair) or _contradicted(pair.seen_from(pair.b))
    stands = pair.basis is Basis.CURATED or not (unsure or contradicted)
    return replace(pair, answer=pair.relation if stands else None, values=RelationValues(**values))


def _contradicted(pair: Pair) -> bool:
    if pair.b_for_a is None:
        return False
    if pair.relation is Relation.EXCLUSIVE:
        return pair.b_for_a.estimate > HARDLY_ANY
    return Often.implied_by(pair.relation) is Often.ALWAYS and pair.b_for_a.estimate < MOST


def with_subentries(lexicon: Lexicon) -> Lexicon:
    """The first release had no numbered senses, but only the predicted share of each kind."""

    def numbered(entry: Entry) -> Entry:
        subentries = (
            replace(general_sense(entry.form, kind, SenseBasis.PREDICTED), share=share)
            for kind, share in entry.senses.items()
        )
        return replace(entry, subentries=tuple(subentries))

    return replace(lexicon, connectives=tuple(map(numbered, lexicon.connectives)))


def with_trials(lexicon: Lexicon) -> Lexicon:
    """The first release kept the judge's verdicts only in the `substitutes` of its examples."""
    entries = (
        replace(entry, trials=tuple(judged_trials(lexicon, entry, Origin.OWN, ())))
        for entry in lexicon.connectives
    )
    return replace(lexicon, connectives=tuple(entries))


def outdated_sense_shares(shares: Mapping[str, Mapping[str, float]]) -> set[str]:
    """The forms whose stored shares name a sense that is no longer listed for them."""
    listed = {form: {one.kind for one in own} for form, own in listed_senses().items()}
    return {form for form in shares.keys() & listed.keys() if shares[form].keys() - listed[form]}

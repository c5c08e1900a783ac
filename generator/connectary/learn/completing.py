"""Completes the predicted entries with their listed senses, published values and corrections."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version

from msgspec.structs import replace

from connectary.learn.measurements import Summary
from connectary.lexicon.curated import Curated
from connectary.lexicon.entries import Entry, Judgement, Lexicon
from connectary.lexicon.facts import Label
from connectary.lexicon.sense_list import general_sense, listed_senses
from connectary.lexicon.subentries import Correction, SenseBasis, SenseUsage, Subentry
from connectary.lexicon.usage import Usage
from connectary.lexicon.vocabulary import NOT_APPLICABLE, Attribute
from connectary.mine.features.sense_counts import describe_sense, register


def completed(
    learnt: Lexicon, summary: Summary, labels: Sequence[Label], curated: Curated
) -> Lexicon:
    """Corrections of entries stand beside the predictions and never train them.

    So nothing is learnt again, and the accuracy figures hold. Corrections of relations do change
    predictions, and cannot be applied here.
    """

    def complete(entry: Entry) -> Entry:
        form = entry.form
        mix = {} if entry.no_prediction else summary.senses.get(form, {})
        subentries = _subentries(form, summary, mix, entry.usage, curated.senses.get(form, {}))
        shares = {one.kind: one.share for one in subentries if one.share}
        return replace(
            entry,
            attributes=_attributes(form, entry.attributes, labels, curated.labels),
            senses=dict(sorted(shares.items(), key=lambda item: -item[1])),
            notes=tuple(curated.notes.get(form, ())),
            subentries=subentries,
        )

    entries = tuple(map(complete, learnt.connectives))
    return replace(learnt, version=version("connectary"), connectives=entries)


def _subentries(
    form: str,
    summary: Summary,
    mix: Mapping[str, float],
    usage: Usage,
    corrections: Mapping[str, tuple[Correction, ...]],
) -> tuple[Subentry, ...]:
    """The form's listed senses, and then any that a curator adds.

    `mix` is the measured share of each sense, if there is one. A form that the list lacks gets the
    senses in it.
    """
    senses = listed_senses().get(form) or tuple(
        general_sense(form, kind, SenseBasis.PREDICTED) for kind in mix
    )
    kinds = {one.kind for one in senses}
    counts = summary.sense_counts.get(form, {}) if mix else {}

    def usage_of(kind: str) -> SenseUsage:
        own = describe_sense(kind, counts, usage.genres, summary.genre_words)
        if len(senses) > 1:
            return own
        # A form's only sense is described by all its uses, and not just the classified sample.
        position = dict(sorted(usage.position.items(), key=lambda item: -item[1]))
        favouring = register(usage.genres, summary.genre_words)
        return replace(own, position=position, genres=usage.genres, register=favouring)

    found = [
        replace(one, share=mix.get(one.kind, 0.0) if mix else None, usage=usage_of(one.kind))
        for one in senses
    ]
    added = [general_sense(form, k, SenseBasis.CURATED) for k in corrections if k not in kinds]
    return tuple(replace(one, corrections=corrections.get(one.kind, ())) for one in found + added)


def _attributes(
    form: str,
    predicted: Mapping[Attribute, Judgement],
    published: Iterable[Label],
    curated: Iterable[Label],
) -> dict[Attribute, Judgement]:
    judgements = {attribute: predicted.get(attribute, Judgement()) for attribute in Attribute}
    for label in published:
        if label.form == form:
            judgement = judgements[label.attribute]
            judgements[label.attribute] = replace(
                judgement, published=label.value, source=label.source
            )
    kind, direction = judgements[Attribute.TYPE], judgements[Attribute.DIRECTION]
    if kind.published == "additive" and not direction.published:
        judgements[Attribute.DIRECTION] = replace(
            direction,
            published=NOT_APPLICABLE,
            source=f"Follows from its type, additive, {kind.source}",
        )
    for label in curated:
        if label.form == form:
            judgement = judgements[label.attribute]
            judgements[label.attribute] = replace(
                judgement, curated=label.value, curated_source=label.source
            )
    return judgements

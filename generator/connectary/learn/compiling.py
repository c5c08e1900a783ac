"""Puts a lexicon together from measurements and published facts."""

from collections.abc import Sequence
from importlib.metadata import version

from msgspec.structs import replace

from connectary.learn.attributes.prediction import predict_attributes
from connectary.learn.completing import completed
from connectary.learn.evidence import Evidence
from connectary.learn.measurements import Measurements
from connectary.learn.similarity import similarity
from connectary.learn.taxonomy.learn import Taxonomy
from connectary.lexicon.curated import Curated
from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.facts import Label
from connectary.lexicon.precision import measured_precision
from connectary.lexicon.sense_list import unmarked
from connectary.lexicon.usage import Usage
from connectary.lexicon.vocabulary import MIN_USES
from connectary.mine.features.usage import describe

NEIGHBOURS = 10


def compile_lexicon(
    measurements: Measurements, evidence: Evidence, taxonomy: Taxonomy, labels: Sequence[Label]
) -> Lexicon:
    """All of a lexicon that numbers can give: no passages yet, and no accuracy figures."""
    summary, uses = measurements.summary, measurements.uses
    predictions = predict_attributes(evidence, labels)
    alike = similarity(evidence) if len(evidence.forms) > 1 else None
    usage = describe(evidence.profiles, summary.genres)
    entries = []
    for form, connective in sorted(evidence.inventory.items()):
        frequency, predicted = summary.frequencies.get(form), form in evidence.forms
        example = unmarked(connective.example or "")
        entries.append(
            Entry(
                form=form,
                slug=connective.slug,
                category=connective.category,
                variants=connective.variants,
                modifier=connective.modifier,
                head=connective.head,
                precision=measured_precision().get(form) if evidence.substitution else None,
                event_noun=connective.event_noun,
                uses=uses.get(form, 0),
                per_million=frequency.per_million if frequency else None,
                per_million_interval=frequency.interval if frequency else None,
                no_prediction=None if predicted else _why_not(uses.get(form, 0)),
                attributes=predictions.get(form, {}),
                neighbours=alike.neighbours(form, NEIGHBOURS) if alike else (),
                usage=usage.get(form, Usage()),
                constructed_example=example.text or None,
                constructed_spans=example.spans,
                replacements=taxonomy.replacements.get(form, ()),
            )
        )
    model, relations = evidence.substitution, taxonomy.relations
    if alike:
        relations = tuple(replace(p, similarity=alike.between(p.a, p.b)) for p in relations)
    learnt = Lexicon(
        version=version("connectary"),
        corpus=summary.corpus,
        language_model=model.encoder if model else None,
        judged_forms=model.candidates if model else (),
        connectives=tuple(entries),
        relations=relations,
        sense_relations=taxonomy.sense_relations,
        tested_forms=taxonomy.tested_forms,
        tested_by=taxonomy.tested_by,
        hierarchy=alike.hierarchy() if alike else None,
    )
    return completed(learnt, summary, labels, Curated())


def _why_not(uses: int) -> str:
    if uses >= MIN_USES:
        return (
            "The other connectives were judged by the model, and too few uses of this one "
            "were. Build again without --no-model, or with more text."
        )
    return f"Too few uses: the corpus has {uses or 'none'}, and a prediction needs {MIN_USES}."

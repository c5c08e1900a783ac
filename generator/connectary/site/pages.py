"""The site's pages: where each lives, its template, and the values that it lays out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.inventory import exclusions
from connectary.lexicon.numbers import figure
from connectary.lexicon.usage import RECENT
from connectary.lexicon.vocabulary import Attribute
from connectary.site.citation import citation
from connectary.site.edition import Edition
from connectary.site.exports import FORMATS
from connectary.site.views.accuracy import headlines, main_scores, outdated, scores_for, tasks
from connectary.site.views.attributes import by_value, confidence, senses_apart, verdicts
from connectary.site.views.frequency import contrasts, trends
from connectary.site.views.meanings import by_heading
from connectary.site.views.replacements import all_exceptions, disputes, replacements, telling_pairs
from connectary.site.views.senses import NumberedSense, further_examples, unlisted_in_gum


class SitePage(NamedTuple):
    """A page: its path, its template, and the values that the template lays out.

    `path` also names the page's prose, if it has any, in content/pages/ or a project's pages/.
    """

    path: str
    template: str
    values: dict[str, Any]


def pages(edition: Edition) -> Iterator[SitePage]:
    """Every page. One with nothing to show is still there, and says why."""
    lexicon = edition.lexicon
    cited = citation(edition)
    described = [(entry, verdicts(entry)) for entry in edition.entries]
    rows = [(entry, found, confidence(found)) for entry, found in described]
    scores = main_scores(lexicon.accuracy)
    divisions = [
        (comparison, contrasts(comparison), trends(comparison) if comparison.ordered else {})
        for comparison in lexicon.comparisons
    ]
    senses, thesaurus = edition.senses, {"headings": by_heading(edition.meanings)}
    labels = sorted({label for own in senses.values() for sense in own for label in sense.labels})
    by_slug = {edition.slugs[form]: list(map(_sense_row, own)) for form, own in senses.items()}
    table = {"rows": rows, "sense_rows": by_slug, "labels": labels}
    yield SitePage("index.md", "home.html", table | thesaurus)
    yield SitePage("meanings.md", "meanings.html", thesaurus)
    for meaning in edition.meanings.values():
        about = {"meaning": meaning, "citation": citation(edition, meaning)}
        yield SitePage(f"meanings/{meaning.slug}.md", "meaning.html", about)
    yield SitePage("about.md", "about.html", {"citation": cited})
    yield SitePage("downloads.md", "downloads.html", {"formats": FORMATS, "citation": cited})
    yield SitePage("frequencies.md", "frequencies.html", {"divisions": divisions})
    yield SitePage("accuracy.md", "accuracy.html", _accuracy_values(lexicon.accuracy))
    yield SitePage("method.md", "main.html", {})
    yield SitePage("compare.md", "compare.html", {"suggestions": telling_pairs(lexicon)})
    terms = {"unlisted": _unlisted(edition), "recent": RECENT}
    yield SitePage("glossary.md", "glossary.html", terms)
    for name in ("taxonomy", "hierarchy", "matrix"):
        yield SitePage(f"{name}.md", f"{name}.html", {})
    for attribute in Attribute:
        values: dict[str, object] = {
            "attribute": attribute,
            "groups": by_value(described, attribute),
            "apart": senses_apart(described, attribute),
            "score": scores.get(attribute),
        }
        yield SitePage(f"attributes/{attribute}.md", "attribute.html", values)
    for entry, found in described:
        own = senses[entry.form]
        values = {
            "entry": entry,
            "numbered": own,
            "listings": edition.listings[entry.form],
            "verdicts": found,
            "scores": scores_for(entry.category, scores),
            "related": replacements(lexicon, entry),
            "disputes": disputes(lexicon, entry),
            "exceptions": all_exceptions(lexicon, entry),
            "further_examples": further_examples(entry, own),
            "unlisted_in_gum": unlisted_in_gum(entry),
            "citation": citation(edition, entry),
        }
        yield SitePage(f"connectives/{entry.slug}/index.md", "entry.html", values)
        if lexicon.concordance.get(entry.form):
            values = {"entry": entry, "numbered": own}
            yield SitePage(f"connectives/{entry.slug}/concordance.md", "concordance.html", values)


def _sense_row(sense: NumberedSense) -> dict[str, tuple[str, ...]]:
    """One sense in the table. Each column has a value, its text if that differs, and its basis."""
    frequency = "" if sense.per_million is None else figure(sense.per_million)
    label, basis = sense.register.label or "", sense.register.basis
    row: dict[str, tuple[str, ...]] = {
        "id": (sense.subentry.id,),
        "sense": (sense.kind,),
        "pdtb": ("|".join(sense.labels).lower(),),
        "category": (sense.category,),
        "register": (label, label, basis) if basis in ("model-labelled", "curated") else (label,),
        "confidence": ("",),
        "frequency": (frequency.replace(",", ""), frequency),
    }
    for name in Attribute:
        value = sense.values.get(name)
        basis = "curated" if sense.subentry.correction(name) else "model-labelled"
        row[name] = (value, value.replace("not-", "not "), basis) if value else ("",)
    return row


def _unlisted(edition: Edition) -> dict[str, str]:
    """The exclusions, but for any that this lexicon lists after all."""
    listed = {spelling for entry in edition.entries for spelling in (entry.form, *entry.variants)}
    return {form: reason for form, reason in exclusions().items() if form not in listed}


def _accuracy_values(accuracy: Accuracy) -> dict[str, Any]:
    return {
        "outdated": outdated(accuracy),
        "scores": main_scores(accuracy),
        "headlines": headlines(accuracy),
        "tasks": tasks(accuracy),
    }

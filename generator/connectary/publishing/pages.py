"""The site's pages: where each lives, its template, and the values that it lays out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.entries import Entry
from connectary.lexicon.vocabulary import Attribute
from connectary.publishing.citation import citation
from connectary.publishing.edition import Edition
from connectary.publishing.exports import FORMATS
from connectary.publishing.views.accuracy import headlines, main_scores, outdated, scores_for, tasks
from connectary.publishing.views.attributes import by_value, confidence, verdicts
from connectary.publishing.views.frequency import contrasts, trends
from connectary.publishing.views.passages import in_context
from connectary.publishing.views.replacements import replacements, swaps, telling_pairs


class SitePage(NamedTuple):
    """`path` is that of its prose, in content/pages/ or a project's pages/, if it has any."""

    path: str
    template: str
    values: dict[str, Any]


def pages(edition: Edition) -> Iterator[SitePage]:
    """Every page. One with nothing to show is still there, and says why."""
    lexicon = edition.lexicon
    cited = citation(edition)
    rows = [(entry, verdicts(entry), confidence(entry)) for entry in edition.entries]
    scores = main_scores(lexicon.accuracy)
    divisions = [
        (comparison, contrasts(comparison), trends(comparison) if comparison.ordered else {})
        for comparison in lexicon.comparisons
    ]
    yield SitePage("index.md", "home.html", {"rows": rows})
    yield SitePage("about.md", "about.html", {"citation": cited})
    yield SitePage("downloads.md", "downloads.html", {"formats": FORMATS, "citation": cited})
    yield SitePage("frequencies.md", "frequencies.html", {"divisions": divisions})
    yield SitePage("accuracy.md", "accuracy.html", _accuracy_values(lexicon.accuracy))
    yield SitePage("method.md", "main.html", {})
    yield SitePage("compare.md", "compare.html", {"suggestions": telling_pairs(lexicon)})
    for name in ("glossary", "taxonomy", "hierarchy", "matrix"):
        yield SitePage(f"{name}.md", f"{name}.html", {})
    for attribute in Attribute:
        values: dict[str, object] = {
            "attribute": attribute,
            "groups": by_value(edition.entries, attribute),
            "score": scores.get(attribute),
        }
        yield SitePage(f"attributes/{attribute}.md", "attribute.html", values)
    for entry in edition.entries:
        values = _entry_values(edition, entry) | {"scores": scores_for(entry.category, scores)}
        yield SitePage(f"connectives/{entry.slug}/index.md", "entry.html", values)
        if examples := lexicon.concordance.get(entry.form):
            values = {"entry": entry, "lines": [in_context(found) for found in examples]}
            yield SitePage(f"connectives/{entry.slug}/concordance.md", "concordance.html", values)


def _accuracy_values(accuracy: Accuracy) -> dict[str, Any]:
    return {
        "outdated": outdated(accuracy),
        "scores": main_scores(accuracy),
        "headlines": headlines(accuracy),
        "tasks": tasks(accuracy),
    }


def _entry_values(edition: Edition, entry: Entry) -> dict[str, Any]:
    related = replacements(edition.lexicon, entry)
    return {
        "entry": entry,
        "verdicts": verdicts(entry),
        "related": related,
        "swaps": swaps(edition.lexicon, entry, related),
        "citation": citation(edition, entry),
    }

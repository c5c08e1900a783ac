"""A reference's frequencies on a site: compared by genre, and beside those of a user's corpus."""

from collections.abc import Container

from msgspec.structs import replace

from connectary.learn.measurements import Summary
from connectary.lexicon.comparison import Comparison
from connectary.lexicon.entries import Entry, Lexicon
from connectary.stats.keyness import compare_rates


def genre_comparisons(reference: Summary, forms: Container[str]) -> tuple[Comparison, ...]:
    """The comparison of the reference's genres, or none if it has no genres."""
    genres = {form: rates for form, rates in reference.genres.items() if form in forms}
    if not genres:
        return ()
    intervals = {form: found.interval for form, found in reference.frequencies.items()}
    compared = compare_rates("genre", reference.genre_words, genres, intervals)
    return (replace(compared, corpus=reference.corpus.name),)


def beside_reference(lexicon: Lexicon, own: Summary, reference: Summary) -> Lexicon:
    """Give each entry the user's frequencies and senses, and the reference's in separate fields.

    They are not pooled, because the reference is so large that a few essays would vanish in it.
    """

    def parted(entry: Entry) -> Entry:
        ours, theirs = (summary.frequencies.get(entry.form) for summary in (own, reference))
        uses = {kind: n for kind, n in entry.sense_uses.corpus.items() if kind}
        shares = {kind: round(n / sum(uses.values()), 3) for kind, n in uses.items()}
        if entry.sense_uses.corpus and not uses:
            shares = entry.senses  # the user added the form, so the shares are theirs
        theirs_by_sense = reference.sense_counts.get(entry.form, {})
        return replace(
            entry,
            senses=shares,
            subentries=tuple(
                replace(one, share=shares.get(one.kind, 0.0) if shares else None)
                for one in entry.subentries
            ),
            sense_uses=replace(
                entry.sense_uses, reference={kind: n.uses for kind, n in theirs_by_sense.items()}
            ),
            per_million=ours.per_million if ours else None,
            per_million_interval=ours.interval if ours else None,
            reference_per_million=theirs.per_million if theirs else None,
            reference_per_million_interval=theirs.interval if theirs else None,
            usage=replace(
                entry.usage,
                genres=own.genres.get(entry.form, {}),
                reference_genres=reference.genres.get(entry.form, {}),
            ),
        )

    entries = tuple(map(parted, lexicon.connectives))
    return replace(lexicon, connectives=entries, reference_corpus=reference.corpus)

"""`show` and `compare`: an entry, or a pair, in the terminal."""

from collections.abc import Iterator
from typing import Annotated

import typer
from msgspec.structs import asdict
from rich.table import Column, Table
from rich.text import Text

from connectary.cli.options import DEFAULT_WORK, Json, Work
from connectary.cli.terminal import labelled, marked, out, print_json
from connectary.files.errors import ConnectaryError, listed
from connectary.lexicon.entries import Entry, Judgement, Lexicon, Pair
from connectary.lexicon.numbers import counted_share, percent
from connectary.lexicon.register import sense_register
from connectary.lexicon.storage import entry_json
from connectary.lexicon.subentries import Subentry
from connectary.lexicon.trials import Often
from connectary.lexicon.vocabulary import Attribute, Relation
from connectary.site.views.replacements import (
    all_exceptions,
    by_sense,
    clause,
    disputes,
    evidence,
    record,
    remarks,
    replacements,
)
from connectary.workflow.work import WorkFolder

SHOWN = 8  # connectives a line
HEADINGS = {
    Relation.SYNONYM: "Synonyms",
    Relation.HYPONYM: "Always replaceable by",
    Relation.HYPERNYM: "It can always replace",
    Relation.CONTINGENT: "Sometimes swaps with",
    Relation.EXCLUSIVE: "Never swaps with",
}

Form = Annotated[str, typer.Argument(help='A connective, in quotes if need be: "even though".')]


def show(form: Form, json: Json = False, work: Work = DEFAULT_WORK) -> None:
    """Print an entry: from your lexicon, or the reference one if you have built none."""
    lexicon = lexicon_in(work)
    if json:
        print_json(entry_json(lexicon, lexicon.entry(form)))
    else:
        print_entry(lexicon, lexicon.entry(form))


def compare(a: Form, b: Form, json: Json = False, work: Work = DEFAULT_WORK) -> None:
    """Say whether two connectives can replace each other, and set them side by side."""
    lexicon = lexicon_in(work)
    first, second = lexicon.entry(a), lexicon.entry(b)
    if first is second:
        raise ConnectaryError(f'Both of these are "{first.form}". Name two connectives.')
    pair = lexicon.relation(a, b)
    if json:
        if pair and pair.relation is Relation.HYPERNYM:
            pair = pair.seen_from(pair.b)  # as relations.json has it
        unknown = dict.fromkeys(Pair.__struct_fields__) | {"a": first.form, "b": second.form}
        about = {"format": lexicon.format, "version": lexicon.version, "corpus": lexicon.corpus}
        print_json(about | (asdict(pair) if pair else unknown) | {"entries": [first, second]})
        return
    a, b = first.form, second.form
    if pair and pair.answer:
        out.print(f"{clause(a, pair.answer, b)}.", style="bold")
        value = getattr(pair.values, pair.answer_basis)
        out.print(_basis(pair) + (f": {value.source}" if value.source else ""))
        if pair.answer_probability and (tested := record(lexicon, pair.answer)):
            out.print(f"{tested}.")
    else:
        out.print(f"Too little is known to relate “{a}” and “{b}”.", style="bold")
    if pair and (sentence := remarks(lexicon, pair)):
        out.print(sentence)
    for own, other in (a, b), (b, a):
        for one in by_sense(lexicon, own, other):
            where = f"“{other}” for “{own}”" + (f" ({one.sense})" if one.sense else "")
            out.print(f"{where}: {one.often}" + f", {evidence(one)}" * bool(one.share))
    if pair and pair.similarity is not None:
        out.print(f"similarity {pair.similarity:.2f}")
    table = Table("", Column(Text(a)), Column(Text(b)), box=None, pad_edge=False)
    theirs = _facts(lexicon, second)
    for name, value in _facts(lexicon, first).items():
        table.add_row(name, value, theirs[name])
    out.print("", table, _provenance(lexicon))


def print_entry(lexicon: Lexicon, entry: Entry) -> None:
    out.print(entry.form, style="bold")
    out.print(labelled(_rows(lexicon, entry)), _provenance(lexicon))


def lexicon_in(work: Work) -> Lexicon:
    """A work folder that the user names must have a lexicon: a typing slip should not hide."""
    return WorkFolder(work).lexicon(or_reference=work == DEFAULT_WORK or work.is_dir())


def _rows(lexicon: Lexicon, entry: Entry) -> Iterator[tuple[str, str | Text | None]]:
    yield from _facts(lexicon, entry).items()
    for number, subentry in enumerate(entry.subentries, start=1):
        lines = *_sense(entry, subentry), *_substitutes(lexicon, entry, subentry.kind)
        yield f"Sense {number}", Text("\n").join(lines)
    yield "No prediction", entry.no_prediction
    near = (f"{one.form} ({one.similarity:.2f})" for one in entry.neighbours[:SHOWN])
    yield "Neighbours", ", ".join(near)
    for relation, pairs in replacements(lexicon, entry).items():
        yield HEADINGS[relation], listed([f"{pair.b} ({_basis(pair)})" for pair in pairs], SHOWN)
    yield "Exceptions", "\n".join(all_exceptions(lexicon, entry))
    if disputed := list(disputes(lexicon, entry)):
        yield "Published otherwise", f'{listed(disputed, SHOWN)}. "connectary compare" says how.'
    for note in entry.notes:
        yield "Curator's note", f"{note.text} ({note.source})"
    for example in entry.examples[:3]:
        yield "Example", marked(example.text, example.spans, example.source.title)
    shown = entry.examples or any(one.constructed_examples for one in entry.subentries)
    if entry.constructed_example and not shown:
        yield "Example", marked(entry.constructed_example, entry.constructed_spans, "constructed")


def _facts(lexicon: Lexicon, entry: Entry) -> dict[str, str]:
    """The rows that `show` and `compare` share."""
    senses = (
        f"{sense} {counted_share(share)}" for sense, share in entry.senses.items() if share >= 0.05
    )
    return {
        "Category": " or ".join(entry.categories)
        + ", counted before an event noun too" * entry.event_noun,
        "Frequency": _frequency(lexicon, entry),
        **{name.title(): _values(entry.attributes.get(name, Judgement())) for name in Attribute},
        "Predicted senses": ", ".join(senses) or "unknown",
    }


def _sense(entry: Entry, subentry: Subentry) -> Iterator[Text]:
    """The lines of one numbered sense: what is said of it, what was counted, and corrections."""
    gum, usage, register = subentry.gum, subentry.usage, sense_register(entry, subentry)
    yield Text.assemble((subentry.kind, "bold"), f": {subentry.gloss} ({subentry.basis})")
    yield Text(", ".join(filter(None, [subentry.sense, *subentry.attributes.values()])))
    measured = [
        None if subentry.share is None else f"{counted_share(subentry.share)} of uses",
        usage.usual_position and f"usually {usage.usual_position}",
        usage.usual_punctuation and f"usually with {usage.usual_punctuation}",
        f"commonest in {', '.join(usage.register)}" if usage.register else None,
    ]
    if any(measured):
        yield Text(f"Measured: {'; '.join(filter(None, measured))}")
    if register.label:
        yield Text(f"Register: {register.label} ({register.basis})")
    if gum:
        shared = f", together with {', '.join(gum.shared_with)}" if gum.shared_with else ""
        yield Text(f"Annotated in GUM: {gum.count:,} of {gum.total:,}{shared}")
    for example in subentry.standing_examples:
        yield marked(example.text, example.spans, "constructed")
    for one in subentry.corrections:
        label = Text(f"Curated {one.field.partition('_')[0]}: ")
        yield label + marked(one.value, one.spans, one.source)


def _substitutes(lexicon: Lexicon, entry: Entry, kind: str) -> Iterator[Text]:
    """What fits one sense, best first. Nothing where the senses were not told apart."""
    found = lexicon.replacements_of(entry.form, kind)
    found = [one for one in found if one.sense or len(entry.subentries) == 1]
    found.sort(key=lambda one: -one.share.estimate if one.share else 0)
    for often in Often.ALWAYS, Often.USUALLY, Often.SOMETIMES:
        if forms := [one.form for one in found if one.often is often]:
            yield Text(f"{often.capitalize()} replaced by: {listed(forms, SHOWN)}")


def _frequency(lexicon: Lexicon, entry: Entry) -> str:
    ours, theirs = (
        "unknown" if rate is None else f"{rate:g} per million words"
        for rate in (entry.per_million, entry.reference_per_million)
    )
    learnt = f"learnt from {entry.uses:,} uses"
    if reference := lexicon.reference_corpus:
        corpus = lexicon.frequency_corpus
        return f"{ours} in {corpus.name}; {theirs} in {reference.name}; {learnt} in both"
    return learnt if entry.per_million is None else f"{ours}; {learnt}"


def _values(judgement: Judgement) -> str:
    sure = "" if judgement.probability is None else f", {percent(judgement.probability)}"
    values = [
        judgement.curated and f"{judgement.curated} (curated)",
        judgement.published and f"{judgement.published} (published)",
        judgement.predicted and f"{judgement.predicted} (predicted{sure})",
    ]
    return "; ".join(filter(None, values)) or ". ".join(("unknown", *judgement.reasons))


def _basis(pair: Pair) -> str:
    probability = pair.answer_probability
    return pair.answer_basis + ("" if probability is None else f", {percent(probability)}")


def _provenance(lexicon: Lexicon) -> Text:
    return Text(f"Connectary {lexicon.version}, learnt from {lexicon.corpus.name}.", style="dim")

"""`substitute`: what could stand in a connective's place."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from connectary.cli.lookup import lexicon_in
from connectary.cli.options import DEFAULT_WORK, Json, UseModel, Work
from connectary.cli.terminal import marked, out, print_json, tell

if TYPE_CHECKING:
    from connectary.studies.substituting import Place

SHOWN = 10  # substitutes of each kind; --json has them all
HEADINGS: dict[str, dict[bool | None, str]] = {
    "model": {True: "Keeps the meaning", False: "Fits, but changes it"},
    "lexicon": {
        True: "Keeps the meaning",
        None: "Keeps it in some sentences",
        False: "Similar, but changes it",
    },
}


def substitute(
    sentence: Annotated[
        str,
        typer.Argument(help='In quotes. For "however" and its like, give the sentence before too.'),
    ],
    json: Json = False,
    model: UseModel = True,
    work: Work = DEFAULT_WORK,
) -> None:
    """Rank what could replace each connective of a sentence, and say what keeps the meaning."""
    from connectary.encoder import HOW_TO_INSTALL, CachedEncoder, available
    from connectary.studies.substituting import substitutes_in

    lexicon = lexicon_in(work)
    encoder = CachedEncoder() if model and available() else None
    places = substitutes_in(sentence, lexicon, encoder)
    if json:
        about = {"format": lexicon.format, "version": lexicon.version}
        print_json(about | {"language_model": encoder and encoder.name, "connectives": places})
        return
    for place in places:
        _print_place(place)
    if model and not encoder:
        tell(f"To have this very sentence judged, get the language model: {HOW_TO_INSTALL}")
    elif encoder and any(place.judged_by == "lexicon" for place in places):
        tell("The model needs both clauses. Give the sentence before, too.")


def _print_place(place: "Place") -> None:
    table = Table(box=None, show_header=False, pad_edge=False)
    table.add_column(style="dim", no_wrap=True)
    table.add_row("Connective", place.form + (f" ({place.sense})" if place.sense else ""))
    for keeps, heading in HEADINGS[place.judged_by].items():
        forms = [one.form for one in place.substitutes if one.keeps_meaning is keeps]
        more = f" (and {len(forms) - SHOWN} more)" if len(forms) > SHOWN else ""
        if forms or keeps:
            table.add_row(heading, (", ".join(forms[:SHOWN]) or "none found") + more)
    by = {"model": "the language model, in this sentence", "lexicon": "the lexicon, in general"}
    table.add_row("Judged by", by[place.judged_by])
    out.print(marked(place.sentence, place.spans))
    out.print(table, "")

"""A curator's verdicts: whether a substitute fits one passage."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from connectary.files.errors import ConnectaryError
from connectary.files.tables import Row
from connectary.lexicon.cells import filled, headword, one_of
from connectary.lexicon.sense_list import example_in
from connectary.lexicon.stored_trials import constructed_id
from connectary.lexicon.subentries import ConstructedExample

_ID = re.compile(r"x[0-9a-f]{12}", re.IGNORECASE)
_YES, _NO = {"yes", "y", "true", "1", "fits", "✓"}, {"no", "n", "false", "0", "fails", "✗"}


class CuratedVerdict(Struct, frozen=True):
    """*Because* fits this passage with *since*, says Ann Lee."""

    form: str
    id: str  # of the passage
    substitute: str
    fits: bool
    curator: str
    place: str  # "verdicts.tsv, line 12", for messages
    written: ConstructedExample | None = None  # where the curator gives the passage itself
    sense: str | None = None  # of that passage


def read_verdicts(
    rows: Iterable[tuple[Row, str]], headwords: Mapping[str, str], kinds: Mapping[str, list[str]]
) -> tuple[CuratedVerdict, ...]:
    """From each row and its credit. `kinds` has the senses of each form."""
    verdicts = [_verdict(row, credit, headwords, kinds) for row, credit in rows]
    said: dict[tuple[str, str, str], CuratedVerdict] = {}
    senses: dict[tuple[str, str], CuratedVerdict] = {}
    for verdict in verdicts:
        first = said.setdefault((verdict.form, verdict.id, verdict.substitute), verdict)
        if first.fits != verdict.fits:
            raise ConnectaryError(
                f'{verdict.place}: the verdict on "{verdict.substitute}" in this passage '
                f"contradicts {first.place}. Remove one of them."
            )
        if verdict.written:
            first = senses.setdefault((verdict.form, verdict.id), verdict)
            if first.sense != verdict.sense:
                raise ConnectaryError(
                    f'{verdict.place}: this passage has the kind "{first.sense}" in {first.place}. '
                    "Give it the same kind in both."
                )
    return tuple(verdicts)


def _verdict(
    row: Row, credit: str, headwords: Mapping[str, str], kinds: Mapping[str, list[str]]
) -> CuratedVerdict:
    form, other = headword(row, "connective", headwords), headword(row, "substitute", headwords)
    if form == other:
        raise ConnectaryError(f'{row.place}: "{form}" is its own substitute. Name another entry.')
    answer = filled(row, "fits").lower()
    if answer not in _YES | _NO:
        raise ConnectaryError(f'{row.place}: "fits" is "{row["fits"]}". Use yes or no.')
    fits, passage = answer in _YES, filled(row, "passage")
    if _ID.fullmatch(passage):
        return CuratedVerdict(form, passage.lower(), other, fits, credit, row.place)
    if len(passage.split()) == 1:
        raise ConnectaryError(
            f'{row.place}: "{passage}" is not the id of a passage. Copy the id from the entry, or '
            'write the passage out: "We left *because* it rained."'
        )
    written = example_in(row, form, "passage")
    sense = _sense(row, form, kinds.get(form, []))
    id = constructed_id(written)
    return CuratedVerdict(form, id, other, fits, credit, row.place, written, sense)


def _sense(row: Row, form: str, kinds: list[str]) -> str | None:
    if len(kinds) > 1:
        filled(row, "kind", f'Say which sense "{form}" has here: {", ".join(kinds)}.')
    return one_of(row, "kind", kinds) if kinds and row["kind"] else next(iter(kinds), None)

"""The lexicon as a thesaurus: each kind of sense, with the connectives that have it."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from connectary.lexicon.senses import broader, pdtb_class, senses
from connectary.lexicon.trials import Often
from connectary.lexicon.vocabulary import slug
from connectary.site.views.lookup import MeaningNames, topics
from connectary.site.views.senses import NumberedSense
from connectary.site.views.substitutes import FITTING, Listing, SensesByForm

STAND_INS = 20  # the most that a page lists
FEW = 5  # a meaning with more members needs only close and reliable stand-ins

# The four classes of PDTB-3, in a reader's words.
_HEADINGS = {
    "Contingency": "Cause and condition",
    "Comparison": "Contrast and likeness",
    "Temporal": "Time",
    "Expansion": "Adding and explaining",
}


class StandIn(NamedTuple):
    """A sense of another kind that can replace some of a meaning's members."""

    sense: NumberedSense
    replaces: dict[Often, list[NumberedSense]]  # from "always" to "sometimes"


class Meaning(NamedTuple):
    """One kind of sense, such as "concession"."""

    kind: str
    members: list[NumberedSense]  # from the most general to the most exact
    reach: dict[str, int]  # by form: how many of the others it can always or usually replace
    stand_ins: list[StandIn]  # those that replace the most first

    @property
    def diagram(self) -> str:
        """The name of its diagram's files."""
        return f"meaning-{self.slug}"

    @property
    def slug(self) -> str:
        return slug(self.kind)

    @property
    def names(self) -> MeaningNames:
        plain = MeaningNames(self.kind.capitalize(), f"connectives of {self.kind}")
        return topics().meanings.get(self.kind, plain)

    @property
    def heading(self) -> str:
        return _HEADINGS[pdtb_class(senses()[self.kind].pdtb[0])]

    def is_akin(self, other: "Meaning") -> bool:
        """Whether one of the two lies within the other, as a reservation is a concession."""
        within = self.kind == broader(other.kind) or other.kind == broader(self.kind)
        return within and self.kind != other.kind

    @property
    def commonest(self) -> list[NumberedSense]:
        return sorted(self.members, key=lambda sense: -sense.commonness)


Listings = Mapping[str, Mapping[str | None, Listing]]


def meanings(numbered: SensesByForm, listings: Listings) -> dict[str, Meaning]:
    """The kinds that any entry has, in the order of topics.toml, which keeps like ones together."""
    members: dict[str, list[NumberedSense]] = {kind: [] for kind in (*topics().meanings, *senses())}
    for own in numbered.values():
        for sense in own:
            members.setdefault(sense.kind, []).append(sense)
    listed = {kind: own for kind, own in members.items() if own and kind in senses()}
    return {kind: _meaning(kind, own, listings) for kind, own in listed.items()}


def _meaning(kind: str, members: list[NumberedSense], listings: Listings) -> Meaning:
    """Each swap is credited to the sense that the substitute has in it."""
    substitutes: dict[str, StandIn] = {}
    for member in sorted(members, key=lambda one: -one.commonness):
        own = listings[member.entry.form]
        listing = own.get(kind) or own.get(None)
        for one in listing.substitutes if listing else ():
            if one.sense and one.replacement.often in FITTING:
                blank = StandIn(one.sense, {often: [] for often in FITTING})
                found = substitutes.setdefault(one.sense.subentry.id, blank)
                found.replaces[one.replacement.often].append(member)

    def reach_of(one: StandIn) -> int:
        return len(one.replaces[Often.ALWAYS]) + len(one.replaces[Often.USUALLY])

    def rank(sense: NumberedSense, reach: int) -> tuple[bool, int, float]:
        return sense.is_marginal, -reach, -sense.commonness

    alike = (one for one in substitutes.values() if one.sense.kind == kind)
    reach = +Counter({one.sense.entry.form: reach_of(one) for one in alike})
    others = [one for one in substitutes.values() if one.sense.kind != kind]
    if len(members) > FEW:
        others = [o for o in others if reach_of(o) and broader(o.sense.kind) == broader(kind)]
    others.sort(key=lambda one: rank(one.sense, reach_of(one) + len(one.replaces[Often.ALWAYS])))
    ranked = sorted(members, key=lambda one: rank(one, reach[one.entry.form]))
    return Meaning(kind, ranked, reach, others[:STAND_INS])


def by_heading(found: Mapping[str, Meaning]) -> dict[str, list[Meaning]]:
    groups: dict[str, list[Meaning]] = {heading: [] for heading in _HEADINGS.values()}
    for meaning in found.values():
        groups[meaning.heading].append(meaning)
    return {heading: group for heading, group in groups.items() if group}

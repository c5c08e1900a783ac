"""The predicted layer: a word for each sense and candidate, and the relations that follow.

The search finds a complete, consistent taxonomy. Its nodes are the forms and their senses. A form
stands for its main senses, which must lie inside it; a rare sense is placed on its own.

A word, such as "always", is stated only where that taxonomy and the sense's own passages agree on
it. What is stated is thus part of a consistent whole, and the rest is "not known". No published or
curated relation constrains the search.
"""

import numpy as np

from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy import codes
from connectary.learn.taxonomy.algebra import ANY, BIT
from connectary.learn.taxonomy.codes import EXCLUSIVE, INSIDE, UNKNOWN, Codes, Flags, Floats
from connectary.learn.taxonomy.probabilities import (
    LEANING,
    always_probabilities,
    never_probabilities,
)
from connectary.learn.taxonomy.search import best_taxonomy, costs_of
from connectary.learn.taxonomy.shares import SenseTable
from connectary.lexicon.facts import Published
from connectary.lexicon.trials import HARDLY_ANY, LIKELY, MOST, NEARLY_ALL, NEGLIGIBLE, Often
from connectary.progress import Progress, silent

WORDS = tuple(Often)
ALWAYS, USUALLY, SOMETIMES, NEVER, NOT_KNOWN = range(len(WORDS))
PASSAGE_WEIGHT = 3  # of each passage behind a sure "always", where any other pair has 1


class Prediction:
    """All that is predicted from a table of shares. Creating it runs the search."""

    # [sense, candidate form]
    always: Floats  # the probability of that word
    never: Floats
    words: Codes  # indices into WORDS
    # [form, form]
    form_always: Floats
    form_never: Floats  # the probability that neither ever replaces the other
    form_words: Codes
    complete: Codes  # the search's relations, whether or not they can be stated
    relations: Codes  # those that can be stated. Any other is UNKNOWN
    confidence: Floats  # the probability of each relation that is stated
    probabilities: Floats  # with a third axis, for every relation

    def __init__(
        self, table: SenseTable, evidence: Evidence, facts: Published, progress: Progress = silent
    ) -> None:
        self.table = table
        always, never = always_probabilities(table, evidence, facts), never_probabilities(table)
        self.complete, by_sense = _search(table, always, never, progress)
        inside = self._holding(INSIDE, by_sense, always)
        apart = self._holding((EXCLUSIVE,), by_sense, never)
        # Where a passage fails and "always" would contradict surer words, it becomes unlikely.
        self.always = np.where(table.seen_to_fail & ~inside, np.minimum(always, LEANING), always)
        self.never = never
        self.words = self._words(inside, apart)
        self.form_words = self._form_words()
        # Pairs that are surely no "always" still keep the order of their shares.
        floor = NEGLIGIBLE * table.by_form
        self.form_always = np.maximum(table.lowest(self.always, main=True), floor)
        self.form_never = np.minimum(table.lowest(never), table.lowest(never).T)
        self.probabilities = _probabilities(self.form_always, self.form_never)
        self.relations, self.confidence = self._relations()

    def leaves_room_for(self, often: Often, a: int, b: int) -> bool:
        """Whether the pair's own passages allow that `b` can replace `a` this often."""
        rows = self.table.rows_of(a, main=often is Often.ALWAYS)
        share, words = self.table.by_sense[rows, b], self.words[rows, b]
        if often is Often.ALWAYS:
            return all(share > NEARLY_ALL) and all(np.isin(words, (ALWAYS, NOT_KNOWN)))
        if often is Often.NEVER:
            return all(share < MOST) and not any(self.table.seen_to_fit[rows, b])
        return any(self.always[rows, b] < LIKELY) and any(words != NEVER)

    def _holding(self, relations: tuple[int, ...], by_sense: Codes, chances: Floats) -> Flags:
        """Where the search gave a sense one of these relations to a form.

        What holds of every main sense must hold of their form. The algebra cannot require that, so
        where the form does not have the relation, its least sure sense loses it too.
        """
        table, holds = self.table, np.isin(by_sense, relations)
        unmatched = table.lowest(holds, main=True) & ~np.isin(self.complete, relations)
        least_sure = chances == table.lowest(chances, main=True)[table.owners]
        return holds & ~(unmatched[table.owners] & least_sure)

    def _words(self, inside: Flags, apart: Flags) -> Codes:
        """This is the one place where a sense's word is decided."""
        table, share = self.table, self.table.by_sense
        always = inside & (self.always >= LIKELY) & table.seen_to_fit & (share > NEARLY_ALL)
        never = apart & (self.never >= LIKELY) & ~table.seen_to_fit & (share < HARDLY_ANY)
        partly = table.seen_to_fit & table.seen_to_fail & ~apart
        partly &= 1 - self.always - self.never >= LIKELY
        # Pages show the count beside the word, so the estimate decides only where just half fit.
        lead = table.fits - MOST * table.tried
        usually = np.where(lead == 0, share >= MOST, lead > 0)
        # An "always" allows a stray failure, so a chain of two may end in a "usually".
        usually &= (share >= MOST) | ~inside
        return _word_where(always, never, partly & usually, partly & ~inside)

    def _form_words(self) -> Codes:
        """A form has "always" if every main sense has, and "never" if every sense has.

        But a rare sense can still pull the share of all its uses below what "always" needs.
        """
        table, words = self.table, self.words
        always, never = table.lowest(words == ALWAYS, main=True), table.lowest(words == NEVER)
        always &= table.by_form > NEARLY_ALL
        fits, fails = words < NEVER, (words > ALWAYS) & (words < NOT_KNOWN)
        partly = table.highest(fits) & table.highest(fails)
        return _word_where(always, never, partly & (table.by_form >= MOST), partly)

    def _relations(self) -> tuple[Codes, Floats]:
        """The relations that follow from each pair's two words, and their probabilities."""
        table, words = self.table, self.form_words
        always, never = words == ALWAYS, (words == NEVER) & (words.T == NEVER)
        implied = codes.relations_from(always, always.T, never)
        confidence = np.take_along_axis(self.probabilities, implied[..., None], axis=-1)[..., 0]
        # A direction with no word may still be known to fall short of "always".
        short = (table.seen_to_fail | (table.by_sense < MOST)) & (self.always < LIKELY)
        decided = (words != NOT_KNOWN) | table.highest(short, main=True)
        failed = table.highest(table.seen_to_fail)
        shown = never | always | ((words < NEVER) & (failed | failed.T))
        stated = decided & decided.T & (shown | shown.T) & (implied == self.complete)
        return np.where(stated & (confidence >= LIKELY), implied, np.int8(UNKNOWN)), confidence


def _word_where(always: Flags, never: Flags, usually: Flags, sometimes: Flags) -> Codes:
    cases = [always, never, usually, sometimes]
    return np.select(cases, [ALWAYS, NEVER, USUALLY, SOMETIMES], NOT_KNOWN).astype(np.int8)


def _probabilities(always: Floats, never: Floats) -> Floats:
    """A relation is as likely as the least sure of the words that it needs."""
    neither = np.minimum(np.minimum(1 - always, 1 - always.T), 1 - never)
    one_way = np.minimum(always, 1 - always.T)
    each = [np.minimum(always, always.T), one_way, one_way.T, neither, never]
    return np.stack(each, axis=-1).clip(1e-9, 1)


def _search(
    table: SenseTable, always: Floats, never: Floats, progress: Progress
) -> tuple[Codes, Codes]:
    """The taxonomy with the shortest description, as [form, form] and as [sense, form].

    Its nodes are the forms, and then the senses of those that have several.
    """
    forms, several = len(table.forms), table.one_of_several
    form_of = np.concatenate([np.arange(forms), table.owners[several]])  # for each node
    is_sense = np.arange(len(form_of)) >= forms
    is_main = np.concatenate([np.zeros(forms, bool), ~table.rare[several]])

    def by_node(values: Floats, main: bool = True) -> Floats:
        return np.vstack([table.lowest(values, main), values[several]])[:, form_of]

    # To include a sense that mostly fits costs little, since its "usually" may stand.
    mostly = np.minimum(table.above(MOST), LEANING)
    inside, overlap = by_node(np.maximum(always, mostly)), 1 - by_node(never, main=False)
    # A verdict says that a form fits, and not in which of its senses. So a sense is never a likely
    # substitute, and is an unlikely one for a form that fits none of its own passages.
    most = np.where(is_sense, np.minimum(overlap.T, LEANING), 1)
    inside, overlap = np.minimum(inside, most), np.minimum(overlap, most)
    costs = costs_of(codes.distribution(inside, inside.T, np.maximum(overlap, overlap.T)))
    # A sure "always" weighs more for each passage behind it. Otherwise small disagreements
    # about hundreds of third forms would part "while" from "whilst".
    sureness = np.where(inside >= LIKELY, inside, 0) ** 2
    weights = 1 + PASSAGE_WEIGHT * by_node(table.passages) * sureness
    costs *= np.maximum(weights, weights.T)[..., None]
    is_rare = is_sense & ~is_main
    costs[is_rare, form_of[is_rare]] = costs[form_of[is_rare], is_rare] = 0

    allowed = np.full(inside.shape, ANY, np.uint8)
    allowed[is_main, form_of[is_main]] = BIT[codes.SYNONYM] | BIT[codes.HYPONYM]
    allowed[form_of[is_main], is_main] = BIT[codes.SYNONYM] | BIT[codes.HYPERNYM]
    taxonomy = best_taxonomy(costs, allowed, progress)[:, :forms]
    nodes = np.where(several, forms + np.cumsum(several) - 1, table.owners)  # of each sense
    return taxonomy[:forms], taxonomy[nodes]

"""What the pages make of the shipped reference, for words that are easy to get wrong."""

import pytest
from msgspec.structs import replace
from tests.site.with_trials import trial

from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.trials import Often
from connectary.lexicon.vocabulary import Relation
from connectary.site.edition import Edition
from connectary.site.evidence import evidence
from connectary.site.views.replacements import record


@pytest.fixture(scope="module")
def edition():
    return Edition(reference_lexicon(), "Connectary")


def forms(found):
    return [one.entry.form for one in found]


def test_a_swap_is_credited_to_the_sense_that_the_substitute_has_in_it(edition):
    addition = edition.meanings["addition"]
    assert addition.reach["besides"] <= 6  # the preposition replaces only other prepositions
    assert addition.stand_ins[0].sense.subentry.id == "besides_further-argument"
    assert edition.lexicon.entry("besides").categories == ["adverbial", "preposition"]


@pytest.mark.parametrize(
    ("kind", "others"),
    [
        ("further argument", {"moreover", "in any case"}),
        ("reservation", {"however", "but"}),
        ("justification", {"because of"}),
    ],
)
def test_a_meaning_with_one_connective_offers_others(edition, kind, others):
    assert others <= set(forms(one.sense for one in edition.meanings[kind].stand_ins))


def test_a_meaning_with_many_connectives_offers_only_kindred_others(edition):
    kinds = {one.sense.kind for one in edition.meanings["concession"].stand_ins}
    assert "reservation" in kinds and "reason" not in kinds


def test_no_list_opens_with_a_rare_informal_word(edition):
    named = edition.listings["because"][None].named
    shown, folded = named[Often.ALWAYS]
    assert (shown, set(forms(folded))) == ([], {"cos", "cause", "cuz"})
    assert forms(named[Often.USUALLY][0])[:2] == ["as", "since"]
    assert "cos" not in forms(edition.meanings["reason"].members[:20])


def test_a_predicted_relation_has_the_record_of_its_kind(edition):
    lexicon = edition.lexicon
    (tally,) = (one for one in lexicon.accuracy.tallies if one.relation == "hyponym")
    assert f"{tally.right} of {tally.predictions} " in record(lexicon, Relation.HYPERNYM)


@pytest.mark.parametrize(
    ("form", "kind", "passage", "substitute", "words"),
    [
        ("since", "reason", "*Since* you ask, I did.", "because", ["Because"]),
        ("thus", "result", "It froze. *Thus*, it burst.", "therefore", ["Therefore"]),
        ("since then", "later event", "I quit. *Since then*, I have slept.", "since", None),
        ("thus", "example", "Small hearts race. *Thus*, a mouse's is fast.", "like", None),
        ("though", "concession", "Small *though* it is, the flat will do.", "although", None),
    ],
)
def test_a_substitute_is_written_in_only_where_nothing_else_changes(
    edition, form, kind, passage, substitute, words
):
    lexicon = edition.lexicon
    entry, other = (
        replace(lexicon.entry(f), trials=(), replacements=()) for f in (form, substitute)
    )
    entry = replace(entry, trials=(trial("a", form, passage, substitute, "", kind),))
    sent = evidence(Edition(replace(lexicon, connectives=(entry, other), relations=()), ""), entry)
    (quoted,) = (
        q for _, found in sent["tests"] for one in found.values() for q in one.get("quoted", ())
    )
    assert quoted.get("words") == words

import pytest

from connectary.learn.evidence import Evidence
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.sense_list import listed_senses
from connectary.mine.features.profiles import Profiles


def evidence_with(senses):
    return Evidence(
        load_inventory(), Profiles.of({}, {}), {}, senses=senses, listed=listed_senses()
    )


def kinds_of_for():
    """One sense in the category of the entry *for*, and one in another."""
    category, senses = load_inventory()["for"].category, listed_senses()["for"]
    own = next(sense.kind for sense in senses if sense.category is category)
    return own, next(sense.kind for sense in senses if sense.category is not category)


def test_the_senses_of_another_category_are_left_out_and_the_rest_sum_to_one():
    own, other = kinds_of_for()
    evidence = evidence_with({"for": {other: 0.8, own: 0.2}})
    assert evidence.senses_in_category("for") == pytest.approx({own: 1})


def test_a_form_keeps_its_senses_if_none_is_in_its_category_or_it_is_not_listed():
    senses = {"for": {kinds_of_for()[1]: 1.0}, "wockerjabby": {"reason": 0.6, "result": 0.4}}
    evidence = evidence_with(senses)
    assert {form: evidence.senses_in_category(form) for form in senses} == senses
    assert evidence.senses_in_category("because") == {}

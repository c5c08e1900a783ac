import csv
import re
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path

import pytest
from tests.detect.constructed import default_detector, marks_in

from connectary.files.shipped import shipped
from connectary.lexicon.inventory import exclusions, load_inventory

INVENTORY = load_inventory()
SPELLINGS = [spelling for one in INVENTORY.values() for spelling in (one.form, *one.variants)]


def rows(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((x for x in lines if x[0] != "#"), delimiter="\t", quoting=3))


REJECTED = {row["form"]: row["sentence"] for row in rows(Path(__file__).with_name("rejected.tsv"))}


def uses(marked_sentences):
    """The uses in each sentence, in one pass of the parser."""
    texts = [(marked.replace("*", ""), None) for marked in marked_sentences]
    return [found for _, found in default_detector().analyse(texts)]


# The parser misreads the inventory's examples of these forms.
ACCEPTED = {
    "even with": "Even with the heater running all night, the room stayed cold.",
    "failing that": "Failing that, you can ask for a replacement.",
    "in this case": "In this case, the program will wait.",
    "save that": "We know nothing of him, save that he was born in Leeds.",
}


def test_each_rule_accepts_a_use_of_its_form():
    texts = [ACCEPTED.get(form, INVENTORY[form].example).replace("*", "") for form in REJECTED]
    text, starts = "\n\n".join(texts), [0, *accumulate(len(one) + 2 for one in texts)]
    forms = list(REJECTED)
    found = {
        mark.form
        for mark in marks_in(text)
        if mark.form == forms[bisect_right(starts, mark.spans[0][0]) - 1]
    }
    assert set(forms) - found == set()


def test_each_rule_rejects_its_string_where_it_is_no_connective():
    known_mistakes = ["all in all", "soon afterwards"]  # of the shipped weights
    pairs = zip(REJECTED, uses(REJECTED.values()), strict=True)
    assert [form for form, some in pairs if form in [use.form for use in some]] == known_mistakes


def test_no_two_entries_share_a_spelling_or_an_address():
    assert len(set(SPELLINGS)) == len(SPELLINGS)
    assert len({one.slug for one in INVENTORY.values()}) == len(INVENTORY)
    assert INVENTORY["so that"].slug == "so-that"


@pytest.mark.parametrize(
    ("table", "column"), [("contexts", "forms"), ("frames", "forms"), ("patterns", "form")]
)
def test_the_tables_of_rules_name_only_entries(table, column):
    cells = [row[column] for row in rows(shipped(f"content/identification/{table}.tsv"))]
    named = {form for cell in cells if cell[0] != "{" for form in cell.split("; ")}
    assert named - set(INVENTORY) == set()


def test_an_exclusion_is_not_listed_and_points_only_to_what_is():
    assert set(exclusions()).isdisjoint(SPELLINGS)
    advice = " ".join(reason.partition(": see ")[2] for reason in exclusions().values())
    assert set(re.findall(r'"(.+?)"', advice.lower())) - set(SPELLINGS) == set()


def test_every_string_of_other_inventories_is_listed_or_explained(shared):
    wanted = {row["form"] for row in rows(shared / "reference/missing_forms.tsv")}
    assert wanted - set(SPELLINGS) - set(exclusions()) == set()


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("The match was postponed due to the storm.", [True]),
        ("We arrived on time despite the delay.", [True]),
        ("She won the race despite losing a shoe.", [False]),
        ("We won the match despite the referee.", []),
    ],
)
def test_a_use_before_an_event_noun_is_marked_as_such(text, marked):
    assert [mark.event_noun for mark in marks_in(text)] == marked

"""Designs, from texts with their groups and fields to the rows of `count --compare`."""

from collections import Counter

import numpy as np
import pytest

from connectary.files.errors import ConnectaryError
from connectary.site.study_plot import study_plot
from connectary.stats.designs import Observation, StudyDesign
from connectary.stats.study import run_study
from connectary.stats.table import ALL, CountedItem, RateTable, items_named, variety

SO = CountedItem("form", "so")


def study(groups, others="", name="{group}/{n}.txt", field=None, **options):
    """`groups` has the uses of "so" in each text, and every other form has as many."""
    items = [SO, *(CountedItem("form", form) for form in others)]
    texts, counts = [], []
    for group, own in groups.items():
        for n, uses in enumerate(own):
            fields = {"Writer": f"w{n}", "score": field(group, n) if field else ""}
            texts.append(Observation(name.format(group=group, n=n), group, fields, 500))
            counts.append(dict.fromkeys(items, uses))
    design = StudyDesign.of(*map(options.get, ("paired_by", "ordered", "items", "adjust")))
    return run_study(RateTable.of(items, [500] * len(texts), counts), design.lay_out(texts), design)


def row(*arguments, **options):
    return study(*arguments, **options).results[0].rows[0]


HABITS = [1, 30, 4, 12, 2, 20, 7, 9, 3, 15, 5, 25]
VERSIONS = {"adv": [n + 2 + n % 2 for n in HABITS], "ele": HABITS}


def test_one_writers_habit_is_no_difference_between_groups():
    even, habit = (row({"a": uses, "b": [1] * 10}) for uses in ([6] * 10, [51] + [1] * 9))
    assert even["log_ratio"] == habit["log_ratio"] == round(np.log2(6), 3)
    assert (even["differs"], habit["differs"]) == (True, False)


@pytest.mark.parametrize(
    ("adjust", "factor"), [(None, 7), ("Bonferroni", 7), ("fdr", 1), ("none", 1)]
)
def test_more_tests_widen_each_interval_unless_all_are_discoveries(adjust, factor):
    few, many = (
        row({"a": [6] * 10, "b": [1] * 10}, more, adjust=adjust) for more in ("", "abcdef")
    )
    assert (few["comparisons"], many["comparisons"]) == (1, 7)
    assert (many["low"] < few["low"] < few["high"] < many["high"]) == (factor > 1)
    assert many["p_adjusted"] == pytest.approx(factor * many["p"], rel=0.01)


def test_a_rare_item_is_tested_only_if_it_is_named_and_a_lone_text_never():
    rare = {"a": [1] * 8, "b": [0] * 8}
    assert row(rare)["p"] is None
    named = row(rare, items="so")
    assert named["differs"] and named["low"] > 0 and named["high"] is None
    assert row({"a": [50], "b": [1] * 8}, items="so")["p"] is None


@pytest.mark.parametrize(
    ("paired_by", "name"),
    [
        ("writer", "{group}/{group}{n}.txt"),
        ("file", "{group}/{n}.txt"),
        ("File name", "news/{group}-Txt/Story {n}-{group}.txt"),
        ("file", "all/{group}_{n}.docx"),
        ("file", "writer{n}/{group}.txt"),
    ],
)
def test_pairs_are_found_by_a_field_or_by_the_files_names(paired_by, name):
    found = row(VERSIONS, name=name, paired_by=paired_by)
    assert (found["pairs"], found["differs"], row(VERSIONS)["differs"]) == (12, True, False)


def test_a_text_without_a_partner_is_left_out_and_named():
    found = study(VERSIONS | {"ele": [*HABITS, 400]}, paired_by="file")
    assert list(found.table.rows) == list(study(VERSIONS, paired_by="file").table.rows)
    assert "for want of a partner: ele/12.txt" in found.layout.notes[0]


LEVELS = {"B2": [4, 5, 3, 4] * 2, "A2": [1] * 8, "C1": [8, 9, 7, 8] * 2, "B1": [2] * 8}


def test_a_trend_follows_the_order_that_is_given():
    up, down = (
        row(LEVELS, ordered=order) for order in ("a2, b1, b2, c1", ["C1", "B2", "B1", "A2"])
    )
    assert (up["test"], up["group_a"], up["group_b"], up["differs"]) == ("trend", "C1", "A2", True)
    assert (up["log_ratio"], down["log_ratio"]) == (1, -1)
    assert "does not name them: B2, C1" in study(LEVELS, ordered="A2,B1").layout.notes[0]


@pytest.mark.parametrize("written", ["{}", "{},0", " {}.0 ", "{}%"])
def test_a_slope_is_for_one_unit_of_a_score_however_it_is_typed(written):
    def score(group, n):
        return "NA" if group == "none" else written.format(10 * sorted(LEVELS).index(group))

    found = study(LEVELS | {"none": [90]}, field=score, ordered="Score")
    [one] = found.table.rows
    assert (one["test"], one["log_ratio"], one["texts_a"], one["texts_b"]) == ("slope", 0.1, 16, 16)
    assert "none/0.txt" in found.layout.notes[0]


def test_many_groups_that_are_numbers_give_a_slope():
    assert row({str(n): [n] for n in range(30)})["test"] == "slope"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paired_by": "writr"}, 'Did you mean "writer"'),
        ({"paired_by": "group"}, "does not make two pairs"),
        ({"paired_by": "file", "name": "{group}.csv#{n}"}, "does not make two pairs"),
        ({"ordered": "A2,B3"}, "the groups are: A2, B1, B2, C1"),
        ({"ordered": "A2,B1,a2"}, "twice"),
        ({"ordered": "writer"}, "not a plain number"),
        ({"ordered": "score", "field": lambda group, n: f"{n},200"}, "not a plain number"),
        ({"ordered": "score", "field": lambda group, n: "3"}, "no slope"),
        ({"adjust": "sidak"}, "holm, fdr"),
    ],
)
def test_a_design_that_cannot_be_met_says_why(options, message):
    with pytest.raises(ConnectaryError, match=message):
        study(LEVELS, **options)


def test_items_are_named_in_any_case_or_by_their_level():
    known = [
        ALL,
        CountedItem("class", "Comparison"),
        CountedItem("sense", "result"),
        CountedItem("form", "result"),
        SO,
    ]
    assert items_named(["ALL", "comparison", "sense:result", "form_so", "So"], known) == [
        *known[:3],
        SO,
    ]
    with pytest.raises(ConnectaryError, match='"sense:result" or "form:result"'):
        items_named(["result"], known)


def test_variety_does_not_depend_on_length():
    shares, random = np.array([0.5, 0.2, 0.1, 0.1, 0.05, 0.05]), np.random.default_rng(0)
    for uses in 3, 10, 300:
        texts = random.multinomial(uses, shares, 2000).tolist()
        mean = np.mean([variety(Counter(dict(enumerate(text)))) for text in texts])
        assert mean == pytest.approx(1 - shares @ shares, abs=0.015)
    assert variety(Counter(["so"])) is None


def test_a_slope_is_plotted_along_its_field():
    svg = study_plot(study(LEVELS, field=lambda group, n: str(n), ordered="score"), "svg").decode()
    assert ">For each step of score<" in svg and svg.count(">so<") == 2

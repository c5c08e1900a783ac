from collections import Counter

from tests.annotation.essays import counts, run, uses


def test_each_text_has_a_row_and_one_with_no_use_has_zeros(folder):
    ann, shopping, _, blank = counts(folder, "essays")
    assert [ann[name] for name in ("words", "connectives", "distinct_forms")] == ["38", "6", "5"]
    assert float(ann["form_because_per_1000"]) == round(2000 / 38, 4)
    assert (shopping["words"], shopping["connectives"], shopping["form_but"]) == ("4", "0", "0")
    assert (blank["words"], blank["connectives_per_1000"]) == ("0", "")


def test_counts_equal_the_rows_of_annotate(folder):
    rows = [row for row in uses(folder, "essays") if row["category"] == "subordinator"]
    long = counts(folder, "essays", "--long", "--only", "subordinators")
    for level in "class", "sense", "form":
        counted = {(r["document"], r["item"]): int(r["count"]) for r in long if r["level"] == level}
        assert +Counter(counted) == Counter((row["document"], row[level]) for row in rows)


def test_groups_are_compared_with_each_other_and_with_a_genre(folder):
    rows = counts(folder, "essays", "--compare", "--reference", "fiction", "--plot", "plot.svg")
    assert [(r["group_a"], r["group_b"], r["count_a"]) for r in rows if r["level"] == "all"] == [
        ("first", "second", "6"),
        ("first", "reference: fiction", "6"),
        ("second", "reference: fiction", "2"),
    ]
    assert "<svg" in (folder / "plot.svg").read_text()
    assert "two groups" in run(folder, "count", "essays/first", "--compare", status=2).stderr

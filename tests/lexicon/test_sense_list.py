import pytest

from connectary.files.errors import ConnectaryError
from connectary.lexicon.curated import read_curated
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.sense_list import VALUES, listed_senses, read_sense_list
from connectary.lexicon.senses import broad_kind, senses
from connectary.lexicon.subentries import Correction

ROW = {
    "form": "since",
    "kind": "reason",
    "category": "subordinator",
    "pdtb": "Contingency.Cause.Reason",
    "gloss": "for a known reason",
    "polarity": "positive",
    "veridicality": "veridical",
    "type": "causal",
    "direction": "forward",
    **dict.fromkeys(VALUES[-3:], "*Since* it rained, we left."),
}


@pytest.fixture
def curate(tmp_path):
    def read(*rows):
        header = "Connective;Kind;PDTB;Gloss;Type;Example 2;Curator;Source"
        (tmp_path / "senses.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return read_curated(tmp_path, load_inventory()).senses

    return read


def test_every_form_has_senses_whose_labels_fit_their_kinds_and_whose_ids_differ():
    assert listed_senses().keys() == load_inventory().keys()
    every = [one for own in listed_senses().values() for one in own]
    assert len({one.id for one in every}) == len(every)
    for one in every:
        assert broad_kind(one.sense) == (senses()[one.kind].within or one.kind), one.id
        assert len({example.text for example in one.constructed_examples}) == 3, one.id


def test_rare_forms_have_their_own_senses():
    first = {form: own[0].kind for form, own in listed_senses().items()}
    assert first["on condition that"] == "condition"
    assert first["lest"] == "negative purpose"
    assert (first["even if"], first["even though"]) == ("concessive condition", "concession")


def test_gums_count_is_shared_only_by_kinds_that_its_labels_cannot_tell_apart():
    causal, temporal, _ = listed_senses()["since"]
    assert (causal.id, temporal.id) == ("since_reason", "since_earlier-event")
    assert 0 < causal.gum.count < causal.gum.count + temporal.gum.count <= causal.gum.total
    assert not causal.gum.shared_with
    possible, actual = listed_senses()["even if"]
    assert (possible.gum.count, possible.gum.shared_with) == (actual.gum.count, ("concession",))
    assert listed_senses()["for fear that"][0].gum is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"form": "sinse"}, 'not in the inventory. Did you mean "since"'),
        ({"kind": "reson"}, 'Did you mean "reason"'),
        ({"kind": "result"}, 'has the sense "result" already, in list.tsv, line 2'),
        ({"pdtb": "Purpose"}, "Choose among Contingency.Purpose.Arg1-as-goal"),
        ({"gloss": ""}, '"gloss" is blank'),
        ({"polarity": "mixed"}, "is no polarity"),
        ({"type": "additive"}, "exactly where the type"),
        ({"example_2": "Since it rained, we left."}, '"example_2" must have the connective'),
        ({"example_3": "*Since* it *rained, we left."}, '"example_3" must have the connective'),
        ({"example_3": "*Since*\tit rained."}, "13 cells"),
    ],
)
def test_a_malformed_row_gets_its_file_line_and_cause(tmp_path, change, cause):
    rows = [ROW, (ROW | {"kind": "result"}).values(), (ROW | change).values()]
    (tmp_path / "list.tsv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    with pytest.raises(ConnectaryError, match=f"^list.tsv, line 3: .*{cause}"):
        read_sense_list(tmp_path / "list.tsv", ["since"])


def test_a_curator_corrects_only_the_cells_that_are_filled_in(curate):
    found = curate(
        "Since;Reason;reason+belief;;;We left *since* it rained.;Ann;A",
        "since;reason;Contingency:Cause+Belief:Reason+Belief;;;;Bo;B",
    )
    assert found["since"]["reason"] == (
        Correction("sense", "Contingency.Cause+Belief.Reason+Belief", "Ann (A); Bo (B)"),
        Correction("example_2", "We left since it rained.", "Ann (A)", ((8, 13),)),
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("since;reason;;other words;;;Bo;B", "contradicts senses.csv, line 2"),
        (
            "since;result;;;causal;;Bo;B",
            "Its senses are reason, earlier event, later event. To add one",
        ),
        ("since;reason;;;;We *left* since it rained.;Bo;B", 'has "left" between asterisks'),
        ("since;reason;;;;;Bo;B", "corrects nothing"),
        ("since;reason;;;causal;;;B", '"curator" is blank'),
    ],
)
def test_a_curators_mistake_gets_its_line(curate, row, cause):
    with pytest.raises(ConnectaryError, match=f"^senses.csv, line 3: .*{cause}"):
        curate("since;reason;;as is known;;;Ann;A", row)

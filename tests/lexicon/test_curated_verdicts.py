import pytest

from connectary.files.errors import ConnectaryError
from connectary.lexicon.curated import read_curated
from connectary.lexicon.inventory import load_inventory

HEADER = "connective;passage;substitute;fits;curator;source;kind"
LEFT = "We left *since* it rained."


@pytest.fixture
def verdicts(tmp_path):
    def read(*rows):
        (tmp_path / "verdicts.csv").write_text("\n".join([HEADER, *rows]), encoding="utf-8")
        return read_curated(tmp_path, load_inventory()).verdicts

    return read


def test_a_verdict_names_a_passage_or_writes_it_out(verdicts):
    named, written = verdicts(
        "Since;X0123456789AB;because;YES;Ann;;", f"since;{LEFT};for;✗;Ann;Lee 2020;Reason"
    )
    assert (named.form, named.id, named.fits) == ("since", "x0123456789ab", True)
    assert (written.written.text, written.sense) == ("We left since it rained.", "reason")
    assert (written.fits, written.curator) == (False, "Ann (Lee 2020)")


def test_a_form_with_one_sense_needs_no_kind(verdicts):
    [verdict] = verdicts("unless;We go *unless* it rains.;if;no;Ann;;")
    assert verdict.sense == "negative condition"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"since;{LEFT};since;yes;Ann;;reason", "its own substitute"),
        (f"since;{LEFT};becuase;yes;Ann;;reason", 'Did you mean "because"'),
        (f"since;{LEFT};as;maybe;Ann;;reason", "Use yes or no"),
        (f"since;{LEFT};as;yes;Ann;;", 'which sense "since" has'),
        (f"since;{LEFT};for;yes;Bo;;reason", "contradicts verdicts.csv, line 2"),
        (f"since;{LEFT};as;yes;Ann;;earlier event", "the same kind in both"),
        ("since;x0123;as;yes;Ann;;", "not the id of a passage"),
        ("since;We left since it rained.;as;yes;Ann;;reason", "asterisks"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(verdicts, row, cause):
    with pytest.raises(ConnectaryError, match=f"verdicts.csv, line 3: .*{cause}"):
        verdicts(f"since;{LEFT};for;no;Ann;;reason", row)

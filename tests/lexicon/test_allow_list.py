import json

import pytest
from msgspec import json as typed_json
from msgspec.structs import replace
from tests.site.sample import sample

from connectary.lexicon.allow_list import AllowList
from connectary.lexicon.comparison import Comparison
from connectary.lexicon.sources import Source
from connectary.lexicon.storage import read_lexicon

ROW = Source(
    "ann@example.org", "survey", author="Ann", genre="essay", fields={"ward": "B", "l1": "cy"}
)


def test_a_source_keeps_its_credit_its_genre_and_the_named_fields():
    assert AllowList().source(ROW) == replace(ROW, id="survey#1", fields={})
    assert AllowList(["l1", "id"]).source(ROW) == replace(ROW, fields={"l1": "cy"})


def test_an_own_id_gives_way_to_a_serial_number_and_a_files_path_stays():
    allowed = AllowList()
    ids = "survey.csv#990017", "survey.csv#bo", "survey.csv#990017", "S7", "year1/survey.txt.gz"
    assert [allowed.source(Source(id, "survey")).id for id in ids] == [
        *("survey.csv#1", "survey.csv#2", "survey.csv#1", "survey#1", "year1/survey.txt.gz")
    ]


@pytest.mark.parametrize("kept", [[], ["l1"]])
def test_a_lexicon_that_was_stored_with_every_field_opens_with_the_named_ones(tmp_path, kept):
    lexicon = sample()
    example = replace(lexicon.entry("because").examples[0], source=ROW)
    stored = replace(
        lexicon,
        example_corpus=None,
        connectives=tuple(replace(one, examples=(example,)) for one in lexicon.connectives),
        concordance={"because": (example,)},
        comparisons=tuple(Comparison(field, False, {}, ()) for field in ("genre", "ward", "l1")),
    )
    old = json.loads(typed_json.encode(stored))
    del old["published_fields"], old["tested_forms"]  # as the first release stored it
    (tmp_path / "lexicon.json").write_text(json.dumps(old))
    (tmp_path / "comparisons.json").write_text(json.dumps({"format": 1, "fields": kept}))
    opened = read_lexicon(tmp_path)
    assert [one.field for one in opened.comparisons] == ["genre", *kept]
    assert opened.concordance["because"][0].text == example.text
    whole = typed_json.encode(opened).decode()
    assert "ann@" not in whole and '"ward"' not in whole

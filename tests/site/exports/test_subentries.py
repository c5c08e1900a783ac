import msgspec
from tests.site.exports.readers import aside, read_csv, read_dimlex, read_graphml, read_json
from tests.site.exports.senses import with_senses

from connectary.cli.lookup import print_entry
from connectary.lexicon.entries import Entry

LEXICON = with_senses()
CAUSAL = LEXICON.entry("since").subentries[0]


def test_the_json_has_the_promised_fields_and_reads_back_with_or_without_them():
    entries = read_json(LEXICON, "lexicon.json")["connectives"]
    [since] = (entry for entry in entries if entry["form"] == "since")
    promised = {"id", "gloss", "sense", "share", "attributes", "constructed_examples"}
    assert promised <= since["subentries"][0].keys()
    assert msgspec.convert(since, Entry) == msgspec.structs.replace(
        LEXICON.entry("since"), replacements=()
    )
    del since["subentries"]
    assert msgspec.convert(since, Entry).subentries == ()


def test_the_tables_keep_a_correction_apart_from_what_it_corrects():
    first, second = read_csv(LEXICON, "subentries")
    assert (first["subentry_id"], first["gloss"]) == ("since_reason", CAUSAL.gloss)
    assert (first["basis"], first["share"], first["type"]) == ("model-labelled", "0.6", "causal")
    assert (first["register"], second["register"]) == ("neutral", "")
    assert (first["position"], second["number"]) == ("between the clauses", "2")
    [correction] = read_csv(LEXICON, "sense_corrections")
    assert (correction["field"], correction["value"]) == ("gloss", "'=as we both know")
    assert len(read_csv(LEXICON, "constructed_examples")) == 6
    assert read_graphml(LEXICON).nodes["since"]["kinds"] == "reason;earlier event"


def test_dimlex_has_each_sense_with_gums_count_and_its_constructed_examples():
    causal, _ = read_dimlex(LEXICON).xpath("entry[@word='since']//sem")
    assert (causal.get("edit"), aside(causal)["gloss"]) == ("model-labelled", CAUSAL.gloss)
    assert dict(causal.find("pdtb3_relation").attrib) == {
        "sense": "Contingency:Cause:Reason",
        "freq": str(CAUSAL.gum.count),
        "anno_N": str(CAUSAL.gum.total),
    }
    assert causal.xpath("example/@type") == ["constructed"] * 3


def test_show_numbers_the_senses_and_says_who_says_what(capsys):
    print_entry(LEXICON, LEXICON.entry("since"))
    shown = " ".join(capsys.readouterr().out.split())
    assert f"Sense 1 reason: {CAUSAL.gloss} (model-labelled)" in shown
    assert "Measured: 60% of uses; usually between the clauses" in shown
    assert "Curated gloss: =as we both know (Ann (own judgement))" in shown
    assert "Sense 2 earlier event" in shown

"""On a tiny constructed copy of GUM, in its folders and formats."""

import gzip
import json

import pytest

from connectary.cli.training import app
from connectary.files.errors import ConnectaryError

# Each word is form/tag/head/relation, and a finite verb has a "+" after its tag.
STORY = {
    "If it rains, then we can't sail.": "If/SCONJ/3/mark it/PRON/3/nsubj rains/VERB+/9/advcl "
    ",/PUNCT/3/punct then/ADV/9/advmod we/PRON/9/nsubj ca/AUX+/9/aux n't/PART/9/advmod "
    "sail/VERB/0/root ./PUNCT/9/punct",
    "But we row and sing despite rain.": "But/CCONJ/3/cc we/PRON/3/nsubj row/VERB+/0/root "
    "and/CCONJ/5/cc sing/VERB+/3/conj despite/ADP/7/case rain/NOUN/5/obl ./PUNCT/3/punct",
    "Good.": "Good/ADJ/0/root ./PUNCT/1/punct",
    "In fact it is fun.": "In/ADP/2/case fact/NOUN/5/obl it/PRON/5/nsubj is/AUX+/5/cop "
    "fun/ADJ/0/root ./PUNCT/5/punct",
}
RELATIONS = [
    ("Explicit", "and", "Expansion.Conjunction", "14;14;11-13;15-18"),
    ("Explicit", "if then", "Contingency.Condition.Arg2-as-cond", "1;1,5;6-10;2-4"),
    ("Explicit", "and", "Contingency.Cause.Result", "14;14;11-13;15-18"),
    ("Explicit", "but", "Comparison.Contrast", "11;11;1-10;12-18"),
    ("Explicit", "despite", "Comparison.Concession.Arg1-as-denier", "16;16;14-15,18;17"),
    ("Explicit", "in fact", "Expansion.Conjunction", "21;21-22;19-20;23-26"),
    ("Explicit", "so", "Contingency.Cause.Result", "19;_;11-18;19-20"),
    ("Implicit", "so", "Contingency.Cause.Result", "19;_;11-18;19-20"),
    ("AltLex", "good", "Expansion.Conjunction", "19;19;11-18;20"),
]


def add_document(gum, name, masked=False):
    lines = [f"# newdoc id = {name}", "# meta::sourceURL = https://example.org/boats?a=1"]
    for number, (text, words) in enumerate(STORY.items(), start=1):
        lines += [f"# sent_id = {name}-{number}", f"# text = {text}"]
        for at, word in enumerate(words.split(), start=1):
            form, tag, head, relation = word.split("/")
            lines += ["\t".join(["7-8", "can't", *"_" * 8])] * (form == "ca")
            form, feats = "_" * len(form) if masked else form, "VerbForm=Fin" * ("+" in tag) or "_"
            lines.append(f"{at}\t{form}\t_\t{tag.strip('+')}\t_\t{feats}\t{head}\t{relation}\t_\t_")
        lines.append("")
    (gum / "dep" / f"{name}.conllu").write_text("\n".join(lines))
    gold = (
        f"{kind}{'|' * 7}{form}|{sense}{'|' * 24}GDTB::{name}:{numbers}|\n"
        for kind, form, sense, numbers in RELATIONS
    )
    (gum / "rst/gdtb/pdtb/gold/00" / name).write_text("".join(gold))


@pytest.fixture
def gum(tmp_path):
    for folder in ("dep", "rst/gdtb/pdtb/gold/00"):
        (tmp_path / "gum" / folder).mkdir(parents=True)
    splits = {
        "dev": ["GUM_news_boats"],
        "test": ["GUM_news_absent"],  # it has no files, so opening them would fail
        "train": ["GUM_voyage_boats", "GUM_fiction_boats", "GUM_speech_boats", "GUM_reddit_boats"],
    }
    for name in splits["dev"] + splits["train"]:
        add_document(tmp_path / "gum", name, masked="reddit" in name)
    listed = (f"## {split}\n\n  * " + "\n  * ".join(names) for split, names in splits.items())
    (tmp_path / "gum/splits.md").write_text("# Splits\n\n" + "\n\n".join(listed))
    return tmp_path / "gum"


def converted(gum, split):
    app(["gum", str(gum), str(gum.parent / "out")], standalone_mode=False)
    with gzip.open(gum.parent / f"out/gum_{split}.jsonl.gz") as file:
        return [json.loads(line) for line in file]


def test_each_sentence_has_its_explicit_connectives(gum):
    first, second, third, fourth = converted(gum, "dev")
    assert first == {
        "doc": "GUM_news_boats",
        "sent_id": "GUM_news_boats-1",
        "genre": "news",
        "licence": "CC BY 2.5",
        "url": "https://example.org/boats?a=1",
        "text": "If it rains, then we can't sail.",
        "connectives": [
            {
                "spans": [[0, 2], [13, 17]],
                "form": "if ... then",
                "senses": ["Contingency.Condition.Arg2-as-cond"],
                "category": "subordinator",
                "clausal": True,
                "arg1": [[18, 32]],
                "arg2": [[3, 12]],
            }
        ],
    }
    found = second["connectives"] + third["connectives"] + fourth["connectives"]
    assert [(one["form"], one["category"], one["clausal"], one["arg1"]) for one in found] == [
        ("but", "coordinator", False, None),
        ("and", "coordinator", False, [[0, 10]]),  # "sing" shares its subject
        ("despite", "preposition", False, [[11, 19], [32, 33]]),
        ("in fact", "adverbial", False, None),
    ]
    assert found[1]["senses"] == ["Contingency.Cause.Result", "Expansion.Conjunction"]


def test_only_open_texts_are_written_but_all_count_for_senses(gum):
    assert {row["doc"] for row in converted(gum, "train")} == {"GUM_voyage_boats"}
    assert (gum.parent / "out/senses.tsv").read_text().splitlines() == [
        "form\tsense\tcount",
        "and\tContingency.Cause.Result\t5",
        "and\tExpansion.Conjunction\t5",
        "but\tComparison.Contrast\t5",
        "despite\tComparison.Concession.Arg1-as-denier\t5",
        "if ... then\tContingency.Condition.Arg2-as-cond\t5",
        "in fact\tExpansion.Conjunction\t5",
    ]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("splits.md", None, "top folder of a whole copy of GUM"),
        ("splits.md", "# Splits", "does not list documents"),
        ("dep/GUM_news_boats.conllu", "boats", "is not CoNLL-U"),
        ("dep/GUM_news_boats.conllu", "", "line 1: its document has only 0 words"),
        ("rst/gdtb/pdtb/gold/00/GUM_news_boats", "\nExplicit|1..2", "line 2: this is not GDTB's"),
    ],
)
def test_a_damaged_copy_is_refused_and_nothing_is_written(gum, file, content, message):
    (gum / file).unlink()
    if content is not None:
        (gum / file).write_text(content)
    with pytest.raises(ConnectaryError, match=message):
        converted(gum, "dev")
    assert not (gum.parent / "out").exists()

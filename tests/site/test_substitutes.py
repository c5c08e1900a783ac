"""What an entry says of its substitutes, and whether that agrees with its passages."""

import csv
import io

import pytest
from msgspec.structs import replace
from tests.site.one_answer import second_answers
from tests.site.reading import page, text
from tests.site.sample import THESIS
from tests.site.with_trials import By, trial, with_trials

from connectary.lexicon.entries import Pair
from connectary.lexicon.migrations import with_answers
from connectary.lexicon.numbers import percent
from connectary.lexicon.trials import Often, Replacement, Share
from connectary.lexicon.vocabulary import Relation
from connectary.site.edition import Edition
from connectary.site.evidence import evidence
from connectary.site.views.replacements import all_exceptions, remarks


def entry(site, slug):
    return page(site, f"connectives/{slug}")


def test_each_sense_says_what_can_replace_it_with_a_count_of_that_sense_and_one_tester(tried):
    reason, earlier = (
        text(one, ".//dt | .//dd") for one in entry(tried, "since").find_class("replacing")
    )
    assert reason == "Always replaced by because 2 of 2"
    assert earlier == "Never replaced by because 0 of 1"


def test_a_meanings_page_runs_from_the_general_to_the_exact_and_has_a_diagram():
    lexicon = with_trials()
    condition = lexicon.entry("if").subentries
    paired = replace(lexicon.entry("if ... then"), subentries=condition, per_million=9000.0)
    entries = (paired if one.form == paired.form else one for one in lexicon.connectives)
    edition = Edition(replace(lexicon, connectives=tuple(entries)), "Sample")
    assert [one.entry.form for one in edition.meanings["condition"].members] == ["if", paired.form]
    drawing = edition.diagrams["meaning-condition"]
    assert drawing.title == "The conditionals"
    assert [style.name for style in drawing.legend] == ["step predicted"]
    assert [label.text for label in sorted(drawing.labels)] == ["if", paired.form]  # from the left


@pytest.mark.parametrize("probability", [0.505, 0.625, 0.996])
def test_compare_is_sent_a_probability_as_the_entry_rounds_it(probability):
    pair = Pair("if", "but", Relation.CONTINGENT, probability)
    lexicon = with_answers(replace(with_trials(), relations=(pair,)))
    sent = evidence(Edition(lexicon, "Sample"), lexicon.entry("if"))
    assert sent["claims"] == [("contingent", "predicted", percent(probability), None)]


def test_a_count_that_would_suggest_another_word_comes_with_the_estimate():
    lexicon = with_trials()
    usually = Replacement("though", None, Often.USUALLY, Share(0.55, (0.3, 0.8)))
    although = replace(lexicon.entry("although"), replacements=(usually,))
    entries = tuple(although if e.form == "although" else e for e in lexicon.connectives)
    edition = Edition(replace(lexicon, connectives=entries), "Sample")
    found = edition.listings["although"][None].substitutes
    assert [(one.fits, one.objection) for one in found] == [
        (2, None),
        (0, "but an estimated 55% of all uses"),
    ]


def listing(often, *trials):
    """What is said of *but* for *because*, where the words follow from the model labels."""
    lexicon = with_trials()
    because = replace(
        lexicon.entry("because"), trials=trials, replacements=(Replacement("but", None, often),)
    )
    entries = tuple(because if e.form == "because" else e for e in lexicon.connectives)
    return Edition(replace(lexicon, connectives=entries), "Sample").listings["because"][None]


def eight(fitting, by=By.MODEL_LABELLED):
    outcomes = [("but", "") if n < fitting else ("", "but") for n in range(8)]
    return [trial(f"{by}{n}", "because", None, *one, by=by) for n, one in enumerate(outcomes)]


@pytest.mark.parametrize(
    ("often", "trials", "said"),
    [
        (Often.ALWAYS, eight(8), ("always", 8, 8)),
        (Often.ALWAYS, eight(7), ("nearly always", 7, 8)),
        (Often.USUALLY, eight(7), ("usually (perhaps always)", 7, 8)),
        (Often.USUALLY, eight(5), ("usually", 5, 8)),
        (Often.NEVER, eight(0) + eight(6, By.JUDGE), ("never", 0, 8)),
        (Often.NEVER, eight(1, By.JUDGE), ("never", 0, 0)),
        (Often.NEVER, eight(6, By.JUDGE), ("in doubt", 0, 0)),
        (Often.NEVER, eight(1), ("in doubt", 1, 8)),
        (Often.NOT_KNOWN, eight(6, By.JUDGE), ("not known", 0, 0)),
    ],
)
def test_no_word_stands_beside_a_count_that_contradicts_it(often, trials, said):
    found = listing(often, *trials)
    (but,) = found.substitutes
    assert (but.word, but.fits, but.tried) == said
    shown = found._replace(tempting={"but"}).named
    assert (Often.NEVER in shown) == (said == ("never", 0, 8))


def test_every_surface_gives_the_lexicons_answer(tried):
    lexicon = with_trials()
    assert second_answers(tried, lexicon) == []
    other = with_answers(
        replace(lexicon, relations=(Pair("if", "if ... then", Relation.EXCLUSIVE),))
    )
    surfaces = {said[0] for said in second_answers(tried, other)}
    assert surfaces >= {"entry", "entry, by sense", "Compare", "matrix", "entry.json", "dimlex.xml"}


def test_where_two_sources_disagree_one_sentence_says_both(tried):
    although = entry(tried, "although")
    assert "though published disputed" in text(although, "//*[@id='relations']")
    said = text(although, "//*[@id='dispute-though']")
    assert "but another source says that “although” and “though” can sometimes" in said


def test_a_published_relation_that_the_passages_dispute_stands_under_no_heading(tried):
    found = entry(tried, "if-then")
    assert "because" not in text(found, "//*[@class='replacing'] | //*[@id='relations']")
    assert text(found, "//*[@id='dispute-because']") == (
        "It is published that “because” can always replace “if ... then” and not the "
        f"other way round ({THESIS}), but “because” fits an estimated 2% of uses of “if ... then”, "
        "so here the relation is not known."
    )


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def test_the_verdicts_download_keeps_testers_apart_and_counted_passages_unquoted(tried):
    rows = [row for row in table(tried / "data/verdicts.csv") if row["form"] == "since"]
    assert [row["judged_by"] for row in rows] == [*["model-labelled"] * 3, "judge"]
    assert [bool(row["text"]) for row in rows] == [True, False, True, True]


def test_each_concordance_can_be_downloaded_as_it_is_shown(site):
    for file in site.glob("connectives/*/concordance/index.html"):
        shown = page(site, file)
        rows = table(file.parent / shown.xpath("//a[@download]/@href")[-1])
        assert [row["id"] for row in rows] == text(shown, "//*[@id='rows']//td[6]").split()
        assert [row["keyword"] for row in rows] == shown.xpath("//td[2]/mark/text()")
    assert rows


def test_a_rare_sense_that_an_always_leaves_out_is_named():
    lexicon = with_answers(
        replace(with_trials(), relations=(Pair("since", "because", Relation.HYPONYM, 0.9),))
    )
    words = (
        Replacement("because", None, Often.ALWAYS),
        Replacement("because", "reason", Often.ALWAYS),
        Replacement("because", "earlier event", Often.NEVER, fits=0, tried=8),
    )
    since = replace(lexicon.entry("since"), replacements=words)
    entries = (since if one.form == "since" else one for one in lexicon.connectives)
    lexicon = replace(lexicon, connectives=tuple(entries))
    named = (
        "“because” always replaces “since” except in the rare sense “earlier event”, "
        "where it fits 0 of 8 passages."
    )
    assert remarks(lexicon, lexicon.relation("because", "since")) == named
    for form in "since", "because":
        assert all_exceptions(lexicon, lexicon.entry(form)) == [named]

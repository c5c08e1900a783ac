import csv
import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect
from tests.site.sample import AWKWARD_FORM, essay

from connectary.lexicon.entries import Entry, Judgement
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import Attribute
from connectary.site.site import write_site
from connectary.site.views.lookup import written

pytestmark = pytest.mark.slow

FIRST_MATCHES = """typed => typed.map(words => {
    const box = document.getElementById("lookup");
    box.value = words;
    box.dispatchEvent(new Event("input"));
    return document.querySelector("[role=option]")?.firstChild.data;
})"""


def shown_forms(page):
    return page.locator("#rows tbody tr:visible th").all_inner_texts()


def csv_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The address of a site of the whole inventory, in which just two entries have figures."""
    entries = {
        form: Entry(form=form, slug=found.slug, category=found.category, variants=found.variants)
        for form, found in load_inventory().items()
    }
    for form, probability, per_million in (("lest", 0.796, 9.96), ("yet", 0.794, 9.94)):
        attributes = {Attribute.TYPE: Judgement("causal", probability)}
        entries[form] = replace(entries[form], attributes=attributes, per_million=per_million)
    folder = tmp_path_factory.mktemp("whole")
    write_site(replace(essay(), connectives=tuple(entries.values())), folder / "site", folder)
    return (folder / "site").as_uri()


def test_a_filter_keeps_the_rows_that_show_its_own_figure(visit, whole):
    page = visit("index.html?confidence=0.8", whole)
    expect(page.locator("#rows tbody tr:visible .number")).to_have_text(["80%", "10.0"])
    page.goto(f"{whole}/index.html?frequency=10")
    assert shown_forms(page) == ["lest"]


def test_every_headword_variant_and_near_miss_of_the_inventory_is_found_first(visit, whole):
    page = visit("method/index.html", whole)
    entries = load_inventory().values()
    wanted = {typed: entry.form for entry in entries for typed in (entry.form, *entry.variants)}
    assert {"and", "if", "so"} <= wanted.keys()
    assert page.evaluate(FIRST_MATCHES, list(wanted)) == list(map(written, wanted.values()))

    nearest = {"iff": "if and only if", "E G": "e.g.", "bcause": "because", "til": "until"}
    nearest |= {"inspite of": "in spite of", "and or": "and/or", "e.t.": None, "thogh": "though"}
    nearest |= {"so...that": "so ... that", "so that": "so that", "such … that": "such ... that"}
    nearest |= {"(e.g.)": "e.g.", "However;": "however", "And yet": "yet", "not until": "until"}
    nearest |= {"i mean": "I mean"}
    assert page.evaluate(FIRST_MATCHES, list(nearest)) == list(nearest.values())


def test_lookup_ranks_the_headword_then_prefixes_and_forgives_slips(visit):
    page = visit("index.html")
    typed = ["ALTHO", " If … Then ", "if then", "bec", "becuase", "wheras", "zebra"]
    assert page.evaluate(FIRST_MATCHES, typed) == [
        *["although", "if ... then", "if ... then", "because", "because", "whereas", None]
    ]
    expect(page.locator("#lookup-none")).to_have_text("“zebra” is not listed.")
    page.locator("#lookup").fill("though")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(
        ["though", "even though", "although"]
    )
    page.get_by_role("option", name="even though").click()
    expect(page.locator("h1")).to_have_text("even though")


@pytest.mark.parametrize(
    ("typed", "nearest"), [("Whence", "hence"), ("hereby", "thereby"), ("to", "too")]
)
def test_enter_opens_another_word_only_after_saying_so(visit, whole, typed, nearest):
    page = visit("method/index.html", whole)
    page.locator("#lookup").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#lookup-none")).to_have_text(f"“{typed}” is not listed. The nearest:")
    expect(page.get_by_role("option", selected=True)).to_have_text(nearest)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(nearest)


def test_a_filtered_address_opens_on_the_table_on_a_phone(visit):
    page = visit("index.html?polarity=negative", viewport={"width": 360, "height": 640})
    expect(page.locator("select[name=polarity]")).to_be_in_viewport()
    expect(page.locator("h1")).not_to_be_in_viewport()


def test_the_trends_are_searched(visit):
    page = visit("frequencies/index.html")
    page.get_by_label("Containing").fill("altho")
    expect(page.locator(".trends a:visible")).to_have_text(["although"])


def test_the_keyboard_alone_reaches_an_entry_under_a_sub_path(visit, served):
    page = visit("connectives/although/", served)
    page.keyboard.press("Tab")
    expect(page.get_by_text("Skip to the content")).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.type("but")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.keyboard.type("if")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{served}/connectives/if-then/index.html")


def test_filters_combine_and_live_in_the_address(visit):
    page = visit("index.html")
    page.get_by_label("subordinator").check()
    page.get_by_text("More filters").click()
    page.locator("select[name=polarity]").select_option("negative")
    assert shown_forms(page) == ["although", "even though", "though", "whereas"]
    page.locator("select[name=frequency]").select_option("100")
    page.get_by_role("button", name="Per million").click()
    assert shown_forms(page) == ["although", "though"]
    page.get_by_role("button", name="Per million").press("Enter")
    page.reload()
    assert shown_forms(page) == ["though", "although"]
    page.get_by_role("button", name="Clear").click()
    assert len(shown_forms(page)) == 12
    assert "polarity" not in page.url


def test_an_address_filters_by_confidence_and_its_nonsense_is_named(visit):
    page = visit("index.html?confidence=1&type=purple&sort=nothing&category=noun&polarty=negative")
    assert shown_forms(page) == ["except since"]
    expect(page.get_by_role("alert")).to_contain_text(
        "“type=purple”, “sort=nothing”, “category=noun”, “polarty=negative”"
    )
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_back_undoes_one_filter_at_a_time_and_a_typed_word_is_one_step(visit):
    page = visit("index.html#connectives")
    count, box = page.locator("#filters output"), page.get_by_label("Containing")
    page.get_by_text("More filters").click()
    page.locator("select[name=polarity]").select_option("negative")
    box.press_sequentially("though")
    page.get_by_role("link", name="even though").click()
    page.go_back()
    expect(count).to_have_text("3")
    page.go_back()
    expect(count).to_have_text("6")
    expect(box).to_have_value("")
    page.go_back()
    expect(count).to_have_text("12")
    assert page.url.endswith("index.html#connectives")
    page.go_forward()
    expect(count).to_have_text("6")


def test_several_categories_list_all_the_conjunctions(visit):
    page = visit("glossary/index.html")
    page.get_by_role("link", name="conjunctions").click()
    expect(page.locator("#filters output")).to_have_text("11")
    page.get_by_label("subordinator").uncheck()
    page.get_by_label("adverbial").check()
    assert shown_forms(page) == ["and", "but", "however"]


def test_containing_finds_a_headword_by_any_spelling(visit):
    page = visit("index.html")
    for typed, form in {"&": "and", "ALTHO": "although", "if…then": "if ... then"}.items():
        page.get_by_label("Containing").fill(typed)
        assert shown_forms(page) == [form]
    for typed, form in {"becuase": "because", "(whereas)": "whereas", "not since": "since"}.items():
        page.get_by_label("Containing").fill(typed)
        assert shown_forms(page) == [form]


def test_what_is_entered_before_the_scripts_load_is_kept(page, served):
    held = []
    page.route("**/search.js", lambda route: held.append(route))
    page.goto(f"{served}/index.html?polarity=negative", wait_until="commit")
    page.get_by_label("Containing").fill("e")
    page.get_by_label("subordinator").check()
    page.locator("#lookup").fill("bec")
    held.pop().continue_()
    expect(page.get_by_role("listbox")).to_have_text("because")
    assert shown_forms(page) == ["even though", "whereas"]

    page.goto(f"{served}/method/", wait_until="commit")
    page.locator("#lookup").fill("sinc")
    with page.expect_navigation(wait_until="commit"):
        page.keyboard.press("Enter")
    page.unroute_all()
    expect(page.get_by_role("listbox")).to_contain_text("since")
    assert page.url == f"{served}/index.html"


def test_a_wrong_address_at_any_depth_gets_our_page_with_links_to_the_nearest(page, served):
    assert page.goto(f"{served}/connectives/becuase/%E9/").status == 404
    expect(page.locator(".brand")).to_have_css("color", "rgb(143, 45, 31)")
    page.locator("#nearest").get_by_role("link", name="because").click()
    expect(page).to_have_url(f"{served}/connectives/because/index.html")
    page.goto(f"{served}/download.html")
    page.locator("#nearest").get_by_role("link", name="Downloads").click()
    expect(page.locator("h1")).to_have_text("Downloads")


def test_the_filtered_rows_download_just_as_the_whole_table_has_them(visit, site_of):
    site = site_of("awkward")
    page = visit("index.html?category=adverbial", site.as_uri())
    with page.expect_download() as download:
        page.get_by_role("button", name="Download these rows").click()
    whole = csv_rows(site / "data/connectives.csv")
    rows = csv_rows(download.value.path())
    assert [row["form"] for row in rows] == [f"'{AWKWARD_FORM}", "however"]
    assert all(row in whole for row in rows)


def test_a_count_opens_a_concordance_that_sorts_and_filters(visit):
    page = visit("connectives/since/index.html")
    page.get_by_role("link", name="2 concordance lines").click()
    page.get_by_role("button", name="Left").click()
    left = page.locator("#rows td:first-child:visible")
    expect(left).to_have_text([re.compile("left"), re.compile("rained")])
    page.get_by_role("button", name="Left").click()
    expect(left.first).to_contain_text("rained")
    page.get_by_label("Containing").fill("since nobody")
    expect(left).to_have_text([re.compile("We left")])


def test_a_concordance_is_searched_as_it_is_shown(visit):
    page = visit("connectives/since/concordance/index.html")
    for typed, line in {
        "HAS RAINED": "rained",
        "left  since": "We left",
    }.items():
        page.get_by_label("Containing").fill(typed)
        expect(page.locator("#rows td:first-child:visible")).to_have_text([re.compile(line)])


def test_lookup_says_why_a_string_is_not_listed(visit):
    page = visit("index.html")
    page.locator("#lookup").fill("Suppose that")
    expect(page.locator("#lookup-none")).to_contain_text("“suppose that” is not listed because it")

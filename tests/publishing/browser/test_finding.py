import csv
import re

from msgspec.structs import replace
from playwright.sync_api import expect
from tests.publishing.sample import AWKWARD_FORM, essay

from connectary.lexicon.entries import Entry
from connectary.lexicon.inventory import load_inventory
from connectary.publishing.site import write_site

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


def test_every_headword_and_variant_of_the_inventory_is_found_first(visit, tmp_path):
    entries = tuple(
        Entry(form=found.form, slug=found.slug, category=found.category, variants=found.variants)
        for found in load_inventory().values()
    )
    write_site(replace(essay(), connectives=entries), tmp_path / "site", tmp_path)
    page = visit("method/index.html", (tmp_path / "site").as_uri())
    wanted = {typed: entry.form for entry in entries for typed in (entry.form, *entry.variants)}
    assert {"and", "if", "so"} <= wanted.keys()
    assert page.evaluate(FIRST_MATCHES, list(wanted)) == list(wanted.values())


def test_lookup_ranks_the_headword_then_prefixes_and_forgives_slips(visit):
    page = visit("index.html")
    typed = ["ALTHO", " If … Then ", "if then", "bec", "becuase", "wheras", "zebra"]
    assert page.evaluate(FIRST_MATCHES, typed) == [
        *["although", "if ... then", "if ... then", "because", "because", "whereas", None]
    ]
    expect(page.locator("#lookup-none")).to_have_text("No connective is spelt like that.")
    page.locator("#lookup").fill("though")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(
        ["though", "even though", "although"]
    )
    page.get_by_role("option", name="even though").click()
    expect(page.locator("h1")).to_have_text("even though")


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
    for name, value in {"category": "subordinator", "polarity": "negative"}.items():
        page.locator(f"select[name={name}]").select_option(value)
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


def test_an_address_filters_by_confidence_and_its_nonsense_is_ignored(visit):
    page = visit("index.html?confidence=1&type=purple&sort=nothing")
    assert shown_forms(page) == ["except since"]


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
    left = page.locator("#rows td.left:visible")
    expect(left).to_have_text([re.compile("left"), re.compile("rained")])
    page.get_by_role("button", name="Left").click()
    expect(left.first).to_contain_text("rained")
    page.get_by_label("Containing").fill("since nobody")
    expect(left).to_have_text([re.compile("We left")])

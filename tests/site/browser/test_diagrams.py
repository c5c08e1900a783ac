import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 700}
CRAMPED = {"width": 320, "height": 340}  # so that even the sample's diagrams have to scroll


def said(page):
    return page.locator(".viewer output")


def cell_of(page, row, column):
    down, across = (
        page.locator(names).get_by_text(form, exact=True).bounding_box()
        for names, form in ((".down", row), (".across", column))
    )
    return across["x"] + across["width"] / 2, down["y"] + down["height"] / 2


def test_a_node_of_each_diagram_opens_its_entry(visit):
    for path in ("hierarchy/index.html", "matrix/index.html", "connectives/and/index.html"):
        page = visit(path)
        page.locator(".diagram a", has_text="whereas").first.click()
        expect(page.locator("h1")).to_have_text("whereas")


def test_a_diagram_zooms_pans_and_finds(visit):
    page = visit("hierarchy/index.html", viewport={"width": 420, "height": 900})
    drawing, window = page.locator(".window svg"), page.locator(".window")
    before = drawing.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    window.press("+")
    assert drawing.bounding_box()["width"] > 1.5 * before

    page.get_by_label("Find in the diagram").fill("wheras")
    expect(page.locator(".found")).to_have_text("whereas")
    expect(page.locator(".found")).to_be_in_viewport()

    left = window.evaluate("pane => pane.scrollLeft")
    page.locator(".found").hover()
    x, y, width, _ = page.locator(".found").bounding_box().values()
    page.mouse.down()
    page.mouse.move(x + width / 2 - 40, y + 8, steps=4)
    page.mouse.up()
    assert window.evaluate("pane => pane.scrollLeft") > left
    assert "hierarchy" in page.url

    page.get_by_role("button", name="Fit").click()
    assert drawing.bounding_box()["width"] <= window.bounding_box()["width"]


def test_a_diagram_downloads_with_its_version(visit, served):
    page = visit("taxonomy/", served)
    for name, inside in (("SVG", b"version 0.1.0"), ("PDF", b"%PDF")):
        with page.expect_download() as download:
            page.locator(".viewer").get_by_role("link", name=name).click()
        assert inside in download.value.path().read_bytes()


def test_finding_says_when_it_marks_another_spelling_or_another_word(visit):
    page = visit("hierarchy/index.html")
    for typed, marked, note in [
        ("Since", ["since"], ""),
        ("altho", ["although"], "“altho” is listed under “although”."),
        ("whereat", ["whereas"], "“whereat” is not in the lexicon. The nearest is “whereas”."),
        ("except since", [], re.compile("is in the lexicon, but too little is known")),
        ("<b>$&", [], "“<b>$&” is not in the lexicon."),
    ]:
        page.get_by_label("Find in the diagram").fill(typed)
        expect(said(page)).to_have_text(note)
        expect(page.locator(".found")).to_have_text(marked)


def test_an_address_brings_its_form_onto_the_screen_and_back_keeps_the_place(visit):
    page = visit("hierarchy/index.html?find=if-then", viewport=CRAMPED)
    found, window = page.locator(".found"), page.locator(".window")
    expect(found).to_be_in_viewport(ratio=1)
    page.get_by_label("Find in the diagram").fill("because")
    window.press("+")
    found.scroll_into_view_if_needed()
    view = "pane => [pane.scrollLeft, pane.scrollTop, pane.scrollWidth]"
    before = window.evaluate(view)
    found.click()
    expect(page.locator("h1")).to_have_text("because")
    page.go_back()
    expect(found).to_have_text("because")
    expect(found).to_be_in_viewport()
    assert window.evaluate(view) == before and before[1] > 0


def test_the_hierarchy_opens_on_its_words_on_a_phone(visit):
    page = visit("hierarchy/index.html", viewport=PHONE, java_script_enabled=False)
    box = page.locator(".window a", has_text="even though").bounding_box()
    assert 0 < box["x"] < box["x"] + box["width"] < PHONE["width"] / 2


@pytest.mark.parametrize(("viewport", "scrolled"), [(CRAMPED, "scrollTop"), (PHONE, "scrollLeft")])
def test_a_cell_is_found_by_name_and_both_its_names_stay_in_view(visit, viewport, scrolled):
    page = visit("matrix/index.html", viewport=viewport)
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    page.get_by_label("Row").fill("if ... then")
    page.get_by_label("Column").fill("if")
    expect(said(page)).to_contain_text("if ... then can always be replaced by if (predicted, 80%)")
    assert page.locator(".window").evaluate(f"pane => pane.{scrolled}") > 0
    # The cursor's box is wider than its cell, and this cell is at the edge of the matrix.
    expect(page.locator(".cursor")).to_be_in_viewport(ratio=0.7)
    for shown in (".down .named", ".across .named"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=0.9)
    expect(page).to_have_url(re.compile(r"a=if\+\.\.\.\+then&b=if$"))


def test_the_keyboard_moves_from_the_cell_in_the_address_and_opens_a_pair(visit):
    page = visit("matrix/index.html?a=altho&b=though")
    expect(said(page)).to_contain_text("although is interchangeable with though (published)")
    page.locator(".window").press("ArrowRight")
    expect(said(page)).to_contain_text("although can always replace even though (predicted, 80%)")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("compare/.*a=although&b=even-though"))
    page.go_back()
    expect(page.get_by_label("Column")).to_have_value("even though")


def test_a_click_on_a_cell_opens_its_pair(visit):
    page = visit("matrix/index.html")
    page.locator(".window").scroll_into_view_if_needed()
    page.mouse.click(*cell_of(page, "whereas", "but"))
    expect(page.locator(".relation")).to_contain_text("whereas is a hyponym of but")


def test_a_first_tap_on_a_cell_only_says_what_it_holds(visit):
    page = visit("matrix/index.html", viewport=PHONE, has_touch=True)
    page.locator(".window").scroll_into_view_if_needed()
    page.touchscreen.tap(*cell_of(page, "because", "since"))
    expect(said(page)).to_contain_text("because is sometimes interchangeable with since (curated)")
    page.touchscreen.tap(*cell_of(page, "because", "since"))
    expect(page).to_have_url(re.compile("compare/.*a=because&b=since"))


def test_enter_in_the_matrixs_boxes_moves_on_and_then_compares(visit):
    page = visit("matrix/index.html")
    page.get_by_label("Row").fill("although")
    page.keyboard.press("Enter")
    page.keyboard.type("but")
    page.keyboard.press("Enter")
    page.wait_for_url("**/compare/index.html?a=although&b=but")


def test_a_chosen_words_arrows_light_up_and_can_be_followed(visit):
    page = visit("taxonomy/index.html")
    page.locator(".window a", has_text="even though").click()
    panel = page.locator("#neighbours")
    expect(panel).to_have_text("even thoughAbove it, more general: although though")
    assert page.locator(".lit").get_attribute("d").count("C") == 1
    panel.get_by_role("button", name="although").press("Enter")
    expect(panel).to_contain_text("general: but Synonyms: though Below it, more exact: even though")
    expect(page.locator(".found")).to_have_text("although")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("although")


def test_the_taxonomy_has_an_index_of_its_families(visit):
    page = visit("taxonomy/index.html")
    page.locator("#family-index summary").click()
    page.locator("#family-index a").first.click()
    expect(page.locator(":target .diagram")).to_be_in_viewport()
    page.locator(":target .diagram a", has_text="whereas").click()
    expect(page.locator("h1")).to_have_text("whereas")


def test_a_family_has_its_figure_without_javascript(visit):
    figure = visit("taxonomy/index.html", java_script_enabled=False).locator("#family-and img")
    expect(figure).to_have_attribute("alt", re.compile("whereas"))
    assert figure.bounding_box()["width"] >= 400


def test_the_arrows_that_light_up_end_at_the_chosen_words_box(visit):
    page = visit("taxonomy/index.html")
    touches = """([lit, word]) => lit.getAttribute("d").split("M").slice(1).map((curve) => {
        const numbers = curve.match(/[\\d.]+/g).map(Number);
        const { x, y, width, height } = word.getBBox();
        return [numbers.slice(0, 2), numbers.slice(-2)].some(([a, b]) =>
            Math.abs(a - x - width / 2) < width / 2 + 40 && Math.abs(b - y - height / 2) < 36);
    })"""
    for form in ("whereas", "even though", "if"):
        page.get_by_label("Find in the diagram").fill(form)
        parts = [page.locator(part).element_handle() for part in (".lit", ".found")]
        assert set(page.evaluate(touches, parts)) == {True}, form

import pytest
from playwright.sync_api import expect

PAGES = [
    "index.html",
    "connectives/although/index.html",
    "connectives/whereas/index.html",
    "connectives/since/concordance/index.html",
    "compare/index.html?a=because&b=since",
    *(
        f"{name}/index.html"
        for name in (
            *("taxonomy", "matrix", "accuracy", "frequencies", "attributes/type"),
            *("glossary", "downloads", "about"),
        )
    ),
]
PHONE = {"width": 375, "height": 700}
VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.map((found) => [found.id, found.impact, found.nodes[0].html]);
}"""


def tour(visit, site, paths, **options):
    page = visit("method/index.html", **options)
    for path in paths:
        page.goto(f"{site.as_uri()}/{path}")
        yield page


@pytest.mark.parametrize(
    ("paths", "options"),
    [(PAGES, {}), (PAGES[::2], {"color_scheme": "dark", "viewport": PHONE})],
    ids=["light desktop", "dark phone"],
)
def test_axe_finds_no_violation(visit, site, axe, paths, options):
    found = {}
    for page in tour(visit, site, paths, **options):
        page.add_script_tag(path=axe)
        found[page.url] = page.evaluate(VIOLATIONS)
    assert {url: violations for url, violations in found.items() if violations} == {}


def test_no_page_scrolls_sideways_on_a_phone(visit, site):
    for page in tour(visit, site, PAGES, viewport=PHONE):
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url


def test_an_entry_reads_the_same_without_javascript(visit):
    with_scripts, without = (
        visit("connectives/although/index.html", java_script_enabled=enabled)
        for enabled in (True, False)
    )
    assert without.locator("main").inner_text() == with_scripts.locator("main").inner_text()
    expect(without.locator("#lookup")).to_be_hidden()


def test_the_first_screen_holds_meaning_frequency_and_replacements(visit):
    page = visit("connectives/although/index.html", viewport={"width": 1280, "height": 720})
    for part in (".frequency", "#meaning", "#replacements"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_an_entry_prints_dark_on_white_without_its_controls(visit):
    page = visit("connectives/although/index.html", color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_have_css("color", "rgb(33, 29, 24)")
    expect(page.locator("#lookup")).to_be_hidden()
    expect(page.locator("#exclusive").get_by_role("link", name="because")).to_be_visible()


def test_an_entry_loads_under_200_kb(visit, served):
    page = visit("connectives/although/", served)
    loaded = """async () => {
        await document.fonts.ready;
        return performance.getEntries().reduce((sum, got) => sum + (got.decodedBodySize ?? 0), 0);
    }"""
    assert 50_000 < page.evaluate(loaded) < 200_000

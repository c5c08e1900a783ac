import pytest
from playwright.sync_api import expect
from pybtex.database import parse_string

PAGES = [
    "index.html?type=purple",
    "connectives/although/index.html",
    "connectives/whereas/index.html",
    "connectives/since/concordance/index.html",
    "compare/index.html?a=because&b=since",
    "404.html",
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_no_page_scrolls_sideways_on_a_phone(visit, site):
    for page in tour(visit, site, PAGES, viewport=PHONE):
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url


@pytest.mark.slow
def test_links_sorting_and_concordance_lines_are_all_on_a_phones_screen(visit, site):
    beyond = """found => found.filter((one) => one.getBoundingClientRect().right > innerWidth)
        .map((one) => one.textContent)"""
    paths = ["index.html", "connectives/although/concordance/index.html"]
    for page in tour(visit, site, paths, viewport=PHONE):
        assert page.locator("nav a, th button, td").evaluate_all(beyond) == []
    assert "its paint is poor" in page.locator("#rows td:nth-child(3)").last.inner_text()


@pytest.mark.parametrize("width", [1280, 390])
def test_the_tables_headings_and_key_stay_in_view(visit, width):
    page = visit("index.html", viewport={"width": width, "height": 300})
    page.locator("#rows tbody tr").last.evaluate("row => row.scrollIntoView(false)")
    expect(page.locator("#rows tbody tr").first.locator("th")).not_to_be_in_viewport()
    expect(page.get_by_role("button", name="Per million")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("– no value")).to_be_in_viewport(ratio=1)


def test_an_attribute_and_its_value_look_like_links_and_lead_to_their_meaning(visit):
    page = visit("connectives/if/index.html")
    links = page.locator("#veridicality a")
    expect(links).to_have_text(["Veridicality", "non-veridical"])
    for link in links.all():
        expect(link).to_have_css("text-decoration-line", "underline")
    links.last.click()
    expect(page.locator(":target h2")).to_contain_text("leaves a clause open")
    expect(page.locator(":target .form")).to_have_text(["if", "if ... then"])


def test_a_citation_is_copied_with_the_address_at_which_it_is_read(visit, served):
    page = visit(
        "connectives/since/#cite", served, permissions=["clipboard-read", "clipboard-write"]
    )
    page.get_by_role("button", name="Copy the BibTeX").click()
    expect(page.locator(".copy")).to_contain_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    (record,) = parse_string(copied, "bibtex").entries.values()
    assert record.fields["url"] == f"{served}/connectives/since/"
    expect(page.locator(".local-copy")).to_be_visible()

    page.goto(f"{served}/about/")
    page.evaluate("delete Navigator.prototype.clipboard")  # as on a site served by plain http
    page.get_by_role("button", name="Copy the citation").click()
    assert page.evaluate("getSelection().toString()").strip().endswith(f"corpus. {served}/")


def test_an_entry_reads_the_same_without_javascript(visit):
    with_scripts, without = (
        visit("connectives/although/index.html", java_script_enabled=enabled)
        for enabled in (True, False)
    )
    parts = "article > :not(#cite)"
    assert without.locator(parts).all_inner_texts() == with_scripts.locator(parts).all_inner_texts()
    expect(without.locator(".citation")).to_contain_text("“although”. In Connectary")
    expect(without.locator("#lookup")).to_be_hidden()


def test_the_first_screen_of_an_entry_without_senses_holds_frequency_and_replacements(visit):
    page = visit("connectives/although/index.html", viewport={"width": 1280, "height": 720})
    for part in (".frequency", "#replacements"):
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

import pytest
from playwright.sync_api import expect
from tests.site.browser.test_reading import PHONE, VIOLATIONS, tour
from tests.site.sample import CURATOR

pytestmark = pytest.mark.slow

PAGES = [
    "index.html?text=even",
    "connectives/since/index.html#since_reason",
    "connectives/whereas/index.html",
    "connectives/since/concordance/index.html",
    "attributes/type/index.html",
    "compare/index.html?a=since&b=although&c=whereas&d=if&e=but",
    "meanings/index.html",
    "meanings/reason/index.html",
]


@pytest.fixture
def read(visit, dictionary):
    return lambda path, **options: visit(path, dictionary.as_uri(), **options)


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", "viewport": PHONE}])
def test_pages_with_senses_pass_axe_and_never_scroll_sideways(read, dictionary, axe, options):
    for page in tour(read, dictionary, PAGES, **options):
        page.add_script_tag(path=axe)
        assert page.evaluate(VIOLATIONS) == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def test_the_first_screen_holds_each_sense_and_what_can_replace_it(visit, tried):
    page = visit(
        "connectives/since/index.html", tried.as_uri(), viewport={"width": 1280, "height": 720}
    )
    for part in (".frequency", "#since_reason", "#since_earlier-event", "#sources"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.set_viewport_size(PHONE)
    expect(page.locator("#since_reason .replacing")).to_be_in_viewport(ratio=1)


def test_a_count_opens_its_passages_by_keyboard_and_ids_show_only_on_request(visit, tried):
    page = visit("connectives/since/index.html", tried.as_uri())
    assert page.locator("script[src*='compare.js']").count() == 0
    page.get_by_role("link", name="2 of 2").press("Enter")
    row = page.locator("#for-since_reason details[open]")
    expect(row.locator("summary")).to_be_focused()
    expect(row.locator("blockquote")).to_have_text("Because you ask, I did.")
    expect(row).to_contain_text("The other passages are counted but not shown")
    expect(row.locator("code")).to_be_hidden()
    page.get_by_label("Show passages’ ids").check()
    expect(row.locator("code")).to_be_visible()


def test_a_curators_verdict_leads_and_no_mark_stands_beside_an_unchanged_sentence(visit, tried):
    page = visit("connectives/although/index.html#for-although_concession", tried.as_uri())
    row = page.locator("details[data-substitute=but]")
    expect(row.locator("summary")).to_have_text(
        "but 2 of 2 passages, with a curator’s verdicts, which goes against “sometimes”"
    )
    expect(row).to_contain_text(f"{CURATOR}, against the model’s label")
    expect(row.locator("blockquote")).to_have_text(
        ["It is sound, but it leaks.", "Although / but it hurt, she ran."]
    )


def test_a_sense_opens_its_own_concordance_lines_and_the_address_keeps_them(read):
    page = read("connectives/since/index.html")
    page.locator("#since_earlier-event").get_by_role("link", name="1 line in this sense").click()
    page.reload()
    expect(page.locator("#rows td:nth-child(3):visible")).to_have_text(["you left."])
    page.locator("select[name=sense]").select_option(label="1 reason")
    expect(page.locator("output")).to_have_text("3")
    assert page.url.endswith("?sense=reason")


@pytest.mark.parametrize(
    ("query", "forms"),
    [
        ("sense=earlier+event", ["since"]),
        ("sense=reason&type=causal", ["since", "whereas"]),
        ("sense=reason&type=mixed", []),
        ("sense=reason&register=formal", ["since"]),
        ("register=formal", ["since"]),
        ("sense=earlier+event&register=formal", []),
        ("category=preposition", ["since"]),
        ("sense=earlier+event&frequency=100", []),
        ("pdtb=Comparison", ["although", "however", "whereas"]),
        ("pdtb=contingency.cause", ["since", "whereas"]),
        ("nouns=no&veridicality=non-veridical", ["if ... then"]),
    ],
)
def test_the_table_is_filtered_by_any_of_a_forms_senses(read, query, forms):
    expect(read(f"index.html?{query}").locator("#rows tbody tr:visible th")).to_have_text(forms)


def test_with_a_sense_chosen_a_row_describes_that_sense_alone(read):
    page = read("index.html?sense=earlier+event")
    cells = page.locator("#rows tbody tr:visible td")
    expect(cells).to_contain_text(["earlier event", "temporal", "96.0"])
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("[data-slug=since] td")).to_contain_text(["mixed", "240"])


@pytest.mark.parametrize(
    ("typed", "heading"),
    [
        ("concede", "Concede a point"),
        ("cause", "Give a reason"),
        ("give a reason", "Give a reason"),
        ("Veridicality", "Veridicality"),
        ("concordance", "Glossary"),
    ],
)
def test_the_lookup_finds_meanings_and_terms(read, typed, heading):
    page = read("method/index.html")
    page.locator("#lookup").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(heading)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("academic", "index.html?register=formal#connectives"),
        ("altho vs. though", "compare/index.html?a=although&b=though"),
        ("difference between and and but", "compare/index.html?a=and&b=but"),
        ("since, because or if", "compare/index.html?a=since&b=because&c=if"),
    ],
)
def test_the_lookup_opens_a_register_or_a_comparison(read, dictionary, typed, address):
    page = read("method/index.html")
    page.locator("#lookup").fill(typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{dictionary.as_uri()}/{address}")


def test_links_between_lists_keep_the_filter(read):
    page = read("attributes/type/index.html?sense=reason")
    page.get_by_role("navigation", name="Attributes").get_by_text("Polarity").click()
    page.locator("#positive").get_by_text("These connectives in the table").click()
    assert page.url.endswith("index.html?polarity=positive&sense=reason#connectives")


def test_an_attributes_page_is_filtered_by_sense_and_its_counts_follow(read):
    page = read("attributes/type/index.html")
    page.locator("select").select_option("earlier event")
    page.reload()
    expect(page.locator(".listed .form:visible")).to_have_text(["since", "since"])
    expect(page.locator("output")).to_have_text("1")
    expect(page.locator("#causal [data-count]")).to_have_text(["0", "0"])
    page.locator("#temporal .form:visible").click()
    expect(page.locator(":target .definition")).to_have_text("from the time when")


def test_a_sense_prints_whole_and_without_what_only_a_screen_can_use(read):
    page = read("connectives/since/index.html")
    page.emulate_media(media="print")
    reason = page.locator("#since_reason")
    expect(reason).to_have_css("break-inside", "avoid")
    expect(reason.get_by_text("model-labelled").first).to_be_visible()
    expect(page.locator("code:visible, .lines:visible")).to_have_count(0)


def test_the_table_and_the_lookup_explain_an_exclusion_and_offer_what_it_points_to(read):
    page = read("index.html?text=And+then")
    expect(page.locator("#unlisted")).to_contain_text("“and then” is not listed because it is two")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#unlisted")).to_be_hidden()
    page.locator("#lookup").fill("and then")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_have_text("and")


def test_the_address_of_an_exclusion_says_why_there_is_no_entry(page, served):
    page.goto(f"{served}/connectives/and-then/concordance/")
    expect(page.locator("#unlisted")).to_contain_text("“and then” is not listed because")
    expect(page.locator("#nearest a").first).to_have_text("and")
    page.goto(f"{served}/connectives/becuase/")
    expect(page.locator("#nearest a").first).to_have_text("because")
    expect(page.locator("#unlisted")).to_be_hidden()

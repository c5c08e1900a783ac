import pytest
from playwright.sync_api import expect
from tests.site.sample import AWKWARD_FORM, AWKWARD_TEXT, CURATOR, awkward


def name(page, box, form):
    page.locator(f"[name={box}]").fill(form)
    page.keyboard.press("Enter")


def test_a_comparison_gives_the_relation_and_only_the_features_that_differ_reliably(visit):
    page = visit("compare/index.html?a=although&b=but")
    expect(page.locator(".finding")).to_contain_text("But can always replace although")
    expect(page.locator(".finding")).to_contain_text("but is about 9 times as common")
    expect(page.locator(".relation")).to_contain_text("although is a hyponym of but predicted 80%")
    expect(page.locator(".sides tbody th")).to_have_text(
        ["Syntax", "Per million words", "Type", "Direction", "A negated first clause"]
    )
    expect(page.locator(".sides tr").last.locator("td")).to_have_text(["16% of 400", "6% of 400"])
    expect(page.locator("li.fits").first).to_contain_text("sound, but its")
    name(page, "b", "though")  # 16% against 12%
    expect(page.locator(".sides tbody th")).to_have_text(["Syntax", "Per million words"])
    expect(page.locator(".finding")).to_contain_text("neither is clearly commoner")


def test_the_swap_is_told_sense_by_sense_with_a_passage_for_each(visit, tried):
    page = visit("compare/index.html?a=since&b=because", tried.as_uri())
    expect(page.locator(".finding")).to_contain_text(
        "Because can always replace since in the sense reason (2 of 2 passages), "
        "and never in the sense earlier event (0 of 1 passage)."
    )
    expect(page.locator(".pair blockquote")).to_have_text(
        ["Because you ask, I did.", "# I have slept because we moved."]
    )
    name(page, "b", "whereas")
    expect(page.locator(".sentence").first).to_have_text(
        "Both have the sense reason, but only since has the temporal sense earlier event, "
        "and only whereas has the additive sense contrast."
    )


def test_a_swap_that_depends_on_position_says_so(visit, tried):
    page = visit("compare/index.html?a=if&b=but", tried.as_uri())
    expect(page.locator(".finding")).to_contain_text(
        "it fits 0 of 4 quoted passages where if opens the sentence, and 4 of 4 others"
    )


def test_five_connectives_get_a_table_of_swaps_and_every_pair(visit):
    page = visit("compare/index.html?a=although&b=though&c=but&d=even-though")
    name(page, "e", "because")
    expect(page.locator(".pair")).to_have_count(10)
    expect(page.locator(".swaps tbody tr").first.locator("td")).to_contain_text(
        ["always", "always", "sometimes", "never"]
    )
    assert page.url.endswith("d=even-though&e=because")


def test_many_connectives_open_on_their_glosses_and_fit_a_phone(visit, tried):
    address = "compare/index.html?a=since&b=although&c=whereas&d=if&e=but"
    page = visit(address, tried.as_uri(), viewport={"width": 375, "height": 700})
    expect(page.locator("#comparison h2").first).to_have_text("What each means")
    expect(page.locator("#glosses li").first).to_contain_text("for the reason that")
    expect(page.locator(".finding:visible")).to_have_count(0)
    last = page.locator(".swaps thead th").last.bounding_box()
    assert last["x"] + last["width"] <= 375


def test_two_connectives_that_never_swap_are_told_apart_by_gloss_and_polarity(visit, tried):
    finding = visit("compare/index.html?a=since&b=although", tried.as_uri()).locator(".finding")
    expect(finding).to_contain_text("Although: in spite of the fact that model-labelled")
    expect(finding).to_contain_text(
        "They differ in polarity: since is positive and although negative"
    )
    expect(finding).to_contain_text("(not tried) is not known")


def test_many_connectives_are_summed_up_and_their_pairs_print_open(visit, tried):
    page = visit("compare/index.html?a=since&b=because&c=whereas", tried.as_uri())
    expect(page.locator("#glosses .sentence")).to_contain_text(
        "Because can always, or nearly, replace since (reason)."
    )
    expect(page.locator(".swaps td.not-known").last).to_contain_text("not tried")
    page.emulate_media(media="print")
    assert page.locator(".finding").evaluate_all("all => all.every((one) => one.checkVisibility())")


def test_a_preposition_and_a_low_count_are_said_plainly(visit, tried):
    page = visit("compare/index.html?a=since&b=although", tried.as_uri())
    said = page.evaluate("""async () => {
      const [a, b] = structuredClone(await Promise.all(["since", "although"].map(evidenceOf)));
      a.senses[1].kind = a.tests[1][0] = "concession";
      a.tests[1][1].although = { often: "not known", fits: 1, tried: 51 };
      return make("div", differences.sentences(a, b)).textContent;
    }""")
    assert "Since is a preposition, and takes a noun phrase or an -ing form; although is" in said
    assert "Although can seldom replace since in the sense concession (1 of 51 passages)" in said


def test_an_entrys_figures_open_their_comparisons(visit):
    page = visit("connectives/although/index.html")
    page.locator("#neighbours tr", has_text="even though").locator("[data-compare]").click()
    page.wait_for_url("**/compare/index.html?a=although&b=even-though")


def test_choosing_loads_only_the_two_connectives(visit, served):
    page = visit("compare/", served)
    # Left unanswered: as on a slow line, the first has not arrived when the second is chosen.
    page.route("**/because/compare.js", lambda route: None)
    name(page, "a", "because")
    name(page, "b", "since")
    page.unroute_all()
    expect(page.locator(".relation")).to_contain_text(CURATOR)
    expect(page.locator(".relation")).to_contain_text("It is published that")
    assert page.locator("script[src*='connectives/']").count() == 2


def test_an_odd_address_gets_an_explanation(visit):
    page = visit("compare/index.html?a=Even+Though&b=except-since")
    expect(page.locator(".relation")).to_contain_text("their relation is not known")
    name(page, "b", "even-though")
    expect(page.get_by_role("alert")).to_have_text("“even though” is there twice.")
    page = visit("compare/index.html?a=and&b=../<b>x")
    expect(page.get_by_role("alert")).to_contain_text("no connective “../<b>x”")


def test_any_spelling_names_a_pair_whose_title_and_history_follow_it(visit):
    page = visit("compare/index.html?a=altho&b=if...then")
    expect(page).to_have_title("“although” and “if ... then” · Compare connectives · Connectary")
    name(page, "b", "but")
    expect(page.locator(".relation")).to_contain_text("although is a hyponym of but")
    page.go_back()
    expect(page.locator(".relation")).to_contain_text("although and if ... then are")


@pytest.mark.parametrize("script", ["but/compare.js", "assets/compare.js"])
def test_a_script_that_fails_to_load_is_reported(page, served, script):
    page.route(f"**/{script}", lambda route: route.abort())
    page.goto(f"{served}/compare/?a=and&b=but")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")


@pytest.mark.slow
def test_syntax_in_forms_and_passages_stays_text_in_scripts(visit, site_of):
    odd = awkward().connectives[-1]
    page = visit(f"compare/index.html?a={odd.slug}&b=although", site_of("awkward").as_uri())
    expect(page.locator(".finding")).to_contain_text(AWKWARD_FORM)
    expect(page.locator(".pair blockquote")).to_contain_text(AWKWARD_TEXT)
    page.locator("#lookup").fill("<b>so")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text([AWKWARD_FORM])

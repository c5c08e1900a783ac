"""The concordance and the counts of a study of three reading levels, as a user builds it."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect
from tests.cli.running import connectary
from tests.site.browser.test_reading import PHONE, VIOLATIONS
from tests.site.reading import page, text

from connectary.lexicon.storage import read_lexicon

pytestmark = pytest.mark.slow

CONCORDANCE = "connectives/since/concordance/index.html"
REASON = "The ferry stayed in {} since the wind is too strong for it."
TIME = "The town of {} has grown a great deal since the railway was built."
FORMULA = '=SUM(A1) "failed", since the <b>cell</b> is empty.'
LEVELS = {
    "Easy": (1990, "story", 4, 1),
    "Middle": (2000, "story", 2, 3),
    "Hard": (2010, "news", 0, 5),
}
PLACES = iter(f"{a}{b}" for a in ("Ash", "Elm", "Oak", "Yew") for b in ("by", "ton", "ford", "ham"))


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    records = [
        {"text": " ".join(one.format(next(PLACES)) for one in [REASON] * a + [TIME] * b)}
        | {"title": f"=Reader {year}", "year": year, "genre": genre, "level": level, "pupil": "Zed"}
        | {"author": f"Ann {level}man", "url": f"https://example.org/{year}", "licence": "CC0"}
        for level, (year, genre, a, b) in LEVELS.items()
    ]
    records[0]["text"] += f"\n\n{FORMULA}"
    records.append({"text": TIME.format("Secretville"), "level": "Unseen", "display": "no"})
    (folder / "readers.jsonl").write_text("\n".join(map(json.dumps, records)))
    connectary(folder, "build", "readers.jsonl", "--publish-field", "level", "--workers", "1")
    return folder / "site"


@pytest.fixture
def read(visit, study):
    return lambda path, **options: visit(path, study.as_uri(), **options)


def lines(page):
    return page.locator("#rows tbody tr:visible")


def cells(page, column):
    return lines(page).locator(f"td:nth-child({column})").all_text_contents()


def saved_by(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download these lines").press("Enter")
    return download.value


def test_a_private_text_is_counted_but_gives_no_line_and_no_group(study):
    uses = read_lexicon(study).entry("since").sense_uses
    assert uses.corpus == {"earlier event": 10, "reason": 7}
    assert uses.parts["level"] == {
        "Easy": {"reason": 5, "earlier event": 1},
        "Middle": {"reason": 2, "earlier event": 3},
        "Hard": {"earlier event": 5},
    }
    files = [*study.glob("connectives/since/**/*.*"), study / "frequencies/index.html"]
    assert not re.search("Secretville|Unseen|Zed", " ".join(file.read_text() for file in files))


def test_the_frequencies_page_has_each_levels_senses(study):
    frequencies = page(study, "frequencies")
    assert {"Easy", "Middle", "Hard"} <= set(
        text(frequencies, "//*[@id='senses']//thead//th").split()
    )
    assert text(frequencies, "(//*[@id='senses']//tr[th='reason'])[1]/td[1]") == "7"


def test_every_count_of_a_level_opens_as_many_lines(read):
    entry = read("connectives/since/index.html")
    counts = entry.get_by_role("group", name="By level").get_by_role("link")
    opened = counts.evaluate_all("links => links.map((link) => [link.href, +link.textContent])")
    assert len(opened) == 8
    for address, count in opened:
        entry.goto(address)
        expect(lines(entry)).to_have_count(count)
        expect(entry.locator("#ignored")).to_be_hidden()


def test_filters_combine_and_the_address_keeps_them(read):
    page = read(CONCORDANCE)
    page.get_by_label("Genre").select_option("story")
    page.get_by_label("Period").select_option("2000s")
    page.locator("[name=sense]").select_option("reason")
    page.reload()
    expect(lines(page)).to_have_count(2)
    page.go_back()
    expect(lines(page)).to_have_count(5)


def test_the_search_reads_only_the_text_and_marks_what_it_finds(read):
    page = read(CONCORDANCE)
    for elsewhere in ("Reader", "reason", "1990"):
        page.get_by_label("Containing").fill(elsewhere)
        expect(lines(page)).to_have_count(0)
    page.get_by_label("Containing").fill("DEAL  since the")
    expect(lines(page)).to_have_count(9)
    assert "".join(lines(page).first.locator(".match").all_text_contents()) == "deal since the"
    page.get_by_label("Containing").fill("(a1) “failed”")
    expect(page.locator(".match")).to_have_text(['(A1) "failed"'])


def test_the_download_has_the_rows_of_the_whole_file_that_are_on_show(read, study):
    page = read(f"{CONCORDANCE}?level=easy&sort=left&text=since")
    saved = saved_by(page).path().read_text(encoding="utf-8").splitlines()
    whole = (study / "connectives/since/concordance.csv").read_text(encoding="utf-8").splitlines()
    assert saved[0] == whole[0] and set(saved) < set(whole)
    rows = list(csv.DictReader(saved))
    assert [row["id"] for row in rows] == [id.strip() for id in cells(page, 6)]
    assert {(row["source_title"], row["source_level"]) for row in rows} == {
        ("'=Reader 1990", "Easy")
    }
    assert '\'=SUM(A1) "failed",' in [row["left"] for row in rows]


def test_any_span_of_years_can_be_asked_for_and_names_its_download(read):
    page = read(CONCORDANCE)
    page.get_by_label("To year").press_sequentially("2000")
    expect(lines(page)).to_have_count(11)
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("1991")
    page.reload()
    expect(lines(page)).to_have_count(5)
    assert saved_by(page).suggested_filename == "since-concordance-from-1991-to-2000.csv"
    page.go_back()
    expect(lines(page)).to_have_count(11)
    expect(read(f"{CONCORDANCE}?to=never").locator("#ignored")).to_contain_text("to=never")


def test_lines_are_found_by_their_title_and_author(read):
    page = read(CONCORDANCE)
    for typed, found in {"hardman": 5, "1990 ann": 6, "reader": 16, "ferry": 0}.items():
        page.get_by_label("Title or author").fill(typed)
        expect(lines(page)).to_have_count(found)


def test_every_line_links_its_source_and_reads_whole_without_javascript(read):
    expect(lines(read(CONCORDANCE)).get_by_role("link")).to_have_count(16)
    plain = read(CONCORDANCE, java_script_enabled=False, viewport=PHONE)
    assert set(cells(plain, 5)) == {f"=Reader {year}" for year in (1990, 2000, 2010)}
    expect(lines(plain).get_by_role("link")).to_have_count(3)
    expect(lines(plain).first.locator("td").first).to_have_css("white-space", "normal")


def test_awkward_text_downloads_as_the_whole_file_has_it(visit, site_of):
    (file,) = site_of("awkward").glob("connectives/*/concordance.csv")
    path = f"connectives/{file.parent.name}/concordance/index.html"
    page = visit(path, site_of("awkward").as_uri())
    assert saved_by(page).path().read_bytes() == file.read_bytes()


def test_on_a_phone_a_line_opens_by_a_tap_or_by_the_keyboard(read):
    page = read(CONCORDANCE, viewport=PHONE, has_touch=True)
    first, second = (lines(page).nth(n).locator("td").last for n in (0, 1))
    lines(page).first.locator("mark").tap()
    expect(first).to_be_visible()
    lines(page).first.get_by_role("link").press("Tab")
    expect(second).to_be_visible()
    expect(first).to_be_hidden()


@pytest.mark.parametrize("width", [800, 375])
def test_keywords_stand_in_one_column_and_a_line_opens_in_full(read, width):
    page = read(CONCORDANCE, viewport={"width": width, "height": 900})
    keywords = lines(page).locator("td:nth-child(2)").all()
    assert len({round(one.bounding_box()["x"]) for one in keywords}) == 1
    long = lines(page).filter(has_text="town").first
    height = long.bounding_box()["height"]
    page.get_by_role("button", name="Whole passages").press("Space")
    assert long.bounding_box()["height"] > 1.5 * height


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE, "color_scheme": "dark"}])
def test_the_pages_are_accessible_and_fit_the_screen(read, axe, options):
    for path in (f"{CONCORDANCE}?text=wind", "connectives/since/index.html"):
        page = read(path, **options)
        page.add_script_tag(path=axe)
        assert page.evaluate(VIOLATIONS) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

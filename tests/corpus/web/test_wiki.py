import json

import pytest
from tests.corpus.samples import html

from connectary.corpus.web.wiki import search_phrase
from connectary.files.errors import ConnectaryError

ARTICLES = {f"Tide {n}": f"Boat {n} was tied up lest the tide should take it." for n in range(5)}
ARTICLES["Rain & snow?"] = "They stayed at home all day, seeing as it had started to snow."
SITE = {
    "general": {"sitename": "Harbourpedia", "articlepath": "/wiki/$1"},
    "rightsinfo": {"text": "CC BY-SA 4.0"},
}


def api(request):
    """Answers as MediaWiki does, two results at a time."""
    query = request.query
    assert (query["action"], query["format"]) == ("query", "json")
    if query.get("meta") == "siteinfo":
        return request.reply(json.dumps({"batchcomplete": "", "query": SITE}))
    assert (query["list"], query["srwhat"]) == ("search", "text")
    hits = [title for title, text in ARTICLES.items() if query["srsearch"].strip('"') in text]
    start = int(query.get("sroffset", 0))
    answer = {"query": {"search": [{"ns": 0, "title": title} for title in hits[start : start + 2]]}}
    if start + 2 < len(hits):
        answer["continue"] = {"sroffset": start + 2, "continue": "-||"}
    return request.reply(json.dumps(answer))


@pytest.fixture
def wiki(site):
    site.routes = {f"/wiki/Tide_{n}": html(ARTICLES[f"Tide {n}"]) for n in range(5)} | {
        "/wiki/Rain_%26_snow%3F": html(ARTICLES["Rain & snow?"]),
        "/robots.txt": "User-agent: *\nDisallow: /w/",
        "/w/api.php": api,
    }
    return site


@pytest.mark.parametrize("address", ["", "/w/api.php", "/wiki/Main_Page"])
def test_every_page_of_results_is_read_credited_and_selected(wiki, web, address):
    documents = list(web().search(wiki.url + address, ["lest", "seeing as", "tide", "albeit"]))
    assert {document.source.title: document.text for document in documents} == ARTICLES
    assert len(documents) == len(ARTICLES)
    credits = {(d.source.selected, d.source.author, d.source.licence) for d in documents}
    assert credits == {(True, "Harbourpedia contributors", "CC BY-SA 4.0")}


def only_with_contact(route):
    def guarded(request):
        if "ann@example.org" not in request.headers["User-Agent"]:
            return request.reply("Please set a user-agent", 403)
        return route(request) if callable(route) else request.reply(route)

    return guarded


def test_a_wiki_that_wants_contact_details_says_so_and_is_given_them(wiki, web):
    wiki.routes = {path: only_with_contact(route) for path, route in wiki.routes.items()}
    with pytest.raises(ConnectaryError, match=r"403 Forbidden.* with --contact") as refusal:
        list(web().search(wiki.url, ["lest"]))
    assert "api.php" not in str(refusal.value)
    assert len(list(web("Änn Lee\r\n <ann@example.org>").search(wiki.url, ["lest"]))) == 5


def test_a_search_stops_at_its_limit(wiki, web):
    assert len(list(web().search(wiki.url, ["lest"], pages_per_form=3))) == 3
    assert wiki.asked.count("/w/api.php") == 3


def test_a_lagging_wiki_is_asked_again(wiki, web):
    def lag(request):
        wiki.routes["/w/api.php"] = api
        request.reply('{"error": {"code": "maxlag"}}', 200, {"Retry-After": "0"})

    wiki.routes["/w/api.php"] = lag
    assert len(list(web().search(wiki.url, ["seeing as"]))) == 1


def test_the_wikis_error_is_reported_and_not_cached(wiki, web):
    refusal = json.dumps({"error": {"code": "search-text-disabled", "info": "Search is off."}})
    wiki.routes["/w/api.php"] = lambda r: r.reply(refusal) if "list" in r.query else api(r)
    with pytest.raises(ConnectaryError, match=r'searching for "lest".*Search is off'):
        list(web().search(wiki.url, ["lest"]))
    wiki.routes["/w/api.php"] = api
    assert len(list(web().search(wiki.url, ["lest"]))) == 5


def test_a_wiki_closed_to_all_robots_is_not_searched(wiki, web):
    wiki.routes["/robots.txt"] = "User-agent: *\nDisallow: /"
    with pytest.raises(ConnectaryError, match=r"robots\.txt forbids"):
        list(web().search(wiki.url, ["lest"]))
    assert wiki.asked == ["/robots.txt"]


def test_a_site_that_is_no_wiki_is_refused(site, web):
    with pytest.raises(ConnectaryError, match="no MediaWiki API"):
        list(web().search(site.url, ["lest"]))


def test_a_form_is_searched_as_words_and_never_as_syntax():
    assert search_phrase("not only ... but also") == '"not only" "but also"'
    assert search_phrase('so" intitle:x*') == '"so intitle x"'

import gzip
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest
from tests.corpus.samples import TEXT, html, write
from typer.testing import CliRunner

from connectary.cli import app
from connectary.corpus.options import ReadingOptions
from connectary.corpus.web.download import download, is_public
from connectary.corpus.web.fetching import AGENT, robots_rules, seconds_until
from connectary.files.errors import ConnectaryError, Fault


def sitemap(*urls, kind="urlset"):
    entry = "url" if kind == "urlset" else "sitemap"
    entries = "".join(f"<{entry}><loc> {url} </loc></{entry}>" for url in urls)
    return f'<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'


def redirect(to):
    return lambda request: request.reply("", 302, {"Location": to})


def pages(web, addresses):
    with TemporaryDirectory() as folder:
        return web.url_list(write(Path(folder, "urls.txt"), "\n".join(addresses)))


def urls(documents):
    return [document.source.url for document in documents]


def test_a_page_is_fetched_once_and_credited_to_where_it_ends_up(site, web):
    site.routes = {"/old": redirect("/new"), "/new": html()}
    [document] = pages(web(), [f"{site.url}/old", f"{site.url}/new#top"])
    assert (document.text, document.source.title) == (TEXT, "The ferry")
    assert document.source.url == f"{site.url}/new"
    assert list(pages(web(), [f"{site.url}/old"])) == [document]
    assert site.asked == ["/robots.txt", "/old", "/new"]


def test_a_fetched_text_is_decoded_and_repaired_as_a_file_is(site, web, dropped):
    book = "Dvořák stayed _because_\r\nit rained.".encode("cp1250")
    headers = {"Content-Type": "text/plain; charset=windows-1250"}
    site.routes = {"/book": lambda request: request.reply(book, headers=headers)}

    def text(**options):
        [document] = pages(web(options=ReadingOptions(**options)), [f"{site.url}/book"])
        return document.text

    assert text() == "Dvořák stayed because it rained."
    assert dropped.report() == [f"Underscores for italics were left out: {site.url}/book"]
    assert text(encoding="cp1252") == "Dvoøák stayed because it rained."
    assert text(repair=False) == "Dvoøák stayed _because_ it rained."


def test_a_list_skips_comments_and_reports_other_lines(site, web, dropped, tmp_path):
    site.routes = {"/a": html()}
    own = write(tmp_path / "own.txt", TEXT).as_uri()
    listed = f"\ufeff# mine\r\n{site.url}/a \r\n\r\n{own}\r\n{site.url}/gone\r\n"
    assert urls(web().url_list(write(tmp_path / "urls.txt", listed))) == [f"{site.url}/a"]
    assert dropped.documents == {"not a web address": 1, "HTTP error": 1}
    assert "urls.txt, line 4" in dropped.messages[0] and "404" in dropped.messages[1]


def test_a_list_may_be_a_table_that_adds_to_the_credit(site, web, tmp_path):
    site.routes = {"/a": html()}
    table = write(tmp_path / "urls.csv", f"Pages\nGenre;URL;Display\nnews;{site.url}/a;no\n")
    [document] = web().url_list(table)
    assert (document.source.genre, document.source.display) == ("news", False)


def test_a_sitemap_index_is_followed_through_gzip_and_not_in_circles(site, web):
    index = sitemap(
        f"{site.url}/one.xml.gz", f"{site.url}/map.xml", "/two.txt", kind="sitemapindex"
    )
    site.routes = {
        "/map.xml": index,
        "/one.xml.gz": gzip.compress(sitemap(f"{site.url}/a").encode()),
        "/two.txt": f"{site.url}/b\n",
        "/a": html(),
        "/b": html(),
    }
    assert urls(web().sitemap(f"{site.url}/map.xml")) == [f"{site.url}/a", f"{site.url}/b"]


FEEDS = {
    "rss": '<rss xmlns:atom="http://www.w3.org/2005/Atom"><channel><link>/home</link>'
    '<item><atom:link href="/feed"/><link> /a </link><guid>/x</guid></item>'
    '<item><guid>/b</guid></item><item><guid isPermaLink="false">7</guid></item></channel></rss>',
    "rdf": '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
    'xmlns="http://purl.org/rss/1.0/"><channel><link>/home</link></channel>'
    "<item><link>/a</link></item><item><link>/b</link></item></r:RDF>",
    "atom": '<feed xmlns="http://www.w3.org/2005/Atom"><link href="/home"/>'
    '<entry><link rel="replies" href="/x"/><link rel="alternate" href="/a"/></entry>'
    '<entry xml:base="/"><link href="b"/></entry></feed>',
}


@pytest.mark.parametrize("feed", FEEDS.values(), ids=FEEDS.keys())
def test_a_feed_is_a_sitemap_of_its_items(site, web, dropped, feed):
    site.routes = {"/news/feed": feed, "/a": html(), "/b": html()}
    assert urls(web().sitemap(f"{site.url}/news/feed")) == [f"{site.url}/a", f"{site.url}/b"]
    assert not dropped.documents


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        *(("CONNECTARY", True), ("Connectary/0.1 # and later", True), ("* # all", True)),
        *(("Connect", False), ("c", False), ("Connectary-News", False), ("*bot", False)),
    ],
)
def test_a_group_in_robots_txt_is_ours_only_by_our_whole_name(name, ours):
    rules = robots_rules(f"User-agent: Other\rUser-Agent : {name}\r\nDisallow: /")
    assert rules.can_fetch("/a", AGENT) is not ours


def test_another_crawlers_welcome_is_not_ours(site, web):
    site.routes = {"/robots.txt": "User-agent: Connect\nAllow: /\n\nUser-agent: *\nDisallow: /"}
    with pytest.raises(ConnectaryError, match=r"robots\.txt forbids"):
        list(pages(web(), [f"{site.url}/a"]))


def test_the_contact_option_reaches_the_site(site, tmp_path, monkeypatch):
    def refuse(request):
        agents.append(request.headers["User-Agent"])
        request.reply("", 500)

    agents, site.routes = [], {"/robots.txt": refuse}
    monkeypatch.chdir(tmp_path)
    options = f"--sitemap {site.url}/map.xml --contact ann@example.org --workers 1"
    CliRunner().invoke(app, f"mine {options}")
    assert [agent.partition(" ")[2] for agent in agents] == [
        "(ann@example.org; a linguistic research bot)"
    ]


def test_a_page_named_as_a_sitemap_is_refused(site, web):
    site.routes = {"/": html()}
    with pytest.raises(ConnectaryError, match="not a sitemap"):
        list(web().sitemap(site.url))


def test_robots_txt_is_obeyed_at_the_end_of_a_redirect_too(site, web, dropped):
    site.routes = {
        "/robots.txt": "User-agent: connectary\nDisallow: /*.secret$\n\nUser-agent: *\nDisallow: /",
        "/a": html(),
        "/b": redirect("/b.secret"),
    }
    assert len(list(pages(web(), [f"{site.url}/{name}" for name in ("a", "a.secret", "b")]))) == 1
    assert site.asked == ["/robots.txt", "/a", "/b"]
    assert dropped.documents == {"forbidden by robots.txt": 2}


def test_nothing_is_fetched_while_robots_txt_fails(site, web):
    site.routes = {"/robots.txt": lambda request: request.reply("", 500), "/a": html()}
    with pytest.raises(ConnectaryError, match=r"robots\.txt: the server answered 500"):
        list(pages(web(), [f"{site.url}/a"]))
    assert site.asked == ["/robots.txt"]


@pytest.mark.parametrize(("pause", "robots"), [(0.1, ""), (0, "User-agent: *\nCrawl-delay: 0.1")])
def test_requests_to_one_host_are_spaced(site, web, pause, robots):
    site.routes = {"/robots.txt": robots, "/a": html(), "/b": html()}
    list(pages(web(pause=pause), [f"{site.url}/a", f"{site.url}/b"]))
    assert min(b - a for (_, a), (_, b) in pairwise(site.log)) >= 0.1


def test_a_busy_server_is_asked_again_when_it_says(site, web):
    replies = [("", 429, {"Retry-After": "1"}), (html(),)]
    site.routes = {"/a": lambda request: request.reply(*replies.pop(0))}
    assert urls(pages(web(), [f"{site.url}/a"])) == [f"{site.url}/a"]
    assert site.log[2][1] - site.log[1][1] >= 1


def test_a_server_that_asks_for_a_day_is_left_alone(site, web):
    site.routes = {"/a": lambda request: request.reply("", 503, {"Retry-After": "86400"})}
    with pytest.raises(ConnectaryError, match="asks for a wait"):
        list(pages(web(), [f"{site.url}/a", f"{site.url}/b"]))
    assert site.asked == ["/robots.txt", "/a"]


def test_retry_after_may_be_a_date():
    assert seconds_until("Thu, 01 Jan 1970 00:01:00 GMT", now=15) == 45
    assert seconds_until("soon", now=0) is None


def drip(start):
    def route(request):
        request.wfile.write(start)
        for _ in range(200):
            request.wfile.write(b"a")
            time.sleep(0.05)

    return route


@pytest.mark.parametrize(
    ("route", "reason"),
    [
        ("a" * 20_000, "too large"),
        (
            lambda r: r.reply(gzip.compress(b"a" * 10**6), 200, {"Content-Encoding": "gzip"}),
            "too large",
        ),
        (drip(b"HTTP/1.0 200 OK\r\n\r\n"), "too slow"),
        (drip(b"HTTP/1.0 200 OK\r\nX: "), "too slow"),
        (redirect("/bad"), "too many redirects"),
        (lambda r: redirect(r.server.url.replace("http", "ftp"))(r), "not a web address"),
        (lambda r: r.reply("%PDF", 200, {"Content-Type": "application/pdf"}), "not a page of text"),
        (lambda r: None, "unreachable"),
    ],
    ids=["long", "swelling", "slow body", "slow header", "circle", "ftp", "pdf", "hangs up"],
)
def test_a_bad_page_is_counted_and_the_next_one_read(site, web, dropped, route, reason):
    site.routes = {"/bad": route, "/good": html()}
    limits = {"seconds": 1} if reason == "too slow" else {"size": 10_000}
    assert urls(pages(web(**limits), [f"{site.url}/bad", f"{site.url}/good"])) == [
        f"{site.url}/good"
    ]
    assert dropped.documents == {reason: 1}


def test_a_host_that_keeps_stalling_is_given_up_with_a_message(site, web, caplog, monkeypatch):
    monkeypatch.setattr("connectary.corpus.web.fetching._MOST_TIMEOUTS", 2)
    site.routes = {f"/{n}": drip(b"HTTP/1.0 200 OK\r\n\r\n") for n in range(9)}
    with pytest.raises(ConnectaryError, match="given up after 2 timeouts"):
        list(pages(web(seconds=0.7), [site.url + path for path in site.routes]))
    assert site.asked == ["/robots.txt", "/0", "/1"]
    assert caplog.text.count("did not answer within") == 2


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "::",
        "fe80::1%eth0",
        "fd00::1",
        "fec0::1",
        "::ffff:10.0.0.1",
        "64:ff9b::7f00:1",
        "2002:a00:1::",
    ],
)
def test_private_addresses_are_known_in_every_form(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2620:0:861::1", "64:ff9b::5db8:d822"])
def test_public_addresses_are_allowed(address):
    assert is_public(address)


def test_no_link_or_redirect_leads_to_a_private_server_that_was_not_named(
    site, serve, web, dropped
):
    other = serve()
    other.routes = {"/a": html()}
    by_name = f"http://localhost:{other.server_port}/a"
    site.routes = {
        "/index.xml": sitemap(f"{other.url}/map.xml", "/map.xml", kind="sitemapindex"),
        "/map.xml": sitemap(f"{other.url}/a", by_name, "/away", "/a"),
        "/away": redirect(f"{other.url}/a"),
        "/a": html(),
    }
    assert urls(web().sitemap(f"{site.url}/index.xml")) == [f"{site.url}/a"]
    assert (other.connections, dropped.documents) == (0, {"private address": 4})
    # Once named it is open, and what the cache then holds does not open it to a later run.
    assert urls(pages(web(), [f"{site.url}/away", f"{other.url}/a"])) == [f"{other.url}/a"]
    assert urls(web().sitemap(f"{site.url}/index.xml")) == [f"{site.url}/a"]


def test_robots_txt_cannot_redirect_to_a_private_server(site, serve, web):
    other = serve()
    site.routes = {"/robots.txt": redirect(other.url), "/a": html()}
    with pytest.raises(ConnectaryError, match="private address"):
        list(pages(web(), [f"{site.url}/a"]))
    assert other.connections == 0


def test_the_address_is_checked_again_once_connected(site):
    with httpx.Client() as client, pytest.raises(Fault, match="private address"):
        download(client, httpx.URL(site.url), size=100, seconds=5, public_only=True)
    assert site.asked == []

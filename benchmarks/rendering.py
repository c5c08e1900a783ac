"""Time the drawing of a site's figures, and each kind of page on a slow phone.

python benchmarks/rendering.py [WORK] [--site SITE] [--runs 5] [--only NAME ...]

A page is usable once its main text is painted, its scripts have run, and it has painted again, so
that its controls are live and the processor is free. Compare is usable once it shows the pair. Then
a word is typed into the page's main control, and the answer is timed. Each run starts with an empty
cache. Chromium is found as the browser tests find it.
"""

import argparse
import gzip
import json
import mimetypes
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain
from pathlib import Path
from statistics import median
from threading import Thread
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, sync_playwright

from connectary.garbage import collect_seldom
from connectary.lexicon.storage import read_lexicon
from connectary.site.edition import Edition
from connectary.site.figures import diagram_files, plot_files

PHONE = {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True}
NETWORK = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
SLOWDOWN = 4  # of the processor

# Gives the times of the first paint and of the usable page, and how long an answer took.
PROBE = """({ typed, answer }) => {
  const has = (path) => document.evaluate(`boolean(${path})`, document).booleanValue;
  async function painted(path) {
    do await new Promise(requestAnimationFrame);
    while (!has(path));
    await new Promise((after) => setTimeout(after));
    return performance.now();
  }
  const text = new Promise((resolve) => new PerformanceObserver((paints) => {
    for (const paint of paints.getEntriesByName("first-contentful-paint")) resolve(paint.startTime);
  }).observe({ type: "paint", buffered: true }));
  window.times = new Promise((resolve) => addEventListener("DOMContentLoaded", async () => {
    const usable = await painted(Object.keys(typed).length ? "//main" : answer);
    for (const [selector, value] of Object.entries(typed)) {
      const box = Object.assign(document.querySelector(selector), { value, checked: true });
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const answered = await painted(answer);
    resolve([await text, Math.max(await text, usable), answered - usable]);
  }));
}"""


class Visit(NamedTuple):
    path: str
    typed: dict[str, str]  # by the box's selector
    answer: str  # an XPath that finds something once the page has answered


def visits(site: Path) -> dict[str, Visit]:
    """Where a site has many pages of a kind, the largest."""

    def largest(pattern: str) -> str:
        return max(site.glob(pattern), key=os.path.getsize).relative_to(site).as_posix()

    lookup = {"#lookup": "since"}, "//*[@id='lookup-matches']/li"
    search = {"#filters [name=text]": "since"}, "//main//*[@hidden][@data-slug or @data-credit]"
    pair = {"[name=a]": "although", "[name=b]": "but"}
    return {
        "home": Visit("index.html", *search),
        "entry": Visit(largest("connectives/*/index.html"), *lookup),
        "meaning": Visit(
            largest("meanings/*/index.html"), {"[value=formal]": "formal"}, "//tr[@hidden]"
        ),
        "concordance": Visit(largest("connectives/*/concordance/index.html"), *search),
        "compare": Visit("compare/index.html?a=because&b=since", {}, "//*[@id='pairs']/*"),
        "taxonomy": Visit(
            "taxonomy/index.html", {"[name=find]": "since"}, "//*[@id='neighbours']/p"
        ),
        "hierarchy": Visit("hierarchy/index.html", {"[name=find]": "since"}, "//*[@class='found']"),
        "matrix": Visit("matrix/index.html", pair, "//output[contains(., '(')]"),
        "frequencies": Visit("frequencies/index.html", *search),
        "accuracy": Visit("accuracy/index.html", *lookup),
    }


@contextmanager
def served(site: Path) -> Iterator[str]:
    """The address of a local server that compresses what it sends, as GitHub Pages does."""

    @cache
    def compressed(path: str) -> bytes:
        file = site / path.lstrip("/")
        return gzip.compress(file.read_bytes(), 6) if file.is_file() else b""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            path = unquote(urlsplit(self.path).path)
            content = compressed(path)
            self.send_response(200 if content else 404)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "font/woff2")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def milliseconds(browser: Browser, address: str, visit: Visit) -> list[float]:
    """Until the text is painted and until the page is usable, and then for its answer."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(f"{address}/assets/icon.svg")  # so that starting the tab's process is not timed
        page.add_init_script(f"({PROBE})({json.dumps(visit._asdict())})")
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(f"{address}/{visit.path}", wait_until="commit")
        time.sleep(1.5)  # asking earlier would take the page's own time
        return page.wait_for_function("window.times").json_value()


def drawing_seconds(work: Path) -> float:
    collect_seldom()  # as the command line does
    edition = Edition(read_lexicon(work), "Connectary")
    _ = edition.meanings  # the pages need these too
    start = time.process_time()
    list(chain(diagram_files(edition), plot_files(edition)))
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="?", type=Path, help="a work folder whose figures to draw")
    parser.add_argument("--site", type=Path, default=Path("site"))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    given = parser.parse_args()
    if given.work:
        print(f"Every figure, with its CSV: {drawing_seconds(given.work):.1f} s of processor time")
    with sync_playwright() as playwright, served(given.site) as address:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        chosen = {n: one for n, one in visits(given.site).items() if n in (given.only or [n])}
        # The pages take turns, so that a busy moment does not spoil all the runs of one.
        rounds = [
            {name: milliseconds(browser, address, visit) for name, visit in chosen.items()}
            for _ in range(given.runs)
        ]
    print(f"{'Median, in seconds':20}    Text  Usable  Answer")
    for name, visit in chosen.items():
        columns = zip(*(times[name] for times in rounds), strict=True)
        medians = "".join(f"{median(column) / 1000:8.2f}" for column in columns)
        print(f"{name:20}{medians}  {visit.path}")


if __name__ == "__main__":
    main()

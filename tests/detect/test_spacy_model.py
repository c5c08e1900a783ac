import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from connectary.chosen_language import LANGUAGE
from connectary.detect import spacy_model as parser
from connectary.files.errors import ConnectaryError
from connectary.lexicon.parse import Parse

TEXT = "The children were hiding because they didn’t want the better apples."


def test_the_quick_parse_is_spacys_own():
    tokens = [
        (t.idx, t.idx + len(t), t.lemma_.lower(), t.tag_, t.dep_, t.head.i)
        for t in parser.load_parser()(TEXT)
    ]
    assert parser.parse([TEXT]) == [Parse(TEXT, *map(list, zip(*tokens, strict=True)))]


def test_a_parse_gives_subtrees():
    [parse] = parser.parse([TEXT])
    first, *_, last = parse.subtree(parse.words.index("want"))
    assert (
        TEXT[parse.starts[first] : parse.ends[last]] == "because they didn’t want the better apples"
    )


def test_a_failed_download_says_what_to_do_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(parser, "find_spec", lambda name: None)
    monkeypatch.setattr(parser.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr(parser, "CHANNEL", (tmp_path / "empty-channel").as_uri())
    with pytest.raises(ConnectaryError, match=r"Could not fetch.*spacy download en_core_web_sm"):
        parser.model_folder()
    assert [path for path in (tmp_path / "connectary").iterdir() if path.is_dir()] == []


def test_the_channel_is_asked_even_inside_a_notebooks_event_loop(tmp_path, monkeypatch):
    (tmp_path / "channel/noarch").mkdir(parents=True)
    (tmp_path / "channel/noarch/repodata.json").write_text('{"packages": {}}')
    monkeypatch.setattr(parser, "find_spec", lambda name: None)
    monkeypatch.setattr(parser.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr(parser, "CHANNEL", (tmp_path / "channel").as_uri())

    async def cell():
        return parser.model_folder()

    with ThreadPoolExecutor() as kernel, pytest.raises(ConnectaryError, match="it offers no"):
        kernel.submit(asyncio.run, cell()).result()


@pytest.mark.parametrize("stalls_at", ["index", "package"])
def test_a_channel_that_stalls_is_given_up_with_a_message(stalls_at, tmp_path, monkeypatch, caplog):
    name, asked, over = f"spacy-model-{parser.MODEL}", [], Event()
    record = {"name": name, "version": parser.VERSION, "build": "0", "build_number": 0}
    record |= {"subdir": "noarch", "sha256": LANGUAGE.parser_sha256}
    index = json.dumps({"packages.conda": {f"{name}-{parser.VERSION}-0.conda": record}}).encode()

    class Channel(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if stalls_at == "index" or self.path.endswith(".conda"):
                over.wait()
                return
            body = index if self.path.endswith("repodata.json") else b""
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET

    monkeypatch.setattr(parser, "find_spec", lambda name: None)
    monkeypatch.setattr(parser.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr(parser, f"{stalls_at.upper()}_SECONDS", 1)
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(parser, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        try:
            with pytest.raises(ConnectaryError, match=r"did not answer in time.*spacy download"):
                parser.model_folder()
        finally:
            over.set()
            server.shutdown()
    assert "Fetching the parser" in caplog.text
    assert asked[-1].endswith(".conda") == (stalls_at == "package")
    assert [path for path in (tmp_path / "connectary").iterdir() if path.is_dir()] == []

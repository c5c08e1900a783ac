from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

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


@pytest.mark.parametrize(
    ("answer", "seconds", "cause"),
    [
        (404, 300, "answered 404"),
        (200, 300, "expected checksum"),
        (200, -1, "did not answer in time"),
        (None, 300, "timed out"),
    ],
)
def test_a_failed_download_says_why_and_what_to_do_and_leaves_nothing(
    answer, seconds, cause, tmp_path, monkeypatch, caplog
):
    asked, over = [], Event()

    class Channel(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if answer is None:
                over.wait()
                return
            self.send_response(answer)
            self.end_headers()
            self.wfile.write(b"another package")

    monkeypatch.setattr(parser, "find_spec", lambda name: None)
    monkeypatch.setattr(parser.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr(parser, "SILENCE_SECONDS", 30 if answer else 1)
    monkeypatch.setattr(parser, "PACKAGE_SECONDS", seconds)
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(parser, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        try:
            with pytest.raises(ConnectaryError, match=f"{cause}.*spacy download en_core_web_sm"):
                parser.model_folder()
        finally:
            over.set()
            server.shutdown()
    assert "Fetching the parser" in caplog.text
    assert asked == ["/channel/noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"]
    assert [path for path in (tmp_path / "connectary").iterdir() if path.is_dir()] == []

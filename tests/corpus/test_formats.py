import bz2
import gzip
import lzma
import random

import brotli
import pytest
from tests.corpus.samples import (
    FILES,
    PAGE,
    PARAGRAPHS,
    TEXT,
    html,
    json_lines,
    parquet,
    read,
    sources,
    texts,
    warc,
    word,
    write,
)

from connectary.corpus.options import ReadingOptions
from connectary.corpus.streams import LARGEST_PAGE, zstd
from connectary.files.errors import ConnectaryError

PACKERS = {
    "": bytes,
    ".gz": gzip.compress,
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
    ".zst": zstd.compress,
}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.mark.parametrize("packer", PACKERS)
@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_text_compressed_or_not(tmp_path, kind, packer):
    path = write(tmp_path / f"ferry.{kind}{packer}", PACKERS[packer](as_bytes(FILES[kind])))
    assert texts(path) == [TEXT]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", ["txt", "md", "html", "csv", "tsv", "conllu"])
def test_files_saved_on_windows_read_like_clean_ones(tmp_path, kind, encoding):
    saved = FILES[kind].replace("\r\n", "\n").replace("\n", "\r\n").encode(encoding)
    assert texts(write(tmp_path / f"FERRY.{kind.upper()}", saved)) == [TEXT]


@pytest.mark.parametrize("kind", FILES)
def test_noise_under_any_name_is_refused_by_name(tmp_path, kind):
    path = write(tmp_path / f"noise.{kind}", random.Random(1).randbytes(3000))
    with pytest.raises(ConnectaryError, match=f"noise.{kind}"):
        read(path)


@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path, kind):
    chance, whole, refused = random.Random(2), as_bytes(FILES[kind]), 0
    for end in range(0, len(whole), max(len(whole) // 25, 1)):
        changed = whole[:end] + chance.randbytes(2) + whole[end + 2 :]
        for damaged in (whole[:end], changed):
            try:
                assert texts(write(tmp_path / f"damaged.{kind}", damaged))
            except ConnectaryError as error:
                assert f"damaged.{kind}" in str(error)
                refused += 1
    assert refused


def test_markdown_loses_its_markup_code_and_tables_and_keeps_its_credit(tmp_path):
    path = write(
        tmp_path / "post.md",
        "---\nAuthor: Ann Lee\ndate: 2019-04-02\ndisplay: no\n---\n# A *wet* day\n\n"
        "She left *even\nthough* it [rained][1] &amp; `hailed`.\n\n```\nif x and y\n```\n\n"
        "| if | then |\n|---|---|\n| a | b |\n\n- He stayed.\n- > So did I.\n\n[1]: https://example.org\n",
    )
    [document], _ = read(path)
    assert document.text == "She left even though it rained & hailed.\n\nHe stayed.\n\nSo did I."
    source = document.source
    assert (source.title, source.author, source.year) == ("A wet day", "Ann Lee", 2019)
    assert not source.display


def test_a_page_keeps_inline_markup_in_its_sentences_and_leaves_out_footnotes_and_code(tmp_path):
    marked = 'It froze <em>even</em> <a href="/x">though</a> the <code>sun</code>\n<q>shone</q>.'
    page = html(marked + '<sup class="reference">[1]</sup>', *PARAGRAPHS)
    page = page.replace("</article>", "<pre>if a and b: pass</pre></article>")
    [document], _ = read(write(tmp_path / "page.html", page))
    assert document.text == f"It froze even though the sun shone.\n\n{TEXT}"
    assert document.source.title == "The ferry"


def test_json_lines_may_be_named_json_and_hold_pythons_nan(tmp_path):
    records = json_lines(
        {"text": 'A ": NaN.', "year": float("nan")}, {"text": "B.", "z": -float("inf")}
    )
    assert texts(write(tmp_path / "c4.json", records)) == ['A ": NaN.', "B."]


def test_front_matter_is_found_whatever_ends_its_lines(tmp_path):
    assert not sources(write(tmp_path / "a.md", "---\rdisplay: no\r---\rHello.\r"))[0].display


MENU = '<td><a href="/">Home</a><br><a href="/times">Times and fares</a><br>Since 1998</td>'
PROSE = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
FARES = (
    "<table><tr><th>Fare</th></tr><tr><td>Two pounds for each adult who crosses.</td></tr></table>"
)


@pytest.mark.parametrize(
    "rows",
    [
        f"<tr>{MENU}<td><h1>The ferry</h1>{PROSE}{FARES}</td></tr>",
        f"<tr><th>The harbour</th></tr><tr>{MENU}<td>{PROSE}</td></tr>",
        f"<tbody><tr>{MENU}<td><table><tr><td>{PROSE}</td></tr></table></td></tr></tbody>",
        f"<tr>{MENU}<td><font size=2>{'<br><br>'.join(PARAGRAPHS)}</font></td></tr>",
        f"<tr>{MENU}<td><h2>The ferry</h2>{'<br><br>'.join(PARAGRAPHS)}</td></tr>",
        f"<tr>{MENU}<td><font>{'<p>'.join(PARAGRAPHS)}</font></td></tr>",
        "".join(f"<tr><td>Ann</td><td>{paragraph}</td></tr>" for paragraph in PARAGRAPHS),
    ],
    ids=["columns", "banner", "nested", "font", "bare", "unclosed", "rows"],
)
def test_a_page_laid_out_with_a_table_gives_its_prose(tmp_path, rows):
    page = f"<html><head><title>The ferry</title></head><body><table>{rows}</table></body></html>"
    [text] = texts(write(tmp_path / "old.html", page))
    assert text.split() == TEXT.split()


def test_a_table_beside_a_pages_prose_stays_out(tmp_path):
    notice = "<table><tr><td>This article needs more sources than it has.</td></tr></table>"
    page = html().replace("</article>", f"{notice}{FARES}</article>")
    assert texts(write(tmp_path / "page.html", page)) == [TEXT]


def test_a_fragment_of_html_is_read(tmp_path):
    assert texts(write(tmp_path / "bit.html", f"<p>{PARAGRAPHS[0]}</p>")) == PARAGRAPHS[:1]


def test_a_table_may_have_a_title_semicolons_and_empty_rows(tmp_path):
    table = "Text;;\n;;\nYear;TEXT ;Place\n1901;It rained, so we left.;Hull\n;;\n"
    [document], _ = read(write(tmp_path / "diary.csv", table))
    assert document.text == "It rained, so we left."
    assert (document.source.year, document.source.fields) == (1901, {"place": "Hull"})


def test_quotations_in_a_typed_table_stay_in_the_text(tmp_path):
    said = ['"Go," she said.', '"And never come back.', "He went."]
    table = "id\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in enumerate(said))
    assert texts(write(tmp_path / "said.tsv", table)) == said


def test_an_unquoted_separator_is_refused_rather_than_cutting_the_text(tmp_path):
    with pytest.raises(ConnectaryError, match=r"line 2: this row has 3 cells"):
        read(write(tmp_path / "a.csv", "id,text\n1,It rained, so we left.\n"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "who,Said aloud\nAnn,Hello.\n"),
        ("a.jsonl", json_lines({"who": "Ann", "Said aloud": "Hello."})),
        ("a.parquet", parquet(**{"who": ["Ann"], "Said aloud": ["Hello."]})),
    ],
    ids=["csv", "jsonl", "parquet"],
)
def test_an_unusual_text_column_must_be_named(tmp_path, name, content):
    path = write(tmp_path / name, content)
    with pytest.raises(ConnectaryError, match=r'"who", "Said aloud".*--text-field'):
        read(path)
    assert texts(path, options=ReadingOptions("said aloud")) == ["Hello."]


def test_a_treebank_is_cut_at_newdoc_and_its_text_rebuilt_from_tokens(tmp_path):
    tight = "SpaceAfter=No"
    treebank = (
        "# newdoc id = one\n# meta::title = First\n# meta::sourceURL = https://example.org/1\n"
        f"# text = A heading\n{word(1, 'A')}\n"
        + "".join([word("1-2", "Don't"), word(1, "Do"), word(2, "n't"), word(3, "go", tight)])
        + f"{word('3.1', 'gone')}{word(4, '.')}\n# text = Stay.\n{word(1, 'Stay')}\n"
        f"# newdoc\n# text = Next.\n{word(1, 'Next')}"
    )
    (first, second), _ = read(write(tmp_path / "bank.conllu", treebank))
    assert (first.text, second.text) == ("A heading\n\nDon't go. Stay.", "Next.")
    source = first.source
    assert (source.id, source.title, source.url) == ("one", "First", "https://example.org/1")
    assert second.source.id == "bank.conllu#2"


def test_a_crawl_gives_its_pages_and_counts_the_rest(tmp_path):
    image = ("https://example.org/a.png", "200 OK", "image/png", "PNG")
    gone = ("https://example.org/gone", "404 Not Found", "text/html", html("Not found, so sorry."))
    path = write(tmp_path / "crawl.warc.gz", warc(image, PAGE, gone, compressed=True))
    [document], dropped = read(path)
    assert (document.text, document.source.url) == (TEXT, PAGE[0])
    assert dropped.documents == {"not a page of text": 2}


def in_chunks(data):
    return b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (data[:20], data[20:], b""))


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("coding", "compress"),
    [
        *(("br", brotli.compress), ("zstd", zstd.compress), ("gzip", gzip.compress)),
        *(("br", bytes), ("zstd", bytes)),  # stored without the compression that the header names
    ],
)
def test_a_crawled_page_is_read_however_its_server_sent_it(tmp_path, coding, compress, chunked):
    body = compress(html().encode())
    headers = [("Content-Encoding", coding), *[("Transfer-Encoding", "chunked")] * chunked]
    crawl = warc((*PAGE[:3], in_chunks(body) if chunked else body), more=headers)
    assert texts(write(tmp_path / "crawl.warc", crawl)) == [TEXT]


@pytest.mark.parametrize(("coding", "compress"), [("br", brotli.compress), ("zstd", zstd.compress)])
def test_a_crawled_page_that_swells_beyond_the_limit_is_named(tmp_path, coding, compress):
    body = compress(b"a" * (LARGEST_PAGE + 1), 1)
    crawl = warc((*PAGE[:3], body), more=[("Content-Encoding", coding)])
    with pytest.raises(ConnectaryError, match="record 1: a page is over the limit"):
        read(write(tmp_path / "crawl.warc", crawl))


def test_a_crawl_cut_short_is_noticed(tmp_path):
    with pytest.raises(ConnectaryError, match="record 1: the file ends in the middle"):
        read(write(tmp_path / "crawl.warc", warc(PAGE)[:-100]))


def test_parquet_columns_and_nested_metadata_become_the_credit(tmp_path):
    table = parquet(text=["Hello.", None], metadata=[{"url": "https://example.org/"}] * 2, n=[1, 2])
    [source] = sources(write(tmp_path / "a.parquet", table))
    assert (source.url, source.fields) == ("https://example.org/", {"n": "1"})

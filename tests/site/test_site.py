from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from tests.site.reading import broken_links, contents, page, text
from tests.site.sample import essay, sample

from connectary.files.errors import ConnectaryError
from connectary.site.site import write_site

CONFIG = """\
site_name: Legal English
site_author: Ann O'Nym & Co
site_url: https://example.org/law/
docs_dir: pages
plugins: [connectary]
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "mkdocs.yml").write_text(CONFIG)
    (tmp_path / "pages").mkdir()
    (tmp_path / "templates").mkdir()
    return tmp_path


def built(project):
    write_site(essay(), project / "site", project)
    return project / "site"


@pytest.mark.parametrize("name", ["sample", "essay", "awkward"])
def test_no_link_in_any_page_or_diagram_is_broken(site_of, name):
    assert broken_links(site_of(name)) == []


def test_the_link_check_sees_missing_files_folders_and_anchors(tmp_path):
    (tmp_path / "index.html").write_text('<a href="a.html"></a><a href="./"></a><a href="#b"></a>')
    assert len(broken_links(tmp_path)) == 3


def test_two_builds_give_the_same_bytes_though_another_process_exports(site, tmp_path, monkeypatch):
    monkeypatch.setattr("connectary.site.site._WORTH_A_PROCESS", 0)
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        write_site(sample(), tmp_path / "site", tmp_path, executor=executor)
    first, second = contents(site), contents(tmp_path / "site")
    assert first.keys() == second.keys()
    assert [name for name in first if first[name] != second[name]] == []


def test_a_project_brings_its_title_address_pages_and_templates(project):
    (project / "pages/about.md").write_text("# About us\n\nSee [the method](method.md).")
    (project / "pages/thanks.md").write_text("# Thanks\n\nTo the clerks.")
    (project / "templates/entry.html").write_text(
        '{% extends "connectary/entry.html" %}'
        "{% block examples %}<p id='own'>All about {{ entry.form }}</p>{% endblock %}"
    )
    site = built(project)
    entry = page(site, "connectives/and")
    assert text(entry, "//title") == "and · Legal English"
    assert text(entry, "//*[@id='own']") == "All about and"
    assert text(entry, "//p[@class='citation']").endswith("example.org/law/connectives/and/")
    assert r"author = {Ann O'Nym \& Co}" in text(entry, "//pre")
    assert entry.xpath("//footer//a[.='Thanks']/@href") == ["../../thanks/index.html"]
    about = page(site, "about")
    assert text(about, "//main//h1") == "About us" and "Hutchinson" in text(about, "//main")
    assert "/law/assets/base.css" in page(site, "404.html").xpath("//link/@href")
    assert broken_links(site) == []


def test_the_mkdocs_file_of_some_other_site_is_ignored(project):
    (project / "mkdocs.yml").write_text("site_name: Notes on connectary\nplugins: [search]\n")
    (project / "pages/diary.md").write_text("Private")
    (project / "templates/main.html").write_text("{{ flask }}")
    site = built(project)
    assert text(page(site, "."), "//a[@class='brand']") == "Connectary"
    assert not (site / "diary").exists()


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("templates/entry.html", "\n{% if %}", r"entry\.html, line 2"),
        ("templates/entry.html", "{{ entry.colour.name }}", r"entry\.html, line 1.*colour"),
        ("mkdocs.yml", CONFIG.replace("pages", "missing"), "docs_dir.*missing"),
        ("mkdocs.yml", CONFIG + "site_name: [", r"mkdocs\.yml.*line 6"),
        ("pages/about.md", "# Café".encode("cp1252"), r"about\.md"),
    ],
)
def test_a_mistake_in_the_project_is_named_and_the_last_site_stays(project, file, content, message):
    before = contents(built(project))
    (project / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(ConnectaryError, match=f"(?s){message}"):
        built(project)
    assert contents(project / "site") == before


def test_a_broken_link_in_the_projects_own_page_is_a_warning(project, caplog):
    (project / "pages/about.md").write_text("[Our team](team.md)")
    built(project)
    assert "team.md" in caplog.text


@pytest.mark.slow
def test_a_site_is_written_again_only_if_it_would_differ(tmp_path, monkeypatch):
    def build():
        write_site(essay(), tmp_path / "site", tmp_path, keep_if_same=True)
        return home.stat().st_mtime_ns

    home = tmp_path / "site/index.html"
    assert build() == build()
    whole = home.read_bytes()
    home.write_bytes(whole[:-9])
    build()
    assert home.read_bytes() == whole
    monkeypatch.setenv("SITE_URL", "https://example.org/law/")
    build()
    assert b"example.org/law" in (tmp_path / "site/sitemap.xml").read_bytes()

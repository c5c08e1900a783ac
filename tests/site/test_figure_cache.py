import pytest
from msgspec.structs import replace
from tests.site.sample import essay, sample

from connectary.files.cache import open_cache
from connectary.site.figure_cache import FigureCache
from connectary.site.site import write_site
from connectary.site import plots


def files(site):
    found = (path for path in site.rglob("*") if path.suffix in (".svg", ".pdf"))
    return {path.relative_to(site): path.read_bytes() for path in found}


def cached_figures(folder):
    with open_cache(folder) as cache:
        return len(cache.dump("figures"))


@pytest.mark.slow
def test_a_second_build_draws_only_what_has_changed(site, tmp_path, monkeypatch):
    def build(lexicon):
        write_site(lexicon, tmp_path / "site", tmp_path, tmp_path / "cache")
        return files(tmp_path / "site")

    lexicon, begun, context = sample(), [], plots.captioned
    assert build(lexicon) == files(site)
    kept = cached_figures(tmp_path / "cache")
    monkeypatch.setattr(plots, "captioned", lambda *given: begun.append(1) or context(*given))
    first, second = lexicon.comparisons
    changed = build(replace(lexicon, comparisons=(first, replace(second, field="register"))))
    differing = {path.name for path, content in files(site).items() if changed[path] != content}
    assert (differing, len(begun)) == ({"plot-2.svg", "plot-2.pdf"}, 1)
    assert cached_figures(tmp_path / "cache") == kept


@pytest.mark.slow
def test_a_site_is_written_again_only_if_it_would_differ(tmp_path, monkeypatch):
    def build():
        write_site(essay(), tmp_path / "site", tmp_path, tmp_path / "cache")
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


def test_forgetting_unused_figures_leaves_the_rest_of_the_cache(tmp_path):
    def draw(word):
        return word.encode()

    with open_cache(tmp_path) as cache:
        cache.of("pages", "").update({b"address": b"page"})
        FigureCache(cache).once(draw, "old")
        later = FigureCache(cache)
        later.once(draw, "new")
        later.forget_unused()
        assert [*cache.dump("figures").values(), *cache.dump("pages").values()] == [b"new", b"page"]

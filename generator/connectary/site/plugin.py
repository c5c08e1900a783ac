"""The MkDocs plugin, which brings the theme and adds every page and download to a build."""

from concurrent.futures import Executor
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme

from connectary.corpus.private import refuse_if_marked_since
from connectary.files.errors import ConnectaryError
from connectary.files.shipped import shipped
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.storage import LEXICON, read_lexicon
from connectary.site.assets import download_paths, downloads, script_data
from connectary.site.edition import Edition
from connectary.site.figures import diagram_files
from connectary.site.folder import write_manifest
from connectary.site.pages import pages
from connectary.site.templating import THEME, prepared
from connectary.site.writer import SiteWriter


class ConnectaryConfig(Config):
    work = config_options.Type(str, default=".connectary")  # relative to mkdocs.yml


class Written(File):
    """A file that the `SiteWriter` writes. MkDocs needs its name only to check links to it."""

    def copy_file(self, dirty: bool = False) -> None:
        pass


class ConnectaryPlugin(BasePlugin[ConnectaryConfig]):
    """Publishes the lexicon in the work folder, or the one that it is `given`."""

    given: Lexicon | None = None
    executor: Executor | None = None  # where the exports may be made

    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        project = Path(config.config_file_path).parent
        self._work, self._templates = project / self.config.work, project / "templates"
        config.theme = Theme(custom_dir=str(shipped(THEME)), static_templates=["404.html"])
        if self._templates.is_dir():
            config.theme.dirs.insert(0, str(self._templates))
        config.use_directory_urls = True
        return config

    def on_pre_build(self, config: MkDocsConfig) -> None:
        # Before MkDocs empties the site's folder, so that a missing lexicon costs nothing.
        try:
            if not self.given:
                refuse_if_marked_since(self._work)
            lexicon = self.given or read_lexicon(self._work)
        except ConnectaryError as error:
            raise PluginError(str(error)) from error
        self._edition = Edition(lexicon, config.site_name, config.site_url, config.site_author)

    def on_files(self, files: Files, config: MkDocsConfig) -> Files:
        self._environment = prepared(config.theme.get_env(), self._edition)
        self._writer = SiteWriter(Path(config.site_dir), self.executor)
        self._writer.start(self._edition, downloads)
        self._writer.write(diagram_files(self._edition))
        self._writer.write(script_data(self._edition))
        self._environment.globals["download_sizes"] = self._writer.finished
        self._pages = {page.path: page for page in pages(self._edition)}
        for path in self._pages.keys() - files.src_uris.keys():
            prose = shipped(f"content/pages/{path}")
            text = prose.read_text(encoding="utf-8") if prose.is_file() else ""
            files.append(File.generated(config, path, content=text))
        for path in (*self._writer.paths, *download_paths(self._edition)):
            files.append(Written.generated(config, path, content=b""))
        for file in files.documentation_pages():
            file.url = quote(file.dest_uri)  # file:// does not find index.html by itself
        ordered = Files(sorted(files, key=lambda file: file.src_uri))
        self._environment.globals["own_pages"] = [
            file for file in ordered.documentation_pages() if file.src_uri not in self._pages
        ]
        return ordered

    def on_page_markdown(self, markdown: str, page: Page, **_: Any) -> None:
        if ours := self._pages.get(page.file.src_uri):
            page.meta.setdefault("template", ours.template)

    def on_env(self, env: Environment, **_: Any) -> Environment:
        return self._environment

    def on_template_context(self, context: Any, config: MkDocsConfig, **_: Any) -> None:
        if not config.site_url:
            context["base_url"] = "."  # the 404 page finds the top of the site for itself

    def on_page_context(self, context: Any, page: Page, **_: Any) -> None:
        if ours := self._pages.get(page.file.src_uri):
            context.update(ours.values)

    def on_post_build(self, config: MkDocsConfig) -> None:
        self._writer.finished()
        write_manifest(Path(config.site_dir))

    def on_serve(self, server: LiveReloadServer, **_: Any) -> None:
        for path in (self._work / LEXICON, self._templates):
            if path.exists():
                server.watch(str(path))

"""Write the site, by running MkDocs on a lexicon that is already in memory."""

import io
import logging
import os
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from importlib.metadata import distributions
from logging.handlers import BufferingHandler
from pathlib import Path
from traceback import extract_tb
from urllib.parse import urlsplit

import msgspec
from jinja2 import TemplateError
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.utils import get_build_datetime
from mkdocs.utils.yaml import yaml_load
from xxhash import xxh3_128_hexdigest

from connectary.files.errors import ConnectaryError
from connectary.files.shipped import release_fingerprint, shipped
from connectary.lexicon.entries import Lexicon
from connectary.site.folder import is_sealed, replacing, seal
from connectary.site.plugin import ConnectaryPlugin

PLUGIN = "connectary"
_WORTH_A_PROCESS = 20_000  # pairs, which take about as long to export as a process does to start


def write_site(
    lexicon: Lexicon,
    site: Path,
    project: Path = Path(),
    keep_if_same: bool = False,
    executor: Executor | None = None,
) -> None:
    """Put the site of `lexicon` in the folder `site`. A failure leaves an earlier site whole.

    The title, address, pages and templates are those of the mkdocs.yml in `project`, if it names
    our plugin. Any other mkdocs.yml belongs to some other site, and is ignored. With
    `keep_if_same`, a site that would come out the same is left as it is. With an `executor`, the
    exports of a large lexicon are made there while the pages are written here.
    """
    try:
        with _explained(project):
            # A project's own settings can read any file, so its site is always written.
            recipe = _recipe(lexicon) if keep_if_same and not _settings_in(project) else None
        if recipe and is_sealed(site, recipe):
            return
        with replacing(site) as fresh, _explained(project):
            config = _configuration(project, fresh)
            plugin = config.plugins[PLUGIN]
            assert isinstance(plugin, ConnectaryPlugin)
            plugin.given = lexicon
            plugin.executor = executor if len(lexicon.relations) >= _WORTH_A_PROCESS else None
            build(config)
            if recipe:
                seal(fresh, recipe)
    except OSError as error:
        raise ConnectaryError(f'The site could not be written to "{site}": {error}') from error
    except BrokenExecutor as error:
        raise ConnectaryError(
            "A process that wrote the site was killed, most likely for want of memory. "
            "Run the command again with --workers 1."
        ) from error


def warm_up() -> None:
    """A task for the process that will make the exports, which then imports the site's code."""


def published_path(project: Path = Path()) -> str:
    """Where the site lies on its host: "/law/" for https://example.org/law/."""
    return urlsplit(_configuration(project, project / "site").site_url or "/").path


def _recipe(lexicon: Lexicon) -> str:
    """A hash of every input of the default site: the lexicon, our files and the libraries."""
    installed = sorted(f"{one.name} {one.version}" for one in distributions())
    surroundings = installed, os.environ.get("SITE_URL"), get_build_datetime().year
    return xxh3_128_hexdigest(
        msgspec.msgpack.encode((lexicon, surroundings, release_fingerprint()))
    )


def _settings_in(project: Path) -> Path | None:
    files = project / "mkdocs.yml", project / "mkdocs.yaml"
    return next((file for file in files if file.is_file() and _names_plugin(file)), None)


def _configuration(project: Path, site: Path) -> MkDocsConfig:
    if file := _settings_in(project):
        return load_config(str(file), site_dir=str(site))
    return load_config(
        io.StringIO('site_name: Connectary\nsite_url: !ENV [SITE_URL, ""]'),
        config_file_path=str(shipped("content/mkdocs.yml")),
        docs_dir="pages",
        site_dir=str(site),
        plugins=[PLUGIN],
    )


def _names_plugin(file: Path) -> bool:
    if PLUGIN not in file.read_text(encoding="utf-8", errors="replace"):
        return False
    with file.open("rb") as stream:
        settings = yaml_load(stream)
    plugins = settings.get("plugins") if isinstance(settings, dict) else None
    return any(PLUGIN in (item if isinstance(item, dict) else [item]) for item in plugins or ())


@contextmanager
def _explained(project: Path) -> Iterator[None]:
    """Turn MkDocs's log and exceptions into one message. Warnings pass on if all goes well."""
    heard = BufferingHandler(capacity=10_000)
    heard.setLevel(logging.WARNING)
    logger = logging.getLogger("mkdocs")
    logger.addHandler(heard)
    try:
        yield
    except TemplateError as error:
        # Jinja puts the templates' own lines in the traceback, the innermost last.
        *_, frame = (f for f in extract_tb(error.__traceback__) if not f.filename.endswith(".py"))
        raise ConnectaryError(f"{frame.filename}, line {frame.lineno}: {error.message}") from error
    except (MkDocsException, UnicodeError) as error:
        causes = " ".join(record.getMessage() for record in heard.buffer) or str(error)
        raise ConnectaryError(
            f"The site could not be built from {project / 'mkdocs.yml'} and the pages and "
            f"templates beside it. {causes}"
        ) from error
    finally:
        logger.removeHandler(heard)
    for record in heard.buffer:
        logging.getLogger(__name__).handle(record)

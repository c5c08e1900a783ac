"""`init`: writes the files of a new project."""

import json
from os.path import lexists
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from connectary.cli.terminal import tell
from connectary.files.characters import printable
from connectary.files.errors import ConnectaryError
from connectary.files.shipped import shipped
from connectary.files.spreadsheet import spreadsheet
from connectary.lexicon import curated, inventory

# Where each file of site_templates/project goes.
PLACES = {
    "mkdocs.yml.j2": "mkdocs.yml",
    "requirements.txt.j2": "requirements.txt",
    "README.md": "README.md",
    "about.md": "pages/about.md",
    "gitignore": ".gitignore",
    "pages.yml": ".github/workflows/pages.yml",
}


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the project goes.")],
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="The name of the site.")
    ] = "English connectives",
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="Its address, such as https://NAME.github.io/REPOSITORY/"
        ),
    ] = None,
) -> None:
    """Start a project of your own: a corpus folder, curated tables and a site to publish."""
    from importlib.metadata import distribution

    record = distribution("connectary").read_text("direct_url.json")  # where pip got this copy
    source = remote_source(record) if record else None
    create_project(folder, title, url, source)
    tell(
        f'Made a project in "{folder}". Put your texts in its corpus folder, where files of every '
        'format are read and may be quoted. Then, in the project, run "connectary build corpus". '
        "README.md says how to publish the site."
    )
    if source is None:
        tell("Before you publish, say in requirements.txt where GitHub can get Connectary.")


def create_project(folder: Path, title: str, url: str | None, source: str | None) -> None:
    """Write a project into `folder`, or nothing if one of its files exists already.

    `source` is the address from which its GitHub workflow will install Connectary.
    """
    from connectary.corpus.folders import ALL_FORMATS

    files = _files(" ".join(title.split()), _address(url) if url else "", source)
    if taken := [name for name in files if lexists(folder / name)]:
        raise ConnectaryError(
            f'"{folder}" already has {", ".join(taken)}. Nothing was changed. '
            "Choose a new folder, or move what is in the way."
        )
    markers = ("corpus/.gitkeep", f"corpus/{ALL_FORMATS}", "templates/.gitkeep")
    try:
        for name, text in (dict.fromkeys(markers, "") | files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("ab") as file:  # a marker may exist, and is then kept
                file.write(text.encode())
    except OSError as error:
        raise ConnectaryError(f'Could not make a project in "{folder}": {error}') from error


def remote_source(direct_url: str) -> str | None:
    """The text of a direct_url.json (PEP 610) as an address such as git+https://HOST/PATH@COMMIT.

    None for a local path, and for an address that needs a key or a password.
    """
    record = json.loads(direct_url)
    url = record["url"]
    if not url.startswith("https://") or "@" in urlsplit(url).netloc or urlsplit(url).query:
        return None
    if "vcs_info" in record:
        url = f"{record['vcs_info']['vcs']}+{url}@{record['vcs_info']['commit_id']}"
    return f"{url}#subdirectory={record['subdirectory']}" if "subdirectory" in record else url


def _files(title: str, url: str, source: str | None) -> dict[str, str]:
    import jinja2

    from connectary import __version__

    if not title:
        raise ConnectaryError('The title is empty. Give one, as in --title "Legal connectives".')
    # A JSON string is a YAML string too, and so a title such as "no" or "a: b" stays text.
    title, url = (json.dumps(printable(text), ensure_ascii=False) for text in (title, url))
    files = {}
    for name, place in PLACES.items():
        files[place] = shipped(f"site_templates/project/{name}").read_text(encoding="utf-8")
        if name.endswith(".j2"):
            template = jinja2.Template(files[place], keep_trailing_newline=True, trim_blocks=True)
            files[place] = template.render(title=title, url=url, source=source, version=__version__)
    for table, columns in (curated.TABLES | {"inventory": inventory.COLUMNS}).items():
        files[f"curated/{table}.tsv"] = spreadsheet(columns, [], "\t")
    return files


def _address(url: str) -> str:
    """Check a site's address, and end it with a slash so that its last part counts as a folder."""
    url = url.strip()
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    extra = parts.query or parts.fragment or any(character.isspace() for character in url)
    if parts.scheme not in ("http", "https") or not parts.hostname or extra:
        raise ConnectaryError(
            f'"{url}" is not the address of a site. It starts with https:// or http:// and has '
            "no space, ? or #, as in https://NAME.github.io/REPOSITORY/"
        )
    return parts.geturl().rstrip("/") + "/"

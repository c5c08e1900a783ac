import json
import shutil
import subprocess

import docx
import pytest
import yaml
from mkdocs.utils.yaml import yaml_load
from tests.cli.running import connectary

from connectary.cli.init import create_project, remote_source
from connectary.files.errors import ConnectaryError
from connectary.lexicon.curated import Curated, read_curated
from connectary.lexicon.inventory import load_inventory
from connectary.site.site import published_path

SOURCE = "git+https://example.org/connectary@abc123"
WORKFLOW = ".github/workflows/pages.yml"


@pytest.fixture
def project(tmp_path):
    create_project(tmp_path / "mine", "Mine", "https://me.example.org/mine", SOURCE)
    return tmp_path / "mine"


def settings(project):
    return yaml_load((project / "mkdocs.yml").read_text(encoding="utf-8"))


def run_step(project, name):
    """A step of the workflow, as GitHub runs it, with pip and connectary only saying their part."""
    steps = yaml.safe_load((project / WORKFLOW).read_text())["jobs"]["build"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("name") == name)
    echoes = 'pip() { echo pip "$@"; }; connectary() { echo connectary "$@"; }\n'
    return subprocess.run(
        ["bash", "-ec", echoes + script], cwd=project, capture_output=True, text=True
    )


@pytest.mark.parametrize("title", ["no", "a: b # c", '"{{ 7*7 }}" \\n', "!ENV HOME", "Café 😀"])
def test_any_title_stays_text(title, tmp_path):
    create_project(tmp_path, title, None, None)
    assert settings(tmp_path)["site_name"] == title


def test_the_address_ends_in_a_slash_and_gives_way_to_the_workflows(project, monkeypatch):
    monkeypatch.delenv("SITE_URL", raising=False)
    assert settings(project)["site_url"] == "https://me.example.org/mine/"
    monkeypatch.setenv("SITE_URL", "https://me.github.io/renamed/")
    assert settings(project)["site_url"] == "https://me.github.io/renamed/"


def test_the_workflows_address_is_read_here_in_a_project_and_in_a_bare_folder(
    project, pytestconfig, monkeypatch
):
    folders = (pytestconfig.rootpath, project, project / "corpus")
    for folder in folders[:2]:
        steps = yaml.safe_load((folder / WORKFLOW).read_text())["jobs"]["build"]["steps"]
        (variables,) = (step["env"] for step in steps if "env" in step)
        assert [*variables] == ["SITE_URL", "CORPUS", "HF_TOKEN", "TOP_UP", "CONNECTARY_CONTACT"]
    monkeypatch.setenv("SITE_URL", "https://me.github.io/renamed/")
    assert [published_path(folder) for folder in folders] == ["/renamed/"] * 3
    monkeypatch.delenv("SITE_URL")
    assert [published_path(folder) for folder in folders] == ["/", "/mine/", "/"]


@pytest.mark.parametrize(
    "url", ["me.github.io/x", "javascript:1", "https://", "https://[", "https://a/#b"]
)
def test_a_bad_address_is_refused_before_anything_is_written(url, tmp_path):
    with pytest.raises(ConnectaryError, match="not the address of a site"):
        create_project(tmp_path / "mine", "Mine", url, None)
    assert not list(tmp_path.iterdir())


def test_nothing_is_written_where_one_file_is_in_the_way(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(ConnectaryError, match=r"already has README\.md"):
        create_project(tmp_path, "Mine", None, None)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"README.md": "mine"}


def test_a_folder_that_already_has_a_corpus_becomes_a_project(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/essay.txt").write_text("mine")
    create_project(tmp_path, "Mine", None, None)
    assert (tmp_path / "corpus/essay.txt").read_text() == "mine"
    assert settings(tmp_path)["site_name"] == "Mine"


def test_a_file_is_no_place_for_a_project(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ConnectaryError, match="Could not make a project"):
        create_project(tmp_path / "file", "Mine", None, None)


def test_the_curated_tables_start_empty_and_work_once_filled_in(project):
    curated = project / "curated"
    assert load_inventory(curated) == load_inventory()
    assert read_curated(curated, load_inventory()) == Curated()
    for name, row in {
        "inventory": "wockerjabby\tsubordinator",
        "attributes": "wockerjabby\tpolarity\tnegative\tA. Moss\tnotes",
        "relations": "wockerjabby\tsynonym\talthough\tA. Moss\tnotes",
        "hidden": "0123456789abcdef\tA. Moss\tnotes",
        "notes": "wockerjabby\tRare.\tA. Moss\tnotes",
    }.items():
        with (curated / f"{name}.tsv").open("a") as table:
            table.write(row + "\n")
    found = read_curated(curated, load_inventory(curated))
    assert [len(part) for part in (found.labels, found.statements, found.hidden, found.notes)] == [
        1
    ] * 4


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (
            {
                "url": "https://example.org/connectary",
                "vcs_info": {"vcs": "git", "commit_id": "abc123"},
            },
            SOURCE,
        ),
        ({"url": "https://example.org/c.whl", "archive_info": {}}, "https://example.org/c.whl"),
        (
            {"url": "https://example.org/c.zip", "subdirectory": "c"},
            "https://example.org/c.zip#subdirectory=c",
        ),
        ({"url": "file:///home/me/connectary", "dir_info": {}}, None),
        ({"url": "ssh://git@example.org/c", "vcs_info": {"vcs": "git", "commit_id": "abc"}}, None),
        ({"url": "https://me:secret@example.org/c.whl"}, None),
        ({"url": "https://example.org/c.whl?token=secret"}, None),
    ],
)
def test_only_a_public_remote_origin_is_recorded(record, source):
    assert remote_source(json.dumps(record)) == source


def test_the_workflow_installs_from_where_this_copy_came(project):
    lines = (project / "requirements.txt").read_text().splitlines()
    assert [line for line in lines if not line.startswith("#")] == [f"connectary @ {SOURCE}"]
    assert run_step(project, "Install Connectary").stdout == "pip install -r requirements.txt\n"


def test_with_no_known_origin_the_workflow_stops_and_asks_for_one(tmp_path):
    create_project(tmp_path, "Mine", None, None)
    step = run_step(tmp_path, "Install Connectary")
    assert step.returncode == 1
    assert step.stdout.startswith("::error file=requirements.txt::")


def test_the_workflow_builds_from_the_corpus_once_there_is_one(project):
    assert run_step(project, "Build the site").stdout == "connectary build\n"
    (project / "corpus/essay.txt").touch()
    assert run_step(project, "Build the site").stdout == "connectary build corpus\n"


def test_the_workflows_command_reads_a_word_file_in_the_corpus(project):
    essay = docx.Document()
    essay.add_paragraph("We left because it rained.")
    essay.save(project / "corpus/essay.docx")
    _, _, *arguments = run_step(project, "Build the site").stdout.split()
    said = connectary(project, "mine", *arguments, "--no-model", "--workers", "1").stderr
    assert "Found 1 uses" in said and "left out" not in said


def test_each_run_of_a_workflow_saves_its_work_folder_afresh(project, pytestconfig):
    for folder in (project, pytestconfig.rootpath):
        steps = yaml.safe_load((folder / WORKFLOW).read_text())["jobs"]["build"]["steps"]
        named = {step.get("uses", "").partition("@")[0]: step for step in steps}
        work, save = named["actions/cache/restore"]["with"], named["actions/cache/save"]
        assert work["path"] == save["with"]["path"] == ".connectary"
        assert "!cancelled()" in save["if"] and "cache-primary-key" in save["with"]["key"]
        assert "github.run_id" in work["key"] and "github.run_attempt" in work["key"]
        assert work["key"].startswith(work["restore-keys"])


def test_the_workflow_tops_up_the_default_site_and_no_other(project, pytestconfig, monkeypatch):
    monkeypatch.setenv("TOP_UP", wiki := "https://wiki.example.org/w/api.php?a=1&b=$(true)")
    for folder in (project, pytestconfig.rootpath):
        assert run_step(folder, "Build the site").stdout == f"connectary build --top-up {wiki}\n"
    (project / "corpus/essay.txt").touch()
    assert run_step(project, "Build the site").stdout == "connectary build corpus\n"


def test_one_setting_has_the_workflow_read_from_the_hub(project, pytestconfig, monkeypatch):
    monkeypatch.setenv("CORPUS", recipe := "recipe:present-day")
    monkeypatch.setenv("TOP_UP", "https://wiki.example.org")  # which serves only the default site
    for folder in (project, pytestconfig.rootpath):
        assert run_step(folder, "Build the site").stdout == f"connectary build {recipe}\n"
    (project / "corpus/essay.txt").touch()
    assert run_step(project, "Build the site").stdout == f"connectary build corpus {recipe}\n"


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_actionlint_passes_the_projects_workflow_and_our_own(project, pytestconfig):
    ours = sorted((pytestconfig.rootpath / ".github/workflows").glob("*.yml"))
    assert ours
    linted = subprocess.run(
        ["actionlint", project / WORKFLOW, *ours], capture_output=True, text=True
    )
    assert linted.returncode == 0, linted.stdout

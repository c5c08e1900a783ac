import os
import shutil
import subprocess
import sys

import pytest
from tests.publishing.reading import broken_links, contents
from tests.publishing.sample import essay, sample

from connectary.lexicon.files import write_json
from connectary.lexicon.shipped import shipped
from connectary.publishing.folder import check_site_folder

AUTHOR = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "A Linguist"), ("EMAIL", "linguist@example.org"))
}


def run(folder, *command):
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env=os.environ | AUTHOR
    )


def mkdocs(folder, *arguments):
    return run(folder, sys.executable, "-m", "mkdocs", *arguments)


@pytest.fixture
def project(tmp_path):
    """The repository's own mkdocs.yml and pages."""
    folder = tmp_path / "project"
    shutil.copytree(shipped("content/pages"), folder / "content/pages")
    shutil.copy(shipped("mkdocs.yml"), folder)
    return folder


def test_a_strict_mkdocs_build_gives_the_site_that_write_site_gives(project, site):
    write_json(project / ".connectary/lexicon.json", sample())
    result = mkdocs(project, "build", "--strict")
    assert result.returncode == 0, result.stderr
    assert contents(project / "site") == contents(site)
    check_site_folder(project / "site")


def test_with_no_lexicon_mkdocs_says_what_to_run_and_keeps_the_site(project):
    (project / "site").mkdir()
    (project / "site/index.html").write_text("the last good site")
    result = mkdocs(project, "build")
    assert result.returncode != 0
    assert 'Run "connectary build" first' in result.stderr
    assert "Traceback" not in result.stderr
    assert (project / "site/index.html").exists()


def test_gh_deploy_pushes_the_whole_site(project, tmp_path):
    write_json(project / ".connectary/lexicon.json", essay())
    run(tmp_path, "git", "init", "--bare", "origin.git")
    run(project, "git", "init")
    run(project, "git", "remote", "add", "origin", tmp_path / "origin.git")
    result = mkdocs(project, "gh-deploy", "--strict")
    assert result.returncode == 0, result.stderr
    run(tmp_path, "git", "clone", "--branch", "gh-pages", "origin.git", "published")
    assert (tmp_path / "published/connectives/although/index.html").is_file()
    assert (tmp_path / "published/data/lexicon.json").is_file()
    assert broken_links(tmp_path / "published") == []

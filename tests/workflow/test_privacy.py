"""A private mark lasts until it is lifted, and keeps its file out of git."""

import json
import os
import random
import shutil
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from tests.cli.running import connectary
from tests.compatibility.archives import unpacked
from tests.corpus.packing import zip_of

from connectary.cli.init import create_project
from connectary.corpus.documents import Dropped
from connectary.corpus.options import DEFAULT_OPTIONS
from connectary.corpus.private import MARKS_FILE
from connectary.corpus.reading import read_corpus
from connectary.workflow.privacy import Privacy
from connectary.workflow.work import WorkFolder

QUICK = ["--no-model", "--workers", "1"]
PROMPT = "Write about your week and say why it was good."
SECRET = "Zorblatt"
DIARY = (
    f"{PROMPT} I hid my illness because {SECRET} would sack me. Although my sister knew, she told "
    "nobody. If the doctor calls again, I will tell my mother."
)
ESSAY = f"{PROMPT} I moved to the city because my aunt lives there. The rent was very high."


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def mine(folder, *arguments, status=0):
    return connectary(folder, "mine", *arguments, *QUICK, status=status).stderr


def quotable(folder, path="corpus"):
    with chdir(folder):
        return " ".join(
            one.text for one in read_corpus([Path(path)], Dropped()) if one.source.display
        )


def git(folder, *arguments):
    who = ["-c", "user.name=A. Moss", "-c", "user.email=moss@example.org"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", *who, *arguments]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def committed(folder):
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", "Texts")
    return git(folder, "ls-files").splitlines()


@pytest.fixture
def study(tmp_path):
    write(tmp_path / "study/corpus/private/diary.txt", DIARY)
    write(tmp_path / "study/corpus/essay.txt", ESSAY)
    return tmp_path / "study"


@pytest.fixture
def marked(study):
    mine(study, "corpus", "--no-display", "corpus/private")
    return study


@pytest.fixture
def project(study):
    create_project(study, "Mine", None, None)
    return study


def test_a_mark_holds_for_another_work_folder_and_from_another_folder(marked):
    assert "never quoted: corpus/private/diary.txt" in mine(marked, "corpus", "--work", "second")
    assert quotable(marked.parent, "study/corpus") == ESSAY


def test_a_mark_on_a_distant_path_holds_wherever_the_command_is_run(study, tmp_path):
    (tmp_path / "desk").mkdir()
    mine(tmp_path / "desk", "--no-display", study / "corpus/private/diary.txt")
    assert quotable(study) == ESSAY


def test_a_marked_folder_marks_what_is_put_in_it_later(marked):
    write(marked / "corpus/private/letter.txt", "I lied because I was afraid.")
    assert quotable(marked) == ESSAY


@pytest.mark.parametrize("seed", range(12))
def test_a_mark_follows_its_file_through_any_change_between_two_runs(study, seed, monkeypatch):
    monkeypatch.chdir(study)
    chance, path = random.Random(seed), Path("corpus/private/diary.txt")
    privacy = Privacy([Path("corpus")], DEFAULT_OPTIONS, lambda message: None)
    privacy.before_reading([path], [])
    for step in range(6):
        change, text = chance.choice(["move", "copy", "rewrite", "move and edit"]), path.read_text()
        if change == "rewrite":
            text = " ".join(f"{SECRET} said {chance.random()} to me that day." for _ in range(3))
        else:
            if change != "copy":
                path.unlink()
            path = Path(f"corpus/{chance.choice('ab')}/{step}.{chance.choice(['txt', 'md'])}")
            text += f"\n\n{SECRET} rang again on day {step}." * (change == "move and edit")
        write(path, text)
        dropped = Dropped()
        privacy.before_reading([], [])
        shown = [one.text for one in read_corpus([Path("corpus")], dropped) if one.source.display]
        assert shown == [ESSAY]
        privacy.after_reading(dropped, WorkFolder(Path("work")))


def test_a_marked_text_is_known_in_an_archive_and_as_a_row_of_a_table(marked):
    (marked / "old.zip").write_bytes(zip_of({"a.txt": DIARY, "b.txt": ESSAY}))
    write(marked / "all.jsonl", "\n".join(json.dumps({"text": text}) for text in (DIARY, ESSAY)))
    assert quotable(marked, "old.zip") == quotable(marked, "all.jsonl") == ESSAY


@pytest.mark.slow
def test_other_commands_obey_a_mark_and_give_no_field(marked):
    def plans(name):
        events = "it would snow", "we would stay", "they would call", "she would come"
        return " ".join(f"{name} took a coat, on the off chance that {what}." for what in events)

    write(marked / "corpus/private/plans.txt", plans(SECRET))
    write(
        marked / "corpus/ann.jsonl", json.dumps({"text": plans("Ann"), "id": SECRET, "x": SECRET})
    )
    placed = connectary(marked, "place", "on the off chance that", "corpus", "--json", *QUICK)
    assert json.loads(placed.stdout)["uses"] == 8
    found = connectary(marked, "discover", "corpus", "--json")
    connectary(marked, "annotate", "corpus/private", "corpus/essay.txt", "-o", "page.html", *QUICK)
    assert "Ann took a coat" in placed.stdout and "Ann took a coat" in found.stdout
    assert SECRET not in placed.stdout + found.stdout + (marked / "page.html").read_text()


def test_only_allow_display_lifts_a_mark(marked):
    said = mine(marked, "corpus", "--allow-display", "corpus/private/diary.txt", status=2)
    assert "all of which is marked" in said and SECRET not in quotable(marked)
    mine(marked, "corpus", "--allow-display", "corpus/private")
    assert SECRET in quotable(marked)


def test_a_mark_can_be_lifted_after_its_file_was_moved_and_edited(marked):
    (marked / "corpus/private/diary.txt").unlink()
    write(marked / "corpus/memoir.txt", f"{DIARY} I am well now, thank you.")
    assert SECRET not in quotable(marked)
    mine(marked, "corpus", "--allow-display", "corpus/memoir.txt")
    assert SECRET in quotable(marked)


def test_nothing_is_published_from_a_work_folder_that_was_mined_before_the_mark(study):
    mine(study, "corpus")
    mine(study, "corpus", "--no-display", "corpus/private", "--work", "second")
    for command in (["learn"], ["export", "-f", "json"], ["review"], ["serve"]):
        assert "mined before this was marked" in connectary(study, *command, status=2).stderr
    write(study / "pages/about.md", "About")
    settings = write(
        study / "mkdocs.yml", "site_name: Ours\ndocs_dir: pages\nplugins: [connectary]"
    )
    with pytest.raises(Abort) as stopped:
        build(load_config(str(settings)))
    assert "mined before this was marked" in str(stopped.value.__context__)


def test_the_marks_file_has_a_version_and_neither_names_nor_words(marked):
    stored = (marked / MARKS_FILE).read_text()
    assert json.loads(stored)["format"] == 1
    assert [word for word in ("diary", "private", "corpus", SECRET) if word in stored] == []


def test_a_damaged_marks_file_stops_the_run(marked):
    write(marked / MARKS_FILE, "<<<<<<< HEAD")
    assert "says which texts are private, and is damaged" in mine(marked, "corpus", status=2)


@pytest.mark.parametrize("mark", ["corpus/private", "corpus/private/diary.txt"])
def test_a_clone_has_the_marks_and_not_the_private_text_or_its_name(project, mark, tmp_path):
    assert "Kept out of git" in mine(project, "corpus", "--no-display", mark)
    assert [name for name in committed(project) if "corpus/" in name and "/." not in name] == [
        "corpus/essay.txt"
    ]
    git(tmp_path, "clone", "--quiet", project, "clone")
    files = [path for path in (tmp_path / "clone").rglob("*") if path.is_file()]
    assert [path for path in files if b"diary.txt" in path.read_bytes()] == []
    write(tmp_path / "clone/corpus/uploaded.txt", DIARY)
    assert quotable(tmp_path / "clone") == ESSAY


def test_a_file_with_a_private_row_is_kept_out_of_git_and_a_shared_gitignore_does_not_name_it(
    project,
):
    write(project / "corpus/.gitignore", "*.bak\n")
    committed(project)
    write(project / "corpus/week [2].csv", "text,display\nI left because it hurt.,no\n")
    mine(project, "corpus")
    assert "corpus/week [2].csv" not in committed(project)
    assert (project / "corpus/.gitignore").read_text() == "*.bak\n"


@pytest.mark.parametrize("mark", [".", "corpus"])
def test_marking_everything_keeps_the_texts_out_of_git_and_the_project_in(project, mark):
    mine(project, "corpus", "--no-display", mark)
    files = committed(project)
    assert {"mkdocs.yml", MARKS_FILE} <= set(files) and "corpus/essay.txt" not in files


def test_a_lifted_file_goes_back_into_git(project):
    mine(project, "corpus", "--no-display", "corpus/private")
    mine(project, "corpus", "--allow-display", "corpus/private")
    assert "corpus/private/diary.txt" in committed(project)


def test_a_private_file_that_git_tracks_stops_the_run_until_it_is_untracked(project):
    committed(project)
    said = mine(project, "corpus", "--no-display", "corpus/private", status=2)
    assert "Git tracks private text" in said and "corpus/private/diary.txt" in said
    mine(project, "corpus", status=2)
    assert "never quoted" in mine(project, "corpus", "--private-repository")
    git(project, "rm", "--quiet", "--cached", "corpus/private/diary.txt")
    assert "never quoted" in mine(project, "corpus")
    assert "corpus/private/diary.txt" not in committed(project)


@pytest.mark.parametrize("change", ["none", "move", "rewrite"])
def test_the_marks_of_a_work_folder_of_f464082_carry_over(tmp_path, change):
    diary = unpacked("f464082", tmp_path) / "corpus/private/diary.txt"
    if change == "move":
        diary = shutil.move(diary, tmp_path / "corpus/notes.txt")
    elif change == "rewrite":
        write(diary, "I ate a quokkaberry because I was sad.")
    assert "quokkaberry" in quotable(tmp_path)
    mine(tmp_path, "corpus", "--work", "second")
    assert "quokkaberry" not in quotable(tmp_path) and "because" in quotable(tmp_path)
    mine(tmp_path, "corpus", "--allow-display", diary, "--work", "second")
    mine(tmp_path, "corpus", "--work", "second")
    assert "quokkaberry" in quotable(tmp_path)

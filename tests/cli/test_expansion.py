import shlex
from pathlib import Path

import pytest

from connectary.cli.expansion import check_marks, expanded
from connectary.files.errors import ConnectaryError

FILES = "corpus/c.txt private/a.txt private/B.txt private/x/d.txt private/y/e.md texts/f.txt"


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [*FILES.split(), "week1/g.txt", "week2/h.txt", "ann.txt", "bo.txt"]:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()


@pytest.mark.parametrize(
    "typed",
    [
        "corpus --no-display private/a.txt private/B.txt",
        "corpus --no-display private/B.txt private/a.txt --no-model",
        "corpus --no-display=private/a.txt private/B.txt",
        "corpus --no-display private/x/ private/y/",
        "--no-display private/x/ private/y/ corpus",
        "--no-display {here}/private/x/ {here}/private/y/",
        "--no-display private/a.txt private/x/d.txt",
        "--no-display private/x/d.txt private/y/e.md",
        "--no-display week1/g.txt week2/h.txt",
        "--no-display week1/ week2/",
        "--no-display ann.txt bo.txt",
        "--no-display corpus/ private/ texts/ week1/ week2/",
    ],
)
def test_what_a_shell_may_have_expanded_is_refused_with_the_way_to_write_it(typed):
    with pytest.raises(ConnectaryError, match="quote the pattern"):
        check_marks(shlex.split(typed.format(here=Path.cwd())))


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("--no-display private/ corpus/", '"corpus" will be quoted'),
        ("--no-display {here}/private/ {here}/corpus/", 'corpus" will be quoted'),
        ("--no-display private/ texts/", '"texts" will be quoted'),
        ("--no-display private/x/ private/", '"private" will be quoted'),
        ("--no-display private/a.txt texts/", '"texts" will be quoted'),
        ("--selected week1/ week2/", '"week2" will count towards frequency'),
        ("corpus --no-display private/ private/a.txt", None),
        ("--no-display week1/ --no-display week2/ --name Essays", None),
        ("--no-display week1/ -- week2/", None),
    ],
)
def test_a_corpus_may_follow_a_marked_path_and_the_user_is_told(typed, told, capsys):
    check_marks(shlex.split(typed.format(here=Path.cwd())))
    said = capsys.readouterr().err
    assert told in said if told else not said


def test_a_quoted_pattern_marks_all_that_it_matches():
    assert expanded([Path("week*/*.txt")]) == [Path("week1/g.txt"), Path("week2/h.txt")]
    assert expanded([Path.cwd() / "private/**/*.md"]) == [Path.cwd() / "private/y/e.md"]
    assert expanded([Path("missing*"), Path("a**b")]) == [Path("missing*"), Path("a**b")]

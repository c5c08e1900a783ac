import zipfile
from contextlib import contextmanager
from pathlib import Path

import pycldf
import pytest
import typer
from tests.site.sample import sample
from typer.testing import CliRunner

from connectary.cli.publishing import export as command
from connectary.files.errors import ConnectaryError
from connectary.files.output import OutputGuard
from connectary.files.versioned import write_json
from connectary.lexicon.storage import read_lexicon, reference_lexicon
from connectary.site.exports import FORMATS, export


@pytest.fixture(autouse=True)
def built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_json(tmp_path / ".connectary/lexicon.json", sample())


def exported(name):
    return export(read_lexicon(Path(".connectary")), name)


def run(arguments):
    app = typer.Typer()
    app.command()(command)
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


@pytest.mark.parametrize("name", FORMATS)
def test_standard_output_gets_the_main_file_and_standard_error_names_the_rest(name):
    result = run(f"--format {name.upper()}")
    main, *rest = FORMATS[name].files
    assert result.stdout_bytes == exported(name)[main]
    assert all(file in result.stderr for file in rest)
    assert name in run("--help").stdout


@pytest.mark.parametrize("folder", ["out", "deep/out/", "release-0.1", "."])
def test_a_folder_gets_every_file(folder, tmp_path):
    run(f"--format csv --output {folder}")
    written = {file.name: file.read_bytes() for file in (tmp_path / folder).glob("*.csv*")}
    assert written == exported("csv")


def test_a_zip_gets_every_file():
    run("--format json --output out.zip")
    with zipfile.ZipFile("out.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == exported("json")


def test_cldf_is_unpacked_into_a_folder_and_whole_in_a_zip(tmp_path):
    run("--format cldf --output out")
    assert pycldf.Dataset.from_metadata("out/Dictionary-metadata.json").validate()
    run("--format cldf --output out.zip")
    assert (tmp_path / "out.zip").read_bytes() == exported("cldf")["cldf.zip"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--output mine.csv", "connectives.csv"),
        ("--output relations.csv", "relations.csv"),
        ("--output mine.csv --file examples.csv", "examples.csv"),
    ],
)
def test_a_file_gets_the_table_that_is_named_or_else_the_main_one(options, expected, tmp_path):
    run(f"--format csv {options}")
    (file,) = tmp_path.glob("*.csv")
    assert file.read_bytes() == exported("csv")[expected]


def test_a_file_that_differs_is_replaced_only_with_force(tmp_path):
    (tmp_path / "notes.csv").write_text("mine")
    with pytest.raises(ConnectaryError, match=r"would replace notes\.csv"):
        run("--format csv --output .")
    assert [file.read_text() for file in tmp_path.glob("*.csv")] == ["mine"]
    run("--format csv --output . --force")
    assert (tmp_path / "notes.csv").read_bytes() == exported("csv")["notes.csv"]
    run("--format csv --output .")


def test_an_interrupted_export_leaves_the_old_one_whole(tmp_path, monkeypatch):
    old = dict.fromkeys(FORMATS["csv"].files, b"old")
    (tmp_path / "out").mkdir()
    for name, data in old.items():
        (tmp_path / "out" / name).write_bytes(data)
    opened = OutputGuard.open

    @contextmanager
    def interrupted(guard, path):
        with opened(guard, path) as file:
            if path.name == "notes.csv":
                file.write(b"half")
                raise KeyboardInterrupt
            yield file

    monkeypatch.setattr(OutputGuard, "open", interrupted)
    with pytest.raises(KeyboardInterrupt):
        command("csv", Path("out"), force=True)
    assert {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()} == old


def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    (tmp_path / "mine.csv").touch(0o600)
    (tmp_path / "link.csv").symlink_to("mine.csv")
    run("--format csv --output link.csv")
    assert (tmp_path / "mine.csv").read_bytes() == exported("csv")["connectives.csv"]
    assert (tmp_path / "mine.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("csv", "a.XLSX"),
        ("csv", "a.tsv"),
        ("json", "a.json.gz"),
        ("cldf", "a.csv"),
        ("csv", "a.7z"),
    ],
)
def test_a_name_that_belies_the_content_is_refused(name, output, tmp_path):
    with pytest.raises(ConnectaryError, match="End the name in"):
        run(f"--format {name} --output {output}")
    assert not (tmp_path / output).exists()


@pytest.mark.parametrize(
    ("name", "output"), [("graphml", "a.xml"), ("newick", "a.tre"), ("csv", "a.txt")]
)
def test_another_true_ending_is_taken(name, output, tmp_path):
    run(f"--format {name} --output {output}")
    assert (tmp_path / output).read_bytes() == exported(name)[FORMATS[name].files[0]]


def test_before_any_build_it_exports_the_reference_lexicon_and_says_so(tmp_path):
    (tmp_path / ".connectary").rename("elsewhere")
    result = run("--format newick")
    assert result.stdout_bytes == export(reference_lexicon(), "newick")["hierarchy.nwk"]
    assert "reference lexicon" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--format xml", "not one of the formats"),
        ("--format csv --file pairs.csv", "only connectives.csv, relations.csv"),
        ("--format csv --work nowhere", "no lexicon"),
        ("--format csv --output .connectary/lexicon.json/out", "Could not write"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(ConnectaryError, match=message):
        run(arguments)

"""A reference made from a user's corpus, and used in place of the shipped one."""

import json
import shutil
from dataclasses import replace

import pytest
from tests.cli.running import answer, connectary, write_corpus
from tests.cli.test_privacy import Garden, published_bytes
from tests.detect.constructed import documents
from tests.workflow.test_top_up import small_starter  # noqa: F401 (a fixture)

from connectary.detect.model import runtime
from connectary.detect.model.inputs import labels
from connectary.learn.measurements import Measurements
from connectary.lexicon.storage import read_lexicon
from connectary.mine.features.profiles import words_in
from connectary.workflow import measuring
from connectary.workflow.reference import (
    MANIFEST,
    open_reference,
    reference_measurements,
    write_reference,
)
from connectary.workflow.work import WorkFolder

QUICK = ["--no-model", "--workers", "1"]
MAKE = ["reference", "corpus", "--output", "ref", "--name", "Parish papers", *QUICK]
RARE = "The heron waited lest the otter should steal the eel."
CREDIT = "By the <b>parish</b>, CC BY 4.0."


@pytest.fixture(scope="module")
def garden(tmp_path_factory):
    garden = Garden(tmp_path_factory.mktemp("parish"), seed=3)
    public = [{"text": garden.text(), "genre": genre} for genre in ("sermons", "recipes")]
    garden.write("corpus/papers.jsonl", *public, garden.secret_record(display=False))
    garden.write("corpus/heron.txt", RARE)
    connectary(garden.folder, *MAKE, "--credit", CREDIT)
    write_corpus(garden.folder / "essays.jsonl", documents(["because", "whereas"], 12))
    connectary(garden.folder, "mine", "essays.jsonl", *QUICK)
    return garden


@pytest.fixture
def project(garden, tmp_path):
    return shutil.copytree(garden.folder, tmp_path / "project")


def said(done):
    return " ".join(done.stderr.split())


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_reference_holds_no_sentence_and_no_word_of_a_private_source(garden):
    def readable(folder):  # NumPy keeps a string in four bytes a letter
        return published_bytes(folder).replace(b"\0", b"")

    measured = readable(garden.folder / ".connectary-reference/measurements")
    assert garden.noun.encode() in measured and b"otter" in measured
    written = readable(garden.folder / "ref")
    assert b"sermons" in written and b"bicycle" in written
    unwanted = [*garden.planted, "otter", "the bicycle", "a bicycle", str(garden.folder).lower()]
    assert [word for word in unwanted if word.encode() in written] == []
    uses = open_reference(garden.folder / "ref").measurements.uses
    assert (uses["unless"], uses["lest"]) == (3 * 8, 1)


def test_an_interrupted_run_is_refused_and_then_finished_without_parsing(project, monkeypatch):
    whole = files(project / "ref")
    shutil.rmtree(project / "ref")
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "copyfile", lambda source, _: source.joinpath("x").read_bytes())
        connectary(project, *MAKE, "--credit", CREDIT, status=2)
    assert "unfinished" in said(connectary(project, "learn", "--reference", "ref", status=2))
    assert "Parsed 0 sentences" in said(connectary(project, *MAKE, "--credit", CREDIT))
    assert files(project / "ref") == whole


@pytest.mark.slow
def test_a_site_adds_its_numbers_and_credit_to_those_of_the_corpus(project):
    connectary(project, "build", "essays.jsonl", "--reference", "ref", *QUICK)
    lexicon = read_lexicon(project / "site")
    assert lexicon.reference_corpus.name == "Parish papers"
    assert [lexicon.entry(form).uses for form in ("unless", "whereas", "however")] == [24, 12, 0]
    unless = lexicon.entry("unless")
    assert unless.per_million == 0 < unless.reference_per_million
    assert unless.usage.reference_genres.keys() == {"sermons", "recipes"}
    assert not unless.no_prediction and not unless.examples
    published = published_bytes(project / "site")
    assert b"by the &lt;b&gt;parish" in published
    assert b"connectary reference corpus" not in published


def test_later_steps_keep_to_it_though_it_has_gone(project):
    connectary(project, "learn", "--reference", "ref")
    shutil.rmtree(project / "ref")
    work = WorkFolder(project / ".connectary")
    assert measuring.MinedFolder(work).measurements.uses["unless"] == 24
    work.amend_recipe(with_reference=False)
    assert "unless" not in measuring.MinedFolder(work).measurements.uses
    connectary(project, "mine", "essays.jsonl", "--with-reference", *QUICK)
    assert measuring.MinedFolder(work).measurements.summary.corpus.words > 20_000_000


def test_the_starter_takes_no_accuracy_of_the_shipped_reference(
    project,
    small_starter,  # noqa: F811
    monkeypatch,
):
    monkeypatch.delattr("connectary.workflow.learning.reference_lexicon")
    connectary(project, "mine", "--reference", "ref", *QUICK)
    connectary(project, "learn")
    work = WorkFolder(project / ".connectary")
    lexicon = work.lexicon()
    assert (lexicon.corpus.name, lexicon.corpus.credit) == ("Parish papers", CREDIT)
    assert lexicon.entry("unless").uses == 24 and lexicon.entry("because").examples
    assert "(polarity) has too little data: 8 of" in lexicon.accuracy.notes[0]
    assert not measuring.evidence_of(work).labelled


def test_frequencies_are_those_of_a_comparison_with_the_corpus_itself(project):
    [found] = answer(project, "frequencies", "--reference", "ref", "--publish")["comparisons"]
    [direct] = answer(project, "frequencies", "--against", ".connectary-reference")["comparisons"]
    assert json.dumps(found).replace("Parish papers", "corpus") == json.dumps(direct)
    assert "Parish papers" in (project / ".connectary/comparisons.json").read_text()


def test_a_reference_of_private_text_alone_has_no_words_and_can_be_learnt_from(project):
    connectary(project, "reference", "corpus", "--no-display", "corpus", "--output", "ref", *QUICK)
    numbers = open_reference(project / "ref").measurements
    assert not words_in(numbers.profiles.features) and not numbers.summary.genre_words
    connectary(project, "learn", "--reference", "ref")
    lexicon = read_lexicon(project / ".connectary")
    assert lexicon.reference_corpus.name == "the reference of unnamed texts"
    assert not lexicon.entry("unless").no_prediction and not lexicon.comparisons


def test_a_substitution_test_is_used_only_if_it_is_of_todays_model(project, monkeypatch):
    work = WorkFolder(project / ".connectary-reference")
    tested = replace(
        reference_measurements().substitution,
        encoder=runtime.NAME,
        candidates=tuple(labels().forms),
    )
    measured = replace(Measurements.load(work.measurements), substitution=tested)
    write_reference(measured, work.store(), project / "ref", "Parish papers")
    assert open_reference(project / "ref").measurements.substitution
    monkeypatch.setattr(runtime, "NAME", "a later encoder")
    outdated = open_reference(project / "ref")
    assert outdated.measurements.substitution is None
    assert "only its counts are used" in next(outdated.caveats({}, model=True))


def test_a_reference_without_the_model_turns_the_model_off(project):
    told = said(connectary(project, "learn", "--reference", "ref", "--model"))
    assert "made with --no-model" in told
    assert read_lexicon(project / ".connectary").language_model is None


def test_a_reference_in_a_corpus_is_not_read_as_text(project):
    shutil.copytree(project / "ref", project / "corpus/ref")
    assert (
        "reference" in said(connectary(project, *MAKE)).partition("Parsed 0")[2].split("Wrote")[0]
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (MANIFEST, None, "is not a reference"),
        (MANIFEST, b'{"format": 2}', "has format 2"),
        (MANIFEST, b'{"format": 1', "is damaged"),
        ("profiles.npz", None, "profiles.npz is missing"),
        ("measurements.json", b"{}", "measurements.json is not the file"),
        ("substitution.npz", b"", "substitution.npz is not the file"),
    ],
)
def test_what_is_no_whole_reference_is_refused_before_any_work(
    garden, tmp_path, name, content, cause
):
    path = shutil.copytree(garden.folder / "ref", tmp_path / "ref") / name
    path.unlink() if content is None else path.write_bytes(content)
    assert cause in said(connectary(tmp_path, "build", "--reference", "ref", status=2))
    assert not (tmp_path / ".connectary").exists()


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("notes", "holds files"),
        ("notes/mine.txt", "is a file"),
        (".", "lie in the other"),
        ("ref", "Give it more text"),
    ],
)
def test_nothing_is_written_over_a_users_files_or_from_too_little_text(tmp_path, output, cause):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/mine.txt").write_text(RARE)
    refusal = connectary(tmp_path, "reference", "notes", "--output", output, *QUICK, status=2)
    assert cause in said(refusal)
    assert files(tmp_path / "notes") == {"mine.txt": RARE.encode()}
    assert not (tmp_path / "ref").exists()

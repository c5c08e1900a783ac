"""What a user's lexicon says of their own texts, and what is not learnt again."""

import pytest
from tests.cli.running import connectary
from tests.detect.constructed import sentences

from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.storage import reference_lexicon
from connectary.workflow import measuring
from connectary.workflow.reference import reference_measurements
from connectary.workflow.work import WorkFolder

pytestmark = pytest.mark.slow

QUICK = ["--no-model", "--workers", "1"]
LEVELS = {"easy": 2, "middle": 4, "hard": 6}


@pytest.fixture
def project(tmp_path):
    for seed, (level, uses) in enumerate(LEVELS.items()):
        (tmp_path / "texts" / level).mkdir(parents=True)
        (tmp_path / "texts" / level / "a.txt").write_text(
            " ".join(sentences("because", uses, seed))
        )
    return tmp_path


def learnt(project, *arguments):
    connectary(project, "mine", *arguments, *QUICK)
    told = connectary(project, "learn", "--workers", "1").stderr
    return WorkFolder(project / ".connectary").lexicon(), " ".join(told.split())


def forbid_learning(monkeypatch):
    monkeypatch.delattr("connectary.learn.taxonomy.learn.learn_relations")
    monkeypatch.delattr("connectary.evaluation.run.evaluate")


@pytest.mark.parametrize(
    "named", [["texts", "--publish-field", "folder"], [f"texts/{level}" for level in LEVELS]]
)
def test_folders_are_groups_when_the_user_names_them(project, named):
    lexicon, _ = learnt(project, *named)
    assert lexicon.entry("because").sense_uses.parts == {
        "folder": {level: {"reason": uses} for level, uses in LEVELS.items()}
    }


def test_folders_that_nobody_named_divide_nothing(project):
    lexicon, told = learnt(project, "texts")
    assert not lexicon.comparisons and "--publish-field names it: folder" in told


def test_a_few_essays_keep_their_own_senses_beside_the_references_predictions(project, monkeypatch):
    forbid_learning(monkeypatch)
    lexicon, _ = learnt(project, "texts", "--with-reference")
    assert lexicon.relations == reference_lexicon().relations
    assert lexicon.accuracy == reference_lexicon().accuracy
    because, since = lexicon.entry("because"), lexicon.entry("since")
    assert (because.senses, because.sense_uses.corpus) == ({"reason": 1.0}, {"reason": 12})
    assert since.sense_uses.reference["earlier event"] > 10
    assert [one.share for one in since.subentries] == [None] * len(since.subentries)


def test_a_corpus_that_adds_much_to_a_rare_connective_is_pooled(project):
    uses = reference_measurements().uses
    assert uses["seeing as"] < 400
    (project / "rare.txt").write_text(" ".join(sentences("seeing as", 20 + uses["seeing as"] // 3)))
    connectary(project, "mine", "rare.txt", "--with-reference", *QUICK)
    pooled = measuring.MinedFolder(WorkFolder(project / ".connectary")).measurements
    assert pooled.uses["seeing as"] > uses["seeing as"]


def test_a_curators_label_is_applied_without_learning_again(project, monkeypatch):
    before, _ = learnt(project, "texts")
    forbid_learning(monkeypatch)
    (project / "curated").mkdir()
    (project / "curated/attributes.tsv").write_text(
        "connective\tattribute\tvalue\tcurator\tsource\nbecause\ttype\ttemporal\tAda\town\n"
    )
    after, _ = learnt(project, "texts")
    assert after.entry("because").attributes["type"].curated == "temporal"
    assert (after.relations, after.accuracy) == (before.relations, before.accuracy)


def test_the_lexicon_of_a_corpus_with_a_credit_gets_the_results_of_evaluate(project, monkeypatch):
    work, found = WorkFolder(project / ".connectary"), Accuracy(notes=("In full.",))
    connectary(project, "mine", "texts", *QUICK)
    work.amend_recipe(credit="A data set on the Hub.")
    connectary(project, "learn", "--workers", "1")
    monkeypatch.setattr("connectary.evaluation.run.evaluate", lambda *_, **__: found)
    connectary(project, "evaluate")
    assert work.lexicon().accuracy == found

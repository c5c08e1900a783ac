import pytest
from tests.detect.constructed import document

from connectary.detect.detector import Detector
from connectary.learn.examples.labels import ExampleLabel
from connectary.learn.examples.quoting import quote
from connectary.learn.judge import Verdict
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.subentries import ChosenBy, SenseChoice
from connectary.lexicon.uses import id_of
from connectary.mine.miner import Miner

FERRY = "The ferry stayed in the harbour since the wind was too strong."
TOWN = "The town has grown a great deal since the railway was built."
BIRDS = "Many birds fly south in autumn since food becomes very scarce."
UNLESS = "The ferry will stay in the harbour unless the wind drops soon."


def id(text):
    return id_of(text, text.index("since"))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quoting")
    miner = Miner(Detector(load_inventory(), model=False), 100)
    return miner.mine([document([FERRY, TOWN, BIRDS, UNLESS])], folder / "uses")


def reason(probability):
    return Verdict(SenseChoice("reason", probability, ChosenBy.MODEL), ())


class Stored(dict):
    def verdicts(self, uses):
        return self


def shown(quotations, form="since"):
    assert sorted(quotations.examples[form], key=repr) == sorted(
        quotations.concordance[form], key=repr
    )
    return {one.text: (one.sense, one.exemplary, one.labelled) for one in quotations.examples[form]}


def test_labels_overrule_the_model_and_hide_what_is_no_connective(store):
    judge = Stored({id(text): reason(0.99) for text in (FERRY, TOWN, BIRDS)})
    labels = {
        id(TOWN): ExampleLabel("since", "earlier event", True),
        id(BIRDS): ExampleLabel("since", "none", False),
    }
    assert shown(quote(store, judge, labels=labels)) == {
        TOWN: ("earlier event", True, True),
        FERRY: ("reason", False, False),
    }


def test_a_use_in_an_unlisted_sense_is_shown_under_none_of_the_listed(store):
    labels = {id(TOWN): ExampleLabel("since", "other", True)}
    assert shown(quote(store, None, labels=labels))[TOWN] == (None, False, True)


def test_without_labels_only_a_sure_prediction_heads_a_sense(store):
    judge = Stored({id(FERRY): reason(0.99), id(BIRDS): reason(0.6)})
    found = shown(quote(store, judge))
    assert (found[FERRY], found[BIRDS]) == (("reason", True, False), ("reason", False, False))


def test_without_a_judge_a_use_has_the_sense_that_the_detector_gave_it(store):
    quotations = quote(store, None)
    assert shown(quotations, "unless") == {UNLESS: ("negative condition", True, False)}
    found = {use.sentence.text: use.occurrence.sense.kind for use in store.uses("since")}
    assert {text: sense for text, (sense, _, _) in shown(quotations).items()} == found


def test_the_passages_do_not_depend_on_how_many_are_held_at_once(store, monkeypatch):
    together = quote(store, None)
    monkeypatch.setattr("connectary.learn.examples.quoting._AT_ONCE", 1)
    assert quote(store, None) == together and len(together.examples) == 2

from connectary.learn.completing import completed
from connectary.learn.measurements import Summary
from connectary.lexicon.curated import Curated
from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.sources import Corpus
from connectary.lexicon.subentries import Correction
from connectary.lexicon.usage import Usage
from connectary.lexicon.vocabulary import Category

CORPUS = Corpus("Essays", 1, 1)


def entry(form, mix, corrections=None):
    usage = Usage(position={"before both clauses": 0.2, "between the clauses": 0.8})
    learnt = Entry(form=form, slug=form, category=Category.SUBORDINATOR, usage=usage)
    lexicon = Lexicon(version="", corpus=CORPUS, connectives=(learnt,))
    summary = Summary(1, "", CORPUS, {}, {}, {form: mix})
    return completed(lexicon, summary, (), Curated(senses={form: corrections or {}})).entry(form)


def senses(form, mix, corrections=None):
    return entry(form, mix, corrections).subentries


def test_senses_keep_their_numbers_whatever_the_corpus_says():
    since = entry("since", {"earlier event": 0.9, "reason": 0.1})
    found = since.subentries
    assert [one.kind for one in found] == ["reason", "earlier event", "later event"]
    assert [one.share for one in found] == [0.1, 0.9, 0]
    assert list(since.senses) == ["earlier event", "reason"]
    assert not found[0].usage.position


def test_a_share_that_was_not_measured_is_unknown():
    [one] = senses("on condition that", {})
    assert (one.kind, one.share) == ("condition", None)
    assert one.usage.usual_position == "between the clauses"


def test_a_users_own_form_has_the_classifiers_senses_and_says_so():
    [one] = senses("wockerjabby", {"reason": 1.0})
    assert (one.id, one.basis, one.share) == ("wockerjabby_reason", "predicted", 1.0)
    assert (one.gloss, one.constructed_examples) == ("gives the cause or the grounds", ())


def test_a_correction_stands_beside_the_list_and_an_added_sense_comes_last():
    gloss = Correction("gloss", "in my words", "Ann (A)")
    first, _, _, added = senses("since", {"reason": 1.0}, {"result": (gloss,), "reason": (gloss,)})
    assert first.correction("gloss") == gloss and first.gloss != gloss.value
    assert (added.kind, added.basis, added.share) == ("result", "curated", None)

"""The taxonomy that the stored verdicts give a few dozen forms."""

from dataclasses import replace
from functools import cache

import msgspec
import numpy as np
import pytest
from msgspec import structs
from tests.learn.synthetic import synthetic_evidence
from tests.learn.taxonomy.sets import have_sets, said
from tests.learn.taxonomy.test_constraints import pair_of

from connectary.evaluation.relations.gold import without
from connectary.learn.taxonomy.constraints import mentioned
from connectary.learn.taxonomy.learn import learn_relations, place
from connectary.learn.taxonomy.prediction import Prediction
from connectary.learn.taxonomy.probabilities import always_probabilities
from connectary.learn.taxonomy.search import costs_of
from connectary.learn.taxonomy.shares import shares_of
from connectary.lexicon.entries import Pair
from connectary.lexicon.facts import published
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.trials import Often
from connectary.lexicon.vocabulary import Basis, Relation

FORMS = (
    *("accordingly", "although", "and", "as", "because", "but", "even though", "given that"),
    *("hence", "however", "if", "nevertheless", "nonetheless", "obviously", "only if", "seeing as"),
    *("since", "that is", "therefore", "thus", "unless", "whereas", "while", "whilst", "yet"),
)


@cache
def learnt(*curated):
    evidence = synthetic_evidence(forms=FORMS, substitution=False)
    return evidence, learn_relations(evidence, published(), said(*curated))


def words(taxonomy, form, substitute):
    return {r.sense: r.often for r in taxonomy.replacements[form] if r.form == substitute}


def layer(taxonomy, *bases):
    """Each pair with its value of the first of these bases that it has."""
    found = ((p, [v for b in bases if (v := getattr(p.values, b))]) for p in taxonomy.relations)
    return [Pair(pair.a, pair.b, values[0].relation) for pair, values in found if values]


def test_a_word_is_a_fact_about_a_sense_and_the_forms_relation_follows():
    _, taxonomy = learnt()
    found = words(taxonomy, "since", "because")
    assert (found["reason"], found["earlier event"]) == (Often.ALWAYS, Often.NEVER)
    assert found[None] in (Often.USUALLY, Often.SOMETIMES)
    assert pair_of(taxonomy.relations, "since", "because").answer is not Relation.SYNONYM
    assert pair_of(taxonomy.relations, "while", "whilst").answer is Relation.SYNONYM


@pytest.mark.parametrize(("share", "whole"), [(0.02, Often.ALWAYS), (0.2, Often.USUALLY)])
def test_only_a_rare_sense_may_be_an_exception_to_always(share, whole):
    mix = {"concession": 0.8 - share, "contrast": 0.2, "concessive condition": share}
    taxonomy = learn_relations(replace(learnt()[0], senses={"however": mix}), published())
    found = words(taxonomy, "however", "but")
    assert found[None] is whole and found["concessive condition"] is not Often.ALWAYS
    answer = pair_of(taxonomy.relations, "however", "but").answer
    assert (Often.implied_by(answer) is Often.ALWAYS) == (whole is Often.ALWAYS)


def test_no_always_is_predicted_against_the_count_beside_it():
    rows = [row for own in learnt()[1].replacements.values() for row in own]
    always = [r for r in rows if r.often is Often.ALWAYS and r.probability]
    assert len(always) > 30 and all(row.fits > 0.75 * row.tried for row in always)


def test_usually_and_sometimes_agree_with_the_count_beside_them():
    taxonomy = learnt()[1]
    rows = [
        row
        for form, own in taxonomy.replacements.items()
        for row in own
        if row.probability and row.tried and (row.sense or len(words(taxonomy, form, row.form)) < 2)
    ]
    usually = [row.fits / row.tried for row in rows if row.often is Often.USUALLY]
    sometimes = [row.fits / row.tried for row in rows if row.often is Often.SOMETIMES]
    assert max(sometimes) <= 0.5 <= min(usually)


def test_the_predicted_layer_is_consistent_and_states_nothing_under_a_half():
    _, taxonomy = learnt()
    pairs = taxonomy.relations
    assert len(layer(taxonomy, "predicted")) > 200 and have_sets(layer(taxonomy, "predicted"))
    assert min(p.values.predicted.probability for p in pairs if p.values.predicted) >= 0.5
    assert Relation.HYPERNYM not in {pair.relation for pair in pairs}
    assert [(p.a, p.b) for p in pairs] == sorted({(p.a, p.b) for p in pairs})


def test_a_published_pair_forces_nothing_and_stands_beside_what_disputes_it():
    _, taxonomy = learnt()
    assert words(taxonomy, "accordingly", "thus") == {None: Often.ALWAYS}
    pair = pair_of(taxonomy.relations, "obviously", "that is")
    assert (pair.relation, pair.basis, pair.disputed) == (Relation.HYPONYM, Basis.PUBLISHED, True)
    assert pair.answer not in (Relation.SYNONYM, Relation.HYPONYM)
    assert pair.probability is None and "Knott 1996" in pair.values.published.source


def test_a_published_pair_is_tied_to_the_senses_that_it_is_about():
    _, taxonomy = learnt()
    tied = pair_of(taxonomy.relations, "however", "but").values.published.senses
    assert {"however_concession", "however_contrast"} <= set(tied)
    assert not any("condition" in sense for sense in tied)
    assert words(taxonomy, "however", "but")["concessive condition"] is not Often.ALWAYS


def test_published_pairs_stay_even_without_uses_and_inferred_rows_are_never_published():
    pairs = learnt()[1].relations
    pair = pair_of(pairs, "after", "when")
    assert (pair.answer, pair.answer_basis, pair.values.predicted) == ("hyponym", "published", None)
    assert words(learnt()[1], "after", "when") == {None: Often.ALWAYS}
    assert not any("inferred" in pair.source for pair in pairs if pair.source)


def test_where_the_two_sources_disagree_both_are_kept():
    disputed = [pair for pair in learnt()[1].relations if pair.dissent]
    assert disputed
    for pair in disputed:
        assert "Knott" in pair.dissent.source and pair.dissent.relation is not pair.relation


def test_a_pairs_probability_is_the_same_whatever_is_published_of_its_forms():
    forms = tuple(mentioned(published().knott))
    evidence = synthetic_evidence(forms=forms, substitution=False)
    table = shares_of(evidence)
    told, untold = (
        always_probabilities(table, evidence, tables)
        for tables in (published(), without(published(), ["however"]))
    )
    own = table.forms.index("however")
    assert np.allclose(told[table.rows_of(own)], untold[table.rows_of(own)], atol=1e-4)
    assert np.allclose(told[:, own], untold[:, own], atol=1e-4)
    assert not np.allclose(told, untold, atol=1e-4)  # they do teach the other pairs


def test_with_no_passage_that_fits_nothing_is_said_to_replace_anything():
    evidence, _ = learnt()
    table = shares_of(evidence)
    untried = replace(table, fits=0 * table.fits, tried=0 * table.tried)
    relations = Prediction(untried, evidence, published()).relations
    assert set(np.unique(relations)) == {-1, 4}  # unknown and exclusive


def test_a_second_run_gives_the_same_bytes():
    evidence, taxonomy = learnt()
    again = learn_relations(replace(evidence), published())
    assert msgspec.json.encode(again) == msgspec.json.encode(taxonomy)


@pytest.mark.parametrize(
    "lines",
    [
        ("if synonym because",),
        ("while exclusive whilst", "unless hyponym hence"),
        ("wockerjabby hyponym thus", "wockerjabby hyponym unless", "since contingent if"),
    ],
)
def test_curated_relations_are_the_answer_and_withdraw_the_predictions_against_them(lines):
    _, taxonomy = learnt(*lines)
    assert have_sets(layer(taxonomy, "curated", "predicted"))
    for line in said(*lines):
        pair = pair_of(taxonomy.relations, line.a, line.b)
        assert (pair.answer, pair.answer_basis) == (line.relation, Basis.CURATED)
        assert words(taxonomy, line.a, line.b)[None] is Often.implied_by(line.relation)
    named = mentioned(said(*lines))
    before, after = (
        {pair for pair in layer(one, "predicted") if pair.a not in named and pair.b not in named}
        for one in (learnt()[1], taxonomy)
    )
    assert before == after


def test_a_curators_value_stands_beside_the_other_two():
    pair = pair_of(learnt("whereas exclusive and")[1].relations, "whereas", "and")
    assert (pair.basis, pair.relation, pair.published) == ("curated", "exclusive", "hyponym")
    assert pair.values.published.relation is Relation.HYPONYM
    plain, curated = (
        pair_of(learnt(*lines)[1].relations, "while", "whilst").values
        for lines in ((), ("while exclusive whilst", "unless hyponym hence"))
    )
    assert structs.replace(curated, curated=None) == plain


def test_a_curator_who_agrees_with_a_published_relation_keeps_their_name():
    pair = pair_of(learnt("and hypernym whereas")[1].relations, "whereas", "and")
    assert (pair.basis, pair.answer, pair.disputed) == (Basis.PUBLISHED, Relation.HYPONYM, False)
    assert pair.values.curated.source == "relations.tsv:2" and "relations.tsv:2" in pair.source


def test_a_form_with_too_few_uses_is_placed_by_its_verdicts():
    evidence, _ = learnt()
    few = replace(evidence, profiles=evidence.profiles.rows(["because", "if"]), labelled=True)
    pair = pair_of(learn_relations(few, published()).relations, "nevertheless", "nonetheless")
    assert pair.values.predicted.relation is Relation.SYNONYM


def test_placing_gives_one_forms_pairs_with_the_closest_first():
    evidence, taxonomy = learnt()
    placed = place(evidence, published(), taxonomy.relations, "whilst").relations
    assert all("whilst" in (pair.a, pair.b) for pair in placed)
    assert placed[0].relation in (Relation.SYNONYM, Relation.HYPONYM)
    assert placed[-1].relation is Relation.EXCLUSIVE


def test_the_likeliest_relation_is_the_cheapest():
    chances = np.random.default_rng(0).dirichlet(np.ones(5), (20, 20))
    assert (costs_of(chances).argmin(axis=2) == chances.argmax(axis=2)).all()


def test_an_adverbial_is_replaced_by_the_adverbial_sense_of_a_preposition():
    lexicon = reference_lexicon()
    assert lexicon.replacement("for another thing", "besides").form_sense == "further argument"
    assert lexicon.replacement("in addition to", "besides").form_sense == "addition"

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from tests.learn.synthetic import synthetic_evidence

from connectary.evaluation.attributes.site import thinned
from connectary.learn.similarity import Similarity, similarity
from connectary.lexicon.facts import published
from connectary.lexicon.vocabulary import Category, Connective, Relation
from connectary.mine.features.profiles import Profiles


@pytest.mark.parametrize("substitution", [True, False])
def test_synonyms_are_more_alike_than_exclusive_connectives(substitution):
    alike = similarity(synthetic_evidence(substitution=substitution, senses=substitution))

    def mean(relation):
        pairs = [s for s in published().statements if s.relation is relation]
        return np.mean([alike.between(pair.a, pair.b) for pair in pairs])

    assert mean(Relation.SYNONYM) > mean(Relation.EXCLUSIVE) + 0.2
    assert alike.matrix == pytest.approx(alike.matrix.T)
    assert 0 <= alike.matrix.min() < alike.matrix.max() == 1


def test_a_connective_that_the_head_cannot_name_still_has_its_neighbours():
    neighbours = similarity(synthetic_evidence(unseen=("although",))).neighbours("although", 3)
    assert "even though" in [neighbour.form for neighbour in neighbours]
    assert neighbours[0].similarity >= neighbours[1].similarity >= neighbours[2].similarity
    assert all(n.interval[0] < n.similarity < n.interval[1] for n in neighbours)


def test_the_intervals_cover_what_another_sample_gives():
    evidence = synthetic_evidence(substitution=False, uses=3000)
    counts = evidence.profiles.counts.toarray()

    def sample(seed):
        drawn = csr_array(np.random.default_rng(seed).poisson(counts))
        return similarity(replace(evidence, profiles=replace(evidence.profiles, counts=drawn)))

    one, other = sample(1), sample(2)
    pairs = np.triu_indices(len(one.forms), 1)
    gaps = (one.matrix - other.matrix)[pairs] / np.hypot(one.errors, other.errors)[pairs]
    assert 0.8 < gaps.std() < 1.2


def test_rare_connectives_neighbours_are_not_just_the_commonest():
    evidence = synthetic_evidence(substitution=False, uses=3000)
    many, few = evidence.profiles, thinned(evidence.profiles, 25)
    rare = set(many.forms[::2])
    source = {form: few if form in rare else many for form in many.forms}
    profiles = Profiles.of(
        {form: source[form].row(form) for form in many.forms},
        {form: source[form].uses[row] for row, form in enumerate(many.forms)},
    )
    alike = similarity(replace(evidence, profiles=profiles))
    found = [n.form in rare for form in sorted(rare) for n in alike.neighbours(form, 5)]
    assert 0.2 < np.mean(found) < 0.7


def test_what_all_adverbials_share_does_not_part_them_from_conjunctions():
    evidence = synthetic_evidence()
    adverbials = evidence.forms[::2]
    inventory = {form: Connective(form, Category.SUBORDINATOR) for form in evidence.forms}
    inventory |= {form: Connective(form, Category.ADVERBIAL) for form in adverbials}
    side = np.array([form in adverbials for form in evidence.forms])
    logs = evidence.substitution.log_probability - 8 * np.not_equal.outer(side, side)
    judged = replace(evidence.substitution, log_probability=logs)
    alike = similarity(replace(evidence, inventory=inventory, substitution=judged))
    nearest = [alike.neighbours(form, 1)[0].form in adverbials for form in adverbials]
    assert np.mean(nearest) < 0.7


def test_clusters_join_at_their_mean_distance():
    matrix = np.array([[1, 0.9, 0.2], [0.9, 1, 0.4], [0.2, 0.4, 1]])
    root = Similarity(("although", "though", "if"), matrix, np.zeros((3, 3))).hierarchy()
    inner = next(child for child in root.children if child.children)
    assert (sorted(inner.forms), inner.distance, root.distance) == (
        ["although", "though"],
        0.1,
        0.7,
    )


@pytest.mark.parametrize("forms", [("and",), ("and", "but")])
@pytest.mark.parametrize("uses", [3, 400])
def test_a_corpus_with_hardly_any_connectives_gives_what_it_can(forms, uses):
    alike = similarity(synthetic_evidence(forms=forms, uses=uses, senses=True))
    counted = list(forms) if uses > 3 else []
    assert sorted(alike.hierarchy().forms) == counted
    assert [neighbour.form for neighbour in alike.neighbours("and", 5)] == counted[1:]
    assert alike.between("and", "lest") is None

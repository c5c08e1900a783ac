from dataclasses import replace

import msgspec
import pytest
from tests.learn.synthetic import synthetic_evidence

from connectary.learn.attributes.prediction import predict_attributes
from connectary.lexicon.facts import Label, published
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.vocabulary import Attribute
from connectary.workflow.reference import reference_measurements

LABELS = published().labels
POLARITY, VERIDICALITY, TYPE, DIRECTION = Attribute


def labels_of(*attributes):
    return [label for label in LABELS if label.attribute in attributes]


@pytest.fixture(scope="module")
def evidence():
    synthetic = synthetic_evidence(senses=True, extra=12)
    senses = {
        "since": {"reason": 0.6, "earlier event": 0.4},
        "because": {"reason": 0.93, "earlier event": 0.07},
        "but": {"concession": 0.55, "contrast": 0.45},
        "extra 0": {"addition": 0.9, "elaboration": 0.1},
        "extra 1": {"result": 1.0},
        "extra 2": {"result": 1.0},
        "extra 3": {"concession": 1.0},
    }
    sure = {form: {kind: int(50 * its[kind]) for kind in its} for form, its in senses.items()}
    return replace(synthetic, senses=synthetic.senses | senses, sure=sure)


@pytest.fixture(scope="module")
def judgements(evidence):
    return predict_attributes(evidence, LABELS)


def test_every_connective_gets_four_judgements_each_with_a_reason(evidence, judgements):
    assert tuple(judgements) == evidence.forms
    for own in judgements.values():
        assert tuple(own) == tuple(Attribute)
        for judgement in own.values():
            assert judgement.reasons
            assert judgement.published is None
            assert (judgement.predicted is None) == (judgement.probability is None)
            assert judgement.predicted is None or 0.5 <= judgement.probability < 1


def test_no_connective_is_given_as_its_own_example(judgements):
    assert not any(form in j.like for form, own in judgements.items() for j in own.values())


@pytest.mark.parametrize("form", ["if", "even though"])
def test_a_connectives_own_labels_have_no_bearing_on_its_judgements(evidence, judgements, form):
    def another(label):
        values = label.attribute.values
        return msgspec.structs.replace(label, value=values[values.index(label.value) - 1])

    changed = [another(label) if label.form == form else label for label in LABELS]
    after = predict_attributes(evidence, changed)
    assert after[form] == judgements[form]
    assert after != judgements


def test_a_connective_is_mixed_only_where_its_senses_differ(judgements):
    since = judgements["since"]
    assert [j.predicted for j in since.values()] == ["positive", "veridical", "mixed", "forward"]
    assert "“reason” (60% of uses)" in since[TYPE].reasons[0]
    assert "“earlier event” (40% of uses)" in since[TYPE].reasons[0]


def test_each_sense_has_its_own_value_and_a_mixed_form_names_the_likelier(judgements):
    since = judgements["since"][TYPE]
    values = {kind: one.value for kind, one in since.by_sense.items()}
    assert values == {"reason": "causal", "earlier event": "temporal"}
    assert since.usual.value == "causal"
    assert since.usual.probability < since.by_sense["reason"].probability


@pytest.mark.parametrize("sure", [{}, {"reason": 500}, {"reason": 500, "earlier event": 2}])
def test_mixed_needs_sure_uses_of_both_senses(evidence, sure):
    since = predict_attributes(replace(evidence, sure={"since": sure}), [])["since"][TYPE]
    assert since.predicted == "causal"
    assert "temporal as “earlier event” (40% of uses), but too few uses" in since.reasons[-1]


def test_a_rare_second_sense_or_a_shade_of_the_first_makes_nothing_mixed(judgements):
    assert judgements["because"][TYPE].predicted == "causal"
    assert judgements["but"][TYPE].predicted != "mixed"


def test_direction_is_not_applicable_to_additive_connectives_alone(judgements):
    assert judgements["extra 0"][TYPE].predicted == "additive"
    for own in judgements.values():
        assert (own[TYPE].predicted == "additive") == (own[DIRECTION].predicted == "not-applicable")


def test_a_curators_mixed_label_teaches_nothing():
    evidence, labels = synthetic_evidence(substitution=False), labels_of(TYPE)
    with_mixed = [*labels, Label("since", TYPE, "mixed", "a curator")]
    assert predict_attributes(evidence, with_mixed) == predict_attributes(evidence, labels)


def test_with_no_labels_the_senses_decide_and_with_no_senses_either_it_says_so(evidence):
    assert predict_attributes(evidence, [])["because"][DIRECTION].predicted == "forward"
    for judgement in predict_attributes(synthetic_evidence(), [])["because"].values():
        assert judgement.predicted is None
        assert "None of its senses is known" in judgement.reasons[0]


def test_a_form_with_no_senses_is_predicted_as_if_no_form_had_any(evidence):
    senses = {form: mix for form, mix in evidence.senses.items() if form != "unless"}
    unless = predict_attributes(replace(evidence, senses=senses), labels_of(POLARITY))["unless"]
    assert unless == predict_attributes(replace(evidence, senses={}), labels_of(POLARITY))["unless"]
    assert unless[POLARITY].predicted == "negative"


def test_labels_of_one_value_alone_teach_nothing(evidence):
    forward = [label for label in labels_of(DIRECTION) if label.value == "forward"]
    assert predict_attributes(evidence, forward) == predict_attributes(evidence, [])


def test_counts_alone_judge_an_adverbial_only_once_adverbials_are_labelled():
    evidence, labels = synthetic_evidence(substitution=False, extra=12), labels_of(POLARITY)
    assert predict_attributes(evidence, labels)["extra 0"][POLARITY].predicted is None
    more = [Label(f"extra {n}", POLARITY, "positive", "a publication") for n in range(1, 9)]
    assert predict_attributes(evidence, labels + more)["extra 0"][POLARITY].predicted


def test_a_corpus_with_no_usable_connective_gets_no_judgements():
    assert predict_attributes(synthetic_evidence(uses=3, senses=True), LABELS) == {}


@pytest.fixture(scope="module")
def reference():
    return predict_attributes(reference_measurements().evidence(load_inventory()), LABELS)


@pytest.mark.parametrize(
    ("form", "attribute", "value"),
    [
        ("nor", POLARITY, "positive"),
        ("neither ... nor", POLARITY, "positive"),
        ("till", POLARITY, "negative"),
        ("in order to", VERIDICALITY, "non-veridical"),
        ("with the aim of", VERIDICALITY, "non-veridical"),
        ("although", POLARITY, "negative"),
        ("although", TYPE, "causal"),
        ("nevertheless", TYPE, "causal"),
        ("since", TYPE, "mixed"),
    ],
)
def test_values_from_the_reference_corpus(reference, form, attribute, value):
    assert reference[form][attribute].predicted == value


def test_a_published_value_passes_to_a_synonym_and_the_list_is_said_to_differ(reference):
    till = reference["till"][POLARITY]
    assert "until" in till.like
    assert "The model-labelled list has it positive" in till.reasons[-1]


def test_a_form_has_a_value_of_one_of_its_senses_or_senses_that_differ(reference):
    for form, own in reference.items():
        for judgement in own.values():
            values = {one.value for one in judgement.by_sense.values()}
            assert judgement.reasons, form
            if judgement.predicted == "mixed":
                assert len(values) > 1 and "senses differ" in judgement.reasons[0], form
            elif judgement.predicted:
                assert judgement.predicted in values, form

import re
from dataclasses import replace

from tests.learn.synthetic import synthetic_evidence

from connectary.learn.attributes.prediction import predict_attributes
from connectary.lexicon.facts import published
from connectary.mine.features.profiles import words_in


def test_a_word_met_only_in_private_text_is_learnt_from_but_never_given_as_a_reason():
    public = synthetic_evidence(substitution=False)
    words = words_in(public.profiles.features)
    private = replace(public, profiles=replace(public.profiles, private_words=words))

    def learnt(evidence):
        predictions = predict_attributes(evidence, published().labels)
        judgements = [one for own in predictions.values() for one in own.values()]
        reasons = " ".join(reason for one in judgements for reason in one.reasons)
        return [one.predicted for one in judgements], words & set(re.findall("“(.+?)”", reasons))

    (values, named), (private_values, privately_named) = learnt(public), learnt(private)
    assert named and not privately_named
    assert values == private_values

from functools import cache

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.metrics import cohen_kappa_score
from tests.learning.synthetic import dealt_out_wrongly, synthetic_evidence

from connectary.experiments.relations import evaluate_relations
from connectary.experiments.relations.extension import WITH_FOLD_PRIOR
from connectary.experiments.relations.gold import Gold
from connectary.experiments.relations.held_out import HeldOut
from connectary.experiments.relations.insertions import insertions
from connectary.experiments.relations.metrics import KINDS
from connectary.lexicon.facts import published
from connectary.lexicon.vocabulary import Relation
from connectary.progress import silent
from connectary.taxonomy.codes import UNKNOWN
from connectary.taxonomy.ensemble import Ensemble
from connectary.taxonomy.pairs.cues import CueSource

FORMS = (
    *("although", "and", "but", "but then", "despite the fact that", "even though", "except"),
    *("much as", "notwithstanding that", "now", "now that", "only if", "whereas", "yet"),
)


@cache
def evaluated(**options):
    return evaluate_relations(synthetic_evidence(forms=FORMS), published(), **options)


def only_fold(gold, form):
    gold.folds = [fold for fold in gold.folds if gold.forms[fold.held_out] == form]
    return gold


def test_every_experiment_reports_figures_with_n_baseline_and_interval():
    results = evaluated().results
    assert {(result.experiment, result.task) for result in results if result.headline} == {
        (7, "variance"),
        (8, "pseudodisambiguation"),
        (9, "hyponymy-order"),
        (10, "taxonomy"),
        (11, "ensemble"),
    }
    assert all(r.n > 0 and r.interval[0] <= r.value <= r.interval[1] for r in results)
    assert not any(result.headline and result.optimistic for result in results)
    assert len({(r.task, r.system, r.metric) for r in results}) == len(results)
    assert (
        msgspec.json.decode(msgspec.json.encode(evaluated()), type=type(evaluated())) == evaluated()
    )


def test_the_headline_rows_are_the_same_on_their_own():
    headlines = tuple(result for result in evaluated().results if result.headline)
    assert evaluated(headline_only=True).results == headlines


def test_evidence_that_reflects_meaning_beats_the_baselines():
    first = {r.task: r for r in reversed(evaluated().results) if r.headline}
    assert first["taxonomy"].metric == "kappa"
    for task in "pseudodisambiguation", "hyponymy-order", "taxonomy", "ensemble":
        assert first[task].value > first[task].baseline
    # The site's prior is for all pairs, which are mostly exclusive, and these are picked for being
    # alike. Eleven hyponyms leave no room for a margin over frequency, which gets nine.
    fitting = [r for r in evaluated().results if r.system == WITH_FOLD_PRIOR]
    assert [r.metric for r in fitting] == ["kappa", "accuracy"]
    assert all(r.value > r.baseline + 0.15 for r in (*fitting, first["pseudodisambiguation"]))
    assert first["hyponymy-order"].value > 0.9


def test_the_tallies_are_the_columns_of_the_confusion_matrix():
    found = evaluated()
    rows = next(table.rows for table in found.tables if table.header[0] == "Gold")
    counts = np.array([row[1:] for row in rows], int)
    for tally, codes in zip(found.tallies, KINDS.values(), strict=True):
        assert tally.right == counts[codes, codes].sum()
        assert tally.predictions / 2 <= tally.pairs <= tally.predictions == counts[:, codes].sum()


def test_a_fold_knows_nothing_that_was_derived_through_the_held_out_connective():
    gold = Gold(synthetic_evidence(forms=FORMS), published())
    fold = only_fold(gold, "but").folds[0]
    through_but = gold.forms.index("except"), gold.forms.index("yet")
    assert gold.codes[through_but] != UNKNOWN
    assert fold.known[through_but] == UNKNOWN
    assert (fold.known[fold.held_out, fold.partners] == UNKNOWN).all()
    assert "but" not in {label.form for label in fold.published.labels}


def test_the_held_out_connectives_own_relations_and_labels_change_none_of_its_predictions():
    real = published()
    falsified = replace(
        real,
        statements=tuple(
            replace(s, relation=Relation.CONTINGENT) if "yet" in (s.a, s.b) else s
            for s in real.statements
        ),
        labels=tuple(
            replace(label, value=next(v for v in label.attribute.values if v != label.value))
            if label.form == "yet"
            else label
            for label in real.labels
        ),
    )
    answers = []
    for tables in real, falsified:
        gold = only_fold(Gold(synthetic_evidence(forms=FORMS), tables), "yet")
        gold.folds = [
            type(f)(f.held_out, np.arange(13), f.published, f.allowed) for f in gold.folds
        ]
        ours = HeldOut(gold, Ensemble(gold.evidence, gold.forms)).predictions(fold_prior=True)
        answers.append([*ours, *insertions(gold, silent)])
    assert all(np.array_equal(*both) for both in zip(*answers, strict=True))


def test_profiles_dealt_out_to_the_wrong_connectives_score_what_no_evidence_does():
    def score(evidence, sources):
        gold = Gold(evidence, published())
        held_out = HeldOut(gold, Ensemble(evidence, gold.forms), [frozenset(sources)])
        return cohen_kappa_score(gold.relations, held_out.predictions(fold_prior=True).relations)

    evidence = synthetic_evidence(forms=FORMS)
    # Holding out a connective tilts the prior against it, so the forms alone can score below 0.
    nothing = max(score(evidence, [CueSource.FORM]), 0)
    shuffled = np.mean([score(dealt_out_wrongly(evidence, seed), CueSource) for seed in range(4)])
    assert shuffled < nothing + 0.1
    assert score(evidence, CueSource) > nothing + 0.3


@pytest.mark.parametrize(("forms", "first"), [(("hence",), 7), (("and", "but", "or"), 8)])
def test_with_too_few_gold_pairs_it_says_so_and_runs_the_rest(forms, first):
    found = evaluate_relations(synthetic_evidence(forms=forms, substitution=False), published())
    assert {result.experiment for result in found.results} == set(range(7, first))
    assert f"Experiments {first} to 11 need 20 gold pairs" in found.notes[-1]
    assert "of 216 gold pairs" in found.notes[0]

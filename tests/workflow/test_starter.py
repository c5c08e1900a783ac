"""The results that ship for the starter corpus. To renew them, run:

python -m connectary.cli.training starter
"""

from dataclasses import replace

import pytest
from tests.detect.constructed import default_detector

from connectary.corpus.starter import read_starter
from connectary.detect.detector import USES
from connectary.files.cache import Cache
from connectary.learn.examples.labels import starter_labels
from connectary.learn.examples.quoting import quote
from connectary.learn.judge import CACHED_VERDICTS, Judge
from connectary.mine.miner import Miner
from connectary.workflow.starter import starter_samples, with_starter_results
from connectary.workflow.work import MAX_USES

pytestmark = pytest.mark.slow

FORMS = ["since", "unless", "whereas"]
STALE = "The starter's results are stale. Run: python -m connectary.cli.training starter"


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    """A few forms' passages as the default build gets them, and what it had to compute."""
    cache = with_starter_results(Cache())
    assert cache.precomputed, STALE
    detector = replace(default_detector(), cache=cache)
    miner = Miner(detector, MAX_USES, only=FORMS, known=starter_samples())
    store = miner.mine(read_starter(), tmp_path_factory.mktemp("starter"))
    lines = quote(store, Judge(cache), labels=starter_labels()).concordance
    judged = (line for own in lines.values() for line in own if line.substitutes is not None)
    return store, {line.id: line for line in judged}, cache.added


def test_the_default_build_finds_its_uses_and_verdicts_shipped(shipped):
    _, verdicts, computed = shipped
    assert verdicts and (computed[USES], computed[CACHED_VERDICTS]) == (0, 0), STALE


def test_a_sample_of_the_concordance_is_what_the_model_finds_afresh(shipped):
    store, _, _ = shipped
    assert all(len(store.hits(f)) == len(starter_samples()[f].sources) for f in FORMS), STALE
    hits = [hit for form in FORMS for hit in store.hits(form)[::15]]
    analyses = default_detector().analyse((hit.sentence, hit.previous) for hit in hits)
    found = [
        (hit.spans, hit.sense) in [(one.spans, one.sense.kind) for one in analysis.found]
        for hit, analysis in zip(hits, analyses, strict=True)
    ]
    assert len(found) > 30 and found.count(False) <= 2, STALE


def test_a_sample_is_what_the_model_computes_afresh(shipped):
    """Another processor rounds differently, which may tip a close call."""
    store, verdicts, _ = shipped
    uses = [use for form in FORMS for use in store.uses(form) if use.id in verdicts][::2]
    sentences = ((use.sentence.text, use.previous and use.previous.text) for use in uses)
    found = [
        (use.occurrence.spans, use.occurrence.sense.kind)
        in [(one.spans, one.sense.kind) for one in analysis.found]
        for use, analysis in zip(uses, default_detector().analyse(sentences), strict=True)
    ]
    assert len(found) > 20 and found.count(False) <= 1, STALE
    ours, theirs = (
        {(use.id, form) for use in uses for form in own[use.id].substitutes}
        for own in (Judge().verdicts(uses), verdicts)
    )
    assert len(ours ^ theirs) < len(ours) / 20, STALE

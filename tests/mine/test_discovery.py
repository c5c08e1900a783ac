from tests.detect.constructed import CLAUSES

from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.sources import Source
from connectary.mine.discovery import discover

NEW = "on the pretext that"


def test_a_string_scores_higher_where_known_connectives_share_its_words():
    she = [clause for clause in CLAUSES if clause.startswith("she ")]
    source = Source("constructed", "Constructed")
    sentences = {f"{CLAUSES[n].capitalize()}, {NEW} {she[n]}.": source for n in range(8)}

    def score(known):
        found = discover(sentences, {known: load_inventory()[known]})
        return next(one.score for one in found if one.form == NEW)

    assert score("on the grounds that") > score("because") > 0

from connectary.lexicon.comparison import OTHERS, Comparison
from connectary.lexicon.sources import Source
from connectary.site.views.groups import Facet


def test_a_source_is_in_the_group_that_its_counts_are_in():
    facet = Facet("author", 0, Comparison("author", False, {"Ann": 900, OTHERS: 100}, ()))
    authors = "ANN", "Bo", None
    groups = [facet.group_of(Source("id", "title", author=name)) for name in authors]
    assert groups == ["Ann", OTHERS, ""]

import pytest

from connectary.lexicon.sources import Source
from connectary.site.views.concordance import QuotedSource


def short_credit(licence):
    return "Tides" + QuotedSource.of(Source("a", "Tides", licence=licence), 0, ()).details


@pytest.mark.parametrize(
    "licence",
    ["CC BY 4.0", "cc-by-sa", "Creative Commons Attribution-Share Alike 4.0", "OGL v3.0", "GFDL"],
)
def test_a_short_credit_names_a_licence_however_it_is_spelt(licence):
    assert short_credit(licence) == f"Tides ({licence})"


@pytest.mark.parametrize("licence", ["Public domain", "CC0 1.0", None])
def test_a_short_credit_says_nothing_of_the_public_domain(licence):
    assert short_credit(licence) == "Tides"

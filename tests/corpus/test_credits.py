import pytest

from connectary.corpus.credits import Credits
from connectary.lexicon.sources import Source


def source(**fields):
    return Credits().source(fields, Source("a.jsonl", "a"), 1)


@pytest.mark.parametrize(
    "written",
    [
        2004,
        2004.0,
        "2004-11-19T10:00Z",
        "19/11/2004",
        "Nov. 19, 2004",
        "c. 2004",
        "2,004",
        "2004–05",
        20041119,
        1100858400,
        "1100858400000",
    ],
)
def test_a_year_is_read_however_it_is_spelt(written):
    assert source(Year=written).year == source(date=written).year == 2004


@pytest.mark.parametrize("written", ["11/19/04", "unknown", None, float("nan"), 123456, True])
def test_a_doubtful_year_is_never_guessed(written):
    assert source(date=written).year is None


@pytest.mark.parametrize("no", [False, 0, 0.0, "false", "FALSE", " No ", "n", "off", "FALSCH", "?"])
def test_text_is_hidden_however_false_is_spelt(no):
    assert not source(Display=no).display


@pytest.mark.parametrize("yes", [True, 1, "TRUE", "yes", "", None])
def test_text_is_shown_if_display_is_true_or_blank(yes):
    assert source(display=yes).display


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///a", "//example.org", "http://", 7])
def test_a_link_is_only_ever_http(url):
    assert source(url=url).url is None


def test_a_link_loses_its_password():
    assert source(url="https://ann:secret@example.org/a@b").url == "https://example.org/a@b"


def test_short_scalars_are_kept_and_paths_and_long_fields_are_not():
    found = source(
        License="CC0",
        authors=["Ann", "Bo"],
        Speaker_Age=41,
        summary="word " * 50,
        path="C:\\Users\\ann\\a.txt",
        tokens=[1, 2],
    )
    assert (found.licence, found.author) == ("CC0", "Ann, Bo")
    assert found.fields == {"speaker_age": "41"}


def test_two_ways_to_type_an_accent_give_one_value():
    assert source(school="Lyce\u0301e").fields == {"school": "Lyc\u00e9e"}

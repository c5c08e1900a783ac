import pytest
from msgspec.structs import replace

from connectary.lexicon.register import (
    form_register,
    reference_genres,
    register_of,
    registers_named,
    sense_register,
)
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.subentries import Correction


@pytest.mark.parametrize(
    ("conversation", "formal", "books", "register"),
    [
        (2, 70, 65, "formal"),  # nevertheless
        (260, 2, 17, "conversational"),  # like
        (4300, 490, 560, "neutral"),  # because: commonest in talk, but at home in any prose
        (2, 4, 140, "neutral"),  # as though: common in old books, and alive today
        (0, 1, 40, None),  # alive too, but too rare today to tell more
        (20, 2, 15, "neutral"),  # the moment: rare in formal prose, but not in other writing
        (0, 0.8, 0.3, None),  # too few uses to tell
        (0.3, 1.5, 0, None),
    ],
)
def test_rates_by_style_give_a_register(conversation, formal, books, register):
    styles = {"conversation": conversation, "formal": formal, "books": books, None: 0}
    rates = {name: styles[genre.style] for name, genre in reference_genres().items()}
    assert register_of(rates) == register


@pytest.mark.parametrize(
    ("rates", "register"),
    [
        ({"fiction": 20, "non-fiction": 6}, "literary"),
        ({"fiction": 6, "non-fiction": 20}, "dated"),
        ({"fiction": 6, "non-fiction": 20, "hearing/briefing": 1}, None),
        ({"science/technical": 200, "speech": 3, "encyclopedia": 7, "conversation": 2}, None),
        ({"encyclopedia": 8, "speech": 2, "fiction": 5}, None),  # only to
    ],
)
def test_each_genre_can_bear_out_or_rule_out_a_register(rates, register):
    assert register_of(dict.fromkeys(reference_genres(), 0) | rates) == register


@pytest.mark.parametrize(
    ("gloss", "named"),
    [
        ("in formal or literary style", ("formal", "literary")),
        ("Informally says so; mostly in speech", ("conversational", "conversational")),
        ("less formal than its synonyms", ()),
        ("the last point in a list, speech or argument", ()),
        ("though not officially or in name", ()),
    ],
)
def test_a_gloss_names_a_register_only_in_so_many_words(gloss, named):
    assert registers_named(gloss) == named


@pytest.fixture(scope="module")
def lexicon():
    return reference_lexicon()


def test_a_gloss_leads_where_it_contradicts_the_rates_and_the_two_stay_apart(lexicon):
    lest = lexicon.entry("lest")
    (sense,) = lest.subentries
    assert sense_register(lest, sense) == ("formal", "model-labelled", "neutral")
    for gloss, found in ("archaic", ("dated", "curated")), ("in case", ("neutral", "measured")):
        curated = replace(sense, corrections=(Correction("gloss", gloss, "Ada Moss"),))
        assert sense_register(lest, curated) == (*found, "neutral")


@pytest.mark.parametrize(
    ("register", "forms"),
    [
        ("formal", "although, whilst, notwithstanding that, moreover, nevertheless, thus"),
        ("conversational", "cos, cause, cuz, anyhow, mind you, plus"),
        ("neutral", "because, since, whereas, as though, besides, of course, too"),
    ],
)
def test_the_registers_of_the_reference(lexicon, register, forms):
    assert {form_register(lexicon.entry(form)).label for form in forms.split(", ")} == {register}


def test_no_ordinary_word_of_the_reference_is_literary_or_dated(lexicon):
    bookish = {
        entry.form
        for entry in lexicon.connectives
        for sense in entry.subentries
        if sense_register(entry, sense).label in ("literary", "dated")
    }
    assert bookish == {"the instant", "save that", "supposing that"}


def test_another_corpuss_genres_give_no_register_whatever_they_are_called():
    assert register_of({"speech": 900.0, "conversation": 1.0}) is None

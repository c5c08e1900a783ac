import pytest

from connectary.english.safety import has_contact_details, is_offensive


@pytest.mark.parametrize(
    "text",
    [
        "Write to jo@example.org today.",
        "Write to jo [at] example.org today.",
        "Follow @jo_smith today.",
        "Ring (202) 555-0143 today.",
        "Ring +44 20 7946 0018 today.",
        "Ring 555-0143 today.",
        "She lives at 12 Acacia Avenue now.",
        "Send it to ZZ1 2AB today.",
        "See https://example.org/jo for more.",
    ],
)
def test_contact_details_are_found(text):
    assert has_contact_details(text)


@pytest.mark.parametrize(
    "text", ["It lasted from 1914-1918.", "It cost $1,250,000,000.", "In 1929 prices fell by 12%."]
)
def test_dates_and_sums_are_no_contact_details(text):
    assert not has_contact_details(text)


@pytest.mark.parametrize(
    "text", ["The SAVAGES came.", "a half-breed’s horse", "the colored people", "What idiotic luck"]
)
def test_demeaning_terms_are_found_in_any_case_and_ending(text):
    assert is_offensive(text)


@pytest.mark.parametrize("text", ["Japan grows grapes.", "a spice for the class", "colored paper"])
def test_part_of_a_word_or_phrase_is_not_offensive(text):
    assert not is_offensive(text)

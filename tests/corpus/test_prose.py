import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from connectary.corpus.prose import LONGEST_DOCUMENT, pieces, unwrap

WORDS = st.sampled_from(
    ["even", "though", "well-known", "rain.", "“So", "if”", "pre- and", "-", "a"]
)
PARAGRAPHS = st.lists(
    st.lists(WORDS, min_size=1, max_size=40).map(" ".join), min_size=1, max_size=4
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(PARAGRAPHS, st.integers(20, 80), st.sampled_from(["\n", "\r\n", "\r", " \n  "]))
def test_wrapped_text_gives_the_paragraphs_of_unwrapped(paragraphs, width, ending):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert unwrap(wrapped.replace("\n", ending)) == "\n\n".join(paragraphs)


def test_a_typesetters_hyphen_goes_where_the_text_knows_the_whole_word():
    assert unwrap("Although so, although not, al-\nthough well-\nknown, un\u00ad\nless") == (
        "Although so, although not, although well-known, unless"
    )


def test_invisible_marks_cannot_hide_a_connective():
    assert unwrap("\x1b[32mbe\u00adcause\x1b[0m \ufeffit\0") == "because it"


def test_a_long_text_is_cut_between_paragraphs_whatever_its_blocks():
    text = "\n\n".join(f"Paragraph {n} starts. It ends here." for n in range(20_000))
    cut = list(pieces(text))
    assert len(cut) > 1 and "\n\n".join(cut) == text
    assert list(pieces(text[i : i + 70_001] for i in range(0, len(text), 70_001))) == cut


def test_text_with_nowhere_to_cut_is_cut_all_the_same():
    assert [len(piece) for piece in pieces("a" * (LONGEST_DOCUMENT + 5))] == [LONGEST_DOCUMENT, 5]

from hypothesis import given, settings
from hypothesis import strategies as st
from tests.site.sample import example

from connectary.site.views.passages import in_context, segments

SPANS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=3)


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=25), SPANS, SPANS, SPANS)
def test_marking_loses_no_character_and_the_connective_wins(text, connective, first, second):
    parts = segments(text, connective, first, second)
    assert "".join(part.text for part in parts) == text
    roles = [part.role for part in parts for _ in part.text]
    for index, role in enumerate(roles):
        assert (role == "connective") == any(a <= index < b for a, b in connective)


def test_a_concordance_line_is_cut_at_its_first_part_and_marks_the_later():
    line = in_context(example("Well, we all know *if* it's cold, *then* it snows."))
    assert line == ["Well, we all know ", "if", " it's cold, ", "then", " it snows."]

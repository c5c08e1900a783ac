import spacy


def test_the_component_fills_the_spans_of_any_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("connectary")
    doc = nlp("If it rains, then we stay in. We left after the concert, even though it was early.")
    assert [(span.text, span.label_) for span in doc.spans["connectives"]] == [
        ("If", "if ... then"),
        ("then", "if ... then"),
        ("even though", "even though"),
    ]

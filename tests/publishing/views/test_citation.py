from tests.publishing.sample import sample

from connectary.publishing.edition import Edition
from connectary.publishing.views.citation import citation


def test_a_citation_has_the_entry_the_version_the_corpus_and_the_address():
    lexicon = sample()
    cited = citation(Edition(lexicon, "Ours", "https://example.org/"), lexicon.entry("if ... then"))
    for written in cited:
        assert "if ... then" in written
        assert "Version 0.1.0. Corpus: Sample corpus" in written
        assert "https://example.org/connectives/if-then/" in written
    assert cited.bibtex.startswith("@misc{connectary-if-then-0-1-0,")


def test_tex_syntax_in_a_title_stays_text_and_braces_balance():
    bibtex = citation(Edition(sample(), r"100% {Law \input")).bibtex
    assert r"100\% \textbraceleft{}Law \textbackslash{}input" in bibtex
    assert bibtex.count("{") == bibtex.count("}")

"""CHAT transcripts and subtitles."""

import pytest
from tests.corpus.packing import srt, vtt
from tests.corpus.samples import read, texts, write

from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError

CHAT = """@UTF8
@Begin
@Languages:\teng
@Participants:\tCHI Zoë Target_Child, MOT Mother
@ID:\teng|Island|CHI|2;03.|female|||Target_Child|||
@ID:\teng|Island|MOT|||||Mother|||
@Date:\t25-JAN-1983
*CHI:\t<I want> [/] I want &-um ice+cream (be)cause it's hot . \x151_2\x15
%mor:\tpro|I v|want
%com:\tpoints because she is hungry
*MOT:\tno:: xxx (.) , &=laughs but if you
\tgo +...
@Comment:\tafter a while
*CHI:\t0 [=! cries] .
*CHI:\twhy ? [+ bch]
@End
"""
SAID = ["I want ice cream because it's hot.", "no, but if you go.", "why?"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_chat_transcript_gives_its_utterances_without_codes_or_names(tmp_path, encoding):
    [found], _ = read(write(tmp_path / "a.cha", CHAT.replace("\n", "\r\n").encode(encoding)))
    assert found.text.split("\n\n") == SAID
    assert (found.source.year, found.source.fields["age_in_months"]) == (1983, "27")
    assert "Zoë" not in repr(found.source)


def test_one_speaker_can_be_chosen(tmp_path):
    path = write(tmp_path / "a.cha", CHAT)
    [found], _ = read(path, options=ReadingOptions(text_field="MOT"))
    assert found.text == SAID[1] and "age_in_months" not in found.source.fields
    with pytest.raises(ConnectaryError, match=r"FAT says nothing \(found: CHI, MOT\)"):
        read(path, options=ReadingOptions(text_field="FAT"))


@pytest.mark.parametrize(
    "slip", [("[/]", "[/"), ("*CHI:\t<", "CHI:\t<"), ("*CHI:\t<", "\x1b[31m*CHI:\t<")]
)
def test_a_damaged_utterance_is_named_and_not_half_read(tmp_path, slip):
    [found], dropped = read(write(tmp_path / "a.cha", CHAT.replace(*slip)))
    assert found.text.split("\n\n") == SAID[1:] and "a.cha, line 8: " in dropped.messages[0]


def test_a_title_above_a_transcript_is_passed_over(tmp_path):
    [found], dropped = read(write(tmp_path / "a.cha", f"Second visit\n\n{CHAT}"))
    assert found.text.split("\n\n") == SAID and not dropped.messages


@pytest.mark.parametrize(("kind", "make"), [("srt", srt), ("vtt", vtt)])
@pytest.mark.parametrize(
    ("cues", "text"),
    [
        ([(0, "We left <i>even</i>"), (9, "though it\nrained.")], "We left even though it rained."),
        ([(0, "We left..."), (1, "...because it rained.")], "We left because it rained."),
        ([(0, "- Why\n- So we could."), (1, "And we did.")], "Why\n\nSo we could. And we did."),
        (
            [(0, "[music]"), (1, "{\\an8}(SIGHS) ♪ Tea &amp; cake (or not). ♪")],
            "Tea & cake (or not).",
        ),
        ([(0, "Ann Li: So we"), (1, "Ann Li: left"), (2, "Bo: why")], "So we left\n\nwhy"),
        ([(0, "<v Ann>We left"), (1, "<v Bo>But why?</v>")], "We left\n\nBut why?"),
        ([(0, "Look: rain."), (1, "No."), (2, "No."), (3, "1990")], "Look: rain. No. No. 1990"),
        ([(0, " \nwe left"), (1, "we left\nso we"), (2, "so we\nran")], "we left so we ran"),
        ([(0, ""), (1, "We left.\n\nNOTE not this")], "We left."),
    ],
    ids=range(9),
)
def test_subtitles_give_what_is_said(tmp_path, kind, make, cues, text):
    assert texts(write(tmp_path / f"a.{kind}", make(*cues))) == [text]


def test_each_cue_can_be_an_utterance(tmp_path):
    path = write(tmp_path / "a.srt", srt((0, "we left\nearly"), (1, "so did I")))
    options = ReadingOptions(utterance_per_line=True)
    assert texts(path, options=options) == ["we left early\n\nso did I"]


def test_a_cue_with_broken_times_is_named(tmp_path):
    content = srt((0, "A."), (1, "B."), (2, "C.")).replace("01,000 -->", "01 -->")
    [found], dropped = read(write(tmp_path / "a.srt", content))
    assert found.text == "A. C." and "a.srt, line 6: " in dropped.messages[0]


@pytest.mark.parametrize("name", ["a.cha", "a.srt", "a.vtt"])
def test_plain_prose_under_such_a_name_is_refused(tmp_path, name):
    with pytest.raises(ConnectaryError, match=f"{name}: .*no line"):
        read(write(tmp_path / name, "We left because it rained."))

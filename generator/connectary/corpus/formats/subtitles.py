"""SRT and WebVTT subtitles: what is said, once, with sentences running on from cue to cue.

One lenient parser reads both. The libraries for them follow the specifications, and so drop or
refuse cues that players accept, such as those with Teams' short times or a blank line.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from connectary.corpus.content import Content, Record, Records
from connectary.corpus.prose import has_stop
from connectary.corpus.streams import whole
from connectary.files.errors import Fault

_PAUSE = 2  # seconds of silence after a full stop, which end a paragraph
_INSTANT = 0.05  # seconds
_SHORT_REPLY = 3  # words. So short a caption may really be said twice: "No." "No."

_EXAMPLE = '"00:01:02,000 --> 00:01:04,000"'
_ARROW = re.compile(r"\s*\d[\d:.,]*\s*-+>\s*\d")
_TIME = r"((?:\d{1,4}:)?\d{1,4}:\d{1,2}[.,]\d{1,9})"
_TIMES = re.compile(rf"\s*{_TIME}\s*-+>\s*{_TIME}")
_COMMENT = re.compile(r"\n[ \t]*\n(?:NOTE|STYLE|REGION)(?!\S).*(?:\n.+)*")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]+)>")
_WORD_TIME = re.compile(r"<\d[\d:.]+>")
_TAG = re.compile(r"<rt>[^<]*|</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()a-z\d]*\)|^\([^().!?]*\)$|[♪♫]", re.MULTILINE)
_NEW_SPEAKER = re.compile(r"(?:[-–—]|>>+)\s*(?!\d)")
_NAME = re.compile(r"([A-Z][\w.'’-]*(?: [A-Z\d(][\w.'’/()-]*){0,3}):(?:\s+|$)")
_RUNS_ON = re.compile(r"(?:(?:\.\.\.|…)\n(?:\.\.\.|…)?|\n(?:\.\.\.|…)) ?(?=[a-z])")


class _Caption(NamedTuple):
    start: float
    end: float
    voice: str | None
    lines: tuple[str, ...]  # without styles and sounds
    timed_words: bool  # as in YouTube's automatic captions, which show each line a second time


def read_subtitles(content: Content) -> Records:
    lines = content.text_of(whole(content.stream)).split("\n")
    if not any(map(str.strip, lines)):
        return
    timed = [at for at, line in enumerate(lines) if _ARROW.match(line)]
    if not timed and not lines[0].startswith("WEBVTT"):
        raise Fault("damaged file", f"these are not subtitles: no line has times like {_EXAMPLE}.")
    above = [line.strip() for line in lines[: min(timed, default=0)] if line.strip()]
    is_id = above and (above[-1].isdigit() or lines[timed[0] - 1].strip())
    first_id = above[-1] if is_id else ""
    captions: list[_Caption] = []
    for start, end in zip(timed, [*timed[1:], None], strict=False):
        if times := _TIMES.match(lines[start]):
            payload = _payload(lines[start + 1 : end], first_id, is_last=end is None)
            captions += _captions(_seconds(times[1]), _seconds(times[2]), payload)
        else:
            yield Fault("broken record", f"this cue's times are not like {_EXAMPLE}.", start + 1)
    # Outlined captions are drawn as the same cue in several colours.
    distinct = list(dict.fromkeys(captions))
    yield Record(_RUNS_ON.sub("\n", "".join(_speech(distinct))))


def _payload(lines: Sequence[str], first_id: str, is_last: bool) -> str:
    """A cue's text, from the lines up to the next times: no comments, and not the next cue's id.

    Blank lines may stand anywhere, so `first_id`, the line above the first times, shows what ids
    are like in this file.
    """
    text = _COMMENT.sub("", "\n".join(["", *lines]))
    above, _, last = text.rstrip().rpartition("\n")
    touches_times = bool(lines and lines[-1].strip())
    after_blank = not above.rpartition("\n")[2].strip()
    is_number = last.strip().isdigit() and (first_id.isdigit() or touches_times)
    is_name = touches_times and after_blank and bool(above.strip() or first_id)
    return above if not is_last and (is_number or is_name) else text


def _captions(start: float, end: float, payload: str) -> Iterator[_Caption]:
    """One caption for each voice that speaks in a cue."""
    parts = [None, *_VOICE.split(payload)]
    for voice, marked in zip(parts[::2], parts[1::2], strict=True):
        text = _SOUND.sub("", html.unescape(_TAG.sub("", marked or "").replace("\\N", "\n")))
        if lines := tuple(" ".join(line.split()) for line in text.split("\n") if line.strip()):
            yield _Caption(start, end, voice, lines, bool(_WORD_TIME.search(payload)))


def _speech(captions: Sequence[_Caption]) -> Iterator[str]:
    """Each caption as a line of text. A paragraph ends at a change of speaker, or at a pause."""
    labels = (_NAME.match(line) for caption in captions for line in caption.lines)
    names = Counter(label[1] for label in labels if label)
    all_named = names.total() * 2 > len(captions)
    speaker, last, previous = None, "", _Caption(0, 0, None, (), False)
    for caption in captions:
        space = "\n\n" if caption.start - previous.end > _PAUSE and has_stop(last) else "\n"
        for line in _new_lines(caption, previous):
            dash, voice = _NEW_SPEAKER.match(line), caption.voice
            line = line[dash.end() :] if dash else line
            name = _NAME.match(line)
            if name and (all_named or name[1].isupper() or names[name[1]] > 2):
                voice, line = name[1], line[name.end() :]
            if dash or (voice and voice != speaker):
                space, speaker = "\n\n", voice
            if line:
                yield space + line
                space, last = " ", line
        previous = caption


def _new_lines(caption: _Caption, previous: _Caption) -> Sequence[str]:
    """What a caption adds to the screen. Live captions roll up, or grow word by word."""
    lines, shown = caption.lines, previous.lines
    if caption.voice != previous.voice:
        return lines
    follows_at_once = caption.start - previous.end < _INSTANT
    is_long = len(" ".join(shown).split()) > _SHORT_REPLY
    if lines == shown:
        flashes = caption.end - caption.start < _INSTANT
        overlaps = caption.start < previous.end
        held = follows_at_once and (is_long or flashes or overlaps or previous.timed_words)
        return () if held else lines
    for kept in range(min(len(lines), len(shown)), 0, -1):
        if lines[:kept] == shown[-kept:]:
            return lines[kept:]
        old, new = " ".join(shown[-kept:]), " ".join(lines)
        if follows_at_once and new.startswith(f"{old} ") and (is_long or not has_stop(old)):
            return [new[len(old) + 1 :]]
    return lines


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return sum(float(part) * 60**power for power, part in enumerate(parts))

"""SRT and WebVTT subtitles: what is said, with sentences running on from cue to cue."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from connectary.corpus.content import Content
from connectary.corpus.records import Fault, Record
from connectary.corpus.streams import whole_page
from connectary.corpus.tokens import has_stop

_PAUSE = 2  # seconds after a stop, which end a paragraph
_FLASH = 0.05  # seconds: the cue between two of those that roll up the screen
_TIMES = re.compile(r"\s*\d[\d:.,]*\s*-+>\s*\d")
_SOUND = re.compile(r"\{\\[^{}]*\}|\[[^\[\]]*\]|\([^()a-z\d]*\)|^\([^().!?]*\)$|[♪♫]", re.MULTILINE)
_TURN = re.compile(r"(?:[-–—]|>>+)\s*(?!\d)")
_NAME = re.compile(r"([A-Z][\w.'’-]*(?: [A-Z\d(][\w.'’/()-]*){0,3}):(?:\s+|$)")
_RUNS_ON = re.compile(r"(?:(?:\.\.\.|…)\n(?:\.\.\.|…)?|\n(?:\.\.\.|…)) ?(?=[a-z])")


def read_subtitles(content: Content) -> Iterator[Record | Fault]:
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    lines = content.text_of(whole_page(content.stream)).split("\n")
    if not any(map(str.strip, lines)):
        return
    timed = [at for at, line in enumerate(lines) if _TIMES.match(line)]
    if not timed and not lines[0].startswith("WEBVTT"):
        advice = (
            'these are not subtitles: no line has times, as in "00:01:02,000 --> 00:01:04,000".'
        )
        raise Fault("damaged file", advice)
    cues: list[Any] = []
    # Cue by cue, since the library passes over a broken one without saying so.
    for start, end in zip(timed, [*timed[1:], len(lines) + 1], strict=False):
        said = _payload(lines[start + 1 : end], last=end > len(lines))
        if not said:
            continue
        block = "\n".join(["WEBVTT", "", lines[start].strip().replace(",", "."), *said])
        try:
            cues.append(webvtt.from_buffer(io.StringIO(block)).captions[0])
        except (MalformedCaptionError, MalformedFileError, IndexError):
            advice = 'the times of this cue are not like "00:01:02,000 --> 00:01:04,000".'
            yield Fault("broken record", advice, start + 1)
    yield Record(_RUNS_ON.sub("\n", "".join(_speech(cues))))


def _payload(lines: Sequence[str], last: bool) -> list[str]:
    """A cue's own lines, without the comments below it or the name of the next."""
    blocks = re.split(r"\n[ \t]*\n", "\n".join(["", *lines]).replace("\n \n", "\n", 1))
    kept = blocks[0].split("\n")
    if len(blocks) == 1 and not last and kept[-1].strip().isdigit():
        kept.pop()
    return [line.strip().replace("-->", "→") for line in kept if line.strip()]


def _speech(cues: Sequence[Any]) -> Iterator[str]:
    """A cue is a line. A paragraph ends where the speaker changes, or at a pause."""
    shown = [_SOUND.sub("", html.unescape(cue.text)).split("\n") for cue in cues]
    shown = [[" ".join(line.split()) for line in lines if line.strip()] for lines in shown]
    names = Counter(found[1] for lines in shown for found in map(_NAME.match, lines) if found)
    all_named = names.total() * 2 > len(cues)
    speaker, above, last, end = None, list[str](), "", 0.0
    for cue, lines in zip(cues, shown, strict=True):
        start, stop = _seconds(cue.start), _seconds(cue.end)
        rolls = len(lines) > 1 or len(above) > 1 or stop - start < _FLASH
        new = lines[1:] if rolls and lines[:1] == above[-1:] else lines
        space = "\n\n" if start - end > _PAUSE and has_stop(last) else "\n"
        for line in new:
            turn, voice = _TURN.match(line), cue.voice
            line = line[turn.end() :] if turn else line
            name = _NAME.match(line)
            if name and (all_named or name[1].isupper() or names[name[1]] > 2):
                voice, line = name[1], line[name.end() :]
            if turn or (voice and voice != speaker):
                space, speaker = "\n\n", voice
            if line:
                yield space + line
                space, last = " ", line
        above, end = lines, stop


def _seconds(time: str) -> float:
    return sum(float(part) * 60**n for n, part in enumerate(reversed(time.split(":"))))

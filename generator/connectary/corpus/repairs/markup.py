"""What stands beside the words all through a file: line numbers, times and speakers, tags.

Each is known by the opening of the text, where nearly every line or word must have it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from connectary.corpus.repairs.edits import Repair

_LINE_START = r"(?<![^\r\n])"
_STOP = re.compile(r"[.!?…][\"'”’)\]]*\s*$")

_NUMBER = re.compile(rf"{_LINE_START} *(\d{{1,10}})(?:[.):]?(\t)|[.):]? )[ \t]*")
_NUMBERS = "Line numbers were left out"
_YEARS = range(1000, 2100)
_LONGEST_TITLE = 3  # lines

_DATE = r"\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:[ \u202f\xa0]?[AaPp]\.? ?[Mm]\.?)?"
_GAP = r"[ \t\u202f\xa0]+"
_DAY = rf"{_DATE},?(?:{_GAP}|T)"
_DATED = rf"\u200e?(?:\[{_DAY}{_TIME}\]|{_DAY}{_TIME}(?:{_GAP}[-–])?){_GAP}"
_TIMED = rf"\u200e?(?:\[{_TIME}\]|{_TIME}(?= <)){_GAP}"
_SPEAKER = r"(?:<[^<>\r\n]{1,40}>|[^:\r\n]{1,40}:)(?!\S)"
_TURN = re.compile(rf"(?:{_DATED}|{_TIMED}){_SPEAKER}")
# A dated line with no speaker is the program's own notice, as is what stands in for a picture.
# After a time alone, as in a transcript, the last speaker goes on.
_NOTICE = r"\u200e[^\r\n]*|<[^<>\r\n]*>(?![^\r\n])"
_BEFORE_TURN = re.compile(
    rf"{_LINE_START}(?:{_TURN.pattern}(?:{_GAP})?(?:{_NOTICE})?"
    rf"|{_DATED}[^\r\n]*|{_TIMED}(?:(?:\*|-!-)[^\r\n]*)?)"
)
_CHAT = "Read as a chat, without its times, speakers and notices"

# "left_VBD", "left/vbd" and, with a lemma, "left_VBD_leave".
_TAG = r"(?<=\S){0}(?:[A-Z][A-Z\d$+*-]{{0,9}}{0}[^\s{0}]+|[^\s{0}]{{1,12}})(?!\S)"
_TAG_PATTERNS = [re.compile(_TAG.format(mark)) for mark in ("_", "/", r"\|")]
_TAGS = "Part-of-speech tags were left out"
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": "“", "''": "”"}
UNTOKENISE = (
    Repair("", re.compile("|".join(_BRACKETS)), lambda match: _BRACKETS[match[0]]),
    Repair("", re.compile(r" (?=(?:[.,;:!?%)\]”]+|n['’]t|['’]\w{1,2})(?!\S))|(?<=[(\[“]) ")),
)


def numbered_lines(lines: Sequence[str]) -> list[Repair]:
    """For "1<tab>It rained.", and for "1. It rained." if every line has the next number."""
    found = [match for match in map(_NUMBER.match, lines) if match]
    tabs = [at for at, line in enumerate(lines) if (match := _NUMBER.match(line)) and match[2]]
    title = tabs[0] if len(tabs) > 2 and tabs[0] <= _LONGEST_TITLE else 0
    tabbed = len(tabs) >= 0.9 * (len(lines) - title)
    counted = len(found) == len(lines) > 2 and all(
        int(after[1]) == int(before[1]) + 1 for before, after in pairwise(found)
    )
    # "1990 was dry." and "1991 was wet." start with words.
    if not (tabbed or (counted and int(found[0][1]) not in _YEARS)):
        return []
    # The numbered lines of a printed page, unlike those of a list, end anywhere.
    whole = sum(bool(_STOP.search(line)) for line in lines) * 2 > len(lines)
    return [Repair(_NUMBERS, _NUMBER, lambda match: "\n" if whole else "")]


def chat(lines: Sequence[str]) -> list[Repair]:
    """For "03/04/2021, 09:15 - Ann: hello" and "[09:15] <ann> hello". A turn may run on."""
    turns = sum(bool(_TURN.match(line)) for line in lines)
    return [Repair(_CHAT, _BEFORE_TURN, lambda match: "\n")] if turns * 3 >= len(lines) else []


def tags(lines: Sequence[str]) -> list[Repair]:
    """For "She_PRP did_VBD n't_RB go_VB ._.", which becomes "She didn't go."."""
    opening = " ".join(lines)[:1000]
    words = len(opening.split())
    for tag in _TAG_PATTERNS:
        if len(tag.findall(opening)) >= max(3, 0.8 * words):
            return [Repair(_TAGS, tag), *UNTOKENISE]
    return []

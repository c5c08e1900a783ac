"""TalkBank and CHILDES transcripts, as CHAT files or as XML. Each utterance is a paragraph."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rustling.chat import CHAT

from connectary.corpus.content import Content, NotProse, Record, Records
from connectary.corpus.repairs.markup import untokenised
from connectary.corpus.streams import whole
from connectary.files.errors import Fault

_BEGINNING = re.compile(r"^[@*]", re.MULTILINE)  # what lies above it is a title
_HEADER = re.compile(r"^@[^\n]*(?:\n[ \t][^\n]*)*", re.MULTILINE)
# Any line that is neither a header nor a dependent tier is meant to be an utterance.
_MAIN_TIER = re.compile(r"^[^@%\s][^\n]*(?:\n[ \t][^\n]*)*", re.MULTILINE)
_WELL_FORMED = re.compile(r"\*[^\s:]+:[^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*")
_SPEAKER = re.compile(r"[A-Z][A-Z\d]{2}")
# Marks of how a word was said, which the library would leave attached to the word.
_DELIVERY = re.compile(
    r"""
    \x15[^\x15]*\x15                # the time in the recording
    | [\x01-\x08]                   # underlining and italics
    | ↫[^↫\s]*↫                     # the repeated sound of a stutter: ↫b-b↫because
    | \(\.+\) | \(\d[\d:.]*\)       # a pause
    | [⌈⌉⌊⌋]\d? | \+[≈≋] | ∙h*\b    # overlap, latching and breath
    | \?\? | [ˈˌʔʕἩἡΫ]              # a guess, stress, a glottal stop, laughter, breathy voice
    | [^\w\s\x00-\x7f\u0300-\u0331‡„‘’“”–—…£€]  # any other symbol of conversation analysis: ° ∆ ↑
    """,
    re.VERBOSE,
)
_INSIDE_WORD = re.compile(r"(?<=\w):+(?!\d)|\^|(?<=\w)\$[a-z:]+")  # length, blocking, word class

_NOT_WORDS = ("omission", "fragment", "filler", "nonword", "incomplete")  # types of <w>
_RETRACED = ("retracing", "false start")  # how the types of <k> begin
_AGE = re.compile(r"P(\d+)Y(?:(\d+)M)?")


def read_chat(content: Content) -> Records:
    text = content.text_of(whole(content.stream))
    if not text.strip():
        return
    tiers, done, line = [], 0, 1
    beginning = _BEGINNING.search(text)
    for tier in _MAIN_TIER.finditer(text, beginning.start()) if beginning else ():
        line, done = line + text.count("\n", done, tier.start()), tier.start()
        if _WELL_FORMED.fullmatch(tier[0]):
            tiers.append(_DELIVERY.sub("", tier[0]))
        else:  # the library would lose words without saying so
            advice = 'this line starts with neither "*CHI:" nor a tab, or has an unpaired bracket.'
            yield Fault("broken record", advice, line)
    cleaned = "\n".join([*_HEADER.findall(text.partition("\n*")[0]), *tiers, ""])
    try:
        with warnings.catch_warnings(action="ignore"):
            transcript = CHAT.from_strs([cleaned], parallel=False, strict=False)
    except ValueError as error:
        raise Fault("damaged file", f"it is not a CHAT transcript ({error}).") from error
    utterances = [
        (one.participant, [token.word for token in one.tokens or ()])
        for one in transcript.utterances()
        if one.participant
    ]
    if not utterances:
        advice = 'it is not a CHAT transcript: no line starts with a speaker, such as "*CHI:".'
        raise Fault("damaged file", advice)
    headers = transcript.headers()[0]
    people = {
        one.code: {"role": one.role, "corpus": one.corpus, "sex": one.sex, "group": one.group}
        | {"l1": one.l1, "age_in_months": one.age and one.age.years * 12 + (one.age.months or 0)}
        for one in headers.participants
    }
    yield _transcript(utterances, people, headers.date, content.options.text_field)


def talkbank_record(root: Any, text_field: str | None) -> Record:
    """A transcript in TalkBank's XML, read to the same words as its CHAT file would give."""
    people = {}
    for one in root.iter("participant"):
        age = _AGE.match(one.get("age", ""))
        people[one.get("id")] = {key: one.get(key) for key in ("role", "sex", "group")} | {
            "corpus": root.get("Corpus"),
            "l1": one.get("first-language"),
            "age_in_months": age and int(age[1]) * 12 + int(age[2] or 0),
        }
    utterances = [(one.get("who", ""), list(_xml_tokens(one))) for one in root.iter("u")]
    return _transcript(utterances, people, root.get("Date"), text_field)


def _xml_tokens(group: Any) -> Iterator[str]:
    """The words and punctuation of an utterance. Its other children are tiers of annotation."""
    for child in group:
        name, kind = child.tag, child.get("type", "")
        if name == "w" and (replacement := child.find("replacement")) is not None:
            yield from _xml_tokens(replacement)
        elif name == "w" and kind not in _NOT_WORDS and not child.get("untranscribed"):
            yield _xml_word(child)
        elif name in ("g", "pg", "sg"):
            if not any(one.get("type", "").startswith(_RETRACED) for one in child.findall("k")):
                yield from _xml_tokens(child)
        elif name == "t":
            yield "?" if kind == "q" or "question" in kind else "!" if kind == "e" else "."
        elif name == "tagMarker" or (name == "s" and kind == "comma"):
            yield ","


def _xml_word(word: Any) -> str:
    parts, stuttering = [word.text or ""], False
    for child in word:
        stuttering ^= child.get("type") == "repeated-segment"  # one stands at each end of it
        if child.tag == "shortening":
            parts.append(child.text or "")
        elif child.tag == "wk":  # the joint of a compound
            parts.append("+")
        parts.append("" if stuttering else child.tail or "")
    return "".join(map(str.strip, parts))


def _transcript(
    utterances: Sequence[tuple[str, list[str]]],
    people: dict[str, dict[str, Any]],
    date: object,
    text_field: str | None,
) -> Record:
    """The chosen speaker's words and details, or everyone's words and the child's details."""
    speaker = _chosen_speaker(text_field, list(dict.fromkeys(who for who, _ in utterances)))
    said = (_sentence(tokens) for who, tokens in utterances if speaker in (None, who))
    children = (one for one in people.values() if one["role"] == "Target_Child")
    person = people.get(speaker, {}) if speaker else next(children, {})
    details = {key: value for key, value in person.items() if key != "role"}
    return Record("\n\n".join(filter(None, said)), {"date": date, "speaker": speaker} | details)


def _chosen_speaker(text_field: str | None, speakers: list[str]) -> str | None:
    """The speaker that --text-field names, or None to read all speakers.

    A value that does not look like a speaker's code, such as "CHI", is meant for other files'
    columns.
    """
    code = (text_field or "").strip("*:")
    if code and code.upper() in speakers:
        return code.upper()
    if _SPEAKER.fullmatch(code):
        raise NotProse("no such speaker", f"{code} says nothing (found: {', '.join(speakers)}).")
    return None


def _sentence(tokens: Iterable[str]) -> str:
    words = []
    for token in tokens:
        if token.startswith("+"):  # the end of an utterance that trails off or is interrupted
            words.append("?" if "?" in token else ".")
        elif token in ("‡", "„"):  # these set off a vocative and a tag question
            words.append(",")
        else:
            words.append(_INSIDE_WORD.sub("", token).replace("_", " ").replace("+", " "))
    return untokenised(words) if any(map(str.isalnum, "".join(words))) else ""

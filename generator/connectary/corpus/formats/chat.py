"""CHAT transcripts, as in CHILDES and TalkBank: an utterance is a paragraph, without its codes."""

import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from connectary.corpus.content import Content
from connectary.corpus.records import Fault, NotProse, Record
from connectary.corpus.streams import whole_page
from connectary.corpus.tokens import untokenised

_BEGINNING = re.compile(r"^[@*]", re.MULTILINE)  # what lies above it is a title
# Any line that is no header and no dependent tier is meant for an utterance.
_MAIN_TIER = re.compile(r"^[^@%\s][^\n]*(?:\n[ \t][^\n]*)*", re.MULTILINE)
_SOUND = re.compile(r"\*[^\s:]+:[^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*")
_SPEAKER = re.compile(r"[A-Z][A-Z\d]{2}")
_IN_WORD = re.compile(r"(?<=\w)[:^]+(?!\d)|[↑↓ˈˌ⌈⌉⌊⌋]")  # length, pauses, pitch, stress, overlap


def read_chat(content: Content) -> Iterator[Record | Fault]:
    from rustling.chat import CHAT

    text = content.text_of(whole_page(content.stream))
    if not text.strip():
        return
    sound, done, line = [], 0, 1
    beginning = _BEGINNING.search(text)
    for tier in _MAIN_TIER.finditer(text, beginning.start()) if beginning else ():
        line, done = line + text.count("\n", done, tier.start()), tier.start()
        if _SOUND.fullmatch(tier[0]):
            sound.append(tier[0])
        else:  # the library would lose words without saying so
            advice = 'this line starts with neither "*CHI:" nor a tab, or has an unpaired bracket.'
            yield Fault("broken record", advice, line)
    headers = re.findall(r"^@[^\n]*(?:\n[ \t][^\n]*)*", text.partition("\n*")[0], re.MULTILINE)
    try:
        with warnings.catch_warnings(action="ignore"):
            transcript = CHAT.from_strs(
                ["\n".join([*headers, *sound, ""])], parallel=False, strict=False
            )
    except ValueError as error:
        raise Fault("damaged file", f"it is not a CHAT transcript ({error}).") from error
    utterances = [one for one in transcript.utterances() if one.participant]
    if not utterances:
        advice = 'it is not a CHAT transcript: no line starts with a speaker, such as "*CHI:".'
        raise Fault("damaged file", advice)
    speaker = _speaker(content.options.text_field, utterances)
    said = (_words(one.tokens or ()) for one in utterances if speaker in (None, one.participant))
    yield Record("\n\n".join(filter(None, said)), _fields(transcript.headers()[0], speaker))


def _speaker(wanted: str | None, utterances: Sequence[Any]) -> str | None:
    """The one whose tier --text-field names. It may as well be meant for a table in the corpus."""
    speakers = list(dict.fromkeys(one.participant for one in utterances))
    code = (wanted or "").strip("*:")
    if code.upper() in speakers:
        return code.upper()
    if _SPEAKER.fullmatch(code):
        raise NotProse("no such speaker", f"{code} says nothing (found: {', '.join(speakers)}).")
    return None


def _words(tokens: Sequence[Any]) -> str:
    words = []
    for word in (token.word for token in tokens):
        if word.startswith("+"):  # the end of an utterance that trails off or is interrupted
            words.append("?" if "?" in word else ".")
        else:
            plain = _IN_WORD.sub("", word).replace("_", " ").replace("+", " ")
            words.append("," if word in ("‡", "„") else plain)
    return untokenised(words) if any(map(str.isalnum, "".join(words))) else ""


def _fields(headers: Any, speaker: str | None) -> dict[str, object]:
    """The date, and what is known of the chosen speaker or else of the child. Never a name."""
    fields: dict[str, object] = {"date": headers.date, "speaker": speaker}
    for one in headers.participants:
        if one.code == speaker if speaker else one.role == "Target_Child":
            months = one.age and one.age.years * 12 + (one.age.months or 0)
            known = {"corpus": one.corpus, "sex": one.sex, "group": one.group, "l1": one.l1}
            return fields | known | {"age_in_months": months}
    return fields

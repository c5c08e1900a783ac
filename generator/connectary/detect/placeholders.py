"""Parses sentences with words that the parser does not know: added forms, citations and slips.

Around an unknown word the parse is a guess. So the parser is given a familiar word in its place: a
connective of the same category, an author's bare name, or the usual spelling. The tokens' offsets
are then mapped back to the real words.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from connectary.chosen_language import LANGUAGE
from connectary.detect import spacy_model as parser
from connectary.detect.prefilter import Prefilter
from connectary.detect.respelling import Respelling, original_spans, respelt, slips
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import GAP, Category, Connective, Span

_MARK = r" ?(?:\[\d[\d,;– -]*[a-z]?\]|\([12]\d{3}[a-z]?(?:[,:;][\w .,:;–-]{1,20})?\))"
_CITATION = re.compile(rf"\b([A-Z]\w+)(?: et al\b(?:\.?{_MARK}|\.(?=,? \w))|{_MARK})")


class PlaceholderParser:
    """Parses sentences as the parser would if it knew every form of an inventory."""

    def __init__(self, inventory: Mapping[str, Connective]) -> None:
        familiar = load_inventory()
        usual = {category: words for category, *words in LANGUAGE.table("stand_ins")}
        self._placeholders = {
            form: usual[connective.category][GAP in form].split(GAP)
            for form, connective in inventory.items()
            if form not in familiar
        }
        self._prefilter = Prefilter(inventory)

    def key(self, sentence: str) -> str:
        """All that a sentence's parse depends on: the sentence alone if it needs no placeholder."""
        changes = self._changes(sentence)
        return f"{sentence}\n{changes}" if changes else sentence

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        """A parse of each sentence's own text. An added form or a citation is one token.

        A filler such as "um" has no token.
        """
        changes = [self._changes(sentence) for sentence in sentences]
        parses = parser.parse(list(map(respelt, sentences, changes)))
        return list(map(_restored, parses, sentences, changes))

    def _changes(self, sentence: str) -> list[Respelling]:
        """Left to right. Where they overlap, the longest connective wins, and a slip loses."""
        others = [(found.span(), found[1]) for found in _CITATION.finditer(sentence)]
        informal, usual = _respellings()
        others += [(found.span(), usual[found[1].lower()]) for found in informal.finditer(sentence)]
        if not self._placeholders and not others:
            return slips(sentence)
        changes: list[Respelling] = []
        taken: list[Span] = []
        candidates = self._prefilter.candidates(sentence)
        for form, spans in sorted(candidates, key=lambda c: -sum(b - a for a, b in c.spans)):
            if _overlap(spans, taken):
                continue
            if form in self._placeholders:
                changes += zip(spans, self._placeholders[form], strict=False)
            if form in self._placeholders or (len(spans) == 1 and spans[0] not in dict(others)):
                taken += spans
        changes += [change for change in others if not _overlap([change[0]], taken)]
        taken = [span for span, _ in changes]
        changes += [slip for slip in slips(sentence) if not _overlap([slip[0]], taken)]
        return sorted(changes)


@cache
def _respellings() -> tuple[re.Pattern[str], dict[str, str]]:
    """Informal spellings that the parser misreads, and what it is given: "because" for "b/c"."""
    words = {row[0]: row[1] for row in LANGUAGE.table("respellings")}
    spellings = "|".join(map(re.escape, words))
    return re.compile(rf"(?<![\w'’/-])['’]?({spellings})(?= )", re.I | re.A), words


def _overlap(spans: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(a < end and start < b for a, b in spans for start, end in others)


def _restored(parse: Parse, sentence: str, changes: list[Respelling]) -> Parse:
    if not changes:
        return parse
    spans = original_spans(zip(parse.starts, parse.ends, strict=True), changes)
    starts, ends, lemmas = [a for a, _ in spans], [b for _, b in spans], list(parse.lemmas)
    for (start, end), _ in set(changes).difference(slips(sentence)):
        if start in starts and not _CITATION.fullmatch(sentence, start, end):
            lemmas[starts.index(start)] = sentence[start:end].lower()
    return replace(parse, text=sentence, starts=starts, ends=ends, lemmas=lemmas)


def guess_category(form: str, sentences: Sequence[str]) -> Category:
    """The likeliest category of an unlisted form, from how these sentences use it."""
    inventory = {form: Connective(form, Category.SUBORDINATOR)}
    prefilter = Prefilter(inventory)
    found = [sentence for sentence in sentences if prefilter.forms(sentence)]
    places = [
        (parse, parse.starts.index(start))
        for parse in PlaceholderParser(inventory).parse(found)
        if (start := prefilter.candidates(parse.text)[0].spans[0][0]) in parse.starts
    ]
    return LANGUAGE.guess_category(places)

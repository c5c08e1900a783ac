"""What the parser may never have seen: forms that a user adds, and citations.

Around an unknown word the parse is a guess. So the parser reads the sentence with a familiar
connective of the same category standing in, or an author's bare name, and the tree is then laid
over the real words.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from connectary.english.clauses import PUNCTUATION, TENSED, is_finite, opens_sentence
from connectary.english.rules.subordinators import subordinate
from connectary.files.shipped import shipped
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import GAP, Category, Connective, Span
from connectary.mining import spacy_model as parser
from connectary.mining.identification.respellings import respellings
from connectary.mining.prefilter import Prefilter

STAND_INS = "content/identification/stand_ins.tsv"
ENOUGH_TO_GUESS = 200  # sentences

_MARK = r" ?(?:\[\d[\d,;– -]*[a-z]?\]|\([12]\d{3}[a-z]?(?:[,:;][\w .,:;–-]{1,20})?\))"
_CITATION = re.compile(rf"\b([A-Z]\w+)(?: et al\b(?:\.?{_MARK}|\.(?=,? \w))|{_MARK})")

Swap = tuple[Span, str]


class StandIns:
    """Parses sentences as the parser would if it knew every form of an inventory."""

    def __init__(self, inventory: Mapping[str, Connective]) -> None:
        familiar = load_inventory()
        lines = shipped(STAND_INS).read_text(encoding="utf-8").splitlines()[2:]
        usual = {category: words for category, *words in (line.split("\t") for line in lines)}
        self._stand_ins = {
            form: usual[connective.category][GAP in form].split(GAP)
            for form, connective in inventory.items()
            if form not in familiar
        }
        self._prefilter = Prefilter(inventory)

    def key(self, sentence: str) -> str:
        """All that a sentence's parse depends on: the sentence alone if it needs no stand-in."""
        swaps = self._swaps(sentence)
        return f"{sentence}\n{swaps}" if swaps else sentence

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        """A parse of each sentence's own text. An added form or a citation is one token."""
        swaps = [self._swaps(sentence) for sentence in sentences]
        parses = parser.parse(list(map(_swapped, sentences, swaps)))
        return list(map(_restored, parses, sentences, swaps))

    def _swaps(self, sentence: str) -> list[Swap]:
        others = [(found.span(), found[1]) for found in _CITATION.finditer(sentence)]
        others += respellings(sentence)
        if not self._stand_ins and not others:
            return []
        swaps: list[Swap] = []
        taken: list[Span] = []
        candidates = self._prefilter.candidates(sentence)
        for form, spans in sorted(candidates, key=lambda c: -sum(b - a for a, b in c.spans)):
            if _overlap(spans, taken):
                continue
            if form in self._stand_ins:
                swaps += zip(spans, self._stand_ins[form], strict=False)
            if form in self._stand_ins or (len(spans) == 1 and spans[0] not in dict(others)):
                taken += spans
        swaps += [swap for swap in others if not _overlap([swap[0]], taken)]
        return sorted(swaps)


def _overlap(spans: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(a < end and start < b for a, b in spans for start, end in others)


def _swapped(sentence: str, swaps: list[Swap]) -> str:
    for (start, end), word in reversed(swaps):
        cased = word.capitalize() if sentence[start].isupper() else word
        sentence = sentence[:start] + cased + sentence[end:]
    return sentence


def _restored(parse: Parse, sentence: str, swaps: list[Swap]) -> Parse:
    starts, ends, lemmas = parse.starts, parse.ends, list(parse.lemmas)
    for (start, end), word in swaps:
        if start in starts and not _CITATION.fullmatch(sentence, start, end):
            lemmas[starts.index(start)] = sentence[start:end].lower()
        growth = end - start - len(word)
        starts = [place + growth * (place > start) for place in starts]
        ends = [place + growth * (place > start) for place in ends]
    return replace(parse, text=sentence, starts=starts, ends=ends, lemmas=lemmas)


def guess_category(form: str, sentences: Sequence[str]) -> Category:
    """The category that a form's company suggests: a subordinator, where nothing says otherwise."""
    inventory = {form: Connective(form, Category.SUBORDINATOR)}
    prefilter = Prefilter(inventory)
    found = [sentence for sentence in sentences if prefilter.forms(sentence)][:ENOUGH_TO_GUESS]
    places = [
        (parse, parse.starts.index(start))
        for parse in StandIns(inventory).parse(found)
        if (start := prefilter.candidates(parse.text)[0].spans[0][0]) in parse.starts
    ]

    def share(test: Callable[[Parse, int], bool]) -> float:
        return sum(test(*place) for place in places) / max(1, len(places))

    if share(_stands_apart) > 0.35:
        return Category.ADVERBIAL
    if share(_takes_gerund) > 0.6:
        return Category.PREPOSITION
    if share(_only_coordinators_do) > share(_only_subordinators_do):
        return Category.COORDINATOR
    return Category.SUBORDINATOR


def _stands_apart(parse: Parse, token: int) -> bool:
    """True in "*X*, we left" and "We *X* left"."""
    if re.match(r"[,.;!?]|$", parse.text[parse.ends[token] :]):
        return True
    before = parse.tags[token - 1] if token else ""
    return before in ("PRP", "MD", *TENSED) and parse.tags[token + 1].startswith("VB")


def _takes_gerund(parse: Parse, token: int) -> bool:
    return any(word.endswith("ing") for word in parse.words[token + 1 : token + 3])


def _only_subordinators_do(parse: Parse, token: int) -> bool:
    """True in "and *X* it rained" and "*X* it rained, we left"."""
    if token and (parse.tags[token - 1] == "CC" or parse.words[token - 1] in ("that", "so")):
        return True
    reading = subordinate(parse, range(token, token + 1))
    if not opens_sentence(parse, token) or reading is None or reading.first is None:
        return False
    return is_finite(parse, reading.second) and is_finite(parse, reading.first)


def _only_coordinators_do(parse: Parse, token: int) -> bool:
    """True in "She tried *X* failed", "It rained; *X* we left" and "*X* we left"."""
    following = next((tag for tag in parse.tags[token + 1 :] if tag not in PUNCTUATION), "")
    if following in TENSED or following == "VB" or (token and parse.words[token - 1] == ";"):
        return True
    return opens_sentence(parse, token) and not _only_subordinators_do(parse, token)

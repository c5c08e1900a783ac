"""Makes the training and scoring sentences from a copy of GUM (github.com/amir-zeldes/gum).

It reads the explicit connectives of GUM's PDTB-3 layer (GDTB), and writes three files:

- gum_train.jsonl.gz and gum_dev.jsonl.gz: every sentence of the documents whose text is openly
  licensed, with its connectives, their senses and their arguments.
- senses.tsv: how often each form has each sense, in all train and dev documents.

It never opens a test document. The shipped model and figures come from GUM's commit 72ce5ac.
"""

import gzip
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import conllu
import msgspec
from conllu.exceptions import ParseException

from connectary.detect.detector import InContext
from connectary.files.atomic import write_atomically
from connectary.files.errors import ConnectaryError
from connectary.lexicon.vocabulary import GAP, Span

SPLITS = ("train", "dev")

# The first six are in GUM's licence file. The last two are those of OpenStax, Rebus and YouTube.
_LICENCES = {
    **dict.fromkeys(("academic", "court"), "CC BY 4.0"),
    **dict.fromkeys(("news", "interview"), "CC BY 2.5"),
    **dict.fromkeys(("bio", "voyage"), "CC BY-SA 3.0"),
    "textbook": "CC BY 4.0",
    "vlog": "CC BY 3.0",
}
_LEFT_OUT = {"GUM_court_carpet", "GUM_textbook_alamo"}  # not known to share their genre's licence
_FEDERAL_SPEECHES = {  # official speeches by US federal office holders are in the public domain
    f"GUM_speech_{name}"
    for name in ("floyd", "impeachment", "inauguration", "maiden", "nixon", "telescope")
}
# Columns of the PDTB's format. In the last, GDTB numbers the words of the connective and arguments.
_KIND, _FORM, _SENSES, _WORDS = 0, 7, slice(8, 10), 32


class GumConnective(msgspec.Struct):
    """The part of a relation that lies in one sentence."""

    spans: tuple[Span, ...]
    form: str
    senses: tuple[str, ...]
    category: str
    clausal: bool  # both arguments are finite clauses in this sentence
    arg1: tuple[Span, ...] | None
    arg2: tuple[Span, ...] | None


class GumSentence(msgspec.Struct):
    """One line of the files that `convert` writes."""

    doc: str
    sent_id: str
    genre: str
    licence: str
    url: str | None
    text: str
    connectives: list[GumConnective]


def read_gum(path: Path) -> list[tuple[GumSentence, InContext]]:
    """The sentences of such a file, each with the text of the one before it."""
    sentences = msgspec.json.Decoder(GumSentence).decode_lines(gzip.decompress(path.read_bytes()))
    return [
        (one, (one.text, before.text if before and before.doc == one.doc else None))
        for before, one in zip([None, *sentences], sentences, strict=False)
    ]


@dataclass(frozen=True)
class GoldTree:
    """A sentence with GUM's dependency annotation."""

    metadata: dict[str, str]
    words: dict[int, conllu.Token]  # by their numbers in the document, from 1

    def spans(self, numbers: Iterable[int]) -> tuple[Span, ...]:
        """Character offsets for each run of these words that lies in this sentence."""
        text, offsets, end = self.metadata["text"], {}, 0
        for number, word in self.words.items():
            if (start := text.find(word["form"], end)) < 0:
                name = self.metadata["sent_id"]
                raise ConnectaryError(f'{name}: no "{word["form"]}" in its text.')
            offsets[number] = start, (end := start + len(word["form"]))
        return tuple((offsets[run[0]][0], offsets[run[-1]][1]) for run in _runs(self.own(numbers)))

    def own(self, numbers: Iterable[int]) -> list[int]:
        return [number for number in numbers if number in self.words]

    def highest(self, numbers: Iterable[int]) -> conllu.Token:
        """Of these words, the one nearest to the root. Punctuation comes last."""
        heads = {word["id"]: word["head"] for word in self.words.values()}

        def depth(at: int) -> int:
            return 1 + depth(heads[at]) if at else 0

        words = (self.words[number] for number in self.own(numbers))
        return min(words, key=lambda word: (word["upos"] == "PUNCT", depth(word["id"])))

    def is_finite_clause(self, numbers: Sequence[int]) -> bool:
        """Whether the words lie here, and their head has a subject and a finite verb of its own."""
        if not numbers or len(self.own(numbers)) < len(numbers):
            return False
        head = self.highest(numbers)
        below = [word for word in self.words.values() if word["head"] == head["id"]]
        verbs = [head, *(word for word in below if _relation(word) in ("aux", "cop"))]
        finite = any((word["feats"] or {}).get("VerbForm") == "Fin" for word in verbs)
        return finite and any(_relation(word) in ("nsubj", "csubj", "expl") for word in below)

    def category(self, numbers: Sequence[int]) -> str:
        """A connective's syntactic class. The "by" of "by doing" is a subordinator."""
        words, head = [self.words[number] for number in self.own(numbers)], self.highest(numbers)
        if any(_relation(word) == "cc" for word in words):
            return "coordinator"
        marks = (word for word in words if _relation(word) == "mark" or word["xpos"] == "WRB")
        if any(word["upos"] != "VERB" for word in marks):
            return "subordinator"
        if _relation(head) == "case" and head["upos"] == "ADP":
            return "preposition"
        return "adverbial" if _relation(head) in ("advmod", "obl", "discourse") else "other"


@dataclass(frozen=True)
class ExplicitRelation:
    """A connective and its arguments, each as the numbers of its words in the document."""

    connective: list[int]
    arg1: list[int]
    arg2: list[int]
    spelt: list[str]  # the connective's words, as GDTB gives them
    senses: set[str] = field(default_factory=set)


def convert(gum: Path, output: Path) -> list[str]:
    """Write the three files, and give a line about each."""
    files, summary = {}, []
    senses: Counter[tuple[str, str]] = Counter()
    for split, names in _documents(gum / "splits.md").items():
        rows: list[GumSentence] = []
        for name in names:
            sentences = _read_sentences(gum / "dep" / f"{name}.conllu")
            words = {at: word["form"] for one in sentences for at, word in one.words.items()}
            relations = _read_relations(gum / "rst/gdtb/pdtb/gold/00" / name, len(words))
            senses.update((_form(one, words), sense) for one in relations for sense in one.senses)
            rows += _rows(name, sentences, relations)
        lines = msgspec.json.Encoder().encode_lines(rows)
        files[f"gum_{split}.jsonl.gz"] = gzip.compress(lines, mtime=0)
        summary.append(
            f"{split}: {len({row.doc for row in rows})} documents, {len(rows):,} sentences, "
            f"{sum(len(row.connectives) for row in rows):,} connectives."
        )
    ordered = sorted(senses.items(), key=lambda item: (item[0][0], -item[1], item[0][1]))
    table = "".join(f"{form}\t{sense}\t{count}\n" for (form, sense), count in ordered)
    files["senses.tsv"] = f"form\tsense\tcount\n{table}".encode()
    for name, content in files.items():
        write_atomically(output / name, content)
    return [*summary, f"senses: {len({form for form, _ in senses})} forms."]


def _rows(name: str, trees: list[GoldTree], found: list[ExplicitRelation]) -> Iterator[GumSentence]:
    """A document's sentences, or nothing if its text may not be passed on."""
    genre = name.split("_")[1]
    licence = "public domain" if name in _FEDERAL_SPEECHES else _LICENCES.get(genre)
    if not licence or name in _LEFT_OUT:
        return
    for tree in trees:
        about, url = tree.metadata, trees[0].metadata.get("meta::sourceURL")
        here = [_described(relation, tree) for relation in found if tree.own(relation.connective)]
        yield GumSentence(name, about["sent_id"], genre, licence, url, about["text"], here)


def _described(relation: ExplicitRelation, sentence: GoldTree) -> GumConnective:
    spans, text = sentence.spans(relation.connective), sentence.metadata["text"]
    return GumConnective(
        spans=spans,
        form=GAP.join(text[start:end].lower() for start, end in spans),
        senses=tuple(sorted(relation.senses)),
        category=sentence.category(relation.connective),
        clausal=all(map(sentence.is_finite_clause, (relation.arg1, relation.arg2))),
        arg1=sentence.spans(relation.arg1) or None,
        arg2=sentence.spans(relation.arg2) or None,
    )


def _form(relation: ExplicitRelation, words: dict[int, str]) -> str:
    """GUM has underscores in place of Reddit's words, so there the form is GDTB's spelling."""
    if not any(words[number].strip("_") for number in relation.connective):
        words = dict(zip(relation.connective, relation.spelt, strict=False))
    runs = _runs(number for number in relation.connective if number in words)
    return GAP.join(" ".join(words[number] for number in run) for run in runs).lower()


def _documents(path: Path) -> dict[str, list[str]]:
    """The names under "## train" and "## dev" in GUM's splits.md."""
    sections = dict(re.findall(r"^## *(\w+)([^#]*)", _text(path), re.MULTILINE))
    names = {split: sorted(re.findall(r"GUM_\w+", sections.get(split, ""))) for split in SPLITS}
    if not all(names.values()):
        raise ConnectaryError(f'{path} does not list documents under "## train" and "## dev".')
    return names


def _read_sentences(path: Path) -> list[GoldTree]:
    try:
        trees = conllu.parse(_text(path))
    except ParseException as error:
        raise ConnectaryError(f"{path} is not CoNLL-U: {error}") from error
    sentences: list[GoldTree] = []
    first = 1
    for number, tree in enumerate(trees, start=1):
        if not {"sent_id", "text"} <= tree.metadata.keys():
            raise ConnectaryError(f'{path}: sentence {number} lacks "sent_id" or "text".')
        words = [word for word in tree if isinstance(word["id"], int)]  # not "7-8" or "8.1"
        sentences.append(GoldTree(tree.metadata, dict(enumerate(words, first))))
        first += len(words)
    return sentences


def _read_relations(path: Path, words: int) -> list[ExplicitRelation]:
    """In the order of the text. A connective on several lines has the first line's arguments."""
    found: dict[tuple[int, ...], ExplicitRelation] = {}
    for number, line in enumerate(_text(path).splitlines(), start=1):
        cells = line.split("|")
        if cells[_KIND] != "Explicit":
            continue
        try:
            _, connective, arg1, arg2 = map(_numbers, cells[_WORDS].rpartition(":")[2].split(";"))
        except (IndexError, ValueError) as error:
            raise ConnectaryError(f"{path}, line {number}: this is not GDTB's format.") from error
        if max(connective + arg1 + arg2, default=0) > words:
            raise ConnectaryError(f"{path}, line {number}: its document has only {words} words.")
        if connective:
            relation = ExplicitRelation(connective, arg1, arg2, cells[_FORM].split())
            relation = found.setdefault(tuple(connective), relation)
            relation.senses.update(filter(None, cells[_SENSES]))
    return [found[connective] for connective in sorted(found)]


def _numbers(ranges: str) -> list[int]:
    """[3, 5, 6, 7] for "3,5-7", and none for "_"."""
    ends = [part.split("-") for part in ranges.split(",") if part not in ("", "_")]
    return sorted({number for end in ends for number in range(int(end[0]), int(end[-1]) + 1)})


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """[[3], [5, 6]] for 3, 5, 6."""
    runs: list[list[int]] = []
    for number in numbers:
        if not runs or runs[-1][-1] != number - 1:
            runs.append([])
        runs[-1].append(number)
    return runs


def _relation(word: conllu.Token) -> str:
    """Its dependency relation without a subtype: "nsubj" for "nsubj:pass"."""
    return word["deprel"].partition(":")[0]


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except (OSError, UnicodeError) as error:
        raise ConnectaryError(
            f"{path} cannot be read ({error}). Name the top folder of a whole copy of GUM."
        ) from error

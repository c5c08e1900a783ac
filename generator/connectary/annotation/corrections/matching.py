"""Finds the text of each annotation, even after its file or folder has been renamed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from operator import eq
from pathlib import Path, PurePosixPath

from connectary.annotation.corrections.reading import Annotation
from connectary.detect.texts import Text

PHRASE = 5  # words around a use, by which a text is recognised after it has been edited


def match(
    annotations: Mapping[str, Annotation], checksums: Mapping[str, str]
) -> tuple[dict[str, Annotation], list[Annotation]]:
    """The annotation of each text that has one, and the annotations that are left over.

    `checksums` has every text, by its name. A text with the annotated content is preferred, under
    any name. Next comes one at the annotated path: if it has changed, checking it will say so.
    """
    found: dict[str, Annotation] = {}
    waiting = dict(annotations)

    def pair(key: Callable[[str, str], object], same_path: bool = False) -> None:
        """Among those with equal keys, pair up the names that end most alike, if none ties."""
        groups: dict[object, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for document, annotation in waiting.items():
            groups[key(document, annotation.checksum)][0].append(document)
        for name in checksums.keys() - found.keys():
            groups[key(name, checksums[name])][1].append(name)
        for documents, names in groups.values():
            for document in documents:
                fitting = [name for name in names if not same_path or _same_path(document, name)]
                best = _closest(document, fitting)
                if best and _closest(best, documents) == document:
                    found[best] = waiting.pop(document)

    pair(lambda name, checksum: (name, checksum))
    pair(lambda name, checksum: checksum or name)
    pair(lambda name, checksum: name)
    pair(lambda name, checksum: PurePosixPath(name).name, same_path=True)
    return found, list(waiting.values())


def emptied_texts(
    annotations: Iterable[Annotation], ids: Mapping[str, str]
) -> tuple[dict[str, Annotation], str | None]:
    """Find the texts whose rows were all deleted, and give each an empty annotation.

    Such a text is known because the stamps of the texts before and after it mention its id. If only
    one of them does, the table may have been truncated there and have lost further texts. The
    second value returned is then that table's name.
    """
    mentions: dict[str, dict[str, tuple[str, int]]] = defaultdict(dict)
    for one in annotations:
        for _, stamp in one.rows:
            for id, rows in stamp.neighbours.items() if stamp else ():
                mentions[id][one.document] = one.place, rows
    emptied, cut_short = {}, None
    for name, id in ids.items():
        for place, rows in mentions[id].values():
            emptied[name] = Annotation(place, name, written=rows)
            cut_short = place if len(mentions[id]) == 1 else cut_short
    return emptied, cut_short


def _closest(name: str, others: list[str]) -> str | None:
    """The one of `others` that shares the longest suffix with `name`. None if there is a tie."""
    shared = {one: sum(takewhile(bool, map(eq, name[::-1], one[::-1]))) for one in others}
    longest = max(shared.values(), default=0)
    best = [other for other in others if shared[other] == longest]
    return best[0] if len(best) == 1 else None


def _same_path(document: str, name: str) -> bool:
    """True of "essays/first/ann.txt" and "first/ann.txt", unless they are two different files."""
    if Path(document).exists():
        return Path(document).resolve() == Path(name).resolve()
    return f"/{document}".endswith(f"/{name}") or f"/{name}".endswith(f"/{document}")


class UnmatchedAnnotations:
    """The annotations for which `match` found no text, perhaps as it was renamed and edited."""

    def __init__(self, annotations: Iterable[Annotation]) -> None:
        self.annotations = {one.document: one for one in annotations if one.uses or one.written}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_phrase: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for document, annotation in self.annotations.items():
            if not (annotation.text_file and annotation.text_file.exists()):
                self._by_name[PurePosixPath(document).name].append(document)
            for row, *_ in annotation.uses:
                left, rest = _words(row["left"]), _words(f"{row['keyword']} {row['right']}")
                self._by_phrase[tuple([*left, *rest[:PHRASE]][-PHRASE:])].append(document)

    def resembling(self, text: Text) -> list[Annotation]:
        """Those whose file is gone and had this text's name, or half of whose uses occur in it."""
        words = _words(text.text) if self.annotations else []
        phrases = set(zip(*(words[n:] for n in range(PHRASE)), strict=False))
        hits = Counter(one for phrase in phrases for one in self._by_phrase.get(phrase, ()))
        similar = (one for one in hits if 2 * hits[one] >= len(self.annotations[one].uses))
        namesakes = self._by_name[PurePosixPath(text.document).name]
        return [self.annotations[document] for document in sorted({*similar, *namesakes})]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())

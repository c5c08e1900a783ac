"""A parsed sentence as plain lists: quick to store, to send to a worker and to walk."""

from bisect import bisect_left
from functools import cached_property

from msgspec import Struct

from connectary.lexicon.vocabulary import Span


class Parse(Struct, frozen=True, array_like=True, dict=True):
    """One sentence's tokens, with the tags and dependency labels of the language's parser.

    A token is its index. A root is its own head, and the parser may find several roots.
    """

    text: str
    starts: list[int]
    ends: list[int]
    lemmas: list[str]
    tags: list[str]
    deps: list[str]
    heads: list[int]

    def __len__(self) -> int:
        return len(self.starts)

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def words(self) -> list[str]:
        """The tokens in lower case, with straight apostrophes."""
        text = self.text.replace("’", "'")
        return [text[start:end].lower() for start, end in zip(self.starts, self.ends, strict=True)]

    def subtree(self, token: int) -> list[int]:
        """A token and everything beneath it, left to right."""
        found = [token]
        for member in found:
            found += [child for child, head in enumerate(self.heads) if child != head == member]
        return sorted(found)

    def tokens_of(self, span: Span) -> range:
        """The tokens that a span covers. The range is empty if the span cuts through a token."""
        first, stop = bisect_left(self.starts, span[0]), bisect_left(self.starts, span[1])
        if first == stop or self.ends[stop - 1] > span[1] + 1:  # "so." can be one token
            return range(0)
        return range(first, stop)

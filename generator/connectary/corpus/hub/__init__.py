"""Data sets on the Hugging Face Hub as a corpus, each read up to a budget of words."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from connectary.corpus.documents import Document, Dropped
from connectary.corpus.hub.client import HubClient
from connectary.corpus.hub.recipes import CorpusRecipe, HubSource, recipes_of
from connectary.corpus.hub.sampling import SourceSample
from connectary.corpus.options import ReadingOptions
from connectary.corpus.private import PrivateMarks
from connectary.files.errors import ConnectaryError


class HubCorpus:
    """The data sets and recipes among a command's corpus, `--selected` and `--no-display`.

    `words` is a budget for them all, which is shared out in proportion to their own budgets.
    """

    def __init__(
        self,
        corpus: Sequence[Path],
        selected: Sequence[Path] = (),
        no_display: Sequence[Path] = (),
        words: int | None = None,
    ) -> None:
        chosen, hidden = recipes_of(selected), recipes_of(no_display)
        recipes = [recipe for recipe in recipes_of(corpus) if recipe not in chosen] + chosen
        self.sources: list[tuple[CorpusRecipe, HubSource]] = [
            (recipe, replace(source, selected=source.selected or recipe in chosen))
            for recipe in recipes
            for source in recipe.sources
        ]
        # A private data set is read too, unless the corpus already names a part of it.
        private = [(recipe, source) for recipe in hidden for source in recipe.sources]
        self.sources += [pair for pair in private if pair[1].place.dataset not in self.datasets]
        self._private = {source.place.dataset for _, source in private}
        if words and not self.sources:
            raise ConnectaryError(
                "--words limits what is read from the Hugging Face Hub. Name a data set there, as "
                "hf://datasets/OWNER/NAME, or a recipe."
            )
        self._budgets = share_out(words, [source.words for _, source in self.sources])
        self._samples: list[tuple[CorpusRecipe, SourceSample]] = []

    @property
    def datasets(self) -> list[str]:
        return [source.place.dataset for _, source in self.sources]

    @property
    def names(self) -> list[str]:
        """Names for the corpus on the site. Private sources have none, so read the corpus first."""
        quotable = ((recipe, sample) for recipe, sample in self._samples if sample.quotable)
        return [recipe.name or sample.snapshot.dataset for recipe, sample in quotable]

    @property
    def credit(self) -> str | None:
        """Each source that was read and is not private, with its commit and licence."""
        lines = [recipe.credit for recipe, one in self._samples if one.quotable and recipe.credit]
        lines += [one.credit for _, one in self._samples if one.quotable]
        return " ".join(f"{line.rstrip('.')}." for line in dict.fromkeys(lines)) or None

    def read(
        self, client: HubClient, dropped: Dropped, options: ReadingOptions
    ) -> Iterator[Document]:
        """The documents, always in the same order. A missing data set is refused at once."""
        marks, self._samples = PrivateMarks([]), []
        for (recipe, source), words in zip(self.sources, self._budgets, strict=True):
            dataset = source.place.dataset
            private = dataset in self._private or marks.covers_dataset(dataset)
            wanted = replace(source, words=words, display=source.display and not private)
            self._samples.append((recipe, SourceSample(wanted, client, dropped, options, marks)))
        return chain.from_iterable(sample.documents() for _, sample in self._samples)


def share_out(total: int | None, budgets: Sequence[int | None]) -> Sequence[int | None]:
    """The budgets, scaled to add up to `total`. A missing one counts as the others' mean."""
    if total is None:
        return budgets
    given = [budget for budget in budgets if budget] or [1]
    weights = [budget or sum(given) / len(given) for budget in budgets]
    return [max(1, round(total * weight / sum(weights))) for weight in weights]

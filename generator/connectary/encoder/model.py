"""The masked language model: passages in, its layers' states at chosen places out."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer, BatchEncoding
from transformers.utils import logging

from connectary.encoder.gap import Gap
from connectary.encoder.identity import Identity, loading
from connectary.lexicon.vocabulary import Span

SIDE = 64  # tokens kept on either side of a place, where words are very long
CPU_BATCH = 768  # tokens: larger batches fall out of the processor's cache
GPU_BATCH = 32_768


class Passage(NamedTuple):
    """Token ids, and the places among them whose states are wanted."""

    tokens: list[int]
    places: Sequence[range]


class Encoder:
    """A frozen encoder of the BERT or RoBERTa family."""

    def __init__(self, identity: Identity) -> None:
        logging.set_verbosity_error()  # or it reports the unused word-predicting layers
        logging.disable_progress_bar()
        name, revision, arithmetic = identity
        with loading(name):
            self._tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
            model = AutoModel.from_pretrained(
                name, revision=revision, add_pooling_layer=False, dtype=getattr(torch, arithmetic)
            )
        self._model = model.to("cuda" if torch.cuda.is_available() else "cpu")
        self.width: int = model.config.hidden_size
        self.depth: int = model.config.num_hidden_layers

    def encode(self, gaps: Sequence[Gap]) -> NDArray[np.float32]:
        """One row for each gap.

        A filling is read just above the middle layer: higher ones turn from a word's meaning to
        its shape.
        """
        vectors = np.empty((len(gaps), self.width), np.float32)
        for filled, layer in (False, self.depth), (True, self.depth // 2 + 1):
            rows = [row for row, gap in enumerate(gaps) if bool(gap.filling) == filled]
            passages = [self.passage_of_gap(gaps[row]) for row in rows]
            vectors[rows] = self.states(passages, [layer])[:, 0]
        return vectors

    def passage_of_gap(self, gap: Gap) -> Passage:
        """A gap's tokens, with one place: the mask or the filling."""
        tokenizer = self._tokenizer
        left, filling, right = self._split([gap.before, gap.filling, f" {gap.after}"])["input_ids"]
        start = [tokenizer.cls_token_id, *left[-SIDE:]]
        middle = filling[:SIDE] or [tokenizer.mask_token_id]
        tokens = [*start, *middle, *right[:SIDE], tokenizer.sep_token_id]
        return Passage(tokens, [range(len(start), len(start) + len(middle))])

    def passage_of_spans(self, text: str, spans: Sequence[Span]) -> Passage:
        """A text's tokens, with a place for each span of characters. Far-off words are left out."""
        tokenizer, split = self._tokenizer, self._split(text)
        starts, ends = np.reshape(split["offset_mapping"], (-1, 2)).T
        inside = [np.flatnonzero((starts < end) & (start < ends)) for start, end in spans]
        if not inside or not all(map(len, inside)):
            raise ValueError("There must be a span, and each must hold a token.")
        first = max(min(its[0] for its in inside) - SIDE, 0)
        kept = split["input_ids"][first : max(its[-1] for its in inside) + 1 + SIDE]
        if len(kept) > self._model.config.max_position_embeddings - 4:  # RoBERTa reserves two
            raise ValueError("The spans lie too far apart to be read in one passage.")
        places = [range(its[0] - first + 1, its[-1] - first + 2) for its in inside]
        return Passage([tokenizer.cls_token_id, *kept, tokenizer.sep_token_id], places)

    def _split(self, text: str | list[str]) -> BatchEncoding:
        """A passage that spells out "<mask>" or "[SEP]" is read as the text that it is."""
        return self._tokenizer(
            text, add_special_tokens=False, split_special_tokens=True, return_offsets_mapping=True
        )

    @torch.inference_mode()
    def states(self, passages: Sequence[Passage], layers: Sequence[int]) -> NDArray[np.float32]:
        """The mean state of each place's tokens: places by `layers` by width.

        Layer 0 is the embeddings, and none above the highest of `layers` is run. Passages of one
        length go together, so that none is padded or swayed by its neighbours.
        """
        model = self._model
        firsts = np.cumsum([0, *(len(passage.places) for passage in passages)])
        vectors = np.empty((firsts[-1], len(layers), self.width), np.float32)
        budget = CPU_BATCH if model.device.type == "cpu" else GPU_BATCH
        for rows in _batches([len(passage.tokens) for passage in passages], budget):
            tokens = torch.tensor([passages[row].tokens for row in rows], device=model.device)
            states = [model.embeddings(input_ids=tokens)]
            for layer in model.encoder.layer[: max(layers)]:
                states.append(layer(states[-1]))
            wanted = torch.stack([states[layer] for layer in layers], 2).float().cpu().numpy()
            for row, its in zip(rows, wanted, strict=True):
                for at, place in enumerate(passages[row].places, firsts[row]):
                    vectors[at] = its[place].mean(axis=0)
        return vectors


def _batches(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Rows of equal length, with about `budget` tokens in a batch."""
    batches = []
    ordered = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in groupby(ordered, lengths.__getitem__):
        rows, size = list(group), max(budget // length, 1)
        batches += [rows[first : first + size] for first in range(0, len(rows), size)]
    return batches

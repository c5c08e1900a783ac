"""The masked language model: gaps in, a vector for each out."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from connectary.encoder.gap import Gap
from connectary.encoder.identity import Identity, loading

SIDE = 64  # tokens kept on either side of a gap, where words are very long
CPU_BATCH = 768  # tokens: larger batches fall out of the processor's cache
GPU_BATCH = 32_768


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

    @torch.inference_mode()
    def encode(self, gaps: Sequence[Gap]) -> NDArray[np.float32]:
        """One row for each gap.

        A filling is read just above the middle layer: higher ones turn from a word's meaning to
        its shape.
        """
        model, vectors = self._model, np.empty((len(gaps), self.width), np.float32)
        budget = CPU_BATCH if model.device.type == "cpu" else GPU_BATCH
        passages = [self.tokens_of(gap) for gap in gaps]
        for filled, depth in (False, self.depth), (True, self.depth // 2 + 1):
            alike = [row for row, gap in enumerate(gaps) if bool(gap.filling) == filled]
            for rows in _batches({row: len(passages[row][0]) for row in alike}, budget):
                tokens = torch.tensor([passages[row][0] for row in rows], device=model.device)
                states = model.embeddings(input_ids=tokens)
                for layer in model.encoder.layer[:depth]:
                    states = layer(states)
                for row, its in zip(rows, states.float().cpu().numpy(), strict=True):
                    vectors[row] = its[passages[row][1]].mean(axis=0)
        return vectors

    def tokens_of(self, gap: Gap) -> tuple[list[int], range]:
        """A gap's tokens, and the place among them of the mask or the filling."""
        tokenizer, texts = self._tokenizer, [gap.before, gap.filling, f" {gap.after}"]
        # A passage that spells out "<mask>" or "[SEP]" is read as the text that it is.
        split = tokenizer(texts, add_special_tokens=False, split_special_tokens=True)
        left, filling, right = split["input_ids"]
        start = [tokenizer.cls_token_id, *left[-SIDE:]]
        middle = filling[:SIDE] or [tokenizer.mask_token_id]
        tokens = [*start, *middle, *right[:SIDE], tokenizer.sep_token_id]
        return tokens, range(len(start), len(start) + len(middle))


def _batches(lengths: Mapping[int, int], budget: int) -> list[list[int]]:
    """Rows of equal length, so that none is padded, with about `budget` tokens in a batch."""
    batches = []
    ordered = sorted(lengths, key=lengths.__getitem__)
    for length, group in groupby(ordered, lengths.__getitem__):
        rows, size = list(group), max(budget // length, 1)
        batches += [rows[first : first + size] for first in range(0, len(rows), size)]
    return batches

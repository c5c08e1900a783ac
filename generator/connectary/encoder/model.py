"""The masked language model: one pass over a passage gives one vector for its gap.

This is the only module that imports PyTorch. It runs the layers of a BERT-like encoder itself,
for three savings: no padding, a last layer computed at the gap alone, and 8-bit arithmetic.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from connectary.encoder.gap import Gap
from connectary.files.errors import ConnectaryError
from connectary.files.shipped import shipped

SIDE = 64  # tokens kept on either side of a gap, where words are very long
CPU_BATCH = 384  # tokens: larger batches fall out of the processor's cache
GPU_BATCH = 32_768

# The shipped head and sense classifier can read the vectors of these very weights only.
REVISIONS = {"FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b"}

Linear = Callable[[Tensor], Tensor]


class Encoder:
    """A frozen encoder of the BERT or RoBERTa family, by its name on Hugging Face or its folder."""

    def __init__(self, name: str, *, exact: bool = False) -> None:
        """With `exact`, or on a processor without fast 8-bit products, all is in 32-bit floats."""
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._tokenizer, model = _load(name)
        self._model = model.to(self.device).eval().requires_grad_(False)
        self._linears: dict[torch.nn.Linear, Linear] = {}
        self.width: int = model.config.hidden_size
        if self.device.type == "cpu" and torch.cpu._is_vnni_supported() and not exact:
            self._quantise()

    def encode(self, gaps: Sequence[Gap]) -> NDArray[np.float32]:
        """One row for each gap."""
        vectors = np.empty((len(gaps), self.width), np.float32)
        with torch.inference_mode():
            for rows, tokens, places in self._batches(gaps):
                read = self._filling if gaps[rows[0]].filling else self._mask
                vectors[rows] = read(tokens, places).cpu().numpy()
        return vectors

    def tokens(self, gaps: Sequence[Gap]) -> list[tuple[list[int], range]]:
        """Each passage's token ids, and the places among them of the mask or the filling."""
        if not gaps:
            return []
        tokenizer = self._tokenizer
        # A passage that spells out "<mask>" or "[SEP]" is read as the text that it is.
        plain = {"add_special_tokens": False, "split_special_tokens": True}
        lefts = tokenizer([gap.before for gap in gaps], **plain)["input_ids"]
        fillings = tokenizer([gap.filling for gap in gaps], **plain)["input_ids"]
        rights = tokenizer([f" {gap.after}" for gap in gaps], **plain)["input_ids"]
        passages = []
        for left, filling, right in zip(lefts, fillings, rights, strict=True):
            start = [tokenizer.cls_token_id, *left[-SIDE:]]
            middle = filling[:SIDE] or [tokenizer.mask_token_id]
            tokens = [*start, *middle, *right[:SIDE], tokenizer.sep_token_id]
            passages.append((tokens, range(len(start), len(start) + len(middle))))
        return passages

    def _batches(self, gaps: Sequence[Gap]) -> Iterator[tuple[list[int], Tensor, Tensor]]:
        """Passages of one length together, so that none is padded or swayed by its neighbours."""
        passages = self.tokens(gaps)
        kinds = [(len(one[0]), bool(gap.filling)) for one, gap in zip(passages, gaps, strict=True)]
        ordered = sorted(range(len(gaps)), key=kinds.__getitem__)
        budget = CPU_BATCH if self.device.type == "cpu" else GPU_BATCH
        for (length, _), group in groupby(ordered, kinds.__getitem__):
            alike, size = list(group), budget // length
            for first in range(0, len(alike), size):
                rows = alike[first : first + size]
                places = [[place in passages[row][1] for place in range(length)] for row in rows]
                yield (
                    rows,
                    torch.tensor([passages[row][0] for row in rows], device=self.device),
                    torch.tensor(places, device=self.device),
                )

    def _mask(self, tokens: Tensor, places: Tensor) -> Tensor:
        *lower, last = self._model.encoder.layer
        states = self._through(lower, tokens)
        return self._layer(last, states[places].unsqueeze(1), states)[:, 0]

    def _filling(self, tokens: Tensor, places: Tensor) -> Tensor:
        """From just above the middle layer: higher ones turn from a word's meaning to its shape."""
        layers = self._model.encoder.layer
        states = self._through(layers[: len(layers) // 2 + 1], tokens)
        return (states * places[..., None]).sum(1) / places.sum(1, keepdim=True)

    def _through(self, layers: Sequence[Any], tokens: Tensor) -> Tensor:
        states = self._model.embeddings(input_ids=tokens)
        for layer in layers:
            states = self._layer(layer, states, states)
        return states

    def _layer(self, layer: Any, wanted: Tensor, context: Tensor) -> Tensor:
        """One transformer layer's output at the `wanted` tokens."""
        attention, heads = layer.attention, self._model.config.num_attention_heads

        def apply(linear: torch.nn.Linear, states: Tensor) -> Tensor:
            return self._linears.get(linear, linear)(states)

        def by_head(linear: torch.nn.Linear, states: Tensor) -> Tensor:
            return apply(linear, states).unflatten(-1, (heads, -1)).transpose(1, 2)

        attended = functional.scaled_dot_product_attention(
            by_head(attention.self.query, wanted),
            by_head(attention.self.key, context),
            by_head(attention.self.value, context),
        )
        attended = apply(attention.output.dense, attended.transpose(1, 2).flatten(2))
        states = attention.output.LayerNorm(attended.add_(wanted))
        inner = layer.intermediate.intermediate_act_fn(apply(layer.intermediate.dense, states))
        return layer.output.LayerNorm(apply(layer.output.dense, inner).add_(states))

    def _quantise(self) -> None:
        """Swap each linear map for an 8-bit one, scaled by what a few fixed passages feed it."""
        peaks: dict[torch.nn.Module, Tensor] = {}

        def record(linear: torch.nn.Module, inputs: tuple[Tensor]) -> None:
            peak = inputs[0].flatten(0, -2).abs().amax(0)
            peaks[linear] = torch.maximum(peaks.get(linear, peak), peak)

        linears = [m for m in self._model.encoder.modules() if isinstance(m, torch.nn.Linear)]
        hooks = [linear.register_forward_pre_hook(record) for linear in linears]
        lines = shipped("content/substitution/calibration.txt").read_text("utf-8").splitlines()
        self.encode([Gap(*line.split(" ___ ")) for line in lines if not line.startswith("#")])
        for hook in hooks:
            hook.remove()
        self._linears = {linear: _eight_bit(linear, peaks[linear]) for linear in linears}


def _eight_bit(linear: torch.nn.Linear, peaks: Tensor) -> Linear:
    """`linear` in 8-bit integers, with one scale for each token and one for each output.

    A few of RoBERTa's dimensions are far larger than the rest and would take up the whole range.
    Half of each dimension's size, in logarithms, moves into the weights first.
    """
    smooth = peaks.clamp(min=peaks.median()).sqrt()
    weight = linear.weight * smooth
    step = weight.abs().amax(1).clamp(min=1e-12) / 127
    integers = (weight / step[:, None]).round().to(torch.int8).t().contiguous()
    shrink, bias = 1 / smooth, linear.bias

    def apply(states: Tensor) -> Tensor:
        flat = states.flatten(0, -2) * shrink
        unit = flat.abs().amax(1, keepdim=True).clamp_(min=1e-12) / 127
        product = torch._int_mm(flat.div_(unit).round_().to(torch.int8), integers).float()
        return product.mul_(unit).mul_(step).add_(bias).unflatten(0, states.shape[:-1])

    return apply


def _load(name: str) -> tuple[Any, Any]:
    logging.set_verbosity_error()  # or it reports the unused word-predicting layers
    logging.disable_progress_bar()
    revision = REVISIONS.get(name, "main")
    try:
        return (
            AutoTokenizer.from_pretrained(name, revision=revision),
            AutoModel.from_pretrained(
                name, revision=revision, add_pooling_layer=False, dtype=torch.float32
            ),
        )
    except (OSError, ValueError) as error:
        raise ConnectaryError(
            f'Could not load the language model "{name}": {str(error).splitlines()[0]} '
            "It is fetched from Hugging Face once: check the network and run the command again."
        ) from error

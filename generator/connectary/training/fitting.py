"""Tuning the network: first to guess hidden connectives, and then on the labelled passages."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from connectary.detect.model.inputs import MASK, Excerpt, labels
from connectary.files.atomic import atomically
from connectary.progress import Progress
from connectary.training.network import Network

BATCH = 1100  # word pieces
ENCODER_RATE, HEAD_RATE = 1.5e-4, 3e-3
SAVE_EVERY = 100  # steps
GENRE_PRIOR = 5  # smoothing of each form's counts by genre, in pseudo-counts

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Sixteen bits are over twice as fast where the hardware has them, and slower elsewhere.
_HALF = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Cloze(NamedTuple):
    """A passage with its connective hidden, and the form to be guessed. It needs no label."""

    excerpt: Excerpt
    form: str
    genre: str


Step = Callable[[], Tensor]
"""Computes the loss of one batch."""


def cloze_steps(network: Network, gaps: Sequence[Cloze], share: float = 1) -> list[Step]:
    """One pass over a `share` of the gaps.

    How often each form occurs in each genre is added to the logits here, and left out in use. So
    the head gains nothing by favouring common forms, or by telling *whilst* from *while* by genre.
    """
    forms, genres = labels().forms, sorted({gap.genre for gap in gaps})
    counts = np.zeros((len(genres), len(forms)))
    for gap in gaps:
        counts[genres.index(gap.genre), forms[gap.form] - 1] += 1
    counts += GENRE_PRIOR * (counts.sum(1, keepdims=True) + 1) / counts.sum()
    offsets = torch.tensor(np.log(counts), dtype=torch.float32, device=DEVICE)

    def loss(rows: Sequence[int]) -> Tensor:
        batch = [gaps[row] for row in rows]
        vectors = encode(network, [gap.excerpt for gap in batch])[:, 0]
        logits = network.cloze(vectors) + offsets[[genres.index(gap.genre) for gap in batch]]
        return cross_entropy(logits, tensor([forms[gap.form] - 1 for gap in batch]))

    steps: list[Step] = [partial(loss, rows) for rows in batches([g.excerpt for g in gaps], seed=0)]
    return steps[: int(share * len(steps))]


def batches(excerpts: Sequence[Excerpt], seed: int) -> list[list[int]]:
    """The rows of excerpts of about one length, so that little is padding, in a random order."""
    chance = random.Random(seed)
    found: list[list[int]] = [[]]
    for row in sorted(range(len(excerpts)), key=lambda n: len(excerpts[n][0]) + chance.random()):
        if (len(found[-1]) + 1) * len(excerpts[row].pieces) > BATCH:
            found.append([])
        found[-1].append(row)
    chance.shuffle(found)
    return found


def encode(network: Network, excerpts: Sequence[Excerpt], noise: float = 0) -> Tensor:
    """[candidate, its three places, the encoder's width], for each candidate of each excerpt."""
    longest = max(len(one.pieces) for one in excerpts)
    pieces = tensor([one.pieces + [0] * (longest - len(one.pieces)) for one in excerpts])
    rows = tensor([[row] for row, one in enumerate(excerpts) for _ in one.places])
    places = tensor([place for one in excerpts for place in one.places])
    masked = (torch.rand(pieces.shape, device=DEVICE) < noise) & (pieces > MASK)
    masked[rows, places] = False
    with torch.autocast(DEVICE.type, torch.bfloat16, enabled=_HALF):
        states = network.encoder(pieces.masked_fill(masked, MASK), (pieces > 0)[:, None, None])
    return states[rows, places].float()


def tensor(values: object) -> Tensor:
    return torch.as_tensor(np.asarray(values), device=DEVICE)


def fit(
    network: Network,
    steps: Sequence[Step],
    checkpoint: Path,
    label: str,
    progress: Progress,
    rate: float = 1,
) -> None:
    """Take the steps, or those that a run which left `checkpoint` had not yet taken.

    `rate` multiplies the learning rates.
    """
    tuned = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    heads = [w for name, w in network.named_parameters() if not name.startswith("encoder")]
    groups = [{"params": tuned, "lr": ENCODER_RATE}, {"params": heads, "lr": HEAD_RATE}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda done: rate * min(20 * (done + 1), len(steps) - done) / len(steps)
    )
    parts = {"network": network.train(), "optimiser": optimiser, "schedule": schedule}
    if checkpoint.is_file():
        for name, state in torch.load(checkpoint, DEVICE, weights_only=True).items():
            parts[name].load_state_dict(state)
    left = range(schedule.last_epoch, len(steps))
    for number in progress(left, label, len(left)):
        torch.manual_seed(number)
        steps[number]().backward()
        torch.nn.utils.clip_grad_norm_(tuned, 1, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if (number + 1) % SAVE_EVERY == 0 or number + 1 == len(steps):
            with atomically(checkpoint) as scratch:
                torch.save({name: part.state_dict() for name, part in parts.items()}, scratch)
    network.eval()

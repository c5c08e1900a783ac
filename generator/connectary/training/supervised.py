"""The losses on labelled passages: is it a use, in which sense, and what can replace it there."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from connectary.detect.model.inputs import Excerpt, excerpts, labels, parse_features
from connectary.learn.judge import columns_of, count_verdicts
from connectary.training.fitting import DEVICE, Step, batches, encode, tensor
from connectary.training.labelled import LabelledSentence, UseLabel
from connectary.training.network import Network

# The shares of the inputs that are hidden in training, so that the model can do without each.
MASKED_CONTEXT = 0.03
AS_UNLISTED = 0.1  # of the candidates: their form is hidden, as a user's own form will be

UNTRIED = 0.1  # the weight, as a no, of a substitute that no labeller was asked about
SUBSTITUTES = 0.15  # the weight of one verdict, beside one label of use or of sense


class LabelledExcerpt(NamedTuple):
    excerpt: Excerpt
    labels: list[UseLabel]  # for each of its candidates
    features: np.ndarray


def labelled_excerpts(sentences: Sequence[LabelledSentence]) -> list[LabelledExcerpt]:
    found = []
    for _, parse, previous, candidates in sentences:
        left = list(candidates)
        for excerpt in excerpts(parse, previous, [one for one, _ in candidates]):
            own, left = left[: len(excerpt.places)], left[len(excerpt.places) :]
            features = np.array([parse_features(parse, one) for one, _ in own])
            found.append(LabelledExcerpt(excerpt, [label for _, label in own], features))
    return found


def verdict_counts(examples: Sequence[LabelledExcerpt]) -> Tensor:
    trials = (label.trial for one in examples for label in one.labels if label.trial)
    return tensor(count_verdicts(trials))


def supervised_steps(
    network: Network, examples: Sequence[LabelledExcerpt], counts: Tensor, epochs: int
) -> list[Step]:
    plain = [one.excerpt for one in examples]
    every = (rows for epoch in range(epochs) for rows in batches(plain, seed=epoch))
    return [partial(_loss, network, [examples[row] for row in rows], counts) for rows in every]


def _loss(network: Network, batch: Sequence[LabelledExcerpt], counts: Tensor) -> Tensor:
    """The head answers twice: with the encoder's vectors, and from the parse alone."""
    forms, kinds, _ = labels()
    gold = [label for one in batch for label in one.labels]
    vectors = encode(network, [one.excerpt for one in batch], MASKED_CONTEXT).flatten(1)
    features = tensor(np.concatenate([one.features for one in batch]))
    form = tensor([forms[label.form] for label in gold])
    listed = torch.rand(len(gold), device=DEVICE) > AS_UNLISTED
    is_use = tensor([float(label.is_use) for label in gold]).float()
    allowed = tensor([[kind in label.kinds for kind in kinds] for label in gold])

    def label_loss(logits: Tensor, sensed: Tensor) -> Tensor:
        """GUM's label may stand for several of our senses, and then any of them is right."""
        by_kind = logits[sensed, 1:].log_softmax(1).masked_fill(~allowed[sensed], -torch.inf)
        use = binary_cross_entropy_with_logits(logits[:, 0], is_use, reduction="sum")
        return use - by_kind.logsumexp(1).sum()

    by_parse, _ = network.uses(torch.zeros_like(vectors), features, form)
    features = torch.stack([features[:, 0], features[:, 1] * listed[:, None]], 1)
    logits, hidden = network.uses(vectors, features, form * listed)
    # An unlisted form has only the broad kinds.
    possible = (allowed & (network.uses.possible[form * listed, 1:] == 0)).any(1)
    loss = label_loss(logits, possible) + label_loss(by_parse, allowed.any(1))
    if judged := [row for row, label in enumerate(gold) if label.trial]:
        own = [gold[row] for row in judged]
        loss += _verdict_loss(network, own, hidden[judged], listed[judged], counts)
    return loss / len(gold)


def _verdict_loss(
    network: Network, gold: Sequence[UseLabel], hidden: Tensor, listed: Tensor, counts: Tensor
) -> Tensor:
    """The head sees the verdicts on the sense's other passages, and never this passage's own.

    It answers twice too: for the passage, and for its sense in general.
    """
    forms, kinds, senses = labels()
    own = torch.zeros(len(gold), len(forms), 4, device=DEVICE)
    for row, label in enumerate(gold):
        assert label.trial
        own[row, columns_of(label.trial.accepted), 0] = 1
        own[row, columns_of(label.trial.accepted + label.trial.rejected), 1] = 1
    itself = tensor([[form == label.form for form in forms] for label in gold]).float()
    sense = tensor([senses[label.form, label.kinds[0]] for label in gold])
    kind, others = tensor([kinds[label.kinds[0]] for label in gold]), counts[sense] - own
    odds = [
        network.substitutes(hidden, sense * listed, kind, others * listed[:, None, None]),
        network.substitutes(torch.zeros_like(hidden), sense, kind, others),
    ]
    fits, weights = own[..., 0] + itself, (own[..., 1] + itself).clamp(UNTRIED, 1)
    losses = (
        binary_cross_entropy_with_logits(x, fits.clamp(max=1), weights, reduction="sum")
        for x in odds
    )
    return SUBSTITUTES * sum(losses, torch.zeros((), device=DEVICE))

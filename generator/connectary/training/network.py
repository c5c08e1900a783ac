"""The model as PyTorch trains it. Each part is exported to an ONNX file of its own."""

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel

from connectary.detect.model.inputs import BUCKETS, labels
from connectary.detect.model.runtime import HIDDEN, WIDTH
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.senses import senses
from connectary.lexicon.vocabulary import GAP, Category

BASE = "sentence-transformers/all-MiniLM-L12-v2"
RANK = 96  # of the product of a passage and a substitute
DROPPED_FEATURES = 0.25  # the share of the parse's features that each step of training hides
IMPOSSIBLE = -30.0  # the log odds of a sense that the form does not have


class Encoder(nn.Module):
    """Word pieces in, a vector for each out. The word embeddings stay as they were."""

    def __init__(self, base: str = BASE) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            base, add_pooling_layer=False, hidden_dropout_prob=0, attention_probs_dropout_prob=0
        )
        self.bert.embeddings.word_embeddings.weight.requires_grad = False
        # The base model's last norm shrinks what tells one token from another.
        self.bert.encoder.layer[-1].output.LayerNorm.reset_parameters()

    def forward(self, pieces: Tensor, mask: Tensor | None = None) -> Tensor:
        states = self.bert.embeddings(input_ids=pieces)
        for layer in self.bert.encoder.layer:
            states = layer(states, mask)
        return states


class UseHead(nn.Module):
    """Whether a candidate is a connective, and in which kind of sense.

    It is trained both with the encoder's vectors and with zeros in their place, so that it can
    settle the plain cases from the parse alone.
    """

    def __init__(self) -> None:
        super().__init__()
        forms, kinds, listed = labels()
        self.features = nn.Embedding(BUCKETS, 32, padding_idx=0)
        self.forms = nn.Embedding(len(forms) + 1, HIDDEN)
        self.from_vectors, self.from_features = nn.Linear(3 * WIDTH, HIDDEN), nn.Linear(64, HIDDEN)
        self.outputs = nn.Linear(HIDDEN, 1 + len(kinds))
        self.usual = nn.Embedding(len(forms) + 1, 1 + len(kinds))
        self.dropout = nn.Dropout(0.15)
        for table in self.features, self.forms, self.usual:
            nn.init.zeros_(table.weight)
        possible = torch.full(self.usual.weight.shape, IMPOSSIBLE)
        possible[:, 0] = 0
        possible[0, [1 + kinds[one.name] for one in senses().values() if not one.within]] = 0
        for form, kind in listed:
            possible[forms[form], 1 + kinds[kind]] = 0
        self.register_buffer("possible", possible)

    def forward(self, vectors: Tensor, features: Tensor, form: Tensor) -> tuple[Tensor, Tensor]:
        """The log odds of a use followed by the logits of the kinds, and the hidden vector."""
        parsed = self.features(features)
        if self.training:
            kept = nn.functional.dropout(torch.ones_like(parsed[..., :1]), DROPPED_FEATURES)
            parsed = parsed * kept
        parsed = parsed.sum(2).flatten(1)
        summed = self.from_vectors(self.dropout(vectors)) / 6 + self.from_features(parsed)
        hidden = self.dropout(nn.functional.gelu(summed + self.forms(form)))
        return self.outputs(hidden) + self.usual(form) + self.possible[form], hidden


class SubstituteHead(nn.Module):
    """The log odds that each listed form can replace a connective that has a given sense.

    It starts from the verdicts on the sense's other passages, and adds what this passage shows.
    With zeros for `hidden`, it answers for the sense in general.
    """

    def __init__(self) -> None:
        super().__init__()
        forms, kinds, listed = labels()
        self.register_buffer("traits", _traits())
        self.senses = nn.Embedding(len(listed) + 1, RANK)
        self.kinds = nn.Embedding(len(kinds), RANK)
        self.substitutes = nn.Parameter(torch.randn(len(forms), RANK) / 20)
        self.from_traits = nn.Linear(self.traits.shape[1], RANK)
        self.from_passage = nn.Linear(HIDDEN, RANK, bias=False)
        self.query = nn.Sequential(nn.Linear(RANK, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, RANK))
        self.mix = nn.Sequential(nn.Linear(7, 16), nn.GELU(), nn.Linear(16, 1))
        for table in self.senses, self.kinds:
            nn.init.normal_(table.weight, std=0.05)

    def forward(self, hidden: Tensor, sense: Tensor, kind: Tensor, counts: Tensor) -> Tensor:
        """`counts` is [passage, form, (accepted, tried, accepted in reverse, tried in reverse)]."""
        query = self.senses(sense) + self.kinds(kind) + self.from_passage(hidden) / 2
        odds = (query + self.query(query)) @ (self.substitutes + self.from_traits(self.traits)).T
        accepted, tried = counts[..., 0::2], counts[..., 1::2]
        rates = torch.log((accepted + 0.5) / (tried - accepted + 0.5))
        seen = [rates, torch.log1p(tried), (tried > 0).float(), odds[..., None] / 4]
        return odds + rates[..., 0] + 3 * self.mix(torch.cat(seen, -1))[..., 0]


class ClozeHead(nn.Module):
    """The logit of each listed form, from the vector of a gap. Like forms share weights."""

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("traits", _traits())
        self.by_form = nn.Linear(WIDTH, len(self.traits))
        self.by_trait = nn.Linear(WIDTH, self.traits.shape[1], bias=False)
        for layer in self.by_form, self.by_trait:
            nn.init.zeros_(layer.weight)

    def forward(self, gaps: Tensor) -> Tensor:
        return self.by_form(gaps) / 8 + self.by_trait(gaps) @ self.traits.T / 3


class Network(nn.Module):
    def __init__(self, base: str = BASE) -> None:
        super().__init__()
        self.encoder, self.cloze = Encoder(base), ClozeHead()
        self.uses, self.substitutes = UseHead(), SubstituteHead()


def _traits() -> Tensor:
    """What the lists say of each substitute: its category, whether it is a pair, and its kinds."""
    _, kinds, listed = labels()
    rows = [
        [*(one.category is category for category in Category), GAP in form, bool(one.modifier)]
        + [(form, kind) in listed for kind in kinds]
        for form, one in load_inventory().items()
    ]
    return torch.from_numpy(np.array(rows, np.float32))

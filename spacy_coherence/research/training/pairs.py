"""Training the second reader, on true neighbours against other pairs of the same text."""

import random
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import torch
from onnx import load, save
from onnx.utils import Extractor
from torch.nn import functional

from ...formats.terminal import say
from ...score.models.pairs import PairModel
from ...score.reader.conversion import FROZEN
from ...score.reader.language_model import LanguageModel, fetch, open_session
from ...support.checkpoints import Checkpoints, pieces_of
from ...support.weights import halve_precision
from ..corpora.catalogue import CORPORA
from .adapted_layers import AdaptedLayers

# Each genre's share of the examples, as far as its text lasts. The others have `_SMALL_SHARE`.
_SHARES = {"news": 0.17, "blog": 0.22, "speech": 0.18, "encyclopedia": 0.18, "academic": 0.06}
_SMALL_SHARE = 0.04
_BATCH = 8
_STEPS_PER_ROUND = 250
_RATES = {"up": 1.2e-3, "down": 3e-4, "head": 1.5e-4, "bias": 1e-3}
_WARM_UP = 50
_REVERSED_SHARE = 0.25
_REACH = 7  # in sentences, of a rival


class Rivalry(NamedTuple):
    """Two neighbours, and another pair that has one of them or both."""

    true: tuple[str, str]
    rival: tuple[str, str]
    rival_is_in_order: bool


def draw_rivalries(texts: Mapping[str, Sequence[Sequence[str]]], count: int) -> list[Rivalry]:
    """`texts` are by corpus. No pair of neighbours comes twice."""
    rng = random.Random(0)
    links: dict[str, list[tuple[Sequence[str], int]]] = {}
    for name, found in texts.items():
        own = links.setdefault(CORPORA[name].genre, [])
        own += [(text, i) for text in found for i in range(len(text) - 1)]
    # A genre's links come up at a pace that is in proportion to its share.
    due = [
        ((rank + rng.random()) / _SHARES.get(genre, _SMALL_SHARE), link)
        for genre, own in links.items()
        for rank, link in enumerate(rng.sample(own, min(count, len(own))))
    ]
    drawn = [link for _, link in sorted(due, key=lambda item: item[0])[:count]]
    rng.shuffle(drawn)
    return [_rivalry(text, first, rng) for text, first in drawn]


def _rivalry(text: Sequence[str], first: int, rng: random.Random) -> Rivalry:
    near = range(max(first - _REACH, 0), min(first + _REACH + 2, len(text)))
    others = [index for index in near if index not in (first, first + 1)]
    left, right = first + 1, first
    if others and rng.random() > _REVERSED_SHARE:
        other = rng.choice(others)
        left, right = rng.choice([(first, other), (other, first + 1)])
    return Rivalry((text[first], text[first + 1]), (text[left], text[right]), left < right)


def train_pairs(
    model: LanguageModel, rivalries: Sequence[Rivalry], checkpoints: Checkpoints
) -> PairModel:
    """The lower layers run in 8 bits, as they will later."""
    torch.set_num_threads(checkpoints.processes)
    files = (fetch(model.name, model.revision, f) for f in ("model.safetensors", "config.json"))
    upper, lower = AdaptedLayers(*files), _lower_layers(model.loaded.graph, checkpoints.processes)
    groups = [{"params": [v for k, v in upper.learned.items() if k.endswith(p)]} for p in _RATES]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    batches = pieces_of(rivalries, _BATCH)

    def learn(step: int) -> np.ndarray:
        inputs = [model.pair(*pair) for rivalry in batches[step] for pair in rivalry[:2]]
        places = [given.pop("places").tolist() for given in inputs]
        states = [torch.from_numpy(lower.run(None, given)[0][0]) for given in inputs]
        logits = upper(states, places).unflatten(0, (-1, 2))
        _loss(logits, batches[step]).backward()
        torch.nn.utils.clip_grad_norm_(upper.learned.values(), 1.0)
        for group, rate in zip(optimiser.param_groups, _RATES.values(), strict=True):
            group["lr"] = rate * min((step + 1) / _WARM_UP, 1 - step / len(batches))
        optimiser.step()
        optimiser.zero_grad()
        return logits.detach().numpy()

    def learn_round(steps: Sequence[int]) -> tuple[Any, Any, np.ndarray]:
        logits = np.vstack([learn(step) for step in steps])
        right = np.mean(logits[:, 0, 0] > logits[:, 1, 0])
        say(f"step {steps[-1] + 1} of {len(batches)}: right on {right:.1%} of the new examples")
        return deepcopy((upper.learned, optimiser.state_dict(), logits))

    for steps in pieces_of(range(len(batches)), _STEPS_PER_ROUND):
        learned, moments, logits = checkpoints.once(f"pairs {steps}", partial(learn_round, steps))
        optimiser.load_state_dict(moments)
        for name, values in learned.items():
            upper.learned[name].data.copy_(values.data)
    arrays = {name: halve_precision(v.detach().numpy()) for name, v in upper.learned.items()}
    head, bias = arrays.pop("head"), arrays.pop("bias") - logits[:, 1].mean(axis=0)
    return PairModel(model.name, model.revision, arrays, head, bias)


def _loss(logits: torch.Tensor, batch: Sequence[Rivalry]) -> torch.Tensor:
    """`logits` are rivalries by their two pairs by judgements. Each is to be right by itself, so
    that texts can be compared, and the true pair is to beat its rival."""
    wanted = torch.tensor([[[1, 1], [0, r.rival_is_in_order]] for r in batch], dtype=torch.float32)
    alone = functional.binary_cross_entropy_with_logits(logits, wanted)
    return alone + functional.softplus(logits[:, 1, 0] - logits[:, 0, 0]).mean()


def _lower_layers(graph: Path, threads: int) -> Any:
    with TemporaryDirectory() as folder:
        file = Path(folder, "lower.onnx")
        save(Extractor(load(graph)).extract_model(["pieces", "segments"], [FROZEN]), file)
        return open_session(file, threads)

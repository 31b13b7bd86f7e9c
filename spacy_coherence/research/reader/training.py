"""Training the reader, in steps that can be stopped and go on."""

import random
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader

from ...formats.terminal import say
from ...score.reader.heads import Judged
from ...score.reader.pieces import Pieces
from ...score.reader.reader import Reader
from ...score.reader.rivals import CHOICES, FORMS
from ...score.reader.runtime import Source
from ...support.files import replacing
from ..corpora.passage import Passage
from .batches import Answers, Row, batch_of
from .examples import Excerpt, excerpts, pairs_of, twins_of
from .network import Network

_TWINS, _PAIRS = 32, 16  # in a step
_STEPS_PER_CHECKPOINT, _ON_A_GPU = 10, 500
_WARM_UP = 100
_DECAY_SHARE = 0.55  # of the steps; until then the rate is constant, so a run can be extended
_RATES = {"down": 3e-4, "up": 9e-4, "heads": 2e-4}
_WEIGHT_DECAY = 0.1
_WEIGHTS = {
    "follows": 0.6,
    "twins": 0.5,
    "twin links": 1.0,
    "later": 0.3,
    "paragraph": 0.2,
    "section": 0.4,
    "opens": 0.1,
    "forms": 0.5,
}
_IS_CHOICE = torch.tensor([[form in CHOICES[shown] for form in FORMS] for shown in FORMS])
_pieces = cache(Pieces)


def train(
    source: Source,
    documents: Mapping[str, Sequence[Passage]],
    steps: int,
    checkpoint: Path,
    processes: int = 1,
    device: str = "cpu",
) -> Reader:
    """`documents` are by genre. Where there is a `checkpoint`, the training goes on from it."""
    torch.set_num_threads(processes)
    vocabulary, is_cpu = source.file("vocab.txt"), device == "cpu"
    batch_at = partial(_batch_at, list(islice(excerpts(documents), steps * _TWINS)), vocabulary)
    network = Network(source, _pieces(vocabulary), device)
    network.standardise(network.moved(batch_at(1)[0]))
    downs, ups = zip(*network.adapters.values(), strict=True)
    learned = [*downs, *ups, *network.heads.values()]
    groups = {"down": downs, "up": ups, "heads": list(network.heads.values())}
    optimiser = torch.optim.AdamW(
        [{"params": groups[name]} for name in _RATES],
        betas=(0.9, 0.99),
        weight_decay=_WEIGHT_DECAY,
        fused=True,
    )
    done = 0
    if checkpoint.exists():
        done, values, moments = torch.load(checkpoint, device)
        for parameter, value in zip(learned, values, strict=True):
            parameter.data.copy_(value)
        optimiser.load_state_dict(moments)

    left: Any = range(done + 1, steps + 1)
    workers = 0 if is_cpu else processes
    batches = DataLoader(left, batch_size=None, collate_fn=batch_at, num_workers=workers)
    weights, seen = torch.tensor([*_WEIGHTS.values()], device=device), []
    for step, (row, answers) in zip(left, batches, strict=True):
        torch.manual_seed(step)
        by_name = losses_of(network, network.moved(row), network.moved(answers))
        losses = torch.stack([by_name[name] for name in _WEIGHTS])
        (weights @ losses).backward()
        torch.nn.utils.clip_grad_norm_(learned, 1.0)
        pace = min(step / _WARM_UP, 1, (steps + 1 - step) / steps / _DECAY_SHARE)
        for group, rate in zip(optimiser.param_groups, _RATES.values(), strict=True):
            group["lr"] = rate * pace
        optimiser.step()
        optimiser.zero_grad()
        seen.append(losses.detach())
        if step % (_STEPS_PER_CHECKPOINT if is_cpu else _ON_A_GPU) == 0 or step == steps:
            with replacing(checkpoint) as draft:
                torch.save((step, learned, optimiser.state_dict()), draft)
            means = zip(_WEIGHTS, torch.stack(seen).mean(0), strict=True)
            say(f"step {step} of {steps}, losses: {', '.join(f'{n} {m:.3f}' for n, m in means)}")
            seen.clear()
    return Reader(*source, *network.arrays())


def _batch_at(drawn: Sequence[Excerpt], vocabulary: Path, step: int) -> tuple[Row, Answers]:
    rng, pieces = random.Random(step), _pieces(vocabulary)
    own = drawn[(step - 1) * _TWINS : step * _TWINS]
    twins = [twins_of(excerpt, own[i - 1], pieces, rng) for i, excerpt in enumerate(own)]
    return batch_of([*twins, *(pairs_of(excerpt, pieces, rng) for excerpt in own[:_PAIRS])], pieces)


def losses_of(network: Network, row: Row, answers: Answers) -> dict[str, Tensor]:
    """The mean of each head's loss, over all that it judged."""
    odds, last = network.read(row)
    is_known = ~answers.wanted.isnan()
    each = functional.binary_cross_entropy_with_logits(
        odds, answers.wanted.nan_to_num(), is_known.float(), reduction="none"
    )
    losses = dict(zip(Judged._fields, each.sum(1) / is_known.sum(1).clamp(min=1), strict=True))
    follows, (true, false), (places, shown, right) = odds[0], answers.links.T, answers.pronouns.T
    is_choice = _IS_CHOICE.to(shown.device, non_blocking=True)[shown]
    forms = network.forms(last[places]).masked_fill(~is_choice, -torch.inf)
    others = {
        "twins": functional.softplus(-answers.signs @ follows),
        "twin links": functional.softplus(follows[false] - follows[true]),
        "forms": functional.cross_entropy(forms, right, reduction="none"),
    }
    return losses | {name: own.sum() / max(len(own), 1) for name, own in others.items()}

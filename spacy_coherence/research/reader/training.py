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
from ...support.errors import CoherenceError
from ...support.files import replacing
from ..corpora.passage import Passage
from .batches import Answers, Batch, Row, batch_of
from .examples import Excerpt, excerpts, pairs_of, twins_of
from .network import Network

_TWINS, _PAIRS = 32, 16  # in a step
# On a CPU, a step is cut into parts: at once, it would take 12 GB and be slower.
_PARTS_ON_A_CPU = 8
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
    gpu_id: int = -1,
) -> Reader:
    """`documents` are by genre. Where there is a `checkpoint`, the training goes on from it."""
    if steps < 1:
        raise CoherenceError(f"The reader cannot be trained in {steps} steps. Ask for 1 or more.")
    if gpu_id >= torch.cuda.device_count():
        raise CoherenceError(
            f"torch finds no GPU {gpu_id}. Install its build for CUDA, or set gpu_id to -1."
        )
    torch.set_num_threads(processes)
    vocabulary, is_cpu = source.file("vocab.txt"), gpu_id < 0
    device = "cpu" if is_cpu else f"cuda:{gpu_id}"
    drawn = list(islice(excerpts(documents), steps * _TWINS))
    network = Network(source, _pieces(vocabulary), device)
    network.standardise(network.moved(_parts_at(drawn, vocabulary, 1, step=1)[0][0]))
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
    parts_at = partial(_parts_at, drawn, vocabulary, _PARTS_ON_A_CPU if is_cpu else 1)
    batches = DataLoader(left, None, collate_fn=parts_at, num_workers=0 if is_cpu else processes)
    seen = []
    for step, parts in zip(left, batches, strict=True):
        torch.manual_seed(step)
        seen.append(_backpropagate(network, parts))
        torch.nn.utils.clip_grad_norm_(learned, 1.0)
        pace = min(step / _WARM_UP, 1, (steps + 1 - step) / steps / _DECAY_SHARE)
        for group, rate in zip(optimiser.param_groups, _RATES.values(), strict=True):
            group["lr"] = rate * pace
        optimiser.step()
        optimiser.zero_grad()
        if step % (_STEPS_PER_CHECKPOINT if is_cpu else _ON_A_GPU) == 0 or step == steps:
            with replacing(checkpoint) as draft:
                torch.save((step, learned, optimiser.state_dict()), draft)
            means = zip(_WEIGHTS, torch.stack(seen).mean(0), strict=True)
            say(f"step {step} of {steps}, losses: {', '.join(f'{n} {m:.3f}' for n, m in means)}")
            seen.clear()
    return Reader(*source, *network.arrays())


def _parts_at(drawn: Sequence[Excerpt], vocabulary: Path, count: int, step: int) -> list[Batch]:
    rng, pieces = random.Random(step), _pieces(vocabulary)
    own = drawn[(step - 1) * _TWINS : step * _TWINS]
    twins = [twins_of(excerpt, own[i - 1], pieces, rng) for i, excerpt in enumerate(own)]
    twins += [pairs_of(excerpt, pieces, rng) for excerpt in own[:_PAIRS]]
    return [batch_of(twins[part::count], pieces) for part in range(count)]


def _backpropagate(network: Network, parts: Sequence[Batch]) -> Tensor:
    """The mean of each loss in `_WEIGHTS`, over all that is judged in the parts."""
    counts = {name: max(sum(part[1].counts[name] for part in parts), 1) for name in _WEIGHTS}
    shares = []
    for row, answers in parts:
        sums = _losses(network, network.moved(row), network.moved(answers))
        means = {name: sums[name] / count for name, count in counts.items()}
        torch.stack([_WEIGHTS[name] * mean for name, mean in means.items()]).sum().backward()
        shares.append(torch.stack([*means.values()]).detach())
    return torch.stack(shares).sum(0)


def _losses(network: Network, row: Row, answers: Answers) -> dict[str, Tensor]:
    odds, last = network.read(row)
    each = functional.binary_cross_entropy_with_logits(
        odds, answers.wanted.nan_to_num(), answers.wanted.isfinite().float(), reduction="none"
    )
    follows, (true, false), (places, shown, right) = odds[0], answers.links.T, answers.pronouns.T
    is_choice = _IS_CHOICE.to(shown.device, non_blocking=True)[shown]
    forms = network.forms(last[places]).masked_fill(~is_choice, -torch.inf)
    return dict(zip(Judged._fields, each.sum(1), strict=True)) | {
        "twins": functional.softplus(-answers.signs @ follows).sum(),
        "twin links": functional.softplus(follows[false] - follows[true]).sum(),
        "forms": functional.cross_entropy(forms, right, reduction="sum"),
    }

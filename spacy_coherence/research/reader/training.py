"""Training the reader, in steps that can be stopped and go on."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice, pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...formats.terminal import say
from ...score.reader.heads import Judged, judge
from ...score.reader.pieces import Pieces
from ...score.reader.reader import Reader
from ...score.reader.rivals import CHOICES, FORMS
from ...score.reader.runtime import Source
from ...support.errors import CoherenceError
from ...support.files import replacing
from ..corpora.passage import Passage
from .examples import Sample, Twins, excerpts, twins_of
from .network import Network

_TWINS = 4  # in a step
_STEPS_TO_STANDARDISE = 8
_STEPS_PER_CHECKPOINT = 50
_WARM_UP = 30
_DECAY_SHARE = 0.55  # of the steps; until then the rate is constant, so a run can be extended
_RATES = {"down": 3e-4, "up": 9e-4, "heads": 2e-4}
# Of those rates. At the full ones, a finished reader first loses much of what it had learned.
_SHARE_FOR_A_START = 0.25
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


def train(
    source: Source,
    documents: Mapping[str, Sequence[Passage]],
    steps: int,
    checkpoint: Path,
    threads: int = 1,
    start: tuple[Reader, int] | None = None,
) -> Reader:
    """`documents` are by genre. Where there is a `checkpoint`, the training goes on from it, and
    otherwise from `start`: a reader, and how many of the `steps` it has had."""
    begun = done = start[1] if start else 0
    if steps <= begun:
        raise CoherenceError(f"The reader has had {begun} steps, which count too. Ask for more.")
    torch.set_num_threads(threads)
    pieces = Pieces(source.file("vocab.txt"))
    network = Network(source, pieces)
    first = islice(_batches(documents, pieces, 0), _STEPS_TO_STANDARDISE)
    network.standardise([pieces.window(twins.real.lines) for batch in first for twins in batch])
    downs, ups = zip(*network.adapters.values(), strict=True)
    learned = [*downs, *ups, *network.heads.values()]
    groups = {"down": downs, "up": ups, "heads": list(network.heads.values())}
    optimiser = torch.optim.AdamW(
        [{"params": groups[name]} for name in _RATES], betas=(0.9, 0.99), fused=True
    )
    if checkpoint.exists():
        done, values, moments = torch.load(checkpoint)
        for parameter, value in zip(learned, values, strict=True):
            parameter.data.copy_(value)
        optimiser.load_state_dict(moments)
    elif start:
        network.adopt(start[0])

    seen = defaultdict(list)
    batches = _batches(documents, pieces, done)
    for step, batch in zip(range(done + 1, steps + 1), batches, strict=False):
        losses = _losses(network, pieces, batch)
        torch.stack([_WEIGHTS[name] * loss for name, loss in losses.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(learned, 1.0)
        left = (steps + 1 - step) / (steps - begun)
        pace = min((step - begun) / _WARM_UP, 1, left / _DECAY_SHARE)
        for group, rate in zip(optimiser.param_groups, _RATES.values(), strict=True):
            group["lr"] = rate * pace * (_SHARE_FOR_A_START if start else 1)
        optimiser.step()
        optimiser.zero_grad()
        for name, loss in losses.items():
            seen[name].append(loss.item())
        if step % _STEPS_PER_CHECKPOINT == 0 or step == steps:
            with replacing(checkpoint) as draft:
                torch.save((step, learned, optimiser.state_dict()), draft)
            means = (f"{name} {np.mean(seen.pop(name)):.3f}" for name in sorted(seen))
            say(f"step {step} of {steps}, losses: {', '.join(means)}")
    return Reader(*source, *network.arrays())


def _batches(
    documents: Mapping[str, Sequence[Passage]], pieces: Pieces, done: int
) -> Iterator[list[Twins]]:
    pending = islice(excerpts(documents), done * _TWINS, None)
    for step in count(done + 1):
        rng, drawn = random.Random(step), list(islice(pending, _TWINS))
        yield [twins_of(excerpt, drawn[i - 1], pieces, rng) for i, excerpt in enumerate(drawn)]


def _losses(network: Network, pieces: Pieces, batch: Sequence[Twins]) -> dict[str, Tensor]:
    """The mean of each head's loss, over all that it judged in the batch."""
    samples = [sample for twins in batch for sample in (twins.real, twins.damaged)]
    reals = range(0, len(samples), 2)
    windows = [pieces.window(sample.lines) for sample in samples]
    states, last = network.states(windows)
    judged = [judge(s, w.marks, network.heads, torch) for s, w in zip(states, windows, strict=True)]
    found = defaultdict(list)
    for i, sample in enumerate(samples):
        for name, loss in _judgement_losses(judged[i], sample):
            found[name].append(loss)
    for i in reals:
        lead = _soundness(judged[i]) - _soundness(judged[i + 1])
        found["twins"].append(functional.softplus(-lead)[None])
        leads = _leads(judged[i], judged[i + 1], batch[i // 2])
        found["twin links"].append(functional.softplus(-leads))
    if forms := [[*map(FORMS.index, pair)] for twins in batch for pair in twins.forms]:
        shown, right = torch.tensor(forms).T
        pronouns = torch.cat([last[i][windows[i].pronouns] for i in reals])
        logits = network.forms(pronouns).masked_fill(~_IS_CHOICE[shown], -torch.inf)
        found["forms"].append(functional.cross_entropy(logits, right, reduction="none"))
    joined = {name: torch.cat(parts) for name, parts in found.items()}
    return {name: losses.mean() for name, losses in joined.items() if len(losses)}


def _leads(real: Judged, damaged: Judged, twins: Twins) -> Tensor:
    """How much better each sentence follows its true predecessor than its false one. What the
    sentence is about cancels out, so this is learned long before the chance of a single link."""
    true = {row: link for link, row in enumerate(twins.real.rows[1:])}
    links = [
        (true[row], link)
        for link, (before, row) in enumerate(pairwise(twins.damaged.rows))
        if row is not None and row in true and before != row - 1
    ]
    return real.follows[[a for a, _ in links]] - damaged.follows[[b for _, b in links]]


def _soundness(judged: Judged) -> Tensor:
    return judged.follows.sum() / len(judged.follows) ** 0.5


def _judgement_losses(judged: Judged, sample: Sample) -> Iterator[tuple[str, Tensor]]:
    def loss(logits: Tensor, wanted: Tensor, is_known: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            logits[is_known], wanted[is_known].float(), reduction="none"
        )

    document = sample.document
    rows = torch.tensor([torch.nan if row is None else row for row in sample.rows])
    steps = rows.diff()
    follows = steps == 1
    yield "follows", loss(judged.follows, follows, torch.ones_like(follows))
    yield "later", loss(judged.later, steps > 0, ~follows & ~steps.isnan())

    sections = torch.isin(rows, torch.tensor([-1, *document.headings]))
    paragraphs = torch.isin(rows, torch.tensor(document.paragraph_starts))
    # Some sources lost their paragraphs, and some kinds of text have no headings.
    if len(document.paragraph_starts) > 1:
        yield "paragraph", loss(judged.paragraph, paragraphs[1:], follows)
    if len(document.headings) > 1:
        yield "section", loss(judged.section, sections[1:], follows)
    # A later section's first sentence may or may not be able to stand alone.
    yield "opens", loss(judged.opens[None], rows[:1] == 0, (rows == 0)[:1] | ~sections[:1])

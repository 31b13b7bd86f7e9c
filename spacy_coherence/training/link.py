"""Training the link network."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
from spacy.util import minibatch
from thinc.api import Adam, Model, set_dropout_rate

from ..score.models.link.bag import Bag, Lexicon
from ..score.models.link.feature_set import Inputs
from ..score.models.link.loss import imitation_gradient, link_gradient
from ..score.models.link.network import Scores, features_of
from ..score.models.link.profile import Profile
from ..support.checkpoints import NO_CHECKPOINTS, Checkpoints, in_processes, pieces_of
from ..support.ops import one_thread
from ..support.progress import bar
from ..support.weights import get_parameters, halve_precision, seeded, set_parameters
from .mixtures import USUAL_SHARES, Mixture, Shares, TrainingText, mixtures

T = TypeVar("T")

# Each source's samples, and how often they come up in a round.
WeightedSources = Sequence[tuple[Sequence[TrainingText[Profile]], float]]

# Features cost as much as a step of learning, so each example is given twice, this far apart.
# That is also the way from one checkpoint to the next.
_BLOCK = 12_000


class LinkExample(NamedTuple):
    bag: Inputs
    sizes: list[int]  # empty if only the teacher counts
    copies: dict[int, int]
    taught: Scores | None = None  # by a teacher


def draw_mixtures(
    sources: Sequence[tuple[Sequence[TrainingText[T]], float]],
    count: int,
    shares: Shares = USUAL_SHARES,
) -> list[Mixture[T]]:
    return list(islice(mixtures(sources, random.Random(0), shares), count))


def link_example(network: Model, lexicon: Lexicon, mixture: Mixture[Profile]) -> LinkExample:
    bag = features_of(network).inputs(Bag(mixture.sentences, lexicon))
    return LinkExample(bag.halved(), mixture.sizes, mixture.copies)


def examples_in(sources: WeightedSources, rounds: float) -> int:
    return round(rounds * sum(len(samples) * weight for samples, weight in sources))


def train_network(
    network: Model,
    lexicon: Lexicon,
    sources: WeightedSources,
    total: int,
    shares: Shares = USUAL_SHARES,
    twice: bool = True,
    **settings: Any,
) -> None:
    drawn = draw_mixtures(sources, total // (1 + twice), shares)
    fit_network(network, drawn, partial(link_example, network, lexicon), twice=twice, **settings)


def average_into(network: Model, others: Sequence[Mapping[str, np.ndarray]]) -> None:
    """For networks that went on from one start. Their mean forgets what each learned by heart."""
    members = [get_parameters(network), *others]
    means = {key: np.mean([member[key] for member in members], axis=0) for key in members[0]}
    set_parameters(network, {key: halve_precision(mean) for key, mean in means.items()})


@one_thread()
def fit_network(
    network: Model,
    items: Sequence[T],
    prepare: Callable[[T], LinkExample],
    *,
    twice: bool = True,
    learn_rate: float = 0.003,
    batch_size: int = 24,
    dropout: float = 0.2,
    cue_decay: float = 1.0,
    name: str = "link model",
    checkpoints: Checkpoints = NO_CHECKPOINTS,
) -> None:
    """Learn from each item's example, with a rate that falls to zero.

    The weights end up rounded to half precision, as they are stored.
    """
    total = len(items) * (1 + twice)

    def learn(number: int, model: Model, optimizer: Adam, seen: int) -> tuple[Model, Adam, int]:
        examples = _examples(blocks[number], prepare, twice, checkpoints.processes)
        with seeded(number):
            for batch in minibatch(examples, batch_size):
                seen += len(batch)
                optimizer.learn_rate = learn_rate * min(seen / (0.03 * total), 1.02 - seen / total)
                _update(model, batch)
                model.finish_update(optimizer)
                # Adam moves rare cues as far as common ones. Only what recurs outlasts this.
                model.get_param("E")[:] *= 1 - cue_decay * optimizer.learn_rate
                progress.update(seen - progress.n)
        return model, optimizer, seen

    set_dropout_rate(network, dropout)
    adam = Adam(learn_rate, L2=0.02, L2_is_weight_decay=True, use_averages=False, grad_clip=0.0)
    blocks, state = pieces_of(items, _BLOCK), (network, adam, 0)
    with bar(None, name, total) as progress:
        for number in range(len(blocks)):
            state = checkpoints.once(f"{name} {number}", partial(learn, number, *state))
    set_parameters(network, {k: halve_precision(v) for k, v in get_parameters(state[0]).items()})


def _examples(
    items: Sequence[T], prepare: Callable[[T], LinkExample], twice: bool, processes: int
) -> Iterator[LinkExample]:
    """Other processes prepare them while this one learns."""
    kept: list[LinkExample] = []
    for ready in in_processes(lambda some: [*map(prepare, some)], pieces_of(items, 48), processes):
        kept += ready * twice
        yield from ready
    yield from random.Random(0).sample(kept, len(kept))


def _update(network: Model, batch: Sequence[LinkExample]) -> None:
    scores, backprop = network.begin_update([example.bag for example in batch])
    backprop(list(map(_gradient, scores, batch)))


def _gradient(scores: Scores, example: LinkExample) -> Scores:
    gradients = [link_gradient(scores, example.sizes, example.copies)[1]] if example.sizes else []
    gradients += [imitation_gradient(scores, example.taught)] if example.taught else []
    return Scores._make(map(sum, zip(*gradients, strict=True)))

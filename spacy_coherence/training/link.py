"""Training the link network."""

import operator
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from spacy.util import minibatch
from thinc.api import Adam, Model, set_dropout_rate

from ..models.link.bag import Bag, Lexicon
from ..models.link.feature_set import Inputs
from ..models.link.loss import imitation_gradient, link_gradient
from ..models.link.network import Scores, features_of
from ..models.link.profile import Profile
from ..support.ops import one_thread
from ..support.progress import bar
from ..support.weights import get_parameters, halve_precision, seeded, set_parameters
from .mixtures import USUAL_SHARES, Mixture, Shares, TrainingText, mixtures

# Each source's samples, and how often they come up in a round.
WeightedSources = Sequence[tuple[Sequence[TrainingText[Profile]], float]]

# Features cost as much as a step of learning, so each example is given twice, this far apart.
_KEPT_EXAMPLES = 12_000


class LinkExample(NamedTuple):
    bag: Inputs
    sizes: list[int]
    copies: dict[int, int]
    taught: Scores | None = None  # by a teacher


def link_examples(
    network: Model,
    lexicon: Lexicon,
    sources: WeightedSources,
    total: int,
    shares: Shares = USUAL_SHARES,
    twice: bool = True,
) -> Iterator[LinkExample]:
    def example(mixture: Mixture[Profile]) -> LinkExample:
        bag = features_of(network).inputs(Bag(mixture.sentences, lexicon))
        return LinkExample(bag.halved(), mixture.sizes, mixture.copies)

    rng = random.Random(0)
    examples = map(example, islice(mixtures(sources, rng, shares), total // (1 + twice)))
    return given_twice(examples, rng) if twice else examples


def given_twice(examples: Iterable[LinkExample], rng: random.Random) -> Iterator[LinkExample]:
    for kept in minibatch(examples, _KEPT_EXAMPLES):
        yield from kept
        yield from rng.sample(kept, len(kept))


def train_network(
    network: Model,
    lexicon: Lexicon,
    sources: WeightedSources,
    total: int,
    learn_rate: float = 0.003,
    **settings: Any,
) -> None:
    examples = link_examples(network, lexicon, sources, total)
    fit_network(network, examples, total, learn_rate=learn_rate, **settings)


def average_into(network: Model, others: Sequence[Mapping[str, np.ndarray]]) -> None:
    """For networks that went on from one start. Their mean forgets what each learned by heart."""
    members = [get_parameters(network), *others]
    means = {key: np.mean([member[key] for member in members], axis=0) for key in members[0]}
    set_parameters(network, {key: halve_precision(mean) for key, mean in means.items()})


@one_thread()
def fit_network(
    network: Model,
    examples: Iterable[LinkExample],
    total: int,
    *,
    learn_rate: float = 0.003,
    batch_size: int = 24,
    dropout: float = 0.2,
    cue_decay: float = 1.0,
) -> None:
    """Run through the `total` examples, with a rate that falls to zero.

    The weights end up rounded to half precision, as they are stored.
    """
    optimizer = Adam(
        learn_rate, L2=0.02, L2_is_weight_decay=True, use_averages=False, grad_clip=0.0
    )
    set_dropout_rate(network, dropout)
    with seeded(), bar(None, "link model", total) as progress:
        seen = 0
        for batch in minibatch(examples, batch_size):
            seen += len(batch)
            optimizer.learn_rate = learn_rate * min(seen / (0.03 * total), 1.02 - seen / total)
            _update(network, batch)
            network.finish_update(optimizer)
            # Adam moves rare cues as far as common ones. Only what recurs outlasts this.
            network.get_param("E")[:] *= 1 - cue_decay * optimizer.learn_rate
            progress.update(len(batch))
    set_parameters(network, {k: halve_precision(v) for k, v in get_parameters(network).items()})


def _update(network: Model, batch: Sequence[LinkExample]) -> None:
    scores, backprop = network.begin_update([example.bag for example in batch])
    backprop(list(map(_gradient, scores, batch)))


def _gradient(scores: Scores, example: LinkExample) -> Scores:
    _, gradient = link_gradient(scores, example.sizes, example.copies)
    if example.taught is None:
        return gradient
    return Scores(*map(operator.add, gradient, imitation_gradient(scores, example.taught)))

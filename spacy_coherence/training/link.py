"""Training the link network on texts in their written order."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch
from thinc.api import Adam, Model, set_dropout_rate

from ..models.link.feature_set import Inputs
from ..models.link.loss import link_gradient
from ..models.link.profile import Profile
from ..progress import bar
from ..weights import get_parameters, halve_precision, seeded, set_parameters

Profiles = Sequence[Profile]

_LONGEST = 28
_SALAD_SHARE = 0.05
_ECHO_SHARE = 0.01
_EXCERPT_SHARE = 0.08
_COPY_SHARE = 0.1


class Lesson(NamedTuple):
    """A bag whose first `n_real` sentences are a text. See `link_gradient`."""

    bag: Inputs
    n_real: int
    copies: dict[int, int]


def make_lessons(
    texts: Sequence[Profiles], featurise: Callable[[Profiles], Inputs], rng: random.Random
) -> Iterator[Lesson]:
    """A lesson for each text, with negatives from the other texts and from repetition."""

    def foreign(count: int) -> list[Profile]:
        return [rng.choice(rng.choice(texts)) for _ in range(count)]

    def lesson(profiles: list[Profile], n_real: int, copies: dict[int, int]) -> Lesson:
        bag = featurise(profiles)
        halved = bag._replace(
            sentences=bag.sentences.astype(np.float16), pairs=bag.pairs.astype(np.float16)
        )
        return Lesson(halved, n_real, copies)

    for text in texts:
        size = rng.randint(2, 4) if rng.random() < _EXCERPT_SHARE else _LONGEST
        start = rng.randint(0, len(text) - size) if size < len(text) and rng.random() < 0.5 else 0
        real = list(text[start : start + size])
        own = {profile.text for profile in text}
        strangers = [p for p in foreign(rng.choice((0, 0, 1, 1, 2))) if p.text not in own]
        profiles, copies = real + strangers, {}
        if rng.random() < _COPY_SHARE:
            copies[len(profiles)] = rng.randrange(len(real))
            profiles.append(real[copies[len(profiles)]])
        yield lesson(profiles, len(real), copies)
        if rng.random() < _SALAD_SHARE:
            yield lesson(foreign(rng.randint(2, 14)), 1, {})
        if rng.random() < _ECHO_SHARE:
            yield lesson(foreign(1) * rng.randint(2, 12), 1, {})


def fit_network(
    network: Model,
    epochs: Sequence[Sequence[Lesson]],
    *,
    learn_rate: float = 0.003,
    batch_size: int = 24,
    dropout: float = 0.2,
    cue_decay: float = 1.0,
) -> None:
    """Run through each epoch's lessons in a seeded order, with a rate that falls to zero.

    The weights end up rounded to half precision, as they are stored.
    """
    rng = random.Random(0)
    optimizer = Adam(
        learn_rate, L2=0.02, L2_is_weight_decay=True, use_averages=False, grad_clip=0.0
    )
    set_dropout_rate(network, dropout)
    total = sum(map(len, epochs))
    with seeded(), bar(None, "link model", total) as progress:
        seen = 0
        for lessons in epochs:
            for batch in minibatch(rng.sample(lessons, len(lessons)), batch_size):
                seen += len(batch)
                optimizer.learn_rate = learn_rate * min(seen / (0.03 * total), 1.02 - seen / total)
                _update(network, batch)
                network.finish_update(optimizer)
                # Adam moves rare cues as far as common ones. Only what recurs outlasts this.
                network.get_param("E")[:] *= 1 - cue_decay * optimizer.learn_rate
                progress.update(len(batch))
    set_parameters(network, {k: halve_precision(v) for k, v in get_parameters(network).items()})


def _update(network: Model, batch: Sequence[Lesson]) -> None:
    scores, backprop = network.begin_update([lesson.bag for lesson in batch])
    pairs = zip(scores, batch, strict=True)
    backprop([link_gradient(found, lesson.n_real, lesson.copies)[1] for found, lesson in pairs])

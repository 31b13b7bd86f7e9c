"""Fitting the models of an ensemble, and then their mixes."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

import numpy as np
from thinc.api import Model

from ..entities.resolver import Resolver
from ..ordering.mert import train_weights
from ..ordering.metrics import kendall_tau
from ..score.assessor import Assessor, chains_of
from ..score.calibration import TextScorer
from ..score.ensemble import Ensemble
from ..score.factors import Factors
from ..score.gathering import gather
from ..score.models.fluency import Fluency
from ..score.models.grid import GridModel, GridSettings, fit_ranker
from ..score.models.link.feature_set import FeatureSet
from ..score.models.link.network import build_link_network
from ..score.models.link.profile import Profile
from ..score.models.permutations import shuffles
from ..score.models.utterance import Discourse, Utterance
from ..support.checkpoints import NO_CHECKPOINTS, Checkpoints
from ..support.weights import seeded
from .calibration import calibrate
from .contrast_sets import HeldOutSource, draw_contrast_sets
from .mixtures import TrainingText

_GRID_REGULARISATION = 0.003
_GRID_SHUFFLES = 6
_MERT_TEXTS = 500
_MERT_LONGEST = 16
_LINK_ALONE = {"link": 0.3, "precedence": 1.0}


def profiled(sample: TrainingText[Utterance]) -> TrainingText[Profile]:
    return TrainingText(sample.name, [u.profile for u in sample.sentences], sample.paragraphs)


def new_link_network(features: FeatureSet, **settings: Any) -> Model:
    with seeded():
        return build_link_network(features.name, **settings).initialize()


def fit_grid(
    texts: Sequence[Discourse], settings: GridSettings, resolver: Resolver | None
) -> GridModel:
    """End to end: each permutation is merged anew, as a user's shuffled text would be."""
    rng = random.Random(0)

    def features(text: Discourse) -> np.ndarray:
        return settings.features([u.mentions for u in text], chains_of(text, resolver).entities)

    def examples(text: Discourse) -> np.ndarray:
        orders = [range(len(text)), *shuffles(len(text), rng, _GRID_SHUFFLES)]
        return np.array([features([text[i] for i in order]) for order in orders])

    return GridModel(settings, fit_ranker(map(examples, texts), _GRID_REGULARISATION))


def fit_ordering(
    ensemble: Ensemble, held_out: Sequence[HeldOutSource[Utterance]]
) -> dict[str, float]:
    in_turn = filter(None, chain(*zip_longest(*(source.samples for source in held_out))))
    texts = [sample.sentences[:_MERT_LONGEST] for sample in in_turn][:_MERT_TEXTS]
    weights = train_weights([ensemble.analyse(text).terms for text in texts], kendall_tau)
    if len(held_out) == 1:
        return weights
    # Across genres the fit is noisy, and the link model carries over best. So it gets half the say.
    scale = sum(_LINK_ALONE.values()) / max(sum(map(weights.__getitem__, _LINK_ALONE)), 1e-9)
    return {name: (w * scale + _LINK_ALONE.get(name, 0)) / 2 for name, w in weights.items()}


def fit_mixes(
    ensemble: Ensemble,
    held_out: Sequence[HeldOutSource[Utterance]],
    start: TextScorer | None,
    resolver: Resolver | None,
    checkpoints: Checkpoints = NO_CHECKPOINTS,
    fluency: Fluency | None = None,
) -> Assessor:
    """The mix for scoring, with its scales, and the mix for ordering."""
    lang = held_out[0].samples[0].sentences[0].sentence.lang
    bare = replace(ensemble, others={})
    contrasts = draw_contrast_sets(
        held_out,
        lambda text: gather(ensemble, text, chains_of(text, resolver)),
        lambda text: gather(bare, text, chains_of(text, resolver)),
        checkpoints,
    )
    calibration, ordering = checkpoints.together(
        "mixes",
        lambda: calibrate(contrasts, start if isinstance(start, Factors) else None, fluency),
        lambda: fit_ordering(ensemble, held_out),
    )
    return Assessor(lang, ensemble, calibration, ordering, resolver)

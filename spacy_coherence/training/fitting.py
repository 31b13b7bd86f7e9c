"""Fitting the models of an ensemble, and then their mixes."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.vocab import Vocab
from thinc.api import Model

from ..entities.merging import merge
from ..models.grid import GridModel, GridSettings, fit_ranker
from ..models.link.bag import Lexicon, count_rarity
from ..models.link.feature_set import FeatureSet
from ..models.link.model import LinkModel
from ..models.link.network import build_link_network
from ..models.link.sets import LINK_V1
from ..models.permutations import shuffles
from ..models.utterance import Discourse
from ..ordering.mert import train_weights
from ..ordering.metrics import kendall_tau
from ..scoring.assessor import Assessor
from ..scoring.ensemble import Ensemble
from ..text.vectors import WordVectors
from ..weights import seeded
from .calibration import calibrate
from .link import Profiles

_GRID_REGULARISATION = 0.003
_MERT_TEXTS = 400
_MERT_LONGEST = 20


def new_link_model(vocab: Vocab, texts: Sequence[Profiles], **settings: Any) -> LinkModel:
    """Untrained, with word statistics from `texts`."""
    lexicon = Lexicon(WordVectors.fit(vocab), count_rarity(texts))
    return LinkModel(lexicon, [new_link_network(LINK_V1, **settings)])


def new_link_network(features: FeatureSet, **settings: Any) -> Model:
    with seeded():
        return build_link_network(features.name, **settings).initialize()


def fit_grid(
    texts: Sequence[Discourse], settings: GridSettings, permutations: int = 8
) -> GridModel:
    """End to end: each permutation is merged anew, as a user's shuffled text would be."""
    rng = random.Random(0)

    def examples(text: Discourse) -> np.ndarray:
        orders = [range(len(text)), *shuffles(len(text), rng, permutations)]
        variants = ([text[i].mentions for i in order] for order in orders)
        return np.array([settings.features(rows, merge(rows).entities) for rows in variants])

    return GridModel(settings, fit_ranker(map(examples, texts), _GRID_REGULARISATION))


def fit_mixes(
    ensemble: Ensemble, held_out: Sequence[Discourse], genres: Sequence[str] = ()
) -> Assessor:
    """The mix for scoring, with its scales, and the mix for ordering."""
    terms = [ensemble.analyse(text[:_MERT_LONGEST]).terms for text in held_out[:_MERT_TEXTS]]
    lang = held_out[0][0].sentence.lang
    return Assessor(
        lang, ensemble, calibrate(ensemble, held_out, genres), train_weights(terms, kendall_tau)
    )

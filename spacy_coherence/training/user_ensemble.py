"""Fitting all models to one collection of texts, from scratch or from trained ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from spacy.vocab import Vocab

from ..entities.resolver import Resolver
from ..score.ensemble import Ensemble
from ..score.models.grid import GridSettings
from ..score.models.link.bag import Lexicon, count_rarity
from ..score.models.link.model import LinkModel
from ..score.models.link.sets import LINK_V2
from ..score.models.registry import fit_models
from ..score.models.topic import TopicLexicon
from ..score.models.utterance import Utterance
from ..text.vectors import WordVectors
from .fitting import fit_grid, new_link_network, profiled
from .link import train_network
from .mixtures import TrainingText
from .topic import count_gram_rarity

_MOST_FOR_COUNTS = 5000
# A small corpus gets many passes, and a large one few.
_EXAMPLES = 8000
_PASSES = (2, 20)
_FROM_SCRATCH = {
    "rows": 20_000,
    "cue_width": 32,
    "width": 96,
    "pair_width": 64,
    "product_width": 24,
}


def fit_ensemble(
    vocab: Vocab,
    samples: Sequence[TrainingText[Utterance]],
    start: LinkModel | None,
    settings: GridSettings,
    resolver: Resolver | None = None,
) -> Ensemble:
    """The link model goes on from `start`, if there is one. The others are counted afresh."""
    profiles = list(map(profiled, samples))
    if start is None:
        lexicon = Lexicon(WordVectors.fit(vocab), count_rarity(s.sentences for s in profiles))
        link = LinkModel(lexicon, [new_link_network(LINK_V2, **_FROM_SCRATCH)])
    else:
        link = LinkModel.from_state(start.to_state(), vocab)
    texts = [sample.sentences for sample in samples[:_MOST_FOR_COUNTS]]
    rarity = count_gram_rarity([utterance.text for utterance in text] for text in texts)
    topics = link.lexicon.topics or TopicLexicon(rarity)
    # What most of these texts say does not tell two of them apart, however rare it is elsewhere.
    link.lexicon.topics = replace(topics, rarity=np.minimum(topics.rarity, rarity))
    total = len(samples) * int(np.clip(_EXAMPLES // len(samples), *_PASSES))
    for network in link.networks:
        rate = 0.0015 if start else 0.003
        train_network(network, link.lexicon, [(profiles, 1)], total, learn_rate=rate, batch_size=8)
    return Ensemble(link, fit_models(texts), fit_grid(texts, settings, resolver))

"""Training the weights that ship with the library, on the open genres."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from spacy.vocab import Vocab

from ...entities.resolver import Resolver
from ...score.assessor import Assessor
from ...score.ensemble import Ensemble
from ...score.models.grid import GridSettings
from ...score.models.link.bag import Lexicon, count_rarity
from ...score.models.link.model import LinkModel
from ...score.models.link.network import extended
from ...score.models.link.sets import LINK_V1, LINK_V2
from ...score.models.registry import fit_models
from ...score.models.topic import TopicLexicon
from ...score.models.utterance import Utterance
from ...support.checkpoints import Checkpoints
from ...support.weights import get_parameters
from ...text.vectors import WordVectors
from ...training.contrast_sets import HeldOutSource
from ...training.fitting import fit_grid, fit_mixes, new_link_network, profiled
from ...training.link import WeightedSources, average_into, examples_in, train_network
from ...training.mixtures import Shares
from ..corpora.catalogue import CORPORA, corpora_of
from .fluency import train_fluency
from .parsed_corpora import Reader

# The link network learns first from the large corpora, and then from all genres.
_FIRST_WEIGHTS = {"wikipedia": 0.6, "klexikon": 1.0, "wikinews": 1.0, "bundestag": 1.0}
_FIRST_ROUNDS = 8
_LATER_PASSAGES = dict.fromkeys(corpora_of("training")) | {"wikipedia": 15_000, "bundestag": 3000}
# How often a text of each genre comes up in a round, if not once.
_WEIGHTS = {
    "encyclopedia": 0.55,
    "speech": 0.9,
    "news": 1.6,
    "blog": 1.5,
    "manual": 1.4,
    "e-mail": 1.8,
    "plain language": 1.3,
}
TEXTS_FOR_RARITY = 2500  # of each corpus, as are the following
_TEXTS_FOR_COUNTS = 450
HELD_OUT_TEXTS = 110
_TEXTS_FOR_GRID = 3000


class _Tuning(NamedTuple):
    examples: int
    twice: bool
    dropout: float
    weights: dict[str, float]  # in the place of those above
    shares: Shares


# One on whole passages, and one on paragraphs of the genres that are least like an encyclopedia.
_TUNINGS = (
    _Tuning(77_000, True, 0.2, {}, Shares(0.44, 0.24, 0.1, 0.17, 0.05)),
    _Tuning(
        30_000,
        False,
        0.35,
        {"encyclopedia": 0.2, "speech": 1.5},
        Shares(0.3, 0.45, 0.08, 0.14, 0.03),
    ),
)
_MOST_ROUNDS = 3  # for a small sample of the corpora


def read_profiles(read: Reader) -> WeightedSources:
    return [
        (list(map(profiled, read(name, "train", limit))), _WEIGHTS.get(CORPORA[name].genre, 1.0))
        for name, limit in _LATER_PASSAGES.items()
    ]


def read_held_out(
    read: Reader, parts: Sequence[str] = ("validation", "whole")
) -> list[HeldOutSource[Utterance]]:
    """Passages, and whole documents, which show how far a sound text may move on."""
    sources = [
        HeldOutSource(list(read(name, part, HELD_OUT_TEXTS)), is_held_out=role == "calibration")
        for role in ("calibration", "training")
        for part in parts
        for name in corpora_of(role, part)
    ]
    return [source for source in sources if len(source.samples) > 1]


def train_link(
    read: Reader, vocab: Vocab, topics: TopicLexicon, checkpoints: Checkpoints
) -> LinkModel:
    """The mean of a network that learned from the large corpora, and of its tunings."""
    corpora = {name: list(map(profiled, read(name, "train", None))) for name in _LATER_PASSAGES}
    counted = (s.sentences for samples in corpora.values() for s in samples[:TEXTS_FOR_RARITY])
    lexicon = Lexicon(WordVectors.fit(vocab), count_rarity(counted), topics)
    large = [(corpora[name], weight) for name, weight in _FIRST_WEIGHTS.items()]
    first = new_link_network(LINK_V1)
    train_network(first, lexicon, large, examples_in(large, _FIRST_ROUNDS), checkpoints=checkpoints)
    tuned = []
    for number, tuning in enumerate(_TUNINGS, 1):
        weights = _WEIGHTS | tuning.weights
        sources = [
            (corpora[name][:limit], weights.get(CORPORA[name].genre, 1.0))
            for name, limit in _LATER_PASSAGES.items()
        ]
        network = extended(first, LINK_V2)
        train_network(
            network,
            lexicon,
            sources,
            min(tuning.examples, examples_in(sources, _MOST_ROUNDS)),
            tuning.shares,
            tuning.twice,
            learn_rate=0.002,
            dropout=tuning.dropout,
            cue_decay=2.0,
            name=f"tuning {number}",
            checkpoints=checkpoints,
        )
        tuned.append(get_parameters(network))
    mean = extended(first, LINK_V2)
    average_into(mean, tuned)
    return LinkModel(lexicon, [mean])


def train_assessor(
    read: Reader, link: LinkModel, resolver: Resolver | None, checkpoints: Checkpoints
) -> Assessor:
    columns = [list(read(name, "train", _TEXTS_FOR_COUNTS)) for name in corpora_of("training")]
    # The corpora take turns, so any prefix is balanced too.
    texts = [sample.sentences for sample in chain(*zip_longest(*columns)) if sample]
    others, grid, fluency = checkpoints.together(
        "counted models",
        lambda: fit_models(texts, content={"topics": 24}),
        lambda: fit_grid(texts[:_TEXTS_FOR_GRID], GridSettings(), resolver),
        lambda: train_fluency([utterance.text for text in texts for utterance in text]),
    )
    ensemble = Ensemble(link, others, grid)
    return fit_mixes(ensemble, read_held_out(read), None, resolver, checkpoints, fluency)

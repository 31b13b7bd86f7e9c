"""Training a second link network, on the output of the tagger's transformer."""

from dataclasses import replace
from typing import Any

from ...score.assessor import Assessor
from ...score.models.link.bag import Lexicon
from ...score.models.link.contextual import ContextualSpace
from ...score.models.link.model import LinkModel
from ...score.models.link.sets import CONTEXTUAL_V1, LINK_V1
from ...support.checkpoints import Checkpoints
from ...support.weights import get_parameters
from ...training.fitting import fit_mixes, new_link_network
from ...training.link import WeightedSources, average_into, examples_in, train_network
from ..corpora.catalogue import corpora_of
from .parsed_corpora import Reader
from .shipped import read_held_out, read_profiles

# What one core encodes in about an hour. More of Wikipedia would still help a little.
_FIRST_PASSAGES = {"wikipedia": 9000, "klexikon": 2000, "wikinews": 700, "bundestag": 1400}
_FIRST_ROUNDS = 10
_NETWORK = {"rows": 10_000, "cue_width": 24, "width": 160, "pair_width": 96, "product_width": 32}
_SETTINGS: dict[str, Any] = {
    "learn_rate": 0.004,
    "batch_size": 12,
    "dropout": 0.4,
    "cue_decay": 4.0,
}
# Then it goes on with all genres.
_LATER_PASSAGES = {
    **dict.fromkeys(corpora_of("training"), 40),
    **dict.fromkeys(("okfn", "codefor", "emails"), 400),
    **dict.fromkeys(("dhd", "bundestag", "debian", "wikinews", "klexikon", "wikipedia"), 120),
    "grimm": 10,
}
_LATER_ROUNDS = 10
_HELD_OUT_TEXTS = 25


def train_contextual_assessor(
    read: Reader, default: Assessor, checkpoints: Checkpoints
) -> Assessor:
    """`default` with a second link network, and mixes that are fitted anew. `read` gives sentences
    with their encodings."""
    link = default.ensemble.link
    large = [(samples, 1.0) for samples, _ in read_profiles(read, _FIRST_PASSAGES)]
    first = train_contextual_link(link.lexicon, large, _FIRST_ROUNDS, checkpoints, **_NETWORK)
    del large
    sources = [(samples, 1.0) for samples, _ in read_profiles(read, _LATER_PASSAGES)]
    [network], total = first.networks, examples_in(sources, _LATER_ROUNDS)
    start = {key: array.copy() for key, array in get_parameters(network).items()}
    settings: dict[str, Any] = {**_SETTINGS, "learn_rate": 0.0015}
    train_network(
        network, first.lexicon, sources, total, name="tuning", checkpoints=checkpoints, **settings
    )
    average_into(network, [start])
    ensemble = replace(default.ensemble, link=LinkModel(first.lexicon, [link.networks[0], network]))
    held_out = read_held_out(read, _HELD_OUT_TEXTS)
    return fit_mixes(ensemble, held_out, default.calibration.scale, default.resolver, checkpoints)


def train_contextual_link(
    lexicon: Lexicon,
    sources: WeightedSources,
    rounds: int,
    checkpoints: Checkpoints,
    **settings: Any,
) -> LinkModel:
    """One new network. It reads encodings if there are any."""
    sentences = [p for samples, _ in sources for sample in samples for p in sample.sentences]
    contextual = ContextualSpace.fit(sentences) if sentences[0].encoding else None
    network = new_link_network(CONTEXTUAL_V1 if contextual else LINK_V1, **settings)
    lexicon = replace(lexicon, contextual=contextual)
    total = examples_in(sources, rounds)
    train_network(network, lexicon, sources, total, checkpoints=checkpoints, **_SETTINGS)
    return LinkModel(lexicon, [network])

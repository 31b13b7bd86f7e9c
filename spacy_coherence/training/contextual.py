"""Training the coherence weights of `de_trf`: a second link network, on a transformer's output."""

from dataclasses import replace
from typing import Any

from ..corpora.catalogue import corpora_of
from ..models.link.bag import Lexicon
from ..models.link.contextual import ContextualSpace
from ..models.link.model import LinkModel
from ..models.link.sets import CONTEXTUAL_V1, LINK_V1
from ..scoring.assessor import Assessor
from ..support.weights import get_parameters
from .fitting import fit_mixes, new_link_network
from .link import WeightedSources, average_into, train_network
from .parsed_corpora import Reader
from .shipped import examples_in, read_held_out, read_profiles

# What one core encodes in about an hour. More of Wikipedia would still help a little.
_FIRST_PASSAGES = {"wikipedia": 9000, "klexikon": 2000, "wikinews": 700, "bundestag": 1400}
_FIRST_ROUNDS = 10
_NETWORK = {"rows": 10_000, "cue_width": 24, "width": 160, "pair_width": 96, "product_width": 32}
_SETTINGS: dict[str, Any] = {"batch_size": 12, "dropout": 0.4, "cue_decay": 4.0}
# Then it goes on with all genres.
LATER_PASSAGES = {
    **dict.fromkeys(corpora_of("training"), 40),
    **dict.fromkeys(("okfn", "codefor", "emails"), 400),
    **dict.fromkeys(("dhd", "bundestag", "debian", "wikinews", "klexikon", "wikipedia"), 120),
    "grimm": 10,
}
_LATER_ROUNDS = 10
HELD_OUT_TEXTS = 25


def train_first_network(read: Reader, lexicon: Lexicon) -> LinkModel:
    """`read` gives sentences with their encodings."""
    sources = [(samples, 1.0) for samples, _ in read_profiles(read, _FIRST_PASSAGES)]
    return train_contextual_link(lexicon, sources, _FIRST_ROUNDS, **_NETWORK)


def train_contextual_link(
    lexicon: Lexicon, sources: WeightedSources, rounds: int, **settings: Any
) -> LinkModel:
    """One new network. It reads encodings if there are any."""
    sentences = [p for samples, _ in sources for sample in samples for p in sample.sentences]
    contextual = ContextualSpace.fit(sentences) if sentences[0].encoding else None
    network = new_link_network(CONTEXTUAL_V1 if contextual else LINK_V1, **settings)
    lexicon = replace(lexicon, contextual=contextual)
    train_network(network, lexicon, sources, examples_in(sources, rounds), 0.004, **_SETTINGS)
    return LinkModel(lexicon, [network])


def join_networks(read: Reader, default: LinkModel, first: LinkModel) -> LinkModel:
    """The default's network, and the last of `first` once it has seen all genres."""
    lexicon = replace(default.lexicon, contextual=first.lexicon.contextual)
    sources = [(samples, 1.0) for samples, _ in read_profiles(read, LATER_PASSAGES)]
    network, total = first.networks[-1], examples_in(sources, _LATER_ROUNDS)
    start = {key: array.copy() for key, array in get_parameters(network).items()}
    train_network(network, lexicon, sources, total, 0.0015, **_SETTINGS)
    average_into(network, [start])
    return LinkModel(lexicon, [default.networks[0], network])


def train_contextual_assessor(read: Reader, default: Assessor, link: LinkModel) -> Assessor:
    """The other models of `default` stay as they are."""
    ensemble = replace(default.ensemble, link=link)
    return fit_mixes(ensemble, read_held_out(read, HELD_OUT_TEXTS), default.calibration.scale)

"""Training the coherence weights of `de_trf`: a second link network, on a transformer's output."""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..models.link.contextual import ContextualSpace
from ..models.link.model import LinkModel
from ..models.link.sets import CONTEXTUAL_V1, LINK_V1
from ..scoring.assessor import Assessor
from .fitting import fit_mixes, new_link_network
from .link import Profiles, fit_network
from .shipped import TEXTS_FOR_MIXES, genre_epochs, read_balanced, read_profiles

# What one core encodes in about an hour. More of Wikipedia would still help a little.
_PASSAGES = {"wikipedia": 9000, "klexikon": 2000, "wikinews": 700, "bundestag": 1400}
_NETWORK = {"rows": 10_000, "cue_width": 24, "width": 160, "pair_width": 96, "product_width": 32}
_EPOCHS = 10


def train_contextual_scorer(
    nlp: Language, corpus: Path, start: Assessor, limit: int | None
) -> Assessor:
    """`nlp` has a transformer in its tagger. The models of `start` stay as they are."""
    sizes = {genre: limit or size for genre, size in _PASSAGES.items()}
    base = start.ensemble.link
    link = train_contextual_link(base, read_profiles(nlp, corpus, sizes), _EPOCHS, **_NETWORK)
    link.networks.insert(0, base.networks[0])
    held_out = read_balanced(nlp, corpus, "validation", limit or TEXTS_FOR_MIXES)
    return fit_mixes(replace(start.ensemble, link=link), *held_out)


def train_contextual_link(
    base: LinkModel, profiles: dict[str, list[Profiles]], epochs: int, **settings: Any
) -> LinkModel:
    """One new network, with the word statistics of `base`. It reads encodings if there are any."""
    sentences = list(chain(*chain(*profiles.values())))
    contextual = ContextualSpace.fit(sentences) if sentences[0].encoding else None
    network = new_link_network(CONTEXTUAL_V1 if contextual else LINK_V1, **settings)
    link = LinkModel(replace(base.lexicon, contextual=contextual), [network])
    lessons = genre_epochs(link, profiles, epochs)
    fit_network(network, lessons, learn_rate=0.004, batch_size=12, dropout=0.4, cue_decay=4.0)
    return link

"""The features by which a link network of format 1 reads the tagger's transformer.

Saved pipelines keep their scores by them. `Lexicon.contextual` holds how the vectors are centred
and rotated, as in `WordVectors`, so that cosines tell words apart.
"""

import numpy as np

from ...score.models.link.bag import Bag
from ...score.models.link.content_words import POOLS, cosines, directions
from ...score.models.link.feature_set import Summary, feature
from ...score.models.link.features import Match, matches, nearest
from ...score.models.link.profile import Profile
from ...score.models.link.sets import LINK_V1, register
from ...support.errors import CoherenceError
from ...support.weights import State
from ...text.encoding import is_same_encoder

# How much the network sees of a sentence's mean, its first word, its root and its last word.
VIEW_WIDTHS = (224, 128, 96, 32)


def views_of(profile: Profile, vectors: np.ndarray) -> np.ndarray:
    mean = vectors.mean(axis=0, dtype=np.float32)
    return np.array([mean, vectors[0], vectors[profile.root], vectors[-1]], dtype=np.float32)


def _vectors(profile: Profile, space: State) -> np.ndarray:
    if profile.encoding is None:
        raise CoherenceError(
            "These coherence weights need a transformer, and 'topo_fields' has none. "
            "Use the tagger that they were trained with, or the shipped weights."
        )
    if not is_same_encoder(profile.encoding.signature, space["signature"]):
        raise CoherenceError(
            "The coherence weights were trained on another encoder than that of 'topo_fields'. "
            "Restore the encoder, or use the shipped weights."
        )
    return profile.encoding.vectors


def _rotated(rows: np.ndarray, state: State) -> np.ndarray:
    return (rows - state["centre"]) @ state["rotation"]


def _words(bag: Bag) -> np.ndarray:
    """The direction of each content word."""
    space = bag.lexicon.contextual
    assert space
    content = np.vstack([_vectors(profile, space)[profile.places] for profile in bag.profiles])
    return directions(_rotated(content, space["words"]))


def _views(bag: Bag) -> list[np.ndarray]:
    space = bag.lexicon.contextual
    assert space
    raw = np.array([views_of(profile, _vectors(profile, space)) for profile in bag.profiles])
    return [_rotated(raw[:, i], state) for i, state in enumerate(space["views"])]


def _near_in_context(least: float) -> Match:
    return Match(
        f"words nearer than {least} in context",
        lambda bag: 1.5 * np.maximum(nearest(bag, _words(bag)) - least, 0),
    )


@feature("pairs", len(POOLS) + 4)
def contextual_cosines(bag: Bag) -> np.ndarray:
    mean, _, root, _ = map(directions, _views(bag))
    wholes = 2 * np.stack([mean @ mean.T, root @ root.T], axis=2)
    return np.concatenate([cosines(bag.words.pool(_words(bag))), wholes], axis=2)


@feature("sentences", sum(VIEW_WIDTHS))
def contextual_views(bag: Bag) -> np.ndarray:
    return 0.3 * np.hstack(_views(bag))


_PAIRS = (matches(_near_in_context(0.15), _near_in_context(0.45)), contextual_cosines)
CONTEXTUAL_V1 = register(
    LINK_V1.extended("contextual_link.v1", *_PAIRS, contextual_views, Summary(_PAIRS))
)

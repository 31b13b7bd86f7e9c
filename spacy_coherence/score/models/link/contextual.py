"""A transformer's output, in the directions that the link network reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....support.errors import CoherenceError
from ....support.weights import State
from ....text.encoding import Encoding, is_same_encoder
from .content_words import directions
from .profile import Profile

# How much the network sees of a sentence's mean, its first word, its root and its last word.
VIEW_WIDTHS = (224, 128, 96, 32)


class Encoded(NamedTuple):
    words: np.ndarray  # the direction of each content word
    views: list[np.ndarray]  # see `VIEW_WIDTHS`


class ContextualSpace:
    """Like `WordVectors`, it centres and rotates the vectors so that cosines tell words apart."""

    def __init__(self, state: State) -> None:
        self.state = state

    def project(self, profiles: Sequence[Profile]) -> Encoded:
        arrays = list(map(self._vectors, profiles))
        content = np.vstack([a[p.places] for p, a in zip(profiles, arrays, strict=True)])
        raw = np.array(list(map(_views, profiles, arrays)))
        views = [_rotated(raw[:, i], state) for i, state in enumerate(self.state["views"])]
        return Encoded(directions(_rotated(content, self.state["words"])), views)

    def _vectors(self, profile: Profile) -> np.ndarray:
        vectors, signature = _encoding(profile)
        if not is_same_encoder(signature, self.state["signature"]):
            raise CoherenceError(
                "The coherence weights were trained on another encoder than that of 'topo_fields'. "
                "Restore the encoder, or use the shipped weights."
            )
        return vectors


def _encoding(profile: Profile) -> Encoding:
    if profile.encoding is None:
        raise CoherenceError(
            "These coherence weights need a transformer, and 'topo_fields' has none. "
            "Use the tagger that they were trained with, or the shipped weights."
        )
    return profile.encoding


def _views(profile: Profile, vectors: np.ndarray) -> np.ndarray:
    mean = vectors.mean(axis=0, dtype=np.float32)
    return np.array([mean, vectors[0], vectors[profile.root], vectors[-1]], dtype=np.float32)


def _rotated(rows: np.ndarray, state: State) -> np.ndarray:
    return (rows - state["centre"]) @ state["rotation"]

"""What the link network sees of a transformer's output, beside its other features."""

from collections.abc import Sequence

import numpy as np

from ...errors import CoherenceError
from ...text.encoding import Encoding, is_same_encoder
from ...weights import State, halve_precision
from .content_words import POOLS, ContentWords, cosines, directions, summarise, without_diagonal
from .profile import Profile, Trait

_WIDTH = 256
_FITTED_SENTENCES = 4000
# How much the network sees of a sentence's mean, its first word, its root and its last word.
_VIEW_WIDTHS = (224, 128, 96, 32)
_SIMILARITIES = (0.15, 0.45)

N_PAIR = len(_SIMILARITIES) * (len(Trait) + 1) + len(POOLS) + 4
N_SENTENCE = sum(_VIEW_WIDTHS) + 2 * N_PAIR


class ContextualFeatures:
    """Like `WordVectors`, it centres and rotates the vectors so that cosines tell words apart."""

    def __init__(self, state: State) -> None:
        self.state = state

    @classmethod
    def fit(cls, profiles: Sequence[Profile]) -> "ContextualFeatures":
        sample = profiles[:: len(profiles) // _FITTED_SENTENCES + 1]
        encodings = list(map(_encoding, sample))
        views = np.array([_views(p, e.vectors) for p, e in zip(sample, encodings, strict=True)])
        words = np.vstack([e.vectors[p.places] for p, e in zip(sample, encodings, strict=True)])
        return cls(
            {
                "signature": encodings[0].signature,
                "words": _fit_rotation(words, _WIDTH),
                "views": [_fit_rotation(views[:, i], size) for i, size in enumerate(_VIEW_WIDTHS)],
            }
        )

    def __call__(
        self, profiles: Sequence[Profile], words: ContentWords
    ) -> tuple[np.ndarray, np.ndarray]:
        """The features of the sentences, and of the pairs."""
        arrays = list(map(self._vectors, profiles))
        content = np.vstack([a[p.places] for p, a in zip(profiles, arrays, strict=True)])
        embedded = directions(_rotated(content, self.state["words"]))
        nearest = np.maximum.reduceat(embedded @ embedded.T, words.starts)
        matches = np.stack(
            [1.5 * np.maximum(nearest - least, 0) for least in _SIMILARITIES], axis=1
        )
        raw = np.array(list(map(_views, profiles, arrays)))
        views = [_rotated(raw[:, i], state) for i, state in enumerate(self.state["views"])]
        mean, _, root, _ = map(directions, views)
        pairs = without_diagonal(
            [
                *words.overlap(matches),
                cosines(words.pool(embedded)),
                2 * np.stack([mean @ mean.T, root @ root.T], axis=2),
            ]
        )
        return np.hstack([*(0.3 * view for view in views), *summarise(pairs)]), pairs

    def _vectors(self, profile: Profile) -> np.ndarray:
        vectors, signature = _encoding(profile)
        if not is_same_encoder(signature, self.state["signature"]):
            raise CoherenceError(
                "The coherence weights were trained on another encoder than that of 'topo_fields'. "
                "Restore the encoder, or train weights for it with the workflow `trf-finetune`."
            )
        return vectors


def _encoding(profile: Profile) -> Encoding:
    if profile.encoding is None:
        raise CoherenceError(
            "These coherence weights need a transformer, and 'topo_fields' has none. "
            "Use spacy_coherence.load('de_trf'), or the default weights."
        )
    return profile.encoding


def _views(profile: Profile, vectors: np.ndarray) -> np.ndarray:
    mean = vectors.mean(axis=0, dtype=np.float32)
    return np.array([mean, vectors[0], vectors[profile.root], vectors[-1]], dtype=np.float32)


def _fit_rotation(rows: np.ndarray, width: int) -> State:
    """Onto the main axes, half whitened, with a variance of 1 on average."""
    variances, axes = np.linalg.eigh(np.cov(rows.T))
    variances, axes = variances[::-1][:width].clip(1e-6), axes[:, ::-1][:, :width]
    rotation = axes / variances**0.25 / np.sqrt(np.sqrt(variances).mean())
    # A tiny encoder has fewer axes than are asked for.
    rotation = np.pad(rotation, ((0, 0), (0, width - len(variances))))
    centre = rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    return {"centre": centre, "rotation": halve_precision(rotation)}


def _rotated(rows: np.ndarray, state: State) -> np.ndarray:
    return (rows - state["centre"]) @ state["rotation"]

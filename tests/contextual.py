"""What weights that read a transformer's vectors hold. The library runs them, but trains none."""

import numpy as np

from spacy_coherence.pipeline.migrations.contextual import VIEW_WIDTHS, views_of
from spacy_coherence.support.weights import halve_precision


def contextual_space(profiles):
    views = np.array([views_of(p, p.encoding.vectors) for p in profiles])
    words = np.vstack([p.encoding.vectors[p.places] for p in profiles])
    return {
        "signature": profiles[0].encoding.signature,
        "words": _rotation(words, 256),
        "views": [_rotation(views[:, i], width) for i, width in enumerate(VIEW_WIDTHS)],
    }


def _rotation(rows, width):
    """Onto the main axes, half whitened, with a variance of 1 on average."""
    variances, axes = np.linalg.eigh(np.cov(rows.T))
    variances, axes = variances[::-1][:width].clip(1e-6), axes[:, ::-1][:, :width]
    rotation = axes / variances**0.25 / np.sqrt(np.sqrt(variances).mean())
    rotation = np.pad(rotation, ((0, 0), (0, width - len(variances))))
    centre = rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    return {"centre": centre, "rotation": halve_precision(rotation)}

"""What a transformer made of one sentence."""

from typing import NamedTuple

import numpy as np


class Encoding(NamedTuple):
    """`signature` is the encoder's output for a fixed sentence. Weights that were trained on an
    encoder keep it, in order to refuse any other."""

    vectors: np.ndarray  # a row per word
    signature: np.ndarray


def is_same_encoder(signature: np.ndarray, other: np.ndarray) -> bool:
    # The tolerance covers other hardware and half precision.
    return signature.shape == other.shape and np.allclose(signature, other, atol=0.02)

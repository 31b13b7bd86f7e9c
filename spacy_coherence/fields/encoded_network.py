"""The tagger's network with a transformer, whose output it adds to its own embeddings."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Dropout, Linear, Model, chain, zero_init

from ..text.sentence import Sentence
from .encoder.transformer import Encoder
from .network import build_field_network_v1

# Hundreds of inputs of unit size would let each step of the optimiser drown the embeddings.
_SCALE = 0.05


def build_field_transformer_v1(
    name: str, layers: int, frozen: bool = True, width: int = 64, depth: int = 4, rows: int = 12000
) -> Model:
    encoder = Encoder(name, layers)
    network = build_field_network_v1(width, depth, rows)
    # At zero, the network starts out as the one without a transformer.
    project = chain(Dropout(0.0), Linear(width, init_W=zero_init))
    network.layers.append(
        Model(
            "encoded_words",
            _forward,
            init=_initialize,
            layers=[project] if frozen else [project, encoder.model],
            attrs={"encoder": encoder, "frozen": frozen},
        )
    )
    return network


def encoder_of(network: Model) -> Encoder | None:
    return network.layers[-1].attrs.get("encoder")


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=model.ops.alloc2f(1, model.attrs["encoder"].width))


def _forward(model: Model, sentences: list[Sentence], is_train: bool) -> tuple[Any, Callable]:
    encoder, ops = model.attrs["encoder"], model.ops
    is_tuning = is_train and not model.attrs["frozen"]
    if is_tuning:
        arrays, backprop_encoder = encoder.begin_update(sentences)
        vectors = ops.xp.vstack(arrays)
    else:
        encodings = encoder.encode(sentences)
        vectors = ops.asarray(np.vstack([e.vectors for e in encodings], dtype=np.float32))
    projected, backprop_project = model.layers[0](vectors * _SCALE, is_train)

    def backprop(d_projected: Any) -> list:
        d_vectors = backprop_project(d_projected) * _SCALE
        if is_tuning:
            cuts = np.cumsum(list(map(len, sentences)))[:-1].tolist()
            backprop_encoder(ops.xp.split(d_vectors, cuts))
        return []

    return projected, backprop

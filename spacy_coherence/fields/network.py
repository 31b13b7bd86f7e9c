"""The tagger's network: summed feature embeddings under a small convolution."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from thinc.api import LayerNorm, Linear, Maxout, Model, chain, clone, expand_window, residual

from ..text.sentence import Sentence
from .features import PARSE_COLUMNS, TAG_COLUMNS
from .grammar import N_SCORES

# Training hides the base pipeline's guesses at these rates, so that the network can overrule them.
_HIDE_PARSE = 0.3
_HIDE_TAG = 0.1


class TaggerInput(NamedTuple):
    sentences: list[Sentence]
    features: list[np.ndarray]


def build_field_network_v1(width: int, depth: int, rows: int) -> Model:
    """Map a list of `TaggerInput` to one array of scores per sentence.

    A layer that is appended maps the sentences to more embeddings, which are added to its own.
    """
    window = chain(expand_window(1), Maxout(width, width * 3, nP=2, dropout=0.0, normalize=True))
    encode = chain(LayerNorm(width), clone(residual(window), depth), Linear(N_SCORES, width))
    return Model(
        "field_network",
        _forward,
        init=_initialize,
        layers=[encode],
        params={"E": None},
        dims={"nV": rows, "nO": width},
        attrs={"padding": depth},
    )


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    shape = (model.get_dim("nV"), model.get_dim("nO"))
    model.set_param("E", model.ops.asarray(np.random.normal(0, 0.05, shape).astype(np.float32)))
    model.layers[0].initialize(X=model.ops.alloc2f(2, shape[1]))
    for embed in model.layers[1:]:
        embed.initialize()


def _forward(model: Model, inputs: list[TaggerInput], is_train: bool) -> tuple[list, Callable]:
    ops, padding = model.ops, model.attrs["padding"]
    features = [array for item in inputs for array in item.features]
    lengths = np.array([len(array) for array in features])
    rows = np.vstack(features) % (model.get_dim("nV") - 1) + 1
    if is_train:
        rows[np.repeat(np.random.random(len(lengths)) < _HIDE_PARSE, lengths), PARSE_COLUMNS] = 0
        rows[np.random.random(len(rows)) < _HIDE_TAG, TAG_COLUMNS.start :] = 0
    # Padding keeps each sentence out of its neighbours' windows, whatever the batch.
    places = np.arange(len(rows)) + padding * (1 + np.repeat(np.arange(len(lengths)), lengths))
    table = model.get_param("E")
    ids = ops.asarray(rows.astype(np.uint32))
    padded = ops.alloc2f(int(places[-1]) + 1 + padding, table.shape[1])
    sentences = [sentence for item in inputs for sentence in item.sentences]
    others = [embed(sentences, is_train) for embed in model.layers[1:]]
    padded[places] = sum((embedded for embedded, _ in others), ops.gather_add(table, ids))
    scores, backprop_encoder = model.layers[0](padded, is_train)

    def backprop(d_sentences: list[np.ndarray]) -> list:
        d_scores = ops.alloc2f(*scores.shape)
        d_scores[places] = ops.asarray(np.vstack(d_sentences))
        d_embedded = backprop_encoder(d_scores)[places]
        d_table = ops.alloc2f(*table.shape)
        for column in ids.T:
            ops.scatter_add(d_table, ops.as_contig(column.astype("int32")), d_embedded)
        model.inc_grad("E", d_table)
        for _, backprop_other in others:
            backprop_other(d_embedded)
        return []

    return np.split(ops.to_numpy(scores[places]), np.cumsum(lengths)[:-1]), backprop

"""The link network: sentences encoded one by one, then compared in pairs."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from thinc.api import Dropout, LayerNorm, Linear, Model, NumpyOps, Relu, chain

from ....support.weights import get_parameters, seeded, set_parameters
from .cues import CUE_FAMILIES
from .feature_set import FeatureSet, Inputs, Level
from .sets import feature_set


class Scores(NamedTuple):
    """Row i and column j: j directly follows i, j comes second after i, i is before j, i and j
    belong to one text. Then: the text starts with i, and it ends with i."""

    follows: np.ndarray
    skips: np.ndarray
    before: np.ndarray
    related: np.ndarray
    start: np.ndarray
    end: np.ndarray


def build_link_network(
    features: str,
    rows: int = 50_000,
    cue_width: int = 48,
    width: int = 192,
    pair_width: int = 128,
    product_width: int = 48,
) -> Model:
    """Map a list of `Inputs` to a list of `Scores`. `features` names its feature set."""
    settings = {
        "features": features,
        "rows": rows,
        "cue_width": cue_width,
        "width": width,
        "pair_width": pair_width,
        "product_width": product_width,
    }
    reads = feature_set(features)
    n_inputs = cue_width + len(reads.columns("sentences"))
    layers = {
        "encode": chain(Dropout(0.0), Relu(width, n_inputs), LayerNorm(width)),
        "contextualise": chain(Dropout(0.0), Relu(width, 2 * width)),
        "project": Linear(2 * (pair_width + product_width) + 2, width),
        "multiply": Linear(pair_width, product_width),
        "compare": chain(Relu(pair_width // 2, pair_width), Linear(4, pair_width // 2)),
    }
    network = Model(
        "link_network",
        _forward,
        init=_initialize,
        layers=list(layers.values()),
        params={"E": None, "W": None},
        dims={"nI": n_inputs, "nP": len(reads.columns("pairs"))},
        attrs={"settings": settings},
    )
    # It stays on the CPU beside a transformer on the GPU. Thinc's BLIS has no kernels for recent
    # AMD processors, where NumPy's matrix products are four times as fast.
    for node in network.walk():
        node.ops = NumpyOps(use_blis=False)
    return network


def features_of(network: Model) -> FeatureSet:
    return feature_set(network.attrs["settings"]["features"])


def extended(network: Model, features: FeatureSet) -> Model:
    """A copy that also reads the other features of a larger set, as yet with no weight."""
    settings = network.attrs["settings"]
    copy = build_link_network(**settings | {"features": features.name})
    with seeded():
        copy.initialize()

    def places(level: Level) -> np.ndarray:
        return np.array(
            list(map(features.columns(level).index, features_of(network).columns(level)))
        )

    pairs, cue_width = places("pairs"), settings["cue_width"]
    old, new = get_parameters(network), get_parameters(copy)
    # The first takes each pair in both directions, and the second the cues and the sentences.
    of_pairs, of_sentences = np.zeros_like(new["0.W"]), np.zeros_like(new["1.W"])
    of_pairs[np.append(pairs, pairs + copy.get_dim("nP"))] = old["0.W"]
    of_sentences[:, np.append(range(cue_width), cue_width + places("sentences"))] = old["1.W"]
    set_parameters(copy, old | {"0.W": of_pairs, "1.W": of_sentences})
    return copy


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    rows, cue_width, pair_width = itemgetter("rows", "cue_width", "pair_width")(
        model.attrs["settings"]
    )
    generator = np.random.default_rng(np.random.randint(1 << 30))
    model.set_param("E", generator.standard_normal((rows, cue_width), dtype=np.float32) * 0.01)
    model.set_param(
        "W",
        generator.standard_normal((2 * model.get_dim("nP"), pair_width), dtype=np.float32) * 0.08,
    )
    encode, contextualise, *others = model.layers
    encode.initialize(X=np.zeros((1, model.get_dim("nI")), dtype=np.float32))
    contextualise.initialize(X=np.zeros((1, 2 * encode.get_dim("nO")), dtype=np.float32))
    for layer in others:
        layer.initialize()


def _forward(model: Model, bags: Sequence[Inputs], is_train: bool) -> tuple[list[Scores], Callable]:
    sizes = [len(bag.counts) for bag in bags]
    encoded, backprop_sentences = _encode_sentences(model, bags, sizes, is_train)
    rows = np.cumsum([0, *sizes])
    pair_rows = np.cumsum([0, *(n * n for n in sizes)])
    compared, backprop_pairs = _compare_pairs(model, bags, encoded[:, :-2], is_train)
    scores = []
    for n, row, pair_row in zip(sizes, rows, pair_rows, strict=False):
        follows, skips, before, related = compared[pair_row : pair_row + n * n].T.reshape(4, n, n)
        start, end = encoded[row : row + n, -2:].T
        scores.append(Scores(follows, skips, before - before.T, related + related.T, start, end))

    def backprop(gradients: Sequence[Scores]) -> list:
        d_compared = np.vstack(
            [
                np.stack(
                    [d.follows, d.skips, d.before - d.before.T, d.related + d.related.T], axis=2
                ).reshape(-1, 4)
                for d in gradients
            ],
            dtype=np.float32,
        )
        d_ends = np.vstack([np.stack([d.start, d.end], axis=1) for d in gradients])
        backprop_sentences(np.hstack([backprop_pairs(d_compared), d_ends], dtype=np.float32))
        return []

    return scores, backprop


def _encode_sentences(
    model: Model, bags: Sequence[Inputs], sizes: list[int], is_train: bool
) -> tuple[np.ndarray, Callable]:
    """Each sentence also sees the mean of its bag, which tells it the genre and the topic."""
    encode, contextualise, project = model.layers[:3]
    table = model.get_param("E")
    cues = _cue_matrix(model, bags, is_train)
    dense = np.vstack([bag.sentences for bag in bags], dtype=np.float32)
    alone, backprop_encode = encode(np.hstack([cues @ table, dense]), is_train)
    starts = np.cumsum([0, *sizes[:-1]])

    def bag_means(rows: np.ndarray) -> np.ndarray:
        means = np.add.reduceat(rows, starts) / np.array(sizes, dtype=np.float32)[:, None]
        return np.repeat(means, sizes, axis=0)

    context, backprop_context = contextualise(np.hstack([alone, bag_means(alone)]), is_train)
    projected, backprop_project = project(alone + context, is_train)

    def backprop(d_projected: np.ndarray) -> None:
        d_sum = backprop_project(d_projected)
        d_alone, d_means = np.hsplit(backprop_context(d_sum), 2)
        d_inputs = backprop_encode(d_sum + d_alone + bag_means(d_means))
        model.inc_grad("E", cues.T @ d_inputs[:, : table.shape[1]])

    return projected, backprop


def _cue_matrix(model: Model, bags: Sequence[Inputs], is_train: bool) -> sparse.csr_array:
    ids = np.concatenate([bag.cues for bag in bags])
    families = np.concatenate([bag.families for bag in bags])
    counts = np.concatenate([bag.counts for bag in bags])
    values = np.repeat(4 / np.sqrt(counts + 16), counts).astype(np.float32)
    if is_train:
        rates = np.array([family.dropout for family in CUE_FAMILIES])[families]
        values *= (np.random.random(len(ids)) > rates) / (1 - rates)
    n_rows = len(model.get_param("E"))
    columns = (ids % n_rows).astype(np.int32)
    return sparse.csr_array((values, columns, np.append(0, counts.cumsum())), (len(counts), n_rows))


def _compare_pairs(
    model: Model, bags: Sequence[Inputs], encoded: np.ndarray, is_train: bool
) -> tuple[np.ndarray, Callable]:
    multiply, compare = model.layers[3:]
    pair_width, product_width = itemgetter("pair_width", "product_width")(model.attrs["settings"])
    cuts = np.cumsum([pair_width, pair_width, product_width])
    sizes = [len(bag.counts) for bag in bags]
    parts = [np.hsplit(rows, cuts) for rows in np.split(encoded, np.cumsum(sizes[:-1]))]
    pair_cuts = np.cumsum([n * n for n in sizes])

    def by_bag(rows: np.ndarray) -> list[np.ndarray]:
        return [
            block.reshape(n, n, -1)
            for n, block in zip(sizes, np.split(rows, pair_cuts[:-1]), strict=True)
        ]

    n_features = model.get_dim("nP")
    features = np.empty((pair_cuts[-1], 2 * n_features), dtype=np.float32)
    for bag, block in zip(bags, by_bag(features), strict=True):
        block[..., :n_features] = bag.pairs
        block[..., n_features:] = block[..., :n_features].transpose(1, 0, 2)
    products = np.vstack([(p[:, None] * q).reshape(-1, product_width) for _, _, p, q in parts])
    hidden, backprop_multiply = multiply(products * np.float32(0.2), is_train)
    hidden += model.ops.gemm(features, model.get_param("W"))
    for (first, second, _, _), block in zip(parts, by_bag(hidden), strict=True):
        block += first[:, None]
        block += second
    np.maximum(hidden, 0, out=hidden)
    compared, backprop_compare = compare(hidden, is_train)

    def backprop(d_compared: np.ndarray) -> np.ndarray:
        d_hidden = backprop_compare(d_compared)
        d_hidden *= hidden > 0
        model.inc_grad("W", model.ops.gemm(features, d_hidden, trans1=True))
        d_products = backprop_multiply(d_hidden) * np.float32(0.2)
        return np.vstack(
            [
                np.hstack(
                    [
                        d.sum(axis=1),
                        d.sum(axis=0),
                        np.einsum("ijk,jk->ik", dp, q),
                        np.einsum("ijk,ik->jk", dp, p),
                    ]
                )
                for (_, _, p, q), d, dp in zip(
                    parts, by_bag(d_hidden), by_bag(d_products), strict=True
                )
            ]
        )

    return compared, backprop

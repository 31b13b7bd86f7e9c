"""The link network: sentences encoded one by one, then compared in pairs."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from thinc.api import Dropout, LayerNorm, Linear, Model, NumpyOps, Relu, chain

from ....support.weights import get_parameters, seeded, set_parameters
from .cues import CUE_FAMILIES
from .feature_set import FeatureSet, Inputs, Level
from .sets import feature_set

_PAIRS_PER_PASS = 2048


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
    own = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
    scores, callbacks = [], []
    for bag, place in zip(bags, own, strict=True):
        compared, backprop_pairs = _compare_pairs(model, bag.pairs, encoded[place, :-2], is_train)
        follows, skips, before, related = compared.transpose(2, 0, 1)
        start, end = encoded[place, -2:].T
        scores.append(Scores(follows, skips, before - before.T, related + related.T, start, end))
        callbacks.append(backprop_pairs)

    def backprop(gradients: Sequence[Scores]) -> list:
        d_encoded = np.empty_like(encoded)
        for d, place, backprop_pairs in zip(gradients, own, callbacks, strict=True):
            heads = [d.follows, d.skips, d.before - d.before.T, d.related + d.related.T]
            d_encoded[place, :-2] = backprop_pairs(np.stack(heads, axis=2, dtype=np.float32))
            d_encoded[place, -2], d_encoded[place, -1] = d.start, d.end
        backprop_sentences(d_encoded)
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
    model: Model, pairs: np.ndarray, encoded: np.ndarray, is_train: bool
) -> tuple[np.ndarray, Callable]:
    """For one bag. Outside training, a large one goes through in passes that need little memory."""
    multiply, compare = model.layers[3:]
    width, product_width = itemgetter("pair_width", "product_width")(model.attrs["settings"])
    first, second = encoded[:, :width], encoded[:, width : 2 * width]
    p, q = encoded[:, 2 * width : -product_width], encoded[:, -product_width:]
    n, passes = len(encoded), []
    size = n if is_train else max(_PAIRS_PER_PASS // n, 1)
    for rows in (slice(start, start + size) for start in range(0, n, size)):
        both_ways = pairs[rows], pairs[:, rows].transpose(1, 0, 2)
        features = np.concatenate(both_ways, axis=2, dtype=np.float32)
        features = features.reshape(-1, features.shape[2])
        products = (p[rows, None] * np.float32(0.2) * q).reshape(-1, product_width)
        hidden, backprop_multiply = multiply(products, is_train)
        hidden += features @ model.get_param("W")
        by_sentence = hidden.reshape(-1, n, width)
        by_sentence += first[rows, None]
        by_sentence += second
        compared, backprop_compare = compare(np.maximum(hidden, 0, out=hidden), is_train)
        passes.append(compared)

    def backprop(d_compared: np.ndarray) -> np.ndarray:
        d_hidden = backprop_compare(d_compared.reshape(n * n, -1))
        d_hidden *= hidden > 0
        model.inc_grad("W", features.T @ d_hidden)
        d_products = backprop_multiply(d_hidden).reshape(n, n, -1) * np.float32(0.2)
        d = d_hidden.reshape(n, n, -1)
        d_p, d_q = np.einsum("ijk,jk->ik", d_products, q), np.einsum("ijk,ik->jk", d_products, p)
        return np.hstack([d.sum(axis=1), d.sum(axis=0), d_p, d_q])

    return np.concatenate(passes).reshape(n, n, -1), backprop

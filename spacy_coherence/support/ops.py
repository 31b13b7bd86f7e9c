"""How the process computes: with NumPy's BLAS, which is up to twice as fast as Thinc's own."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from threading import Lock
from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps
from thinc.layers import layernorm, maxout
from threadpoolctl import LibController, ThreadpoolController

_LIMITING = Lock()
_ROWS_IN_CACHE = 1024


@contextmanager
def one_thread() -> Iterator[None]:
    """Our products are too small to gain from more threads, which would spin and take CPU time.

    Their number is a setting of the process, so only the first caller changes and restores it.
    """
    if not _LIMITING.acquire(blocking=False):
        yield
        return
    # The controller's own `limit` takes as long as a product for a short text.
    threaded = [(library, n) for library in _blas() if (n := library.num_threads) != 1]
    try:
        for library, _ in threaded:
            library.set_num_threads(1)
        yield
    finally:
        for library, n in threaded:
            library.set_num_threads(n)
        _LIMITING.release()


@contextmanager
def no_collection() -> Iterator[None]:
    """A batch of texts is many small objects and no garbage. While they pile up, Python's collector
    would go through all objects of the process again and again, for a tenth of our time.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class _BlasOps(NumpyOps):
    def __init__(self) -> None:
        super().__init__(use_blis=False)

    def gemm(self, *arrays: Any, **options: Any) -> Any:
        with one_thread():
            return super().gemm(*arrays, **options)


def use_blas(model: Model) -> Model:
    """Change this model alone, and only if it has neither a GPU nor Apple's ops."""
    ops = _BlasOps()
    for layer in model.walk():
        if type(layer.ops) is NumpyOps:
            layer.ops = ops
            if layer.name in _SHORTCUTS:
                predict_with(layer, *_SHORTCUTS[layer.name])
    return model


def predict_with(layer: Model, shortcut: Callable, forward: Callable) -> None:
    """`shortcut` gives what the layer's own `forward` gives, but nothing for a gradient."""
    layer.replace_callbacks(partial(_forward, shortcut, forward), init=layer.init)


def _forward(shortcut: Callable, forward: Callable, layer: Model, X: Any, is_train: bool) -> tuple:
    if is_train:
        return forward(layer, X, is_train)
    return shortcut(layer, X), lambda dY: forward(layer, X, is_train)[1](dY)


@one_thread()
def _maxout(layer: Model, X: np.ndarray) -> np.ndarray:
    """Thinc also finds out which piece won, which is slow."""
    W, b = layer.get_param("W").transpose(1, 2, 0), layer.get_param("b").T[:, None].copy()
    Y = np.empty((len(X), W.shape[2]), np.float32)
    for start in range(0, len(X), _ROWS_IN_CACHE):
        pieces = X[start : start + _ROWS_IN_CACHE] @ W
        pieces += b
        np.maximum.reduce(pieces, out=Y[start : start + _ROWS_IN_CACHE])
    return Y


def _layer_norm(layer: Model, X: np.ndarray) -> np.ndarray:
    Y = X - np.einsum("ij->i", X)[:, None] / X.shape[1]
    Y *= (np.einsum("ij,ij->i", Y, Y)[:, None] / X.shape[1] + 1e-8) ** -0.5
    Y *= layer.get_param("G")
    Y += layer.get_param("b")
    return Y


_SHORTCUTS = {"maxout": (_maxout, maxout.forward), "layernorm": (_layer_norm, layernorm.forward)}


@cache
def _blas() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers

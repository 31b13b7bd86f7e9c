"""How the process computes: with NumPy's BLAS, which is up to twice as fast as Thinc's own."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any

from thinc.api import Model, NumpyOps
from threadpoolctl import LibController, ThreadpoolController

_LIMITING = Lock()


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
    return model


@cache
def _blas() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers

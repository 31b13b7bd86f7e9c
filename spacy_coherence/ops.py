"""Matrix products through NumPy's BLAS, which is up to twice as fast as Thinc's own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any

from thinc.api import Model, NumpyOps
from threadpoolctl import ThreadpoolController


class _ThreadLimit:
    """The number of threads is a setting of the process, so the last one to leave restores it."""

    def __init__(self) -> None:
        self._lock, self._users, self._limit = Lock(), 0, ExitStack()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._limit.enter_context(_blas().limit(limits=1))
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._limit.close()


# Our products are too small to gain from more threads, which would spin and take CPU time.
one_thread = _ThreadLimit()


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
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")

"""Progress on standard error: a live bar in a terminal, and a line now and then in a log."""

import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")


def bar(items: Iterable[Any] | None, label: str, total: int | None = None) -> tqdm:
    seconds = 0.5 if sys.stderr.isatty() else 30
    return tqdm(
        items, label, total, leave=False, delay=max(seconds, 2), mininterval=seconds, maxinterval=60
    )


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    return bar(items, label, total)

"""Stable hashing of named features into the rows of an embedding table."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from zlib import crc32


@lru_cache(maxsize=1 << 16)
def feature_id(*parts: object) -> int:
    return crc32("\t".join(map(str, parts)).encode("utf-8", "replace"))


def feature_ids(names: Iterable[str]) -> Iterator[int]:
    """For many features of one part, without line breaks. This beats looking them up."""
    return map(crc32, "\n".join(names).encode("utf-8", "replace").split(b"\n"))

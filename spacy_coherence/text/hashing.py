"""Stable hashing of named features into the rows of an embedding table."""

from functools import lru_cache
from zlib import crc32


@lru_cache(maxsize=1 << 16)
def feature_id(*parts: object) -> int:
    return crc32("\t".join(map(str, parts)).encode("utf-8", "replace"))

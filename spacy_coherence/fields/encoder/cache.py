"""A frozen encoder's output on disk, so that training encodes each sentence once."""

import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ...text.encoding import is_same_encoder

Words = tuple[str, ...]

# No sentence is without words.
_SIGNATURE: Words = ("",)


class EncodingCache:
    """At half precision. What another encoder left in the file is dropped."""

    def __init__(self, path: Path, signature: np.ndarray) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(path, timeout=600)
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS encodings (words TEXT PRIMARY KEY, vectors BLOB)"
        )
        stored = self.read([_SIGNATURE])
        if stored and not is_same_encoder(stored[_SIGNATURE][0], signature):
            self._database.execute("DELETE FROM encodings")
        self.write({_SIGNATURE: signature})

    def read(self, sentences: Sequence[Words]) -> dict[Words, np.ndarray]:
        found = {}
        for words in sentences:
            query = "SELECT vectors FROM encodings WHERE words = ?", ["\n".join(words)]
            for (data,) in self._database.execute(*query):
                found[words] = np.frombuffer(data, np.float16).reshape(len(words), -1)
        return found

    def write(self, vectors: Mapping[Words, np.ndarray]) -> None:
        rows = (("\n".join(w), array.astype(np.float16).tobytes()) for w, array in vectors.items())
        with self._database:
            self._database.executemany("REPLACE INTO encodings VALUES (?, ?)", rows)

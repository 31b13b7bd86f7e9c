"""A list on disk, for a table whose columns are known only at its end."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.count = file, 0

    def append(self, item: Any) -> None:
        pickle.dump(item, self._file)
        self.count += 1

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self.count))


@contextmanager
def spooling(output: Path | None) -> Iterator[Spool]:
    """Beside the output, since the folder for temporary files is often small, or in memory."""
    is_file = output is not None and (output.is_file() or not output.exists())
    with tempfile.TemporaryFile(
        dir=output.resolve().parent if output and is_file else None
    ) as file:
        yield Spool(file)

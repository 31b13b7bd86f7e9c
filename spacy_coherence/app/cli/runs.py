"""What `score`, `filter` and `compare` share: scoring files, with progress and errors shown."""

import sys
from collections.abc import Generator, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from ...formats.command import complain
from ...formats.folders import STDIN
from ...formats.record import Record
from ...formats.records import list_files, read_files
from ...support.errors import CoherenceError
from ...support.progress import bar
from .common import with_base

if TYPE_CHECKING:
    from ..batch.local import Scored

# So many bad records at the start are enough to show that none can be read.
_MOST_HELD = 1000


def named_or_piped(files: list[str] | None) -> list[str]:
    if not files and sys.stdin.isatty():
        raise CoherenceError("There is nothing to score. Name a file or folder, or pipe text in.")
    return files or [STDIN]


class Run:
    """Reads up to the first sound record at once: loading takes seconds, and a wrong path should
    not wait for it. With only bad records it ends the command, and any output stays as it is."""

    def __init__(self, records: Iterator[Record], files: list[Path]) -> None:
        self.count = self.failures = 0
        self.first: Record | None = None
        self._size = sum(f.stat().st_size for f in files) if all(map(Path.is_file, files)) else None
        self._rest, self._held = records, list[Record]()
        for record in self._rest:
            self._held.append(record)
            if not record.error:
                self.first = record
                break
            self._report(record)
            if len(self._held) == _MOST_HELD:
                break
        else:
            self.end()

    @classmethod
    def of(cls, names: list[str], text_column: str | None) -> "Run":
        files = list_files(names)
        return cls(read_files(files, text_column), files)

    def end(self) -> None:
        if self.failures:
            raise typer.Exit(1)

    def results(
        self, model: str, processes: int, *, is_printed: bool = False, **options: Any
    ) -> Generator["Scored", None, None]:
        """All records, the bad ones too, which are reported here.

        Results that are printed to a terminal show the progress by themselves.
        """
        from ..batch.local import score_records, shared_pipeline

        if self._held:
            with_base(lambda: shared_pipeline(model))
        reported, has_result = self.failures, False
        results = score_records(chain(self._held, self._rest), model, processes, **options)
        with bar(None, "scoring", self._size) as progress:
            progress.unit, progress.unit_scale = "B" if self._size else " texts", True
            for number, (record, result) in enumerate(results, 1):
                if record.error and number > reported:
                    self._report(record)
                self.count = number
                has_result |= not record.error
                if not (is_printed and sys.stdout.isatty()):
                    progress.set_postfix_str(f"{number:,} texts" * bool(self._size), refresh=False)
                    progress.update(record.size if self._size else 1)
                yield record, result
        if self.failures and not has_result:
            raise CoherenceError("No record could be scored.")

    def _report(self, record: Record) -> None:
        complain(record.complaint)
        self.failures += 1

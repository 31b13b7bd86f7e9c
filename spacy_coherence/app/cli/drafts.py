"""What `check` and `report` share: each text's result, under the settings of its folder."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import spacy_coherence

from ...formats.command import complain
from ...formats.file_names import format_of
from ...formats.folders import STDIN, list_unread
from ...formats.includes import included_among
from ...formats.record import Record
from ...formats.records import list_files, read_files
from ...formats.settings import Settings, SettingsFinder
from ...support.errors import CoherenceError
from .common import with_base

if TYPE_CHECKING:
    from spacy.language import Language

    from ...pipeline.results.coherence import Coherence


class Drafts:
    """The pipeline is loaded at the first text, so that a wrong path does not wait for it."""

    def __init__(self, settings: SettingsFinder, model: str, proofread: bool = False) -> None:
        self.settings, self.has_failed = settings, False
        self._load: Callable[[], Language] = lambda: spacy_coherence.load(
            model, proofread=proofread
        )
        self._nlp: Language | None = None

    def files(self, names: Iterable[str]) -> list[Path]:
        """A commit hook names every file that changed: excluded ones, and a book's chapters."""
        named = []
        for path in map(Path, names):
            if str(path) != STDIN and self.settings.excludes(path):
                list_unread(path, "excluded by the settings")
            else:
                named.append(path)
        chapters = included_among([p for p in named if format_of(p) == "latex" and p.is_file()])
        files = list_files((p for p in named if p not in chapters), self.settings.excludes)
        for file in files:
            self.settings(file)  # so that a wrong one ends the run before it starts
        return files

    def results(
        self, files: list[Path], column: str | None
    ) -> Iterator[tuple[Record, "Coherence | None"]]:
        for file in files:
            for record in read_files([file], column):
                yield record, self.result(record, file)

    def result(self, record: Record, file: Path) -> "Coherence | None":
        """None for a text that cannot be read or scored, which is reported here."""
        from ...pipeline.results.coherence import result_of

        if not record.error:
            self._nlp = self._nlp or with_base(self._load)
            try:
                with _applied(self._nlp, self.settings(file).component):
                    return result_of(self._nlp(record.text))
            except CoherenceError as error:
                record.error = str(error).rstrip(".")
        complain(record.complaint)
        self.has_failed = True
        return None


@contextmanager
def _applied(nlp: "Language", settings: Mapping[str, Any]) -> Iterator[None]:
    """On top of the pipeline's own. One that gives no findings has none."""
    from ...findings.registry import Selection

    pipe: Any = next((pipe for _, pipe in nlp.pipeline if hasattr(pipe, "selection")), None)
    if pipe is None:
        yield
        return
    own = pipe.selection, pipe.messages, pipe.min_confidence, pipe.checks
    pipe.checks = True
    merged = Settings(vars(pipe.selection)).under(settings).component
    words = [*pipe.selection.ignore_words, *settings.get("ignore_words", ())]
    pipe.selection = Selection(merged["select"], merged["ignore"], words)
    pipe.messages = merged.get("messages", pipe.messages)
    pipe.min_confidence = merged.get("min_confidence", pipe.min_confidence)
    try:
        yield
    finally:
        pipe.selection, pipe.messages, pipe.min_confidence, pipe.checks = own

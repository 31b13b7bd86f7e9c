"""What `check` and `report` share: each text's result, under the settings of its folder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...formats.command import complain
from ...formats.file_names import format_of
from ...formats.folders import STDIN, list_unread
from ...formats.includes import included_among
from ...formats.places import Places
from ...formats.record import Record
from ...formats.records import list_files
from ...formats.settings import Settings, SettingsFinder, applied
from ...support.errors import CoherenceError
from .common import load_pipeline
from .finding_rows import Row, only_in, rows_of

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Span

    from ...pipeline.results.coherence import Coherence
    from ...pipeline.silence import Silence

# A note leans on the sentence that it hangs on, and may well be no whole one.
_NEED_THE_BODY = ("no_antecedent", "not_introduced", "dangling_reference", "cut_off", "open_pair")
_LABEL = 3  # words


class Drafts:
    """The pipeline is loaded at the first text, so that a wrong path does not wait for it."""

    def __init__(self, settings: SettingsFinder, model: str, proofread: bool = False) -> None:
        self.settings, self.has_failed = settings, False
        self._load = partial(load_pipeline, model, proofread=proofread)
        self._nlp: Language | None = None

    def files(self, names: Iterable[str]) -> list[Path]:
        """A commit hook names every file that changed: excluded ones, and a book's chapters."""
        named = []
        for path in map(Path, names):
            if str(path) != STDIN and self.settings.excludes(path):
                list_unread(path, "excluded by the settings")
            else:
                named.append(path)
        sources = [path for path in named if format_of(path) == "latex" and path.is_file()]
        chapters = included_among(sources, only_prose=True)
        files = list_files((p for p in named if p not in chapters), self.settings.excludes)
        for file in files:
            self.settings(file)  # so that a wrong one ends the run before it starts
        return files

    def result(self, record: Record) -> "Coherence | None":
        """None for a text that cannot be read or scored, which is reported here."""
        if not record.error:
            self._nlp = self._nlp or self._load()
            try:
                return self._checked(record.text, self.settings(record.path))
            except CoherenceError as error:
                record.error = str(error).rstrip(".")
        complain(record.complaint)
        self.has_failed = True
        return None

    def rows(self, record: Record, result: "Coherence") -> list[Row]:
        """The findings. Each file that a text includes has its own settings."""
        places, own = Places(record), self.settings(record.path)
        if not record.origins:
            return [*rows_of(result, places), *self.rows_of_notes(record)]
        chapters: defaultdict[Path | None, set[str]] = defaultdict(set)
        for name in dict.fromkeys(origin.file for _, origin in record.origins):
            if not self.settings.excludes(Path(name)):
                chapters[self.settings(Path(name)).file].add(name)
        rows = []
        for names in chapters.values():
            settings = self.settings(Path(min(names)))
            is_own = settings.component == own.component
            for row in rows_of(result if is_own else self._checked(record.text, settings), places):
                rows += only_in(row, names)
        return sorted(rows, key=lambda row: row["start"])

    def rows_of_notes(self, record: Record) -> Iterator[Row]:
        if not record.notes:
            return
        places, settings, silence = Places(record), self.settings(record.path), _silence(record)
        for note in (note for note in record.notes if len(note.text.split()) > _LABEL):
            for row in rows_of(self._checked(note.text, settings), places, note):
                is_silenced = silence.covers(row["code"], note.offset)
                if row["code"] not in _NEED_THE_BODY and not is_silenced:
                    yield row

    def _checked(self, text: str, settings: Settings) -> "Coherence":
        from ...pipeline.results.coherence import result_of

        assert self._nlp
        with applied(self._nlp, settings.component):
            return result_of(self._nlp(text))


def is_partly_unread(record: Record, result: "Coherence") -> bool:
    """A part does not count where the writer has turned all findings off."""
    spans = [
        warning.span
        for warning in result.warnings
        if warning.code in ("unread_part", "wrong_language", "damaged_characters")
        # Also what is never closed, and an endless sentence, but not an endless word.
        or (warning.code in ("low_coverage", "skipped_text") and _has_words(warning.span))
    ]
    silence = _silence(record) if spans else None
    return any(not (silence and span and silence.covers_all(span.start_char)) for span in spans)


def _has_words(span: "Span | None") -> bool:
    return span is not None and len(span.text.split(maxsplit=1)) > 1


def _silence(record: Record) -> "Silence":
    from ...pipeline.silence import Silence
    from ...text.layout import find_layout

    return Silence(find_layout(record.text).directives)

"""A LaTeX file with the files that it includes, as one text."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..support.errors import CoherenceError
from ..text.dialects import declaration, is_latex
from ..text.directives import Gap, unread
from .decoding import whole_text
from .record import LONGEST_TEXT, TOO_LONG, Location, Record

_DEEPEST = 30
_MOST_FILES = 2000


def with_includes(record: Record, path: Path) -> Record:
    """Only files in the folder of `path`, or below it, are opened."""
    if record.error or record.line is not None or record.is_extracted:
        return record
    try:
        whole = _Whole(record, path)
    except CoherenceError as error:
        return replace(record, text="", error=str(error))
    if len(whole.origins) == 1:
        return record
    text = "".join(whole.pieces)
    text += "" if is_latex(text) else declaration(is_latex=True)
    return replace(record, text=text, origins=whole.origins, is_extracted=True)


def included_among(paths: Sequence[Path]) -> set[Path]:
    """Those that are read as a part of another one."""
    included: set[Path] = set()
    mains: set[Path] = set()
    for path in paths if len(paths) > 1 else ():
        if _real(path) not in included:
            with suppress(OSError, CoherenceError):
                files = _Whole(Record(str(path), text=_read(path)), path).files
                included |= files
                mains = (mains - files) | {_real(path)}
    return {path for path in paths if _real(path) in included - mains}


class _Whole:
    def __init__(self, main: Record, path: Path) -> None:
        self.pieces: list[str] = []
        self.origins: list[tuple[int, Location]] = []
        self.files: set[Path] = set()
        self._folder, self._length, self._count = path.parent, 0, 0
        self._add_file(main, [path])

    def _add_file(self, file: Record, chain: list[Path]) -> None:
        from ..text.latex.inclusions import find_inclusions  # pylatexenc takes long to import

        (position, end), inclusions = find_inclusions(file.text, is_main=len(chain) == 1)
        for start, stop, name, ends_paragraph in inclusions:
            self._add(file.text[position:start], file.locate(position))
            here, gap = file.locate(start), "\n\n" * ends_paragraph
            self._add(gap, here)
            self._include(name, chain, here)
            self._add(gap, here)
            position = stop
        self._add(file.text[position:end], file.locate(position))

    def _include(self, name: str, chain: list[Path], here: Location) -> None:
        self._count += 1
        if self._count > _MOST_FILES or len(chain) > _DEEPEST:
            raise CoherenceError(
                f"it includes more than {_MOST_FILES:,} files, or more than {_DEEPEST} within each "
                "other. Give its parts one by one"
            )
        candidates = list(self._candidates(name, chain[-1]))
        inside = [path for path in candidates if _real(path).is_relative_to(_real(self._folder))]
        path = next(filter(os.path.isfile, inside), None)
        what: Gap
        if path is None:
            what = "missing" if len(inside) == len(candidates) else "outside"
        elif _real(path) in map(_real, chain):
            what = "cycle"
        else:
            try:
                text = _read(path)
            except (OSError, CoherenceError) as error:
                what, name = "unreadable", f"{name}: {getattr(error, 'strerror', error)}"
            else:
                self.files.add(_real(path))
                self._add_file(Record(os.path.normpath(path), text=text), [*chain, path])
                # The last line may be a comment.
                self._add("" if text.endswith("\n") else "\n", here)
                return
        self._add(unread(what, name, is_latex=True), here)

    def _candidates(self, name: str, includer: Path) -> Iterator[Path]:
        """LaTeX looks from the main file's folder, and the package `import` from the includer's."""
        name = name.replace("\0", "")
        for folder in (self._folder, includer.parent):
            yield from (folder / f"{name}.tex", folder / name)

    def _add(self, piece: str, origin: Location) -> None:
        if piece:
            self.pieces.append(piece)
            self.origins.append((self._length, origin))
            self._length += len(piece)
        if self._length > LONGEST_TEXT:
            raise CoherenceError(TOO_LONG)


def _read(path: Path) -> str:
    with path.open("rb") as stream:
        return whole_text(stream)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))

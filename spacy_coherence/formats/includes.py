"""A LaTeX file with the files that it includes, as one text."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..support.errors import CoherenceError
from ..text.dialects import declaration, is_latex
from ..text.directives import Gap, unread
from .decoding import whole_text
from .record import LONGEST_TEXT, TOO_LONG, Location, Record

if TYPE_CHECKING:
    from ..text.latex.definitions import Definition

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
    return whole.record() if whole.count else record


def included_among(paths: Sequence[Path], *, only_prose: bool = False) -> set[Path]:
    """Those that are a part of another one. With `only_prose`, a part whose sentences are read."""
    included: set[Path] = set()
    mains: set[Path] = set()
    for path in paths if len(paths) > 1 else ():
        if _real(path) not in included:
            with suppress(OSError, CoherenceError):
                whole = _Whole(Record(str(path), text=_read(path)), path)
                files = whole.files & whole.with_prose() if only_prose else whole.files
                included |= files
                mains = (mains - files) | {_real(path)}
    return {path for path in paths if _real(path) in included - mains}


class _Whole:
    def __init__(self, main: Record, path: Path) -> None:
        self.files: set[Path] = set()
        self.count = 0  # of the inclusions
        self._pieces: list[str] = []
        self._origins: list[tuple[int, Location]] = []
        self._macros: dict[str, Definition] = {}
        self._main, self._folder, self._length = main, path.parent, 0
        self._add_file(main, [path])

    def record(self) -> Record:
        text = "".join(self._pieces)
        text += "" if is_latex(text) else declaration(is_latex=True)
        return replace(self._main, text=text, origins=self._origins, is_extracted=True)

    def with_prose(self) -> set[Path]:
        from ..text.tidy import Tidied  # spaCy takes long to import

        tidied, ends = Tidied(self.record().text), [at for at, _ in self._origins[1:]]
        pieces = zip(self._origins, [*ends, self._length], strict=False)
        return {_real(Path(o.file)) for (at, o), end in pieces if tidied.between(at, end).strip()}

    def _add_file(self, file: Record, chain: list[Path]) -> None:
        from ..text.latex.inclusions import Source  # pylatexenc takes long to import

        source = Source(file.text, len(chain) == 1, self._macros)
        position, end = source.range
        for start, stop, name, ends_paragraph, expansion in source.inclusions():
            self.count += 1
            if self.count > _MOST_FILES or len(chain) > _DEEPEST:
                raise CoherenceError(
                    f"it includes more than {_MOST_FILES:,} files, or more than {_DEEPEST} within "
                    "each other. Give its parts one by one"
                )
            self._add(file.text[position:start], file.locate(position))
            here, gap = file.locate(start), "\n\n" * ends_paragraph
            # The file's first word must not run into the name of a command.
            self._add(gap or " " * file.text[start - 1 : start].isalpha(), here)
            if expansion is None:
                self._include(name, chain, here)
            else:
                call = Record(here.file, text=expansion, origins=[(0, here)])
                self._add_file(call, [*chain, chain[-1]])
            self._add(gap, here)
            position = stop
        self._add(file.text[position:end], file.locate(position))

    def _include(self, name: str, chain: list[Path], here: Location) -> None:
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
            self._pieces.append(piece)
            self._origins.append((self._length, origin))
            self._length += len(piece)
        if self._length > LONGEST_TEXT:
            raise CoherenceError(TOO_LONG)


def _read(path: Path) -> str:
    with path.open("rb") as stream:
        return whole_text(stream)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))

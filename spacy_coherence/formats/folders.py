"""The files that a folder holds, and what of it is not read."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from .file_names import OTHER_MARKUP, SAVE_AS, format_of, suffixes_of
from .includes import included_among
from .own_outputs import is_our_page, source_of
from .settings import SETTINGS
from .terminal import say

STDIN = "-"
# Marks the output folder of a run on a cluster.
RECEIPTS = ".finished"
_OF_NO_INTEREST = (RECEIPTS, SETTINGS, ".DS_Store")
_OLD_DRAFT = "save it as .docx"
_OURS = "an output of this program"

Excludes = Callable[[Path], bool]


def files_in(path: Path, *, is_quiet: bool = False, excludes: Excludes | None = None) -> list[Path]:
    """The files to read, sorted. The others are listed on standard error.

    Who names what to leave out, in `excludes`, wants all other drafts, also those that are refused.
    """
    if str(path) == STDIN or not path.is_dir():
        return [path]
    entries = list(_entries(path, excludes))
    names = Counter(file.name for file, reason in entries if reason is None)
    chapters = included_among(
        [file for file, reason in entries if not reason and format_of(file) == "latex"]
    )
    files = []
    for file, reason in entries:
        scored = source_of(file) if reason is None else None
        if scored and names[scored] > (scored == file.name):
            reason = _OURS
        if file in chapters:
            continue  # it is read as part of its main file
        if reason is None or (excludes and reason == _OLD_DRAFT):
            files.append(file)
        elif not is_quiet:
            list_unread(file, reason)
    return files


def list_unread(path: str | Path, reason: str) -> None:
    say(f"not read: {name_of(path)} ({reason})")


def name_of(path: str | Path) -> str:
    return os.fsencode(path).decode("utf-8", "replace")


def _entries(folder: Path, excludes: Excludes | None) -> Iterator[tuple[Path, str | None]]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        # Reading it will fail too, and be reported.
        yield folder, None
        return
    for path in paths:
        if path.name in _OF_NO_INTEREST or (excludes and excludes(path)):
            continue
        if path.name.startswith((".", "~$")):
            yield path, "hidden"
        elif is_stream(path, sys.stdout) or _is_ours(path):
            yield path, _OURS
        elif path.is_dir():
            is_link = path.is_symlink()
            yield from [(path, "a link to a folder")] if is_link else _entries(path, excludes)
        else:
            yield path, _why_not(path)


def _is_ours(path: Path) -> bool:
    return is_our_page(path) or os.path.isdir(path / RECEIPTS) or holds_our_pages(path)


def holds_our_pages(folder: Path) -> bool:
    """Whether it has pages of `report`, and nothing else of interest."""
    with suppress(OSError):
        paths = [path for path in folder.iterdir() if path.name not in _OF_NO_INTEREST]
        return bool(paths) and all(map(is_our_page, paths))
    return False


def _why_not(path: Path) -> str | None:
    if path.exists() and not path.is_file():
        return "not a plain file"
    if better := SAVE_AS.get(suffixes_of(path)[0]):
        return f"save it as {better}"
    if markup := OTHER_MARKUP.get(suffixes_of(path)[0]):
        return f"convert it from {markup} to Markdown"
    return None if format_of(path) else "not a format that is read"


def is_stream(path: Path, stream: TextIO) -> bool:
    """Whether the shell has redirected a standard stream to or from this file."""
    with suppress(OSError, ValueError):
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    return False

"""Writing that leaves an existing file or folder whole when it fails halfway."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path

from .errors import CoherenceError

_HELD: ContextVar[dict[Path, Path]] = ContextVar("drafts")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a free path to write to, and move it over `target` if the block succeeds."""
    if draft := _HELD.get({}).get(target):
        yield draft
        return
    with _needing_room([target]), _drafting(target) as draft:
        yield draft


@contextmanager
def together(targets: list[Path]) -> Iterator[None]:
    """Within the block, `replacing` holds these back until all of them are whole."""
    with _needing_room(targets), ExitStack() as stack:
        drafts = {target: stack.enter_context(_drafting(target)) for target in targets}
        stack.callback(_HELD.reset, _HELD.set(drafts))
        yield


@contextmanager
def _needing_room(targets: list[Path]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise CoherenceError(
            f"Cannot write {' and '.join(map(str, targets))}: {os.strerror(error.errno)}. "
            "No file was replaced. Make room, or choose another output path."
        ) from error


@contextmanager
def _drafting(target: Path) -> Iterator[Path]:
    if target.is_char_device() or target.is_fifo():
        yield target
        return
    target = target.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        workspace = Path(tempfile.mkdtemp(prefix=f".{target.name}.", dir=target.parent))
    except OSError as error:
        raise CoherenceError(
            f"Cannot write {target}: {error.strerror}. Choose another output path."
        ) from error
    draft, previous = workspace / "new", workspace / "old"
    try:
        yield draft
        if target.exists():
            if target.is_dir() != draft.is_dir():
                kind = "folder" if target.is_dir() else "file"
                raise CoherenceError(f"{target} is a {kind}. Choose another output path.")
            shutil.copymode(target, draft)
        if target.is_dir():
            # A folder cannot be renamed over another one.
            os.replace(target, previous)
        os.replace(draft, target)
    finally:
        if previous.exists() and not target.exists():
            os.replace(previous, target)
        shutil.rmtree(workspace)


def check_replaceable(file: Path) -> None:
    """Say now what `replacing` would say after the work."""
    if file.is_dir():
        raise CoherenceError(f"{file} is a folder. Name a file as the output.")
    if not (file.is_char_device() or file.is_fifo()):
        folder = next(parent for parent in file.resolve().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise CoherenceError(f"Cannot write {file} in {folder}. Choose another output path.")


def remove_drafts(targets: Iterable[Path]) -> None:
    """Those that `replacing` left in a process that was killed."""
    prefixes = {target.with_name(f".{target.name}") for target in targets}
    for folder in {prefix.parent for prefix in prefixes}:
        for workspace in folder.glob(".*.*"):
            if workspace.with_suffix("") in prefixes:
                shutil.rmtree(workspace, ignore_errors=True)

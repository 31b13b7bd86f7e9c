"""Which shards there are, and where the output of each goes."""

import os
from collections.abc import Iterable
from pathlib import Path

from ...formats.file_names import TABLES, format_of, suffixes_of
from ...formats.folders import files_in, list_unread
from ...support.errors import CoherenceError
from .shards import Shard


def plan_shards(
    paths: Iterable[str | Path],
    output: Path,
    model: str | Path,
    text_column: str,
    rejected: Path | None = None,
) -> list[Shard]:
    """The output mirrors each folder. Where names would clash, it mirrors their common parent."""
    # Links are not followed: a cache may hold "part.parquet" as a link to a file with no suffix.
    roots = [Path(os.path.abspath(path)) for path in paths]
    names = {
        file: file.relative_to(root) if root.is_dir() else Path(file.name)
        for root in roots
        for file in _files(root)
    }
    if not names:
        raise CoherenceError(
            "There is no .jsonl, .parquet or other file to score. Check the paths."
        )
    if len(set(names.values())) < len(names):
        parent = os.path.commonpath([file.parent for file in names])
        names = {file: file.relative_to(parent) for file in names}
    if isinstance(model, Path) or Path(model, "config.cfg").is_file():
        model = Path(model).resolve()
    shards = [
        Shard(file, _output_name(name), output.resolve(), str(model), text_column)
        for file, name in names.items()
    ]
    for folder in filter(None, (output, rejected)):
        _check_apart(shards, folder.resolve())
    return shards


def _files(root: Path) -> list[Path]:
    if not root.is_dir() and not (root.is_file() and format_of(root)):
        raise CoherenceError(
            f"{root} is not a .jsonl, .parquet or other file that is read. Check the path."
        )
    files = files_in(root)
    tables = [file for file in files if _is_table(file)]
    for file in (file for file in files if tables and not _is_table(file)):
        list_unread(file, "a document among shards")
    return tables or files


def _is_table(path: Path) -> bool:
    return format_of(path) in TABLES.values()


def _output_name(name: Path) -> Path:
    if not _is_table(name):
        return name.with_name(f"{name.name}.jsonl")
    is_packed_twice = format_of(name) in ("xlsx", "parquet") and suffixes_of(name)[1]
    return name.with_suffix("") if is_packed_twice else name


def _check_apart(shards: list[Shard], folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CoherenceError(f"{folder} is a file. Name a folder for the shards.")
    taken = {shard.source.resolve() for shard in shards}
    for shard in shards:
        target = (folder / shard.name).resolve()
        if target in taken or shard.source.parent.resolve() == folder:
            raise CoherenceError(
                f"The output for {shard.source} would overwrite {target}, or lie among the input. "
                "Choose an output folder apart from the input."
            )
        taken.add(target)

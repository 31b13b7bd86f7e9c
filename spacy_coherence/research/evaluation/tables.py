"""Results as tables, written as Markdown and as JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...support.files import replacing
from .statistics import Estimate

Cell = Estimate | float | int | str | None


@dataclass
class Table:
    title: str
    rows: dict[str, dict[str, Cell]] = field(default_factory=dict)
    note: str = ""
    digits: int | None = None  # after the point; by default the size of each figure decides

    def add(self, row: str, column: str, cell: Cell) -> None:
        self.rows.setdefault(row, {})[column] = cell

    def plain(self) -> dict[str, dict[str, object]]:
        return {
            row: {c: v._asdict() if isinstance(v, Estimate) else v for c, v in cells.items()}
            for row, cells in self.rows.items()
        }

    def markdown(self) -> str:
        columns = list(dict.fromkeys(column for cells in self.rows.values() for column in cells))
        lines = [["", *columns], ["---"] * (len(columns) + 1)]
        lines += [
            [row, *(_format(cells.get(c), self.digits) for c in columns)]
            for row, cells in self.rows.items()
        ]
        body = "\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines)
        return "\n\n".join(filter(None, [f"### {self.title}", body * bool(self.rows), self.note]))


def table_files(stem: Path | None) -> list[Path]:
    bare = str(stem).removesuffix(".json").removesuffix(".md")
    return [Path(f"{bare}.md"), Path(f"{bare}.json")] if stem else []


def write_tables(tables: Sequence[Table], stem: Path | None) -> str:
    """Write STEM.md and STEM.json, and return the Markdown."""
    markdown = "\n\n".join(table.markdown() for table in tables) + "\n"
    plain = {table.title: table.plain() for table in tables if table.rows}
    contents = markdown, json.dumps(plain, indent=2, ensure_ascii=False, allow_nan=False)
    for path, content in zip(table_files(stem), contents, strict=False):
        with replacing(path) as draft:
            draft.write_text(content, "utf-8")
    return markdown


def _escaped(text: str) -> str:
    """Columns are named after users' files."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text).replace("|", r"\|")


def _format(cell: Cell, digits: int | None) -> str:
    if not isinstance(cell, Estimate | float):
        return "" if cell is None else str(cell)
    numbers = cell if isinstance(cell, Estimate) else (cell,)
    if digits is None:
        digits = 1 if max(map(abs, numbers)) > 1 else 2
    value, *ends = (f"{number:z.{digits}f}" for number in numbers)
    return f"{value} ({' to '.join(ends)})" if ends else value

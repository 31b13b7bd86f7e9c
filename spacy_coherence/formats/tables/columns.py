"""The names of a table's columns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

# How far down a header is looked for, under titles and notes.
TITLE_ROWS = 20
MISSING = object()


def find_column(cells: Sequence[str], wanted: str) -> int | None:
    """People vary the case of a name, and leave spaces around it."""
    for simplify in (str, lambda name: name.strip().casefold()):
        names = list(map(simplify, cells))
        if simplify(wanted) in names:
            return names.index(simplify(wanted))
    return None


def value_at(row: Any, column: str) -> Any:
    """The field of that name, or else the one at a path such as `messages.1.content`."""
    if isinstance(row, Mapping) and column in row:
        return row[column]
    for step in column.split("."):
        try:
            row = row[int(step) if isinstance(row, list) else step]
        except (LookupError, TypeError, ValueError):
            return MISSING
    return row


def distinct(cells: Iterable[str]) -> list[str]:
    """A column that has no name, or an earlier one's, gets its number."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = cell
        while not name or name in names:
            name = f"{name or 'column'}_{number}"
        names[name] = None
    return list(names)


def beside(theirs: Iterable[str], ours: Iterable[str]) -> list[str]:
    """The names for a record's own columns. One that we use too gets a prefix."""
    names, ours = list(theirs), set(ours)
    taken = {*names, *ours}
    for index, name in enumerate(names):
        if name in ours:
            while name in taken:
                name = f"input_{name}"
            taken.add(name)
            names[index] = name
    return names

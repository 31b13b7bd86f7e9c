"""A grid as the papers print it: a row for each sentence, and a column for each entity."""

from collections import Counter
from html import escape
from typing import Any

import numpy as np

from ...pipeline.results.grids import Grid
from ...support.errors import CoherenceError
from ..terminal import visible

_MOST_ROWS, _MOST_COLUMNS, _LINE_WIDTH = 50, 20, 80


def as_text(grid: Grid) -> str:
    """Columns that do not fit a line go on in a further block."""
    (numbers, *columns), note = _excerpt(grid)
    blocks = [[number.rjust(len(numbers[-1])) for number in numbers]]
    margin = blocks[0]
    for column in columns:
        width = max(map(len, column))
        if blocks[-1] != margin and len(blocks[-1][0]) + 2 + width > _LINE_WIDTH:
            blocks.append(margin)
        blocks[-1] = [f"{a}  {b:{width}}" for a, b in zip(blocks[-1], column, strict=True)]
    tables = ["\n".join(map(str.rstrip, block)) for block in blocks]
    return "\n\n".join(filter(None, [*tables, note])) if columns else repr(grid)


def as_html(grid: Grid) -> str:
    columns, note = _excerpt(grid)
    names, *rows = zip(*(map(escape, column) for column in columns), strict=True)
    head = "".join(f'<th scope="col">{name}</th>' for name in names)
    body = "".join(
        f'<tr><th scope="row" title="{escape(sentence.text)}">{number}</th>'
        f"{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
        for (number, *cells), sentence in zip(rows, grid.sentences, strict=False)
    )
    # Without these classes, a notebook typesets what stands between dollar signs.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<caption>{escape(grid.representation)}. {note}</caption>"
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def as_frame(grid: Grid) -> Any:
    try:
        import pandas as pd
    except ImportError as error:
        raise CoherenceError("to_frame() needs pandas. Run: pip install pandas") from error
    frame = pd.DataFrame(np.asarray(grid, dtype=object), columns=_names(grid))
    return frame.rename_axis(index="sentence", columns="entity")


def _names(grid: Grid) -> list[str]:
    """Entities of one name are told apart by a number."""
    seen: Counter[str] = Counter()
    names = []
    for entity in grid.entities:
        seen[entity.name] += 1
        names.append(entity.name + f" ({seen[entity.name]})" * (seen[entity.name] > 1))
    return names


def _excerpt(grid: Grid) -> tuple[list[list[str]], str]:
    """The columns to show, each under its heading, and a note if that is not the whole grid."""
    rows, names = range(min(len(grid.sentences), _MOST_ROWS)), _names(grid)
    reach = [len({m.sentence for m in e.mentions if m.sentence in rows}) for e in grid.entities]
    ranked = sorted(filter(reach.__getitem__, range(len(reach))), key=lambda i: -reach[i])
    shown = sorted(ranked[:_MOST_COLUMNS])
    columns = [["", *map(str, rows)]]
    columns += [[" ".join(names[i].split()), *(grid[row, i] for row in rows)] for i in shown]
    note = (
        f"{len(rows)} of {len(grid.sentences)} sentences, and the {len(shown)} most frequent of "
        f"{len(names)} entities. to_frame() has them all."
    )
    is_whole = (len(rows), len(shown)) == grid.shape
    return [list(map(visible, column)) for column in columns], "" if is_whole else note

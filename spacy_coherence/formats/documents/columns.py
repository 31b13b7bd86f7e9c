"""The order in which a page is read, where its columns were written row by row."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from .typesetting import Line

_LEAST_ROWS = 3
_LEAST_WORDS = 4
_MOST_COLUMNS = 4
# Of an average letter of a narrow font, in font sizes. The library tells no widths.
_LETTER = 0.4


def in_reading_order(pieces: list[Line], columns: int = _MOST_COLUMNS) -> list[Line]:
    gutter = _gutter(pieces) if columns > 1 else None
    if gutter is None:
        return pieces
    ordered = []
    for is_wide, rows in groupby(_rows(pieces), lambda row: _crosses(row, gutter)):
        part = [piece for row in rows for piece in row]
        right = [] if is_wide else [piece for piece in part if piece.x > gutter - 1]
        ordered += [piece for piece in part if is_wide or piece.x <= gutter - 1]
        ordered += in_reading_order(right, columns - 1)
    return ordered


def _gutter(pieces: list[Line]) -> int | None:
    """Where, time and again, words begin well clear of the words before them."""
    starts: Counter[int] = Counter()
    written = [piece for piece in pieces if piece.text.strip()]
    for left, right in pairwise(written):
        is_beside = abs(left.y - right.y) < left.size and right.x > _end(left) + 1.5 * left.size
        if is_beside and len(left.text.split()) >= _LEAST_WORDS:
            # Not a page number or a datum, as in a table.
            starts[round(right.x)] += len(
                right.text.split()
            ) >= _LEAST_WORDS or right.text.endswith(".")
    return min((x for x in starts if starts[x] >= _LEAST_ROWS), default=None)


def _rows(pieces: list[Line]) -> Iterator[list[Line]]:
    return (list(row) for _, row in groupby(pieces, lambda piece: round(piece.y)))


def _crosses(row: list[Line], gutter: int) -> bool:
    return any(piece.x < gutter - 1 < _end(piece) for piece in row)


def _end(piece: Line) -> float:
    return piece.x + _LETTER * piece.size * len(piece.text.strip())

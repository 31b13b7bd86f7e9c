"""Headings and paragraphs from typeset lines, without page headers, numbers and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from ...text.lines import runs_on
from .blocks import Block, Piece

_PAGE_NUMBER = re.compile(
    r"[-–—\[ ]*(?:(?:Seite|Page|S\.) ?)?\d{1,4}(?: ?(?:von|of|/) ?\d{1,4})?[-–—\] ]*"
)
_ENDS_SENTENCE = re.compile(r"[.!?…:][\"'“”’«»)\]]{0,3}$")
_BULLET = re.compile(r"[•▪◦‣●\uf0b7\uf0a7] ?")
_OPENS_NOTE = re.compile(r"[\[(]?(?:\d{1,3}(?!\d)|[*†¹²³⁴⁵⁶⁷⁸⁹])")
_MARGIN = 0.09
_LARGER = 1.12


class Line(NamedTuple):
    """Lengths are in points. `height` is `y` as a share of the page, from its foot."""

    text: str
    x: float
    y: float
    size: float
    is_bold: bool
    height: float
    page: int


class _Body(NamedTuple):
    """How the running text is set: its size, the step between lines, a full line's characters."""

    size: float
    step: float
    width: int


def blocks_of(pages: list[list[Line]]) -> list[Block]:
    body = _measure(pages)
    edges = [list(_at_edges(page, body)) for page in pages]
    repeats = Counter(key for lines in edges for key in set(map(_running_key, lines)))
    lines: list[Line] = []
    notes: list[Line] = []
    for page, at_edges in zip(pages, edges, strict=True):
        furniture = {e for e in at_edges if _is_furniture(e, repeats[_running_key(e)], body)}
        content = [line for line in page if line not in furniture]
        notes = _footnotes(content, notes, body)
        at_foot = set(notes)
        lines += [line for line in content if line not in at_foot]
    groups: list[list[Line]] = []
    for line in lines:
        if groups and not _starts_block(groups[-1], line, body):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_block(group, body) for group in groups]


def _measure(pages: list[list[Line]]) -> _Body:
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    # Footnotes may outweigh the text, but headings never come near it.
    size = max(s for s in sizes if sizes[s] >= 0.6 * max(sizes.values()))
    pairs = [(a, b) for page in pages for a, b in pairwise(page) if a.size == b.size == size]
    steps = [(a.y - b.y, a) for a, b in pairs if a.y > b.y]
    # A line that ends inside a sentence is followed by the next of its paragraph.
    inner = [step for step, line in steps if not _ENDS_SENTENCE.search(line.text)]
    step = min(median_low(inner or [step for step, _ in steps] or [size]), 2.5 * size)
    widths = sorted(len(line.text) for page in pages for line in page if line.size == size)
    return _Body(size, step, widths[len(widths) * 3 // 4])


def _at_edges(page: list[Line], body: _Body) -> Iterator[Line]:
    """The few lines at the head and at the foot that stand apart, by a gap or by their size.

    A running head needs neither: in loosely set text, the gap beneath it is no wider than any.
    """
    yield from (line for line in page if _is_in_margin(line) and line.size < 0.9 * body.size)
    from_top = sorted(page, key=lambda line: -line.y)
    yield from (e for e in from_top[:1] if e.height > 0.8 and len(e.text) < 0.6 * body.width)
    for lines in (from_top, from_top[::-1]):
        for count, (line, inner) in enumerate(pairwise(lines[:5]), 1):
            if abs(line.y - inner.y) > 1.4 * body.step:
                yield from (edge for edge in lines[:count] if not 0.2 < edge.height < 0.8)
        yield from (edge for edge in lines[:1] if _PAGE_NUMBER.fullmatch(edge.text))


def _is_in_margin(line: Line) -> bool:
    return not _MARGIN < line.height < 1 - _MARGIN


def _running_key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), round(line.y / 4)


def _is_furniture(line: Line, repeats: int, body: _Body) -> bool:
    if _PAGE_NUMBER.fullmatch(line.text):
        return True
    if line.size > _LARGER * body.size:
        return False
    in_margin = _is_in_margin(line)
    if line.size < 0.9 * body.size:
        return in_margin or repeats > 1
    if _ENDS_SENTENCE.search(line.text) or len(line.text) > 0.9 * body.width:
        return in_margin and repeats > 1
    return repeats > 1 or (in_margin and line.height < 0.5)


def _footnotes(page: list[Line], earlier: list[Line], body: _Body) -> list[Line]:
    """The small lines that have no running text below them in their column, but for a quotation.

    That follows closely on the running text, and neither has a note's mark nor goes on with one.
    """
    feet: dict[int, float] = {}
    for line in page:
        if line.size >= 0.92 * body.size:
            for column in range(round(line.x / 30) - 2, round(line.x / 30) + 3):
                feet[column] = min(line.y, feet.get(column, line.y))
    foot = min(feet.values(), default=-1e9)
    may_quote = (
        not earlier
        or bool(_ENDS_SENTENCE.search(earlier[-1].text))
        or len(earlier[-1].text) < body.width
    )
    notes: list[Line] = []
    for before, line in pairwise([*page[:1], *page]):
        if line.size < 0.92 * body.size and line.y <= feet.get(round(line.x / 30), foot):
            step = before.y - line.y
            is_next_line = before.size == line.size and 0 < step < 1.5 * line.size
            opens = 0 < step < 2.5 * body.step and not _OPENS_NOTE.match(line.text)
            if not may_quote or notes[-1:] == [before] or not (is_next_line or opens):
                notes.append(line)
    return notes


def _is_heading(line: Line, body: _Body) -> bool:
    is_title_like = len(line.text) < 0.8 * body.width and not line.text.endswith((".", ","))
    return line.size > _LARGER * body.size or (line.is_bold and is_title_like)


def _starts_block(block: list[Line], line: Line, body: _Body) -> bool:
    before = block[-1]
    if _is_heading(before, body) != _is_heading(line, body) or _BULLET.match(line.text):
        return True
    step = before.y - line.y
    is_finished = bool(_ENDS_SENTENCE.search(before.text))
    if step > 1.25 * body.step * max(before.size / body.size, 1):
        return is_finished or not line.text[0].islower()
    is_indented = 0.7 * body.size < line.x - before.x < 5 * body.size
    had_room = len(before.text) + len(line.text.split()[0]) < 0.8 * body.width
    # A heading may be set like the text. Then it is a line that was ended on purpose.
    is_whole = not (before.text.split()[-1].islower() or runs_on(before.text, line.text))
    is_title = len(block) == 1 and had_room and is_whole
    return is_title or (is_finished and (is_indented or had_room) and not line.text[0].islower())


def _block(lines: list[Line], body: _Body) -> Block:
    # The tidying knows which hyphens at the end of a line belong to the word.
    pieces = [
        Piece(line.text + ("\n" if line.text[-1] in "-‐\xad" else " "), origin=line.page)
        for line in lines
    ]
    if bullet := _BULLET.match(pieces[0].text):
        return Block("item", [pieces[0]._replace(text=pieces[0].text[bullet.end() :]), *pieces[1:]])
    return Block("heading" if _is_heading(lines[0], body) else "prose", pieces)

"""The blocks of a plain or Markdown text: which lines are prose, and which are headings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LINE = re.compile(r"([^\n\r\x85\f\u2028\u2029]*)(\r\n|[\n\r\x85\f\u2028\u2029]|\Z)")
_FENCE = re.compile(r"\s{0,8}(```|~~~)")
_RULE = re.compile(r"\s*(?:[-=*_]\s*){3,}$|\s*\|.*\|\s*$|\[[^\]]+\]:\s*http\S+|\s*<!--.*-->\s*$")
_HEADING_MARK = re.compile(r"\s{0,3}(?:#{1,6}|={2,6})\s+")
_QUOTE_MARK = re.compile(r"(?:\s{0,3}>)+(?:\s|$)")
_BULLET = re.compile(r"\s*[-*+•]\s+(?:\[[ xX]\]\s+)?")
_NUMBER = re.compile(r"\s*(\d{1,2})[.)]\s+")
_FRONT_MATTER = re.compile(r"---\s*?\n(?>[\w-]+:.*\n(?:(?!---)[ -].*\n)*){1,60}---[ \r]*\n")
_FINAL_MARK = re.compile(r"[.!?…:;,][\s\"'“”‘’«»‹›)\]*_`\u200b\xad]*$")
_HEADING_WORDS = 12


class Block(NamedTuple):
    """A paragraph, list item or heading. `lines` are character ranges without line markup."""

    lines: list[tuple[int, int]]
    is_heading: bool

    @property
    def start(self) -> int:
        return self.lines[0][0]

    @property
    def end(self) -> int:
        return self.lines[-1][1]


def find_blocks(text: str) -> list[Block]:
    """Code, tables and rules belong to no block. An item that is no sentence counts as heading."""
    marked = [piece for block in _marked_blocks(text) for piece in _split_title(text, block)]
    inferred = [
        Block(block.lines, block.is_heading or _looks_like_heading(text[block.start : block.end]))
        for block in marked
    ]
    # Where nothing has a full stop, the lack of one marks no heading.
    return marked if all(block.is_heading for block in inferred) else inferred


def _marked_blocks(text: str) -> Iterator[Block]:
    lines: list[tuple[int, int]] = []
    fence, item_number = None, 0
    begin = len(text) - len(text.lstrip("\ufeff"))
    front_matter = _FRONT_MATTER.match(text, begin)
    for match in _LINE.finditer(text, front_matter.end() if front_matter else begin):
        start, end = match.span(1)
        if quote := _QUOTE_MARK.match(text, start, end):
            start = quote.end()
        line = text[start:end]
        fence_mark = _FENCE.match(line)
        is_markup = bool(fence or fence_mark or _RULE.match(line)) or not line.strip()
        if fence_mark and fence in (None, fence_mark[1]):
            fence = None if fence else fence_mark[1]
        heading = _HEADING_MARK.match(line)
        item = _BULLET.match(line)
        if item and lines and not _continues_list(text, lines):
            item = None  # a dash that a hard wrap brought to the start of a line
        number = _NUMBER.match(line)
        if number and _is_list_number(text, int(number[1]), item_number, end):
            item, item_number = number, int(number[1])
        elif not lines and not is_markup:
            item_number = 0
        if lines and (is_markup or heading or item):
            yield Block(lines, False)
            lines = []
        if is_markup:
            continue
        mark = heading or item
        start += mark.end() if mark else len(line) - len(line.lstrip())
        end -= len(line) - len(line.rstrip("#= \t") if heading else line.rstrip())
        if start < end:
            lines.append((start, end))
        if lines and (heading or match[2] in ("\f", "\u2029")):
            yield Block(lines, bool(heading))
            lines = []
    if lines:
        yield Block(lines, False)


def _continues_list(text: str, lines: list[tuple[int, int]]) -> bool:
    first, last = lines[0][0], lines[-1][1]
    return text[max(first - 8, 0) : first].rstrip(" \t").endswith(tuple("-*+•].)")) or (
        text[last - 1] in ":.!?"
    )


def _is_list_number(text: str, number: int, previous: int, line_end: int) -> bool:
    """Tell "1. Mehl sieben" from "1. Mai": a list goes on counting."""
    if previous and number == previous + 1:
        return True
    return number == 1 and bool(re.search(r"[\n\r]\s{0,8}2[.)]\s", text[line_end : line_end + 600]))


def _split_title(text: str, block: Block) -> Iterator[Block]:
    """A first line far shorter than the next one was ended on purpose, not wrapped."""
    if len(block.lines) > 1:
        first, second = (text[start:end] for start, end in block.lines[:2])
        room = len(second) - len(first) - len(second.split()[0])
        if room > 15 and second[0].isupper() and first[-1] != "-" and _looks_like_heading(first):
            yield Block(block.lines[:1], True)
            block = Block(block.lines[1:], False)
    yield block


def _looks_like_heading(text: str) -> bool:
    if len(text) > 200 or len(text.split()) > _HEADING_WORDS:
        return False
    return not _FINAL_MARK.search(text) and not re.search(r"[a-zäöüß]{3}[.!?]\s", text)

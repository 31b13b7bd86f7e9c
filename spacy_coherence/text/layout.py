"""The blocks of a text. Those of plain text and Markdown are put together here, line by line."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..german.wordlists import OPENERS, POLITE
from .accounting import lost_in
from .blocks import SCORED, Block, Kind, Layout, opaque_name
from .dialects import is_latex
from .letters import find_frame
from .lines import QUOTES, SUPERSCRIPTS, Range, find_lines, is_finished, looks_like_heading, runs_on
from .markdown import Markdown
from .nonprose import classified, is_caption, is_formula
from .pages import without_page_breaks

_RULE = re.compile(r"(?:[-=*_~#+•·–—⁂] ?){3,}+|--|\|.*\|")
_WIKI_HEADING = re.compile(r"={2,6}\s+(?=[^\s=])")
_NOTE = re.compile(rf"(?:\[\d{{1,3}}\]|[{SUPERSCRIPTS}]{{1,3}}\)?)\s+[A-ZÄÖÜh]")
_MARKER = re.compile(
    r"(?:(?P<bullet>[•▪◦●■‣►✓\uf0b7\uf0a7])\s*|(?P<dash>[-*+–·])\s+|(?P<number>\d{1,3}\.)\s+"
    r"|(?:\(?(?:\d{1,2}[a-z]?|[a-z]|[ivx]{2,4})\)|\[[ xX]\])\s+)(?=\S)"
)
_ROOM = 15  # characters by which a line must fall short to have been ended on purpose
_MOST_DISPLAYS = 20  # in one paragraph


@dataclass(slots=True)
class _Line:
    start: int
    text: str
    indent: int
    quote_depth: int
    opens: bool  # a block
    is_heading: bool
    is_in_list: bool


def find_layout(text: str) -> Layout:
    """Comments, rules and page numbers belong to no block."""
    if is_latex(text):
        from .latex.reader import read_latex  # pylatexenc takes long to import

        return read_latex(text)
    all_lines = find_lines(text)
    ranges = without_page_breaks(text, all_lines)
    markdown = Markdown(text, ranges)
    lines = list(_lines(text, ranges, markdown))
    frame = find_frame(
        [line.text for line in lines],
        [line.opens for line in lines],
        [line.quote_depth for line in lines],
    )
    for number in frame:
        lines[number].is_heading = lines[number].opens = True
    apart: list[Block] = []
    lines = list(_without_plain_markup(lines, markdown, apart))
    for paragraph in list(_paragraphs(lines)):
        _part_lines(paragraph)
    _join_broken_sentences(text, lines)
    apart += [block for block in markdown.unscored if block.kind == "note"]
    marked = [block for block in markdown.unscored if block.kind != "note"]
    blocks = sorted([*map(_block, _paragraphs(lines)), *marked], key=lambda b: b.start)
    blocks = _joined_around_displays(text, blocks)
    texts = ["\n".join(text[start:end] for start, end in block.lines) for block in blocks]
    blocks = sorted([*classified(blocks, texts), *apart], key=lambda b: b.start)
    page_breaks = {*all_lines} - {*ranges}
    lost = lost_in(text, [*(r for b in blocks for r in b.lines), *markdown.markup, *page_breaks])
    return Layout.of(blocks, markdown.directives, markdown.unclosed, lost, is_latex=False)


def _block(paragraph: list[_Line]) -> Block:
    first = paragraph[0]
    kind: Kind = "quotation" if first.quote_depth else "item" if first.is_in_list else "prose"
    lines = [(line.start, line.start + len(line.text)) for line in paragraph]
    return Block(lines, "heading" if first.is_heading else kind, first.quote_depth)


def _joined_around_displays(text: str, blocks: list[Block]) -> list[Block]:
    """A sentence may go on after a formula or listing that has lines of its own."""
    joined: list[Block] = []
    for block in blocks:
        if len(joined) > 1 and block.kind == joined[-2].kind and text[block.start].islower():
            before, display = joined[-2:]
            tail = text[before.lines[-1][0] : before.end]
            source = text[display.start : display.end]
            is_open = before.kind in SCORED and (tail.endswith(":") or not is_finished(tail))
            is_display = display.kind in ("code", "formula") or is_formula(source)
            if is_open and is_display and len(before.edits) < _MOST_DISPLAYS:
                word = (display.start, display.end, opaque_name(source))
                lines = [*before.lines, word[:2], *block.lines]
                joined[-2:] = [before._replace(lines=lines, edits=[*before.edits, word])]
                continue
        joined.append(block)
    return joined


def _lines(text: str, ranges: list[Range], markdown: Markdown) -> Iterator[_Line]:
    starts = [start for start, _ in ranges]
    for leaf in markdown.leaves:
        for rank, (start, end) in enumerate(leaf.lines):
            line_start = starts[bisect_right(starts, start) - 1]
            margin = text[line_start : min(start, line_start + 40)]
            depth = margin.partition("<")[0].count(">")
            indent = len(margin.expandtabs(4))
            yield _Line(
                start, text[start:end], indent, depth, not rank, leaf.is_heading, leaf.is_item
            )


def _paragraphs(lines: list[_Line]) -> Iterator[list[_Line]]:
    starts = [
        i
        for i, line in enumerate(lines)
        if not i or line.opens or line.is_heading != lines[i - 1].is_heading
    ]
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]))


def _without_plain_markup(
    lines: list[_Line], markdown: Markdown, apart: list[Block]
) -> Iterator[_Line]:
    """Take out the rules and markers that Markdown does not know. Notes and rows go `apart`."""
    for paragraph in list(_paragraphs(lines)):
        is_fresh, is_short, is_note, after_gap = True, False, False, False
        is_in_list = paragraph[0].is_in_list
        repeated = {a.text[:2] for a, b in pairwise(paragraph) if a.text[:2] == b.text[:2]}
        for line in paragraph:
            is_note = is_note or (
                is_fresh and bool(_NOTE.match(line.text)) and line is not lines[0]
            )
            if is_note or _RULE.fullmatch(line.text):
                if is_note or line.text[0] == "|":
                    place = line.start, line.start + len(line.text)
                    apart.append(Block([place], "note" if is_note else "table"))
                is_fresh = after_gap = True
                continue
            if mark := _WIKI_HEADING.match(line.text):
                line.text = line.text.rstrip("= \t")
                line.is_heading = True
            elif (mark := _MARKER.match(line.text)) and not line.is_heading:
                if mark["dash"]:
                    is_item = line.text[:2] in repeated or (is_fresh and mark["dash"] != "–")
                elif mark["number"]:
                    is_item = (is_fresh or is_in_list) and markdown.is_item_number(line.text)
                else:
                    opens = line.text[mark.end()].isupper() and line.text[0] == "("
                    is_item = bool(mark["bullet"]) or is_fresh or is_in_list or (opens and is_short)
                mark = mark if is_item else None
                is_in_list = is_in_list or is_item
            else:
                mark = None
            if mark:
                line.start, line.text = line.start + mark.end(), line.text[mark.end() :]
            line.opens = line.opens or after_gap or bool(mark)
            line.is_in_list = is_in_list
            is_fresh, after_gap = line.is_heading or is_finished(line.text), False
            is_short = looks_like_heading(line.text) and not runs_on(line.text, "A")
            yield line


def _part_lines(paragraph: list[_Line]) -> None:
    """Find the headings and paragraphs that no empty line sets off."""
    if len(paragraph) < 2 or paragraph[0].is_heading:
        return
    finished = [is_finished(line.text) for line in paragraph]
    wraps = [
        not ends and runs_on(a.text, b.text)
        for ends, (a, b) in zip(finished, pairwise(paragraph), strict=False)
    ]
    width = max(len(line.text) for line in paragraph)
    # Lines from a PDF vary in length, since their letters vary in width.
    room = max(_ROOM, min(width, 120) // 4) if any(wraps) or sum(finished) < 2 else 0
    is_fresh = True
    for i, (line, following) in enumerate(pairwise(paragraph)):
        if is_fresh and not wraps[i] and _is_title(line.text, following.text, width - room):
            line.opens = following.opens = True
        elif finished[i] and not line.is_in_list:
            is_indented = i + 2 < len(paragraph) and following.indent > paragraph[i + 2].indent + 1
            following.opens = is_indented or following.quote_depth != line.quote_depth
        # A caption ends with its line, and takes no prose with it.
        following.opens |= finished[i] and is_fresh and is_caption(line.text)
        is_fresh = finished[i] or following.opens
    last = paragraph[-1]
    if is_fresh and looks_like_heading(last.text) and len(last.text.split()) < 5:
        last.opens = not last.text[0].islower()


def _join_broken_sentences(text: str, lines: list[_Line]) -> None:
    """Text that is copied from a PDF may have an empty line in the midst of a sentence."""
    for line, following in pairwise(lines):
        if not following.opens or line.is_heading or following.is_heading or line.is_in_list:
            continue
        is_cut = line.text[-1].isalpha() or (line.text[-2:-1].isalpha() and line.text[-1] == "-")
        if is_cut and len(line.text) > 2 * _ROOM and runs_on(line.text, following.text):
            following.opens = not text[line.start + len(line.text) : following.start].isspace()


def _is_title(line: str, following: str, width: int) -> bool:
    """A line that leaves room for the next word was ended on purpose, not wrapped."""
    if line[0].islower() or not looks_like_heading(line):
        return False
    word = following[:60].split()[0]
    bare = word.lstrip(QUOTES + "*_")
    opens_sentence = bare.istitle() and bare.lower() in OPENERS and bare.lower() not in POLITE
    return opens_sentence or (bare[:1].isalnum() and len(line) + len(word) < width)


def numbered_sections(blocks: list[Block]) -> Iterator[int]:
    """Each block's section. A heading opens one, and so do the start and end of a quotation."""
    section = 0
    for previous, block in pairwise([*blocks[:1], *blocks]):
        is_apart = block.is_heading or block.opens_section
        section += is_apart or block.quote_depth != previous.quote_depth
        yield section

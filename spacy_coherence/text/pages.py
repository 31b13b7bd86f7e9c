"""Page breaks in text from a PDF, with the numbers and running heads around them."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from .lines import Range, is_finished, looks_like_heading, runs_on

_PAGE_NUMBER = re.compile(
    r"(?P<bare>\d{1,3})|[-–—] ?\d{1,4} ?[-–—]|(?:Seite|Page) \d{1,4}(?: ?(?:von|of|/) ?\d{1,4})?"
)
_NUMBER_AT_EDGE = re.compile(r"(?:S\. ?)?\d{1,4}(?: ?(?:von|/) ?\d{1,4})?|\[\d{1,4}\]|[ivx]{1,5}")
_DIGITS = re.compile(r"\d+")
_FULL_LINE = 30  # characters


def without_page_breaks(text: str, lines: list[Range]) -> list[Range]:
    """The lines as they would stand on one endless page."""
    contents = [text[start:end].strip() for start, end in lines]
    feeds = {i for i, (_, end) in enumerate(lines) if text[end : end + 1] == "\f"}
    filled = [i for i, content in enumerate(contents) if content]
    furniture = _page_numbers(contents, filled)
    if feeds:
        furniture |= _at_edges(contents, filled, feeds)
    elif not furniture:
        return lines
    body = [i for i in filled if i not in furniture]
    kept = [lines[i] for i in body[:1]]
    for last, first in pairwise(body):
        between = range(last + 1, first)
        blanks = [lines[i] for i in between if not contents[i] and i not in feeds]
        has_feed = not feeds.isdisjoint(range(last, first))
        is_numbered = not furniture.isdisjoint(between)
        if not (has_feed or is_numbered) or _ends_paragraph(
            contents, last, first, is_sure=has_feed and is_numbered
        ):
            kept += blanks
        kept.append(lines[first])
    return kept


def _page_numbers(contents: list[str], filled: list[int]) -> set[int]:
    """Those that need no form feed to be known. A bare number must interrupt a sentence."""
    found = set()
    for before, i, after in zip([None, *filled], filled, [*filled[1:], None], strict=False):
        if not (number := _PAGE_NUMBER.fullmatch(contents[i])):
            continue
        if not number["bare"] or (
            before is not None
            and after is not None
            and (i - before > 1) == (after - i > 1)
            and len(contents[before]) > _FULL_LINE
            and not is_finished(contents[before])
        ):
            found.add(i)
    return found


def _at_edges(contents: list[str], filled: list[int], feeds: set[int]) -> set[int]:
    """Numbers at the top or foot of a page, and lines that stand there on several pages."""
    edges = {0, len(filled), *(bisect_right(filled, feed) for feed in feeds)}
    near = {i for edge in edges for i in filled[max(edge - 2, 0) : edge + 2]}
    found = {i for i in near if _NUMBER_AT_EDGE.fullmatch(contents[i])}
    places = defaultdict(list)
    for i in near:
        line = contents[i]
        is_apart = not any(contents[j] for j in (i - 1, i + 1) if 0 <= j < len(contents))
        is_label = len(line) < 2 * _FULL_LINE and not any(map(str.islower, line.split()[-2:]))
        if looks_like_heading(line) and (is_apart or is_label):
            places[_DIGITS.sub("", line)].append(i)
    return found.union(*(lines for lines in places.values() if len(lines) > 1))


def _ends_paragraph(contents: list[str], last: int, first: int, is_sure: bool) -> bool:
    """`is_sure`: the empty lines between the two are known to belong to the page break."""
    line, above = contents[last], contents[last - 1] if last else ""
    if is_finished(line):
        return not is_sure or len(line) < 0.7 * len(above)
    is_title = len(line) < 2 * _FULL_LINE and len(line.split()) < 7 and looks_like_heading(line)
    return is_title and not above and not runs_on(line, contents[first])

"""The paragraphs and headings that CommonMark finds, where plain text does not just look so."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from ..german.wordlists import MONTH_FORMS, OPENERS
from .blocks import Block, Kind
from .directives import PREFIX, Directive, read_directive
from .lines import QUOTES, Range, is_finished, looks_like_heading

_NUMBERED = re.compile(r"(\d{1,9})([.)])(?:\s+(\w*)|$)")
_ITEM_NUMBERS = re.compile(r"^[ \t>]*+(\d{1,3})[.)]\s", re.MULTILINE)
_SIGN_OF_CODE = re.compile(r"[{}=<>\\|$#]|\w[(\[_]|^//|^/\*|;$| --?[a-z]")
_SENTENCE_END = re.compile(rf"[^\W\d_]{{2}}[.!?…][{QUOTES})]*+(?!\S)")
_FRONT_MATTER = re.compile(r"---+\s*\n(?:#.*\n\s*)*+[\"']?[\w-]+[\"']?\s?:")
_HTML_BREAK = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre|textarea|table|head)\b.*?(?:</\1>|\Z)|<[!?][^<>]*+>"
    rf"|<(?P<tag>/?(?:{'|'.join(block_names)}))\b[^<>]*+>",
    re.DOTALL | re.IGNORECASE,
)
_HTML_HEADING = re.compile(r"h[1-6]|summary|figcaption", re.IGNORECASE)
_HTML_KINDS: dict[str, Kind] = {"table": "table", "pre": "code"}
_ONLY_TAGS = re.compile(r"(?:<[^<>]*+>\s*+)*+")
_DIV = re.compile(r":{3,}+ ?\{?\.?#?([\w-]*+)(.*)")
_DIV_KINDS: dict[str, Kind] = {
    **{kind: kind for kind in ("caption", "reference", "front", "formula", "table")},
    "refs": "reference",
}
_TOKEN_KINDS: dict[str, Kind] = {
    "fence": "code",
    "code_block": "code",
    "table_open": "table",
    "formula": "formula",
    "front_matter": "front",
}
_COMMENT = re.compile(rf"(?<![`\\])<!--(\s*+{PREFIX}[^<>]{{0,1000}}?)-->", re.IGNORECASE)
_LONGEST_FENCED = 60  # lines of a formula or of TOML front matter
_DEEPEST = 40
_MOST_RESUMPTIONS = 10


class Leaf(NamedTuple):
    """A paragraph or a heading. `lines` are ranges without the marks of lists and quotations."""

    lines: list[Range]
    is_heading: bool = False
    is_item: bool = False


class Markdown:
    """`unclosed` is where a fence or comment begins that takes the rest of the text with it.

    `markup` has the comments, tags and other lines that are known to be no text.
    """

    def __init__(self, text: str, lines: list[Range]) -> None:
        self._text, self._lines, self._end = text, lines, len(text.rstrip())
        source = "\n".join(text[start:end] for start, end in lines)
        self._numbers = set(map(int, _ITEM_NUMBERS.findall(source)))
        self.unclosed: int | None = None
        if source.startswith("---") and not _FRONT_MATTER.match(source):
            source = " " + source  # a rule, not front matter
        tokens: list[Token] = []
        parser = _parser()
        found: dict[str, Any] = {"markdown": self}
        parser.block.parse(source, parser, found, tokens)
        links = [*found.get("references", {}).values(), *found.get("duplicate_refs", ())]
        self.markup = [line for link in links for line in lines[slice(*link["map"])]]
        self.unscored: list[Block] = []
        self.leaves = [leaf for leaf in self._leaves(tokens) if leaf.lines]

    @property
    def directives(self) -> list[Directive]:
        """But for those that a listing only shows."""
        edges = [at for b in self.unscored if b.kind == "code" for at in (b.start, b.end)]
        comments = (
            c for c in _COMMENT.finditer(self._text) if not bisect_right(edges, c.start()) % 2
        )
        return [found for c in comments if (found := read_directive(c[1], *c.span()))]

    def is_item_number(self, line: str) -> bool:
        """Tell "1. Mehl sieben" from "1. Mai" and "1. FC Köln": a list goes on counting."""
        if not (match := _NUMBERED.match(line)):
            return False
        number, word = int(match[1]), (match[3] or "").lower()
        if number > 999 or (match[2] == "." and word in MONTH_FORMS):
            return False
        counts_on = bool({number - 1, number + 1} & self._numbers)
        opens = word in OPENERS and match[3].istitle()
        return counts_on or opens or match[2] == ")"

    def _leaves(self, tokens: list[Token]) -> Iterator[Leaf]:
        notes = items = 0
        divs: list[Kind | None] = [None]
        for index, token in enumerate(tokens):
            notes += token.nesting * token.type.startswith("footnote")
            items += token.nesting * token.type.startswith("list_item")
            if not token.map:
                continue
            first, last = token.map
            self.markup += [self._lines[first]] * (token.type == "div")
            if notes:
                if token.type == "footnote_reference_open" and notes == 1:
                    self._set_apart(token, first, last, "note")
            elif token.type == "div" and token.info:
                divs.append(_DIV_KINDS.get(token.info, divs[-1]))
            elif token.type == "div":
                divs[max(len(divs) - 1, 1) :] = []
            elif kind := _TOKEN_KINDS.get(token.type):
                self._set_apart(token, first, last, kind)
            elif token.type == "paragraph_open" and divs[-1]:
                self._set_apart(token, first, last, divs[-1])
            elif token.type == "paragraph_open":
                yield Leaf(self._ranges(first, tokens[index + 1].content), is_item=items > 0)
            elif token.type == "heading_open":
                yield self._heading(token.markup, first, last, tokens[index + 1].content)
            elif token.type == "html_block":
                yield from self._html(self._ranges(first, token.content))

    def _set_apart(self, token: Token, first: int, last: int, kind: Kind) -> None:
        start, end = self._lines[min(last, len(self._lines)) - 1]
        self.unscored.append(Block([(self._lines[first][0], end)], kind))
        is_filled_fence = token.type == "fence" and token.content.strip()
        if is_filled_fence and token.markup not in self._text[start:end]:
            self.unclosed = self._lines[first][0]

    def _ranges(self, first: int, content: str) -> list[Range]:
        """Each line of a token's content is the end of a line of the text."""
        ranges = []
        for number, line in enumerate(content.split("\n"), first):
            if line := line.strip():
                start = self._text.rindex(line, *self._lines[number])
                ranges.append((start, start + len(line)))
        return ranges

    def _heading(self, markup: str, first: int, last: int, content: str) -> Leaf:
        lines = self._ranges(first, content)
        is_title = len(lines) == 1 and looks_like_heading(content.rstrip("?!:"))
        start, end = self._lines[last - 1]
        if markup[0] == "#" or (is_title or (markup == "=" and len(content) < 100)):
            return Leaf(lines, is_heading=True)
        # In plain text, a line of dashes may well follow a paragraph.
        return Leaf(lines + self._ranges(last - 1, self._text[start:end].lstrip("> \t")))

    def _html(self, lines: list[Range]) -> Iterator[Leaf]:
        ends = [end for _, end in lines]
        position, is_heading = lines[0][0], False
        for mark in [*_HTML_BREAK.finditer(self._text, position, ends[-1]), None]:
            stop = mark.start() if mark else ends[-1]
            inside = lines[bisect_right(ends, position) : bisect_right(ends, stop) + 1]
            cut = [self._stripped(max(a, position), min(b, stop)) for a, b in inside]
            tags = {line for line in cut if _ONLY_TAGS.fullmatch(self._text, *line)}
            self.markup += tags
            yield Leaf([line for line in cut if line not in tags], is_heading)
            if mark:
                position, is_heading = mark.end(), bool(_HTML_HEADING.fullmatch(mark["tag"] or ""))
                self._leave_out(mark)

    def _leave_out(self, mark: re.Match[str]) -> None:
        name = (mark[1] or "").lower()
        if kind := _HTML_KINDS.get(name):
            self.unscored.append(Block([mark.span()], kind))
        self.markup.append(mark.span())
        is_open = (name or mark[0].startswith("<!--")) and not mark[0].endswith(">")
        if is_open and mark.end() >= self._end:
            self.unclosed = mark.start()

    def _stripped(self, start: int, end: int) -> Range:
        line = self._text[start:end]
        start += len(line) - len(line.lstrip())
        return start, start + len(line.strip())


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table")
    parser.use(front_matter_plugin).use(footnote_plugin)
    interrupted = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("code", _code)
    parser.block.ruler.at("fence", _fence, {"alt": [*interrupted, "list"]})
    parser.block.ruler.at("blockquote", _blockquote, {"alt": [*interrupted, "list"]})
    parser.block.ruler.at("list", _list, {"alt": interrupted})
    parser.block.ruler.before("table", "div", _div, {"alt": [*interrupted, "list"]})
    parser.block.ruler.before("table", "fenced_lines", _fenced_lines)
    return parser


def _line(state: StateBlock, number: int) -> str:
    if not 0 <= number < state.lineMax:
        return ""
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _is_prose(text: str) -> bool:
    if 8 * len(_SIGN_OF_CODE.findall(text)) > text.count(" "):
        return False
    return not text[:1].islower() or bool(_SENTENCE_END.search(text))


def _code(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """An indented paragraph is no code."""
    if not state.is_code_block(first):
        return False
    last = first + 1
    while last < end and not state.isEmpty(last) and state.is_code_block(last):
        last += 1
    opening = " ".join(_line(state, number) for number in range(first, min(last, first + 5)))
    return not _is_prose(opening) and rules_block.code(state, first, last, silent)


def _fence(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A line of tildes may also part two scenes, or underline a heading."""
    if not rules_block.fence(state, first, end, True):
        return False
    line = _line(state, first)
    if line[0] == "~":
        following = (n for n in range(first + 1, end) if "~~~" in _line(state, n))
        last = next(following, None)
        if last is None or line.strip("~").endswith(" ") or "~" in line.strip("~"):
            return False
        is_tight = _line(state, first + 1) and _line(state, last - 1)
        if not (line.strip("~") or (is_tight and not _line(state, first - 1))):
            inside = (_line(state, number) for number in range(first + 1, last))
            if any(_SENTENCE_END.search(line) and _is_prose(line) for line in inside):
                return False
    return rules_block.fence(state, first, end, silent)


def _div(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A line that opens or closes one of Pandoc's divs. Only the former has an `info`."""
    if not (mark := _DIV.fullmatch(_line(state, first))) or mark[0].endswith("."):
        return False
    if not silent:
        token = state.push("div", "", 0)
        token.map, token.info, state.line = [first, first + 1], mark[1] or mark[2], first + 1
    return True


def _fenced_lines(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A formula between lines of `$$`, or front matter between lines of `+++`."""
    mark = _line(state, first)
    if mark != "$$" and (mark != "+++" or first):
        return False
    numbers = range(first + 1, min(end, first + _LONGEST_FENCED))
    last = next((number for number in numbers if mark in _line(state, number)), None)
    if last is None or _line(state, last).partition(mark)[2].lstrip(" .,;")[:1] not in ("", "{"):
        return False
    token = state.push("formula" if mark == "$$" else "front_matter", "", 0)
    token.map, state.line = [first, last + 1], last + 1
    return True


def _blockquote(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """The rule looks ahead over all lines that might continue it, which can take quadratic time."""
    is_quoted = rules_block.blockquote(state, first, end, True)
    if silent or not is_quoted:
        return is_quoted
    last, resumptions = first + 1, 0
    while last < end and not state.isEmpty(last):
        was_quoted, is_quoted = is_quoted, _line(state, last).startswith(">")
        resumptions += is_quoted and not was_quoted
        if resumptions > _MOST_RESUMPTIONS:
            return rules_block.blockquote(state, first, last, False)
        last += 1
    return rules_block.blockquote(state, first, end, False)


def _list(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Neither a date nor a dash that a hard wrap brought to the start of a line opens a list."""
    if not rules_block.list_block(state, first, end, True):
        return False
    line = _line(state, first)
    if line[0].isdigit():
        if not state.env["markdown"].is_item_number(line):
            return False
    elif silent and state.parentType == "paragraph" and state.listIndent < 0:
        is_repeated = any(_line(state, first + n)[:2] == line[:2] for n in (1, 2))
        if not (is_repeated or is_finished(_line(state, first - 1))):
            return False
    return rules_block.list_block(state, first, end, silent)

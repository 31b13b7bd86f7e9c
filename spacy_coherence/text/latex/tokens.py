"""The tokens of a LaTeX source, and which of them close which.

pylatexenc cuts the tokens. Its tree is not used: it is built by recursion, and one open brace or
dollar would take the rest of a draft with it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pylatexenc.latexwalker import LatexWalker
from pylatexenc.macrospec import LatexContextDb

from ..lines import Range
from .commands import VERBATIM, VERBATIM_COMMANDS
from .conditions import Conditions

Type = Literal[
    "text", "gap", "comment", "command", "begin", "end", "math", "verb", "listing", "mark"
]

_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_SPECIAL = re.compile(rf"[\\%{{}}$\[\]]|(?P<gap>{_LINE_END}[ \t]*+{_LINE_END}\s*+)")
_COMMENT = re.compile(r"%[^\r\n]*+")
_ENVIRONMENT = re.compile(r"[ \t]{0,9}\{([^{}\\\s]{1,60})\}")
_OWN_LISTING = re.compile(r"\\(?:lstnew|DefineVerbatim)[eE]nvironment\{(\w{1,60})\}")
_OPTIONS = re.compile(r"\*?(?:\[[^\]\n]{0,200}\])?")
_ADDRESS = re.compile(r"\{[^{}\n]{0,2000}\}")
_VERB = re.compile(
    r"\{((?:[^{}\n]|\{[^{}\n]{0,99}\}){0,2000}+)\}|([^\w\s{])((?:(?!\2).){0,500}+)\2"
)
_LETTERS = re.compile(r"[^\W\d_]{2}")
_SETTINGS = re.compile(r"[\s%]*+[\w ./-]++=")
_WORD = r"(?:(?<!\S)[^\W\d_]{2,}+,?\s++)"
_SENTENCE = re.compile(
    rf"{_WORD}{{5}}|(?:{_WORD}{{2}}\w\w++|\s[^\W\d_]{{4,}}+)\W{{0,3}}[.!?](?!\w)"
)
_SAMPLE = 400  # characters
_MATH_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}


class Token(NamedTuple):
    """A `gap` is an empty line, and a `mark` a brace or bracket. A `verb` is named by its code."""

    type: Type
    name: str
    start: int
    end: int


@dataclass
class _Group:
    opener: int
    brackets: list[int] = field(default_factory=list)
    math: int | None = None


class Tokens:
    """`closers` has the index of the token that closes each group, formula and environment,
    and each `else` of a condition that is not decided. A branch that is not printed is a comment.

    `unclosed` is where a listing or comment begins that takes the rest of the text with it.
    """

    def __init__(self, text: str, trusts_switches: bool = True) -> None:
        self.text = text
        self.all: list[Token] = []
        self.closers: dict[int, int] = {}
        self.unclosed: int | None = None
        self._walker = LatexWalker(text, latex_context=LatexContextDb())
        self._own_listings = set(_OWN_LISTING.findall(text))
        self._groups = [_Group(-1)]
        self._environments: defaultdict[str, list[int]] = defaultdict(list)
        self._conditions = Conditions(text, trusts_switches)
        self._branches: list[int | None] = []
        for token in self._cut():
            self._pair(len(self.all), token)
            self.all.append(token)
        if self.unclosed is None:
            self.unclosed = self._conditions.unclosed

    @property
    def left_open(self) -> list[Token]:
        """The braces and environments that nothing closes."""
        openers = [group.opener for group in self._groups[1:]]
        openers += [
            i for name, rest in self._environments.items() for i in rest if name != "document"
        ]
        return [self.all[i] for i in sorted(openers)]

    def arguments(self, index: int, count: int | None) -> tuple[list[int], int]:
        """The braces that open the arguments of the command at `index`, and the next token.

        A star and the arguments in brackets are passed over.
        """
        found: list[int] = []
        after = position = index + 1
        while position < len(self.all) and (not count or len(found) < count):
            token = self.all[position]
            if token.type == "mark" and position in self.closers:
                if token.name == "{" and count == 0:
                    break
                found += [position] * (token.name == "{")
                after = position = self.closers[position] + 1
            elif token.name == "*" and position == index + 1:
                after = position = position + 1
            elif count and (token.type == "comment" or self._is_blank(token)):
                position += 1
            else:
                break
        return found, after

    def groups_between(self, index: int, after: int) -> Iterator[int]:
        """The braces and brackets that open the arguments of a command."""
        while (index := index + 1) < after:
            if self.all[index].type == "mark" and index in self.closers:
                yield index
                index = self.closers[index]

    def range_inside(self, opener: int) -> Range:
        return self.all[opener].end, self.all[self.closers[opener]].start

    def inside(self, opener: int) -> str:
        """Only its start, if it is long: groups may lie within each other a thousandfold."""
        start, end = self.range_inside(opener)
        return self.text[start : min(end, start + _SAMPLE)]

    def holds_sentence(self, opener: int) -> bool:
        return bool(_SENTENCE.search(self.inside(opener)))

    def holds_prose(self, opener: int) -> bool:
        """Two words show that, but among options and settings only a sentence does."""
        inside = self.inside(opener)
        if self.all[opener].name == "[" or _SETTINGS.match(inside):
            return self.holds_sentence(opener)
        return len(inside) == _SAMPLE or sum(bool(_LETTERS.search(w)) for w in inside.split()) > 1

    def _is_blank(self, token: Token) -> bool:
        return token.type == "text" and self.text[token.start : token.end].isspace()

    def _cut(self) -> Iterator[Token]:
        text, position = self.text, 0
        while special := _SPECIAL.search(text, position):
            if position < special.start():
                yield Token("text", "", position, special.start())
            token = self._token(special)
            yield token
            position = token.end
            if token.type == "command" and text[position : position + 1] == "*":
                yield Token("text", "*", position, position := position + 1)
            elif token.name == "href" and (address := _ADDRESS.match(text, position)):
                yield Token("mark", "{", position, position + 1)
                yield Token("mark", "}", address.end() - 1, position := address.end())
        if position < len(text):
            yield Token("text", "", position, len(text))

    def _token(self, special: re.Match[str]) -> Token:
        text, start = self.text, special.start()
        if special["gap"]:
            return Token("gap", "", *special.span())
        if comment := _COMMENT.match(text, start):
            return Token("comment", "", *comment.span())
        if special[0] in "{}[]":
            return Token("mark", special[0], *special.span())
        opener = self._groups[-1].math
        if special[0] == "$" and opener is not None and self.all[opener].name == "$":
            return Token("math", "$", *special.span())
        if start + 1 == len(text):
            return Token("comment", "", *special.span())
        state = self._walker.default_parsing_state
        found = self._walker.get_token(start, environments=False, parsing_state=state)
        if found.tok != "macro":
            return Token("math", found.arg, start, start + found.len)
        # A line break after a backslash may be the first of an empty line.
        return self._command(found.arg, start, start + 1 + len(found.arg.strip("\r\n")))

    def _command(self, name: str, start: int, end: int) -> Token:
        text = self.text
        if name in ("begin", "end") and (environment := _ENVIRONMENT.match(text, end)):
            bare = environment[1].rstrip("*")
            if name == "begin" and (VERBATIM.fullmatch(bare) or bare in self._own_listings):
                return self._listing(environment[1], start)
            return Token(
                "begin" if name == "begin" else "end", environment[1], start, environment.end()
            )
        if name in VERBATIM_COMMANDS:
            prefixes = [_OPTIONS, _ADDRESS] if name == "mintinline" else [_OPTIONS]
            position = end
            for prefix in prefixes:
                position = match.end() if (match := prefix.match(text, position)) else position
            if code := _VERB.match(text, position):
                return Token("verb", code[1] or code[3] or "", start, code.end())
        if reading := self._conditions.read(name, start, end, len(self._groups) > 1):
            type: Type = "command" if reading.command else "comment"
            return Token(type, reading.command, start, reading.end)
        return Token("command", name, start, end)

    def _listing(self, name: str, start: int) -> Token:
        closer = rf"\end{{{name}}}"
        end = self.text.find(closer, start)
        if end < 0:
            self.unclosed = start
        type: Type = "comment" if name == "comment" else "listing"
        return Token(type, "", start, end + len(closer) if end >= 0 else len(self.text))

    def _pair(self, index: int, token: Token) -> None:
        group = self._groups[-1]
        match token.type, token.name:
            case "mark", "{":
                self._groups.append(_Group(index))
            case "mark", "}" if len(self._groups) > 1:
                self.closers[self._groups.pop().opener] = index
            case "mark", "[" if group.math is None:
                group.brackets.append(index)
            case "mark", "]" if group.brackets and group.math is None:
                self.closers[group.brackets.pop()] = index
            case "gap", _:
                group.brackets, group.math = [], None
            case "math", name if group.math is not None:
                if _MATH_CLOSERS[self.all[group.math].name] == name:
                    self.closers[group.math], group.math = index, None
            case "math", name if name in _MATH_CLOSERS:
                group.math = index
            case "command", "if":
                self._branches.append(None)
            case "command", "else" if self._branches:
                self._branches[-1] = index
            case "command", "fi" if self._branches:
                if (turn := self._branches.pop()) is not None:
                    self.closers[turn] = index
            case "begin", name:
                self._environments[name].append(index)
            case "end", name if self._environments[name]:
                self.closers[self._environments[name].pop()] = index

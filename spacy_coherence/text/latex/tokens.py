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

from .commands import VERBATIM, VERBATIM_COMMANDS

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
_CONDITION = re.compile(r"\\(?:(?P<opens>if(?!thenelse|f\b)[a-z]*)|fi|(?P<turns>else))(?![a-zA-Z])")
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
    """`closers` has the index of the token that closes each group, formula and environment.

    `unclosed` is where a listing or comment begins that takes the rest of the text with it.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.all: list[Token] = []
        self.closers: dict[int, int] = {}
        self.unclosed: int | None = None
        self._walker = LatexWalker(text, latex_context=LatexContextDb())
        self._own_listings = set(_OWN_LISTING.findall(text))
        self._groups = [_Group(-1)]
        self._environments: defaultdict[str, list[int]] = defaultdict(list)
        for token in self._cut():
            self._pair(len(self.all), token)
            self.all.append(token)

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

    def inside(self, opener: int) -> str:
        """Only its start, if it is long: groups may lie within each other a thousandfold."""
        start = self.all[opener].end
        return self.text[start : min(self.all[self.closers[opener]].start, start + _SAMPLE)]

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
        if name == "iffalse":
            return Token("comment", "", start, self._end_of_condition(start))
        return Token("command", name, start, end)

    def _listing(self, name: str, start: int) -> Token:
        closer = rf"\end{{{name}}}"
        end = self.text.find(closer, start)
        if end < 0:
            self.unclosed = start
        type: Type = "comment" if name == "comment" else "listing"
        return Token(type, "", start, end + len(closer) if end >= 0 else len(self.text))

    def _end_of_condition(self, start: int) -> int:
        depth = 0
        for mark in _CONDITION.finditer(self.text, start):
            depth += 1 if mark["opens"] else 0 if mark["turns"] and depth > 1 else -1
            if not depth:
                return mark.end()
        self.unclosed = start
        return len(self.text)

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
            case "begin", name:
                self._environments[name].append(index)
            case "end", name if self._environments[name]:
                self.closers[self._environments[name].pop()] = index

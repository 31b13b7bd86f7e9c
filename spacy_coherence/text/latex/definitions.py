"""The commands that a source defines for itself. None is expanded, so none can loop."""

import re

from ..blocks import Opaque
from .commands import CITATION, COMMANDS, SYMBOLS, Command
from .symbols import as_text
from .tokens import Tokens

_HEAD = re.compile(r"\*?\{?\\([a-zA-Z]+)\}?(?:\[(\d)\](\[)?|((?:#\d)*))")
_FIRST_COMMAND = re.compile(r"[\s%{]*+\\([a-zA-Z]+)")
_FLOAT = re.compile(r"\\(?:includegraphics|caption|lstinputlisting|inputminted)")
_QUOTES = re.compile(r"\\(?:enquote|glqq)\b|\"`|``|„")
_LONGEST_TEXT = 60


class Definitions:
    """`commands` and `symbols` are the known ones, with the source's own."""

    def __init__(self, tokens: Tokens) -> None:
        self.commands, self.symbols = dict(COMMANDS), dict(SYMBOLS)
        self._tokens = tokens

    def read(self, index: int) -> int:
        """Take in the definition at that token, and return the index of the next."""
        tokens = self._tokens.all
        head = _HEAD.match(self._tokens.text, tokens[index].end)
        count = COMMANDS[tokens[index].name].arguments or 2
        if head and "{" not in head[0]:
            # The name has no braces, and the parameters of \def follow it.
            count -= 1
            while index + 1 < len(tokens) and tokens[index + 1].end <= head.end():
                if tokens[index + 1].name == "[":
                    break
                index += 1
        groups, after = self._tokens.arguments(index, count)
        if head and len(groups) == count and head[1] not in COMMANDS:
            arguments = int(head[2] or len(head[4]) // 2) - bool(head[3])
            self._learn(head[1], max(arguments, 0), self._tokens.inside(groups[-1]))
        return after

    def _learn(self, name: str, arguments: int, body: str) -> None:
        """What the command prints, or which known one it abbreviates."""
        opening = _FIRST_COMMAND.match(body)
        like = self.commands.get(opening[1]) if opening else None
        if (opening and CITATION.fullmatch(opening[1]) and not like) or not body.strip():
            self.commands[name] = Command("silent", arguments)
        elif arguments and "\\begin{" in body and _FLOAT.search(body):
            self.commands[name] = Command("caption", arguments)
        elif like and like.arguments and like.role not in ("text", "definition", "include"):
            if arguments or like.role not in ("quote", "heading", "term"):
                self.commands[name] = Command(like.role, arguments)
        elif arguments == 1 and _QUOTES.search(body):
            self.commands[name] = Command("quote", 1)
        elif not arguments and len(body) < _LONGEST_TEXT and "$" not in body:
            self.symbols[name] = Opaque(" ".join(as_text(body).split()))

"""The commands that a source defines for itself.

A definition is read once, with made-up words for its parameters. Where those end up shows what
the command does with its arguments. None is expanded, so none can loop.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..blocks import MADE_UP_NAME, SCORED, Opaque
from .commands import COMMANDS, SYMBOLS, Command
from .tokens import Tokens

_HEAD = re.compile(r"\*?\{?\\([a-zA-Z]+)\}?(?:\[(\d)\](\[)?|((?:#\d)*))")
_PARAMETER = re.compile(r"#([1-9])")
_STAND_IN = re.compile(r"Parameter Nummer(\d)")
_FIRST_COMMAND = re.compile(r"[\s%{]*+\\([a-zA-Z]+)")
# Such a command may keep its argument, for another one to print.
_STORES = re.compile(r"\\(?:[gex]?def|(?:re)?newcommand)\b")
_SENTENCE_END = re.compile(r"\s[^\W\d_]{4,}[.!?]$")
_LONGEST_TEXT = 60
_LONGEST_BODY = 2000

# The kind and the text of each block of a source. A file that it includes is the kind "include".
Print = Callable[[str], list[tuple[str, str]]]


class Definition(NamedTuple):
    """`arguments` counts those in braces, which an optional one may precede.

    `group` is the token that opens the `body`, which is None if it is too long to be looked at.
    """

    name: str
    arguments: int
    has_option: bool
    group: int
    body: str | None

    def filled(self, arguments: list[str]) -> str:
        values = dict(enumerate(arguments, 1 + self.has_option))
        return _PARAMETER.sub(lambda number: values.get(int(number[1]), ""), self.body or "")


def definition_at(tokens: Tokens, index: int) -> tuple[Definition | None, int]:
    """The command that is defined at this token, if it is a plain one, and the next token."""
    token = tokens.all[index]
    head = _HEAD.match(tokens.text, token.end)
    count = COMMANDS[token.name].arguments or 2
    if head and "{" not in head[0]:
        # The name has no braces, and the parameters of \def follow it.
        count -= 1
        while index + 1 < len(tokens.all) and tokens.all[index + 1].end <= head.end():
            if tokens.all[index + 1].name == "[":
                break
            index += 1
    groups, after = tokens.arguments(index, count)
    if not head or len(groups) != count or head[1] in COMMANDS or "Document" in token.name:
        return None, after
    arguments = max(int(head[2] or len(head[4]) // 2) - bool(head[3]), 0)
    start, end = tokens.range_inside(groups[-1])
    body = tokens.text[start:end] if end - start <= _LONGEST_BODY else None
    return Definition(head[1], arguments, bool(head[3]), groups[-1], body), after


class Definitions:
    """`commands` and `symbols` are the known ones, with the source's own."""

    def __init__(self) -> None:
        self.commands, self.symbols = dict(COMMANDS), dict(SYMBOLS)

    def learn(self, definition: Definition, print_out: Print) -> None:
        """A command that shows nothing for sure stays unknown, so that its words are read."""
        name, count, _, _, body = definition
        self.commands.pop(name, None)
        if body is None or _STORES.search(body):
            return
        blocks = print_out(definition.filled([f"Parameter Nummer{n}" for n in range(count)]))
        kinds, text = [kind for kind, _ in blocks], " ".join(text for _, text in blocks).strip()
        shown = {int(n): kind for kind, text in blocks for n in _STAND_IN.findall(text)}
        printed = tuple(sorted(number for number in shown if number < count))
        opening = _FIRST_COMMAND.match(body)
        like = self.commands.get(opening[1]) if opening else None
        if "include" in kinds:
            self.commands[name] = Command("include", count)
        elif like and like.arguments and not count and opening and opening[0] == body.rstrip():
            self.commands[name] = like
        elif len(printed) == 1 and shown[printed[0]] not in SCORED:
            self.commands[name] = Command("heading", count, printed)
        elif len(printed) == 1 and _STAND_IN.sub("", text) in ("„“", "“”"):
            self.commands[name] = Command("quote", count, printed)
        elif printed:
            self.commands[name] = Command("text", count, printed)
        elif like and like.role in ("term", "number", "name") and (count or like.role != "term"):
            self.commands[name] = Command(like.role, count)
        elif text and not count and _is_phrase(text) and "heading" not in kinds:
            is_known = name in SYMBOLS and MADE_UP_NAME.search(text)  # as a formula for a sign
            self.symbols[name] = SYMBOLS[name] if is_known else Opaque(text)
        elif text:
            self.commands[name] = Command("word", count)
        elif kinds:
            self.commands[name] = Command("caption", count)
        elif count or like or not opening:
            self.commands[name] = Command("silent", count)


def _is_phrase(text: str) -> bool:
    return len(text) < _LONGEST_TEXT and not _SENTENCE_END.search(text)

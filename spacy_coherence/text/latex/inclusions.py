"""The commands by which a LaTeX source includes other files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..lines import Range
from .commands import COMMANDS
from .definitions import Definition, definition_at
from .tokens import Tokens

_BARE_NAME = re.compile(r" +([\w./-]{1,200})")
_SIGN = re.compile(r"input|include|subfile|import|\{document\}", re.IGNORECASE)
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_LONGEST_CALL = 400


class Inclusion(NamedTuple):
    """One of a file with that `name`, or of the `expansion` of the source's own command."""

    start: int
    end: int
    name: str
    ends_paragraph: bool = False
    expansion: str | None = None


class Source:
    """`range` is what LaTeX reads of a file. Only a main file keeps its preamble.

    `macros` are the commands that include a file, which all files of a document share.
    """

    def __init__(self, text: str, is_main: bool, macros: dict[str, Definition]) -> None:
        # Another file may set a switch, so the files of all branches are wanted.
        self._tokens = Tokens(text if macros or _SIGN.search(text) else "", trusts_switches=False)
        self._macros = macros
        start, end = 0, len(text)
        for index, token in enumerate(self._tokens.all):
            if (token.type, token.name) == ("begin", "document"):
                start = token.end if index in self._tokens.closers and not is_main else start
            elif (token.type, token.name) in (("end", "document"), ("command", "endinput")):
                end = token.start if start or token.name == "endinput" else end
                break
        self.range: Range = start, end

    def inclusions(self) -> Iterator[Inclusion]:
        """Follow each before the next is asked for: its file may define a command."""
        tokens, (position, end) = self._tokens, self.range
        for index, token in enumerate(tokens.all):
            if token.type != "command" or not position <= token.start < end:
                continue
            if _role(token.name) == "definition":
                definition, after = definition_at(tokens, index)
                position = tokens.all[after - 1].end
                if definition and any(map(self._includes, _COMMAND.findall(definition.body or ""))):
                    self._macros[definition.name] = definition
            elif inclusion := inclusion_at(tokens, index) or self._expanded(index):
                position = inclusion.end
                yield inclusion

    def _includes(self, name: str) -> bool:
        return name in self._macros or _role(name) == "include"

    def _expanded(self, index: int) -> Inclusion | None:
        tokens, token = self._tokens, self._tokens.all[index]
        if not (macro := self._macros.get(token.name)):
            return None
        groups, after = tokens.arguments(index, macro.arguments)
        end = tokens.all[after - 1].end
        if len(groups) != macro.arguments or end - token.start > _LONGEST_CALL:
            return None
        expansion = macro.filled(list(map(tokens.inside, groups)))
        return Inclusion(token.start, end, token.name, expansion=expansion)


def inclusion_at(tokens: Tokens, index: int) -> Inclusion | None:
    token = tokens.all[index]
    if _role(token.name) != "include":
        return None
    command = COMMANDS[token.name]
    groups, after = tokens.arguments(index, command.arguments)
    if groups:
        name = "/".join(tokens.inside(group).strip(' "') for group in groups)
        end = tokens.all[after - 1].end
    elif bare := _BARE_NAME.match(tokens.text, token.end):
        name, end = bare[1], bare.end()
    else:
        return None
    # With a parameter, it stands in the definition of another command.
    return None if "#" in name else Inclusion(token.start, end, name, token.name != "input")


def _role(name: str) -> str | None:
    return COMMANDS[name].role if name in COMMANDS else None

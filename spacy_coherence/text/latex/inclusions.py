"""The commands by which a LaTeX source includes other files."""

import re
from typing import NamedTuple

from ..lines import Range
from .commands import COMMANDS
from .tokens import Tokens

_BARE_NAME = re.compile(r" +([\w./-]{1,200})")
_SIGN = re.compile(r"input|include|subfile|import|\{document\}")


class Inclusion(NamedTuple):
    start: int
    end: int
    name: str
    ends_paragraph: bool


def find_inclusions(text: str, is_main: bool) -> tuple[Range, list[Inclusion]]:
    """The range that LaTeX reads, and the commands in it. Only a main file keeps its preamble."""
    start, position, end = 0, 0, len(text)
    inclusions: list[Inclusion] = []
    tokens = Tokens(text if _SIGN.search(text) else "")
    for index, token in enumerate(tokens.all):
        if (token.type, token.name) == ("begin", "document"):
            if index in tokens.closers and not is_main:
                start, inclusions = token.end, []
        elif (token.type, token.name) in (("end", "document"), ("command", "endinput")):
            end = token.start if start or token.name == "endinput" else end
            break
        elif token.start >= position and (inclusion := inclusion_at(tokens, index)):
            inclusions.append(inclusion)
            position = inclusion.end
    return (start, end), inclusions


def inclusion_at(tokens: Tokens, index: int) -> Inclusion | None:
    token = tokens.all[index]
    command = COMMANDS.get(token.name) if token.type == "command" else None
    if not command or command.role != "include":
        return None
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

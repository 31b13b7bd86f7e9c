"""Comments in a text that speak to this program, such as `<!-- spacy-coherence: off -->`."""

import re
from typing import Literal, NamedTuple

Gap = Literal["pages", "box", "part", "markup", "missing", "outside", "cycle", "unreadable"]

PREFIX = "spacy-coherence:"
_DIRECTIVE = re.compile(rf"[%\s]*+{PREFIX}\s*+([^\s,]*+)(.*)", re.DOTALL | re.IGNORECASE)
_UNSAFE = re.compile(r"[\s<>]+")
_LONGEST_DETAIL = 200


class Directive(NamedTuple):
    """`start` and `end` are those of its comment."""

    start: int
    end: int
    verb: str
    argument: str


def read_directive(comment: str, start: int, end: int) -> Directive | None:
    """`comment` is without the marks that open and close it."""
    match = _DIRECTIVE.fullmatch(comment)
    return Directive(start, end, match[1].lower(), " ".join(match[2].split())) if match else None


def unread(what: Gap, detail: str, *, is_latex: bool = False) -> str:
    """The comment that a reader leaves where it could not read. It becomes a warning."""
    detail = _UNSAFE.sub(" ", detail).strip()
    if len(detail) > _LONGEST_DETAIL:
        detail = detail[:_LONGEST_DETAIL] + "…"
    return comment(f"unread {what} {detail}", is_latex=is_latex)


def comment(directive: str, *, is_latex: bool) -> str:
    return f"% {PREFIX} {directive}\n" if is_latex else f"<!-- {PREFIX} {directive} -->"

"""Words that read as prose, but by which something is looked up. No edit may change them."""

import re
from collections.abc import Iterator

from .blocks import Layout
from .latex.commands import COMMANDS
from .lines import Range

_RUN = re.compile(r"(?<![\w./@=:\\-])(?![^\W_]++\s)[\w./@=:\\-]{3,}+")  # but no plain word
_PATH = re.compile(r"/.*/|^[a-z.]*/|\w\.[a-z]|[^\W_][_@=](?!in)[^\W_]|\b[A-Z]:\\")
# A link of a wiki, and one whose text is its label.
_LABEL = re.compile(r"\[[^\]\[]{1,300}+\](?!\(|\[[^\]])")
_ARGUMENTS = re.compile(r"\\([a-zA-Z]++)\*?(?:\[[^\]]{0,200}+\])?((?:\{[^{}]{0,200}+\})++)")
_NAME = re.compile(r"\{[^\s{}]*+(?: [A-Z\d][^\s{}]*+)*+\}")
_PRINTING = ("text", "quote", "heading")
_ANCHOR = re.compile(r"#([\w%-]++)")


def find_keys(text: str, layout: Layout) -> Iterator[Range]:
    """Paths, labels, linked headings, and a name that is handed to a command of unknown effect."""
    yield from (run.span() for run in _RUN.finditer(text) if _PATH.search(run[0]))
    if layout.is_latex:
        for call in _ARGUMENTS.finditer(text):
            if COMMANDS.get(call[1], "-")[0] not in _PRINTING:
                yield from (name.span() for name in _NAME.finditer(text, *call.span(2)))
        return
    labels = list(_LABEL.finditer(text))
    yield from (label.span() for label in labels)
    targets = {*map(_letters, _ANCHOR.findall(text)), *(_letters(label[0]) for label in labels)}
    for block in layout.blocks:
        if block.is_heading and _letters(text[block.start : block.end]) in targets:
            yield block.start, block.end


def _letters(words: str) -> str:
    """What all ways to make an anchor of a heading keep."""
    return re.sub(r"%..|[^a-z]", "", words.lower())

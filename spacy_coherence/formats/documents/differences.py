"""How a writer has changed a transcript: by paragraphs first, then by words, then by letters."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, takewhile

from ...text.blocks import Edit

# What opens a paragraph, with the mark of its kind.
OPENING = re.compile(r"(?:\n(?:[ \t]*+\n)++|\n(?=#+ |- ))(#+ |- |> |)")
# With this before it, the first paragraph has an opening like any other.
LEAD = "\n\n"
ESCAPE = re.compile(r"\\(?=[$`\[#~:<])")
_TOKEN = re.compile(rf"{OPENING.pattern}|\n> |\S+|[^\S\n]+|\n")
# Ever finer parts, each with how many of them in a row are taken to have changed one by one.
# Gaps are too alike to be matched on their own, until the words around them have been.
_PARTS = (
    (re.compile(rf"(?:{OPENING.pattern}|.)(?:[^\n]++|(?!{OPENING.pattern})\n)*+", re.DOTALL), 20),
    (re.compile(rf"{OPENING.pattern}|\n> |[^\S\n]*+\S++|[^\S\n]++|\n"), 1),
    (_TOKEN, 1),
)


def edits_between(old: str, new: str, start: int = 0, depth: int = 0) -> Iterator[Edit]:
    """In order. None cuts through an opening."""
    if depth == len(_PARTS):
        yield _trimmed(start, old, new)
        return
    pattern, least_paired = _PARTS[depth]
    before, after = ([part[0] for part in pattern.finditer(text)] for text in (old, new))
    starts = list(accumulate(map(len, before), initial=start))
    for a, b, c, d in _changes(before, after, least_paired):
        yield from edits_between("".join(before[a:b]), "".join(after[c:d]), starts[a], depth + 1)


def missing_in(text: str, wanted: str) -> list[tuple[int, int]]:
    """The ranges of `wanted` where `text` has other words or paragraphs. Gaps may differ."""
    (ours, spans), (theirs, _) = _gist(wanted), _gist(text)
    if ours == theirs:
        return []
    spans.append((len(wanted), len(wanted)))
    steps = SequenceMatcher(None, ours, theirs).get_opcodes()
    return [
        (spans[a][0], spans[b - 1][1] if a < b else spans[a][0])
        for step, a, b, _, _ in steps
        if step != "equal"
    ]


def _gist(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    """The words, each with the opening before it if there is one, and their ranges."""
    words, spans, opening = [], [], ""
    for token in _TOKEN.finditer(text):
        if token[1] is not None:
            opening = f"\n{token[1]}"
        elif token[0].strip() and token[0] != "\n> ":
            words.append(opening + ESCAPE.sub("", token[0]))
            spans.append(token.span())
            opening = ""
    return words, spans


def _changes(
    old: list[str], new: list[str], least_paired: int
) -> Iterator[tuple[int, int, int, int]]:
    """Where as many parts take the place of as many others, each has changed on its own."""
    for step, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if step == "replace" and b - a == d - c >= least_paired:
            pairs = zip(range(a, b), range(c, d), strict=True)
            yield from ((i, i + 1, k, k + 1) for i, k in pairs if old[i] != new[k])
        elif step != "equal":
            yield a, b, c, d


def _trimmed(start: int, old: str, new: str) -> Edit:
    """So that a mended ending leaves the formatting of its word alone."""
    if "\n" in old + new:
        return start, start + len(old), new
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    return start + head, start + len(old) - tail, new[head : len(new) - tail]


def _in_common(a: str, b: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, a, b)))

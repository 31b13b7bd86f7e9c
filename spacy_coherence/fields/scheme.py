"""The field labels, and nested fields as one stack of BIO tags per word."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..text.sentence import Field

LABELS = ("VF", "LK", "MF", "VC", "NF", "LV", "KOORD")
OUTSIDE = "O"

_WORD = re.compile(r"[^\W_]|[%§$€&]")


@lru_cache(maxsize=1 << 14)
def is_word(token: str) -> bool:
    return _WORD.search(token) is not None


def normalised(fields: Iterable[Field], words: Sequence[str]) -> list[Field]:
    """Fields without punctuation at their ends, outermost first. Equal spans keep their order."""
    trimmed = []
    for label, start, end in fields:
        while start < end and not is_word(words[start]):
            start += 1
        while start < end and not is_word(words[end - 1]):
            end -= 1
        if start < end:
            trimmed.append(Field(label, start, end))
    return sorted(trimmed, key=lambda field: (field.start, -field.end))


def to_tags(fields: Iterable[Field], length: int) -> list[str]:
    """Tags such as "I-NF|B-LK", from fields that are sorted outermost first."""
    stacks: list[list[str]] = [[] for _ in range(length)]
    for label, start, end in fields:
        stacks[start].append(f"B-{label}")
        for index in range(start + 1, end):
            stacks[index].append(f"I-{label}")
    return ["|".join(stack) or OUTSIDE for stack in stacks]


def from_tags(tags: Iterable[tuple[int, str]]) -> list[Field]:
    """Properly nested fields, from any pairs of token index and tag."""
    spans: list[list] = []
    open_spans: list[list] = []
    for index, tag in tags:
        parts = [] if tag == OUTSIDE else tag.split("|")
        del open_spans[len(parts) :]
        for depth, part in enumerate(parts):
            if part[0] == "I" and depth < len(open_spans) and open_spans[depth][0] == part[2:]:
                open_spans[depth][2] = index + 1
            else:
                open_spans[depth:] = [[part[2:], index, index + 1]]
                spans.append(open_spans[-1])
    return [Field(*span) for span in spans]

"""A tidy copy of a text, as the base pipeline saw text in training, and the way back."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from .layout import Block, find_blocks

LONGEST_SENTENCE = 3000  # characters
LONGEST_WORD = 200

Edit = tuple[int, int, str]

_INVISIBLE = re.compile("[\xad\u200b\u200c\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b\x7f]")
_COMPOSABLE = re.compile("[^\\W\\d_][\u0300-\u036f]+|[\ufb00-\ufb06]")
_SPACE = re.compile(r"\s{2,}|[^\S ]")
_INLINE_MARKUP = re.compile(
    r"(!\[[^\]\n]{0,300}\]\([^)\s]{0,500}\))"
    r"|(\[)[^\]\[]{1,300}(\]\([^)\s]{0,500}\))"
    r"|(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_`])(?:[^*_`]|(?<=\w)[*_](?=\w)){1,300}?(?<=\S)(\4)(?![\w*])"
)
_GENDER_MARK = re.compile(r"(?<=[^\W\d_]{3})(?:(?:[:*_·]|/-?)[iI]|(?<=[a-zäöüß])I)(?=n(?:nen)?\b)")
_HYPHENATED = re.compile(r"(?<=[^\W\d_])-\Z")
_CONJUNCTION = re.compile(r"(?:und|oder|bzw|sowie|als|wie|bis|noch)\b")
_ENDLESS = re.compile(rf"(?<!\S)\S{{{LONGEST_WORD + 1},}}")
_SENTENCE_END = re.compile(r"[.!?…][\"'“”«»)]{0,3}\s")


class Tidied:
    """`pieces[i]` is what character i becomes; `pieces` is None where nothing changes.

    `skipped` are ranges too long to be a word or a sentence. They are dropped like markup.
    """

    def __init__(self, text: str) -> None:
        self.blocks = find_blocks(text)
        self.skipped = [span for block in self.blocks for span in _endless_ranges(text, block)]
        self.pieces: list[str] | None = None
        self.text = text
        edits = [*_edits(text, self.blocks), *((start, end, "") for start, end in self.skipped)]
        edits = [(start, end, new) for start, end, new in edits if text[start:end] != new]
        if edits:
            self.pieces = list(text)
            for start, end, new in edits:
                self.pieces[start:end] = [new] + [""] * (end - start - 1)
            self.text = "".join(self.pieces)

    def between(self, start: int, end: int) -> str:
        """The tidy form of a range of the original text."""
        return self.text[start:end] if self.pieces is None else "".join(self.pieces[start:end])


@lru_cache(maxsize=2)
def tidy(text: str) -> Tidied:
    return Tidied(text)


def _edits(text: str, blocks: list[Block]) -> Iterator[Edit]:
    position = 0
    for block in blocks:
        yield position, block.start, "\n\n" if position else ""
        position = block.end
        for start, end in block.lines:
            yield from ((*space.span(), " ") for space in _SPACE.finditer(text, start, end))
        for (start, end), (following, _) in pairwise(block.lines):
            yield _unwrap(text, start, end, following)
        for markup in _INLINE_MARKUP.finditer(text, block.start, block.end):
            yield from ((*markup.span(group), "") for group in range(1, 6) if markup[group])
        for letter in _COMPOSABLE.finditer(text, block.start, block.end):
            yield *letter.span(), unicodedata.normalize("NFKC", letter[0])
        yield from ((*m.span(), "i") for m in _GENDER_MARK.finditer(text, block.start, block.end))
        yield from ((*m.span(), "") for m in _INVISIBLE.finditer(text, block.start, block.end))
    yield position, len(text), ""


def _unwrap(text: str, start: int, end: int, following: int) -> Edit:
    if text[end - 1] == "\xad":
        return end, following, ""
    if _HYPHENATED.search(text[max(start, end - 2) : end]) and not _CONJUNCTION.match(
        text, following
    ):
        return end - text[following].islower(), following, ""
    return end, following, " "


def _endless_ranges(text: str, block: Block) -> Iterator[tuple[int, int]]:
    if block.end - block.start <= LONGEST_WORD:
        return
    ends = [match.end() for match in _SENTENCE_END.finditer(text, block.start, block.end)]
    for start, end in pairwise([block.start, *ends, block.end]):
        if end - start > LONGEST_SENTENCE:
            yield start, end
        elif end - start > LONGEST_WORD:
            yield from (word.span() for word in _ENDLESS.finditer(text, start, end))

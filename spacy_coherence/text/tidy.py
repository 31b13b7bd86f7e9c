"""A tidy copy of a text, as the base pipeline saw text in training, and the way back."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from .layout import Block, find_blocks

LONGEST_SENTENCE = 3000  # characters
LONGEST_WORD = 200
# Set in `doc.user_data` between the front and the `coherence` component.
TIDIED = "spacy_coherence.tidied"

Edit = tuple[int, int, str]

_INVISIBLE = re.compile("[\xad\u200b\u200c\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b\x7f]")
_COMPOSABLE = re.compile("[^\\W\\d_][\u0300-\u036f]+|[\ufb00-\ufb06]")
_SPACE = re.compile(r"\s{2,}|[^\S ]")
_INLINE_MARKUP = re.compile(
    r"(!\[[^\]\n]{0,300}\]\([^)\s]{0,500}\))"
    r"|(\[)[^\]\[]{1,300}(\]\([^)\s]{0,500}\))"
    r"|(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_`])(?:[^*_`]|(?<=\w)[*_](?=\w)){1,300}?(?<=\S)(\4)(?![\w*])"
)
# Most text needs no such edit, and these signs of one are quicker to look for.
_SIGN_OF_MARKUP = re.compile(r"[*_`\[]")
_SIGN_OF_LETTERS = re.compile("[\u0300-\u036f\ufb00-\ufb06]")
_SIGN_OF_GENDER = re.compile("[-:*_·/]in|(?<! )In")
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
        self.original = self.text = text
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


_TIDIED: WeakKeyDictionary[Doc, Tidied] = WeakKeyDictionary()


def tidy(doc: Doc) -> Tidied:
    """Kept as long as the Doc, whose text cannot change: `doc.text` alone is slow to read."""
    if doc not in _TIDIED or len(_TIDIED[doc].original) != _length(doc):
        _TIDIED[doc] = Tidied(doc.text)
    return _TIDIED[doc]


def remember(doc: Doc, tidied: Tidied | None) -> None:
    """Hand over what is known already, or with None free it."""
    if tidied is None:
        _TIDIED.pop(doc, None)
    else:
        _TIDIED[doc] = tidied


def _length(doc: Doc) -> int:
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0


def _edits(text: str, blocks: list[Block]) -> Iterator[Edit]:
    position = 0
    for block in blocks:
        yield position, block.start, "\n\n" if position else ""
        position = block.end
        for start, end in block.lines:
            yield from ((*space.span(), " ") for space in _SPACE.finditer(text, start, end))
        for (start, end), (following, _) in pairwise(block.lines):
            yield _unwrap(text, start, end, following)
        yield from _edits_within(text, block.start, block.end)
    yield position, len(text), ""


def _edits_within(text: str, start: int, end: int) -> Iterator[Edit]:
    def matches(pattern: re.Pattern, sign: re.Pattern) -> Iterable[re.Match]:
        return pattern.finditer(text, start, end) if sign.search(text, start, end) else ()

    for markup in matches(_INLINE_MARKUP, _SIGN_OF_MARKUP):
        yield from ((*markup.span(group), "") for group in range(1, 6) if markup[group])
    for letter in matches(_COMPOSABLE, _SIGN_OF_LETTERS):
        yield *letter.span(), unicodedata.normalize("NFKC", letter[0])
    yield from ((*mark.span(), "i") for mark in matches(_GENDER_MARK, _SIGN_OF_GENDER))
    yield from ((*mark.span(), "") for mark in _INVISIBLE.finditer(text, start, end))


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

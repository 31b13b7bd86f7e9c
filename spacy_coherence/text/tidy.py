"""A tidy copy of a text, as the base pipeline saw text in training, and the way back."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ..support.notes import notes_on
from .blocks import MADE_UP_NAME, Block, Edit, Layout, Opaque
from .boundaries import sentence_starts
from .edits import Compounds, edits_of
from .language import foreign_runs
from .layout import find_layout
from .lines import Range

LONGEST_SENTENCE = 3000  # characters
LONGEST_WORD = 200
# Set in `doc.user_data` between the front and the `coherence` component.
TIDIED = "spacy_coherence.tidied"

_LONGEST_SOURCE = 30
_ENDLESS = re.compile(rf"(?<!\S)\S{{{LONGEST_WORD + 1},}}")
_LOOSE_SPACE = re.compile(r" (?<![^ \n] )| (?=[\n.,]|\Z)")


class Tidied:
    """The tidy `text` of an `original`, whose offsets all the ranges here count in.

    `sentences` has those of each block; a heading is one. `skipped` are ranges too long to be a
    word or a sentence, which are dropped like markup. `opaque` are the ranges that one made-up word
    stands for.
    """

    def __init__(self, text: str) -> None:
        self.original = self.text = text
        self.layout = find_layout(text)
        self.blocks = self.layout.blocks
        self._pieces: list[str] = []  # what each character becomes, once any changes
        self._offsets: np.ndarray | None = None
        self._letter_ends: dict[int, int] = {}  # of letters made from several characters
        self.edits = list(_edits(text, self.layout))
        self._apply(self.edits)
        words = (edit for edit in self.edits if isinstance(edit[2], Opaque))
        # One may lie within another, as a formula does within a citation.
        self.opaque = sorted({(a, b) for a, b, new in words if self.between(a, b) == new})
        self._apply(list(self._spaces_left_by_markup()))
        self.sentences = list(map(self._sentences, self.blocks))
        self.skipped = [r for ranges in self.sentences for s in ranges for r in self._endless(*s)]
        self._apply([*self._forgotten_spaces(), *((*skipped, "") for skipped in self.skipped)])
        self._pieces = []
        self._foreign: dict[str, list[Range]] = {}

    @property
    def is_changed(self) -> bool:
        return self._offsets is not None

    def between(self, start: int, end: int) -> str:
        """The tidy form of a range of the original text."""
        if self._offsets is None:
            return self.text[start:end]
        return self.text[self._offsets[start] : self._offsets[end]]

    def foreign(self, lang: str) -> list[Range]:
        """The runs of sentences that are not in that language."""
        if lang not in self._foreign:
            blocks = zip(self.blocks, self.sentences, strict=True)
            ranges = [r for block, ranges in blocks if not block.is_heading for r in ranges]
            ranges = [r for r in ranges if self.between(*r).strip()]
            runs = foreign_runs([self.between(*r) for r in ranges], lang)
            self._foreign[lang] = [(ranges[run[0]][0], ranges[run[-1]][1]) for run in runs]
        return self._foreign[lang]

    def is_foreign(self, offset: int, lang: str) -> bool:
        runs = self.foreign(lang)
        index = bisect_right(runs, offset, key=lambda run: run[1])
        return index < len(runs) and runs[index][0] <= offset

    def revealed(self, words: str) -> str:
        """For users' eyes: with the source of each made-up name in its place."""
        if not self.opaque:
            return words
        return MADE_UP_NAME.sub(lambda name: self._sources.get(name[0], name[0]), words)

    @cached_property
    def _sources(self) -> dict[str, str]:
        sources = {self.between(a, b): " ".join(self.original[a:b].split()) for a, b in self.opaque}
        return {
            name: source if len(source) <= _LONGEST_SOURCE else f"{source[: _LONGEST_SOURCE - 1]}…"
            for name, source in sources.items()
        }

    def forwards(self, offsets: np.ndarray) -> np.ndarray:
        """Where offsets of the original lie in the tidy text."""
        return offsets if self._offsets is None else self._offsets[offsets]

    def backwards(self, offsets: np.ndarray | Sequence[int]) -> np.ndarray:
        """The characters of the original that those of the tidy text come from."""
        if self._offsets is None:
            return np.asarray(offsets)
        return np.searchsorted(self._offsets, offsets, side="right") - 1

    def ends_backwards(self, ends: np.ndarray | Sequence[int]) -> np.ndarray:
        """Where words of the tidy text end in the original, with all of their last letter."""
        found = self.backwards(np.asarray(ends) - 1) + 1
        if self._letter_ends:
            found = np.array([self._letter_ends.get(end, end) for end in found.tolist()], int)
        return found

    def _apply(self, edits: Iterable[Edit]) -> None:
        changes = [edit for edit in edits if self.original[edit[0] : edit[1]] != edit[2]]
        if not changes:
            return
        if self._offsets is None:
            self._pieces = list(self.original)
        lengths = (
            np.ones(len(self.original), int) if self._offsets is None else np.diff(self._offsets)
        )
        for start, end, new in changes:
            self._pieces[start:end] = [new] + [""] * (end - start - 1)
            lengths[start:end] = 0
            lengths[start] = len(new)
            if end - start > 1 and new.strip():
                self._letter_ends[start + 1] = end
        self.text = "".join(self._pieces)
        self._offsets = np.concatenate([[0], np.cumsum(lengths)])

    def _spaces_left_by_markup(self) -> Iterator[Edit]:
        if self.is_changed:
            loose = [space.start() for space in _LOOSE_SPACE.finditer(self.text)]
            for offset, place in zip(loose, self.backwards(loose).tolist(), strict=True):
                following = self.text[offset + 1 : offset + 2]
                if following not in (".", ",") or self.original[place + 1] != following:
                    yield place, place + 1, ""

    def _sentences(self, block: Block) -> list[Range]:
        text = self.between(block.start, block.end)
        offset = int(self.forwards(np.array(block.start)))
        cuts = [0, *(() if block.is_heading else sentence_starts(text)), len(text)]
        pieces = [(offset + a, text[a:b]) for a, b in pairwise(cuts) if text[a:b].strip()]
        if not pieces:
            return []
        starts = self.backwards([a + len(piece) - len(piece.lstrip()) for a, piece in pieces])
        ends = self.ends_backwards([a + len(piece.rstrip()) for a, piece in pieces])
        return list(zip(starts.tolist(), ends.tolist(), strict=True))

    def _forgotten_spaces(self) -> Iterator[Edit]:
        for sentences in self.sentences:
            for (_, end), (start, _) in pairwise(sentences):
                if not self.between(end, start) and (last := self.between(end - 1, end)):
                    yield end - 1, end, last + " "

    def _endless(self, start: int, end: int) -> Iterator[Range]:
        if end - start <= LONGEST_WORD:
            return
        text = self.between(start, end)
        if len(text) > LONGEST_SENTENCE:
            yield start, end
        elif max(map(len, text.split())) > LONGEST_WORD:
            offset = int(self.forwards(np.array(start)))
            for word in _ENDLESS.finditer(text):
                first, last = self.backwards([offset + word.start(), offset + word.end() - 1])
                yield int(first), int(last) + 1


def tidy(doc: Doc) -> Tidied:
    """Kept as long as the Doc, whose text cannot change: `doc.text` alone is slow to read."""
    known = notes_on(doc).get("tidied")
    if known is None or len(known.original) != _length(doc):
        remember(doc, known := Tidied(doc.text))
    return known


def remember(doc: Doc, tidied: Tidied | None) -> None:
    """Hand over what is known already, or with None free it."""
    notes_on(doc)["tidied"] = tidied


def _length(doc: Doc) -> int:
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0


def _edits(text: str, layout: Layout) -> Iterator[Edit]:
    position, is_addressed, compounds = 0, False, Compounds(text)
    for block in layout.blocks:
        if position < block.start:
            yield position, block.start, "\n\n" if position else ""
        if is_addressed and text[block.start].islower():
            # After a salutation the first sentence begins in lower case.
            yield block.start, block.start + 1, text[block.start].title()
        yield from edits_of(text, block, layout.is_latex, compounds)
        position, is_addressed = block.end, block.is_heading and text[block.end - 1] == ","
    yield position, len(text), ""

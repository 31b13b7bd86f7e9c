"""A Word file as a row of atoms, each of which knows its place in the transcript."""

import io
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from ..unpacking import checked_members, unpacked
from .transcript import Stretch, Transcript
from .word import read_word
from .word_package import Element, Package, find, tag_of, value

DIVISIBLE = ("r", "hyperlink", "ins", "moveTo", "smartTag", "dir", "bdo")


@dataclass(eq=False, slots=True)
class Atom:
    """A piece of text, or any other element that is never cut, within its run, link and so on.

    `role` is that of its piece, "mark" for the end of a paragraph, "block" for what stands between
    paragraphs, or "" for what is not read. `start` is `end` if the transcript does not show it.
    `fields` has the beginnings of those that it lies in. `change` is "ins" or "del" if tracked.
    """

    element: Element
    paragraph: Element
    wrappers: tuple[Element, ...] = ()
    text: str | None = None
    role: str = ""
    start: int = 0
    end: int = 0
    fields: tuple[Element, ...] = ()
    change: str = ""

    @property
    def tag(self) -> str:
        return tag_of(self.element)

    def attribute(self, name: str) -> str | None:
        return value(self.element, name=name) if self.tag else None

    @property
    def is_shown(self) -> bool:
        return self.start < self.end

    @property
    def is_note(self) -> bool:
        return self.tag in ("footnoteReference", "endnoteReference")

    @property
    def is_range_mark(self) -> bool:
        """Of a comment, a bookmark or the like. Its fellows have the same id."""
        return self.tag.endswith(("Start", "End", "commentReference"))


class WordFile:
    """`data` is that of a file that `read_document` has read as Word."""

    def __init__(self, data: bytes) -> None:
        file = io.BytesIO(unpacked(io.BytesIO(data)).read())
        checked_members(file)
        self.package = Package(file)
        transcript = Transcript(read_word(self.package))
        self.text = transcript.text
        self._stretches: dict[Element, list[Stretch]] = defaultdict(list)
        for stretch in transcript.stretches:
            if stretch.piece.origin is not None:
                self._stretches[stretch.piece.origin].append(stretch)
        shown = [e for e, found in self._stretches.items() if found[0].piece.role != "anchor"]
        self._paragraphs = dict.fromkeys(next(e.iterancestors("{*}p")) for e in shown)
        self._holders = {holder for element in shown for holder in element.iterancestors()}
        self._wrappers = {outer for element in self._stretches for outer in element.iterancestors()}

    def atoms(self, cuts: Sequence[int]) -> list[Atom]:
        """In the transcript's order, with the text cut at these sorted offsets of it."""
        atoms: list[Atom] = []
        for paragraph in self._paragraphs:
            before = self._blocks(paragraph.itersiblings(preceding=True))
            atoms += reversed(before)
            atoms += self._content(paragraph, paragraph, (), cuts)
            atoms.append(Atom(paragraph, paragraph, role="mark"))
            after = self._blocks(paragraph.itersiblings())
            if (after[-1].element if after else paragraph).getnext() not in self._paragraphs:
                atoms += after
        for atom, fields in zip(atoms, fields_around(atoms), strict=True):
            atom.fields = fields
        return atoms

    def _blocks(self, siblings: Iterator[Element]) -> list[Atom]:
        between = takewhile(lambda sibling: sibling not in self._holders, siblings)
        return [Atom(block, block, role="block") for block in between if not is_properties(block)]

    def _content(
        self, paragraph: Element, parent: Element, around: tuple[Element, ...], cuts: Sequence[int]
    ) -> Iterator[Atom]:
        for child in (child for child in parent if not is_properties(child)):
            atom, stretches = Atom(child, paragraph, around), self._stretches.get(child, [])
            is_wrapper = atom.tag in DIVISIBLE and not all(map(is_properties, child))
            if atom.tag == "t":
                yield from _pieces(atom, stretches, cuts)
            elif stretches:
                start, end, piece, *_ = stretches[0]
                yield replace(atom, role=piece.role, start=start, end=end)
            elif is_wrapper or child in self._wrappers:
                yield from self._content(paragraph, child, (*around, child), cuts)
            else:
                yield atom


def _pieces(whole: Atom, stretches: list[Stretch], cuts: Sequence[int]) -> Iterator[Atom]:
    element, paragraph, wrappers = whole.element, whole.paragraph, whole.wrappers
    text, done = element.text or "", 0
    for start, end, piece, first, last in stretches:
        first, last = piece.shift + first, piece.shift + last
        if done < first:
            yield replace(whole, text=text[done:first])
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        for a, b in pairwise([start, *inner, end]):
            part = text[first + a - start : last if b == end else first + b - start]
            yield Atom(element, paragraph, wrappers, part, piece.role, a, b)
        done = last
    if done < len(text) or not text:
        yield replace(whole, text=text[done:])


def fields_around(atoms: Sequence[Atom]) -> Iterator[tuple[Element, ...]]:
    fields: tuple[Element, ...] = ()
    for atom in atoms:
        yield fields
        # A field may end in a paragraph that has no text.
        for mark in atom.element.iter("{*}fldChar") if atom.role in ("", "block", "moved") else ():
            step = value(mark, name="fldCharType")
            fields = (*fields, mark) if step == "begin" else fields[: -1 if step == "end" else None]


def beside_atom(atoms: Sequence[Atom], index: int, side: int) -> tuple[int, tuple[Element, ...]]:
    """The place and the wrappers for a range's mark before (-1) or after (1) an atom.

    A content control for plain text may hold no such mark.
    """
    wrappers = atoms[index].wrappers
    for depth, wrapper in enumerate(wrappers):
        if tag_of(wrapper) == "r":
            return index + (side > 0), wrappers[:depth]
        if find(wrapper, "sdtPr/text") is not None:
            while 0 <= index + side < len(atoms) and wrapper in atoms[index + side].wrappers:
                index += side
            return index + (side > 0), wrappers[:depth]
    return index + (side > 0), wrappers


def is_properties(element: Element) -> bool:
    return tag_of(element).endswith("Pr")

"""Finding a place of the transcript in a Word file's XML, and cutting a run there."""

import io
from bisect import bisect_left, bisect_right
from copy import deepcopy
from typing import NamedTuple

from lxml import etree

from ..unpacking import checked_members, unpacked
from .transcript import Stretch, Transcript
from .word import read_word
from .word_package import Element, Package, beside, find, tag_of


class Spot(NamedTuple):
    """Before a character of an element's text. In any other element, 0 is before it and 1 after."""

    element: Element
    offset: int


class WordFile:
    """Change it from its end to its start: a cut leaves all earlier spots true.

    `data` is that of a file that `read_document` has read as Word.
    """

    def __init__(self, data: bytes) -> None:
        file = io.BytesIO(unpacked(io.BytesIO(data)).read())
        checked_members(file)
        self.package = Package(file)
        transcript = Transcript(read_word(self.package))
        self.text = transcript.text
        self._stretches = [s for s in transcript.stretches if s.piece.origin is not None]

    def touching(self, start: int, end: int) -> list[Stretch]:
        """Those in the range, and those that end or begin at its edges."""
        first = bisect_left(self._stretches, start, key=lambda stretch: stretch.end)
        return self._stretches[first : bisect_right(self._stretches, end, key=lambda s: s.start)]

    def within(self, start: int, end: int) -> list[Stretch]:
        """Those that have a character in the range."""
        return [s for s in self.touching(start, end) if max(s.start, start) < min(s.end, end)]


def spot_in(stretch: Stretch, offset: int) -> Spot:
    """The nearest to an offset of the transcript."""
    element = stretch.piece.origin
    if tag_of(element) != "t":
        return Spot(element, int(offset > stretch.start))
    inner = (
        stretch.last if offset >= stretch.end else stretch.first + max(offset - stretch.start, 0)
    )
    return Spot(element, stretch.piece.shift + inner)


def insert_at(spot: Spot, *elements: Element) -> None:
    """Put runs, or marks that stand between runs, at a spot."""
    element, offset = spot
    if tag_of(element) == "t" and 0 < offset < len(element.text):
        rest = deepcopy(element)
        set_text(rest, element.text[offset:])
        set_text(element, element.text[:offset])
        element.addnext(rest)
    outer = element
    if tag_of(run := element.getparent()) == "r":
        outer = run
        following = [*([] if offset else [element]), *element.itersiblings()]
        offset = int(any(tag_of(child) != "rPr" for child in run[: len(run) - len(following)]))
        if offset and following:
            run.addnext(run_like(run, *following))
    parent = outer.getparent()
    index = parent.index(outer) + bool(offset)
    parent[index:index] = elements


def run_like(model: Element, *content: Element) -> Element:
    """With the formatting of another."""
    run = etree.Element(model.tag, model.attrib)
    properties = find(model, "rPr")
    run.extend([*([] if properties is None else [deepcopy(properties)]), *content])
    return run


def new_element(like: Element, tag: str, *children: Element, **attributes: str) -> Element:
    """In the namespace of another."""
    element = etree.Element(beside(like, tag), {beside(like, k): v for k, v in attributes.items()})
    element.extend(children)
    return element


def new_text(like: Element, text: str) -> Element:
    element = new_element(like, "t")
    set_text(element, text)
    return element


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")

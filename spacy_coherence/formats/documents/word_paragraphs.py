"""The paragraphs of a Word file's transcript: adding, splitting, joining and removing them."""

from bisect import bisect_left
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain, takewhile
from typing import NamedTuple

from .differences import LEAD, OPENING
from .word_package import Element, find, tag_of
from .word_places import WordFile, new_element, run_like

_BOOKMARKS = ("bookmarkStart", "bookmarkEnd")
_NO_CONTENT = ("pPr", "rPr", "proofErr", "lastRenderedPageBreak", *_BOOKMARKS)
_WRAPPERS = ("r", "t", "hyperlink", "ins")


class Paragraph(NamedTuple):
    """`start` is that of its opening. A table or a listing has no `element`.

    `model` is an empty paragraph and an empty run, formatted as this one mostly is.
    """

    start: int
    end: int
    mark: str
    element: Element | None
    model: tuple[Element, Element] | None


class Paragraphs(list[Paragraph]):
    def __init__(self, file: WordFile) -> None:
        # Two line breaks within a paragraph look like an opening.
        found = (
            (m.start() - len(LEAD), m.end() - len(LEAD), m[1])
            for m in OPENING.finditer(LEAD + file.text)
        )
        openings = [
            (start, end, mark) for start, end, mark in found if not file.within(start, start + 1)
        ]
        ends = [*(start for start, _, _ in openings[1:]), len(file.text)]
        for (start, inner, mark), end in zip(openings, ends, strict=True):
            pieces = [stretch.piece for stretch in file.within(start, end)]
            element = next(pieces[-1].origin.iterancestors("{*}p")) if pieces else None
            texts = [piece for piece in pieces if piece.role == "text"]
            model = None
            if texts and ":::" not in file.text[start:end]:
                longest = max(texts, key=lambda piece: len(piece.text))
                model = _blank(element), run_like(longest.origin.getparent())
            is_typed = bool(file.within(start, inner))
            self.append(Paragraph(start, end, "" if is_typed else mark, element, model))

    def index_at(self, offset: int) -> int:
        """Of the paragraph that a place is in or at the end of; -1 before the first."""
        return bisect_left(self, offset, key=lambda paragraph: paragraph.start) - 1

    def model(self, index: int, mark: str) -> tuple[Element, Element] | None:
        """A copy of that of the nearest paragraph with this mark."""
        near = (self[n] for n in chain(range(index, -1, -1), range(index + 1, len(self))))
        return deepcopy(next((p.model for p in near if p.model and p.mark == mark), None))

    def add(self, index: int, new: Element) -> None:
        """After that paragraph, or where it is a table, before the next."""
        if (before := self._element(index)) is not None:
            add_after(before, new)
        elif (after := self._element(index + 1)) is not None:
            after.addprevious(new)

    def join(self, index: int) -> None:
        """Take away a paragraph's opening. What is left of it goes to the one before."""
        element, before = self._element(index), self._element(index - 1)
        if element is None or find(element, "pPr/sectPr") is not None:
            return
        if _is_empty(element):
            # A cell must end in a paragraph.
            if element.getnext() is not None:
                for bookmark in [child for child in element if tag_of(child) in _BOOKMARKS]:
                    element.addprevious(bookmark)
                element.getparent().remove(element)
        elif before is not None and before.getparent() is element.getparent():
            between = takewhile(lambda other: other is not element, before.itersiblings())
            if all(map(_is_empty, between)) and _has_text(element):
                before.extend([child for child in element if tag_of(child) != "pPr"])
                element.getparent().remove(element)

    def _element(self, index: int) -> Element | None:
        element = self[index].element if 0 <= index < len(self) else None
        return None if element is None or element.getparent() is None else element


def add_after(paragraph: Element, new: Element) -> None:
    """The end of a section stays at the end."""
    paragraph.addnext(new)
    if (section := find(paragraph, "pPr/sectPr")) is not None:
        new[0].append(section)


def _blank(paragraph: Element) -> Element:
    once = ("sectPr", "pPrChange", "rPr", "pageBreakBefore")
    own = chain.from_iterable(paragraph.iterchildren("{*}pPr"))
    properties = (deepcopy(child) for child in own if tag_of(child) not in once)
    return new_element(paragraph, "p", new_element(paragraph, "pPr", *properties))


def _has_text(paragraph: Element) -> bool:
    return any(text.text for text in paragraph.iter("{*}t"))


def _is_empty(element: Element) -> bool:
    is_paragraph = tag_of(element) in ("p", *_BOOKMARKS)
    return is_paragraph and not _has_text(element) and next(_content(element), None) is None


def _content(parent: Element) -> Iterator[Element]:
    for child in parent:
        if tag_of(child) in _WRAPPERS:
            yield from _content(child)
        elif tag_of(child) not in _NO_CONTENT:
            yield child

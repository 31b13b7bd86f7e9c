"""A Word file with comments on its words."""

from collections.abc import Iterable
from typing import NamedTuple

from lxml import etree

from .word_package import Element, beside, find, tag_of, value
from .word_places import Spot, WordFile, insert_at, new_element, new_text, spot_in

_AUTHOR = "spacy-coherence"


class Comment(NamedTuple):
    """`start` and `end` count in the text that is read from the file."""

    start: int
    end: int
    text: str


def commented_word(original: bytes, comments: Iterable[Comment]) -> bytes:
    """A comment on a place that has no words, such as a warning's, stands on the nearest one."""
    file = WordFile(original)
    body = file.package.document
    root = file.package.part("comments")
    if root is None:
        root = etree.Element(beside(body, "comments"), nsmap={body.prefix: body.nsmap[body.prefix]})
    taken = (value(comment, name="id") or "" for comment in root.iterchildren("{*}comment"))
    free = max((int(number) for number in taken if number.isdecimal()), default=-1) + 1
    marks: list[tuple[int, bool, Spot, list[Element]]] = []
    for number, (start, end, text) in enumerate(sorted(comments), free):
        start, end = _on_words(file, start, end)
        if not (stretches := file.within(start, end)):
            continue
        lines = [new_element(body, "r", new_text(body, line)) for line in text.splitlines()]
        paragraphs = [new_element(body, "p", line) for line in lines]
        key = str(number)
        root.append(
            new_element(body, "comment", *paragraphs, id=key, author=_AUTHOR, initials="SC")
        )
        reference = new_element(body, "r", new_element(body, "commentReference", id=key))
        opening = [new_element(body, "commentRangeStart", id=key)]
        closing = [new_element(body, "commentRangeEnd", id=key), reference]
        marks.append((start, True, _outside_control(spot_in(stretches[0], start), 0), opening))
        marks.append((end, False, _outside_control(spot_in(stretches[-1], end), 1), closing))
    if not marks:
        return original
    for *_, spot, elements in sorted(marks, key=lambda mark: mark[:2], reverse=True):
        insert_at(spot, *elements)
    file.package.replace("comments", root)
    return file.package.to_bytes()


def _on_words(file: WordFile, start: int, end: int) -> tuple[int, int]:
    if file.within(start, end):
        return start, end
    nearest = file.within(0, start)[-1:] or file.within(end, len(file.text))[:1]
    return nearest[0][:2] if nearest else (start, end)


def _outside_control(spot: Spot, side: int) -> Spot:
    """A content control for plain text may hold no comment."""
    for control in spot.element.iterancestors("{*}sdt"):
        if tag_of(control.getparent()) == "p" and find(control, "sdtPr/text") is not None:
            return Spot(control, side)
    return spot

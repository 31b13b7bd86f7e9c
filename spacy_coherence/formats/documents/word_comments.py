"""A Word file with comments on its words."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lxml import etree

from .word_package import beside, new_element, new_text, value
from .word_paragraphs import AUTHOR, write
from .word_places import Atom, WordFile, beside_atom


class Comment(NamedTuple):
    """`start` and `end` count in the text that is read from the file."""

    start: int
    end: int
    text: str


def commented_word(original: bytes, comments: Iterable[Comment]) -> bytes:
    """A comment on a place that has no words, such as a warning's, stands on the nearest one."""
    file, comments = WordFile(original), sorted(comments)
    atoms = file.atoms(sorted({edge for comment in comments for edge in comment[:2]}))
    shown = [index for index, atom in enumerate(atoms) if atom.is_shown]
    if not (comments and shown):
        return original
    body = file.package.document
    root = file.package.part("comments")
    if root is None:
        root = etree.Element(beside(body, "comments"), nsmap={body.prefix: body.nsmap[body.prefix]})
    taken = (value(comment, name="id") or "" for comment in root.iterchildren("{*}comment"))
    free = max((int(number) for number in taken if number.isdecimal()), default=-1) + 1
    marks = defaultdict(list)
    for number, (start, end, text) in enumerate(comments, free):
        lines = [new_element(body, "r", new_text(body, line)) for line in text.splitlines()]
        paragraphs = [new_element(body, "p", line) for line in lines]
        key = str(number)
        root.append(new_element(body, "comment", *paragraphs, id=key, author=AUTHOR, initials="SC"))
        last = max(bisect_left(shown, end, key=lambda index: atoms[index].start) - 1, 0)
        first = min(bisect_right(shown, start, key=lambda index: atoms[index].end), last)
        for tag, index, side in (
            ("commentRangeStart", shown[first], -1),
            ("commentRangeEnd", shown[last], 1),
            ("commentReference", shown[last], 1),
        ):
            place, around = beside_atom(atoms, index, side)
            around += (new_element(body, "r"),) * (tag == "commentReference")
            marks[place].append(
                Atom(new_element(body, tag, id=key), atoms[index].paragraph, around)
            )
    write(body, atoms, [new for n, old in enumerate(atoms) for new in (*marks[n], old)])
    file.package.replace("comments", root)
    return file.package.to_bytes()

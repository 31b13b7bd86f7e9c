"""What the reader sees at once: a few sentences in word pieces."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from .rivals import definite_nouns_in, pronouns_in

CAPACITY = 256  # word pieces
_ROOM = CAPACITY - 2  # between the marks of start and end
_OPENING, _ENDING = 88, 32  # the pieces that are read of a long sentence; any two sentences fit
_OVERLAP = 56


class Line(NamedTuple):
    """A sentence's pieces, the word of each, its pronouns as (word, piece), its definite nouns."""

    pieces: tuple[int, ...]
    words: tuple[int, ...]
    pronouns: tuple[tuple[int, int], ...]
    nouns: tuple[int, ...]

    @classmethod
    def of(cls, words: Sequence[str], pieces_of: Callable[[str], Sequence[int]]) -> "Line":
        split = [(piece, index) for index, word in enumerate(words) for piece in pieces_of(word)]
        del split[_OPENING:-_ENDING]
        pieces, owners = zip(*split, strict=True) if split else ((), ())
        pronouns = [(word, owners.index(word)) for word in pronouns_in(words) if word in owners]
        nouns = [word for word in definite_nouns_in(words) if word in owners]
        return cls(pieces, owners, tuple(pronouns), tuple(nouns))


class Window(NamedTuple):
    """Running text, as the model knows it: with separators, it learns half as fast.
    `marks` are the places of the piece before each sentence, and of the last sentence's end."""

    pieces: list[int]
    marks: list[int]
    pronouns: list[int]

    @classmethod
    def of(cls, lines: Sequence[Line], start: int, end: int) -> "Window":
        window = cls([start], [0], [])
        for line in lines:
            window.pronouns.extend(len(window.pieces) + piece for _, piece in line.pronouns)
            window.pieces.extend(line.pieces or [end])
            window.marks.append(len(window.pieces) - 1)
        window.pieces.append(end)
        return window


def fitting(lines: Sequence[Line], room: int = _ROOM) -> int:
    """How many of the first lines fit."""
    sizes = accumulate(len(line.pieces) or 1 for line in lines[:room])
    return sum(size <= room for size in sizes)


def windows_over(lines: Sequence[Line]) -> Iterator[range]:
    """Each window repeats the end of the one before, so that every two neighbours meet."""
    start, stop = 0, 0
    while stop < len(lines):
        if stop:
            room = min(_OVERLAP, _ROOM - (len(lines[stop].pieces) or 1))
            start = stop - max(fitting(lines[start:stop][::-1], room), 1)
        stop = start + fitting(lines[start : start + CAPACITY])
        yield range(start, stop)

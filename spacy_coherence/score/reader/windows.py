"""What the reader sees at once: a few sentences in word pieces."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from .rivals import pronouns_in

CAPACITY = 256  # word pieces
_ROOM = CAPACITY - 2  # between the marks of start and end
_OPENING, _ENDING = 88, 32  # the pieces that are read of a long sentence; any two sentences fit
_OVERLAP = 56


class Line(NamedTuple):
    """A sentence's pieces, and its pronouns as (word, piece)."""

    pieces: tuple[int, ...]
    pronouns: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, words: Sequence[str], pieces_of: Callable[[str], Sequence[int]]) -> "Line":
        split = [pieces_of(word) for word in words]
        starts = [0, *accumulate(map(len, split))]
        pieces = tuple(chain.from_iterable(split))
        pronouns = [(word, starts[word]) for word in pronouns_in(words)]
        if (cut := len(pieces) - _OPENING - _ENDING) > 0:
            pieces = pieces[:_OPENING] + pieces[-_ENDING:]
            pronouns = [
                (word, piece if piece < _OPENING else piece - cut)
                for word, piece in pronouns
                if not _OPENING <= piece < _OPENING + cut
            ]
        return cls(pieces, tuple(pronouns))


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

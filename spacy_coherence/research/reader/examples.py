"""What the reader learns from: windows of real documents, each beside a damaged twin."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...score.reader.pieces import Pieces
from ...score.reader.rivals import CHOICES, pronouns_in
from ...score.reader.windows import Line, fitting
from ..corpora.passage import Passage

_GENRES = {
    "encyclopedia": 0.44,
    "speech": 0.19,
    "academic": 0.09,
    "blog": 0.07,
    "older fiction": 0.05,
    "news": 0.045,
    "fiction": 0.04,
    "manual": 0.03,
    "law": 0.02,
    "e-mail": 0.0125,
    "plain language": 0.0125,
}
_DAMAGE = {"shuffled": 0.6, "moved": 0.25, "spliced": 0.09, "omitted": 0.03, "foreign": 0.03}
_WINDOW_WORDS = (70, 175)
_FEWEST_SENTENCES = 3
# Of the documents. Users' short texts begin and end with a paragraph, and windows anywhere.
_BY_PARAGRAPHS = 0.25
_PAIR_REACH = 8  # sentences beyond an excerpt
_EXCHANGED_SHARE = 0.17
# Machine translation writes "es" for any thing, whatever its noun's gender.
_LEANING_TO_ES = 2
_WORD = re.compile(r"\w+(?:-\w+)*|\S")


class Excerpt(NamedTuple):
    document: Passage
    rows: range


class Sample(NamedTuple):
    """`rows` are the lines' places in their document, and None for a foreign sentence."""

    document: Passage
    lines: list[Line]
    rows: list[int | None]


class Twins(NamedTuple):
    """`forms` has each pronoun of `real` as it is shown, and as its writer had it."""

    real: Sample
    damaged: Sample
    forms: list[tuple[str, str]]


def excerpts(documents: Mapping[str, Sequence[Passage]]) -> Iterator[Excerpt]:
    """Without end, from the documents of each genre. Text recurs only when its genre is used up."""
    rng = random.Random(0)
    genres = [genre for genre in _GENRES if documents.get(genre)]
    pending: dict[str, list[Excerpt]] = {genre: [] for genre in genres}
    while True:
        (genre,) = rng.choices(genres, [_GENRES[genre] for genre in genres])
        if not pending[genre]:
            pending[genre] = [cut for document in documents[genre] for cut in _cut(document, rng)]
            rng.shuffle(pending[genre])
        if pending[genre]:
            yield pending[genre].pop()


def _cut(document: Passage, rng: random.Random) -> Iterator[Excerpt]:
    start, room = 0, rng.randint(*_WINDOW_WORDS)
    ends = {len(document.sentences)}
    if rng.random() < _BY_PARAGRAPHS:
        ends.update(document.paragraph_starts)
    for stop, sentence in enumerate(document.sentences, 1):
        room -= sentence.count(" ") + 1
        if stop - start >= _FEWEST_SENTENCES and (room < 10 or stop in ends):
            yield Excerpt(document, range(start, stop))
            start, room = stop, rng.randint(*_WINDOW_WORDS)


def twins_of(excerpt: Excerpt, other: Excerpt, pieces: Pieces, rng: random.Random) -> Twins:
    """`other` lends the foreign sentence. Both twins have the same wrong pronouns."""
    document = excerpt.document
    written = [_WORD.findall(document.sentences[row]) for row in excerpt.rows]
    shown = [_with_wrong_pronouns(words, rng) for words in written]
    lines = [pieces.line(words) for words in shown]
    real = _fitted(document, list(zip(lines, excerpt.rows, strict=True)))
    forms = [
        (shown[i][word].lower(), written[i][word].lower())
        for i, line in enumerate(real.lines)
        for word, _ in line.pronouns
    ]

    def line_of(text: Passage, row: int) -> Line:
        return pieces.line(_with_wrong_pronouns(_WORD.findall(text.sentences[row]), rng))

    seats = list(zip(real.lines, real.rows, strict=True))
    count, place = len(seats), rng.randrange(1, len(seats))
    far = [row for row in document.paragraph_starts if abs(row - excerpt.rows[place]) > count + 2]
    (damage,) = rng.choices(list(_DAMAGE), list(_DAMAGE.values()))
    if damage == "spliced" and far:
        rows = range(rng.choice(far), len(document.sentences))[: count - place]
        seats[place:] = [(line_of(document, row), row) for row in rows]
    elif damage == "omitted" and place < count - 1:
        del seats[place]
    elif damage == "foreign":
        seats[place] = line_of(other.document, rng.choice(other.rows)), None
    else:
        while [row for _, row in seats] == real.rows:
            if damage == "moved":
                seats.insert(rng.randrange(count), seats.pop(rng.randrange(count)))
            else:
                rng.shuffle(seats)
    return Twins(real, _fitted(document, seats), forms)


def pairs_of(excerpt: Excerpt, pieces: Pieces, rng: random.Random) -> Twins:
    """Two neighbours, and two other sentences from near by: `order` reads such pairs as texts."""
    document, rows = excerpt
    near = range(len(document.sentences))[max(rows[0] - _PAIR_REACH, 0) : rows.stop + _PAIR_REACH]
    first, second = 0, 1
    while second == first + 1:
        first, second = rng.sample(rng.choice([rows, near]), 2)

    def sample(*rows: int) -> Sample:
        lines = [pieces.line(_WORD.findall(document.sentences[row])) for row in rows]
        return Sample(document, lines, [*rows])

    return Twins(sample(max(second - 1, 0), max(second, 1)), sample(first, second), [])


def _fitted(document: Passage, seats: Sequence[tuple[Line, int | None]]) -> Sample:
    lines = [line for line, _ in seats]
    count = fitting(lines)
    return Sample(document, lines[:count], [row for _, row in seats[:count]])


def _with_wrong_pronouns(words: Sequence[str], rng: random.Random) -> list[str]:
    changed = list(words)
    for index in pronouns_in(words):
        if rng.random() < _EXCHANGED_SHARE:
            word = words[index]
            rivals = [form for form in CHOICES[word.lower()] if form != word.lower()]
            (form,) = rng.choices(rivals, [_LEANING_TO_ES if r == "es" else 1 for r in rivals])
            changed[index] = form if word.islower() else form.capitalize()
    return changed

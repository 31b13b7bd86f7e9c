"""Which words stand in quotation marks. A sentence's words have `"` for all marks of that shape."""

from collections.abc import Sequence
from itertools import groupby

from ..text.sentence import Sentence

_SIBILANTS = ("s", "ß", "x", "z", "ce")


def quoted(sentences: Sequence[Sentence]) -> list[list[bool]]:
    """For each sentence, whether a quotation is open before each word, and after the last."""
    found = []
    for _, group in groupby(sentences, key=lambda sentence: sentence.paragraph):
        paragraph = list(group)
        marks = [(row, i) for row, sentence in enumerate(paragraph) for i in _marks(sentence)]
        if len(marks) % 2:
            # One that is never closed is an elision or an inch, unless speech can start there.
            odd = (m for m in reversed(marks) if _is_lone(paragraph[m[0]], m[1]))
            if (lone := next(odd, None)) is not None:
                marks.remove(lone)
        real, is_open = set(marks), False
        for row, sentence in enumerate(paragraph):
            states = [is_open] * (len(sentence) + 1)
            for index in range(len(sentence)) if '"' in sentence.words else ():
                is_open ^= (row, index) in real
                states[index + 1] = is_open
            found.append(states)
    return found


def _marks(sentence: Sentence) -> list[int]:
    """Without the apostrophe of a genitive such as "Moritz’ Werkstatt"."""
    words = sentence.words
    marks = [index for index, word in enumerate(words) if word == '"']
    others = [
        i
        for i in marks
        if not (
            _is_between_words(words, i)
            and words[i - 1][0].isupper()
            and words[i - 1].endswith(_SIBILANTS)
        )
    ]
    return marks if len(others) % 2 > len(marks) % 2 else others


def _is_lone(sentence: Sentence, index: int) -> bool:
    return _is_between_words(sentence.words, index) and sentence.words.count('"') % 2 == 1


def _is_between_words(words: list[str], index: int) -> bool:
    return 0 < index < len(words) - 1 and words[index - 1].isalnum() and words[index + 1].isalnum()

"""Words as they are written in a text."""

from collections.abc import Sequence

from ..text.sentence import Sentence

_CLOSING = frozenset(".,;:!?)]")


def in_case_of(model: str, word: str) -> str:
    """`word`, with a capital if `model` has one."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[0].upper() + word[1:] if model[0].isupper() else word


def spaces_after(words: Sequence[str]) -> list[bool]:
    spaces, is_open = [], False
    for word, following in zip(words, [*words[1:], "."], strict=False):
        is_open ^= word == '"'
        opens = word in ("(", "[") or (word == '"' and is_open)
        spaces.append(not (opens or following in _CLOSING or (following == '"' and is_open)))
    return spaces


def joined(words: Sequence[str]) -> str:
    return "".join(w + " " * space for w, space in zip(words, spaces_after(words), strict=True))


def first_word(sentence: Sentence) -> int:
    return next((index for index, word in enumerate(sentence.words) if word[0].isalnum()), 0)

"""The language model's word pieces."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from .windows import Line, Window

# Much of the training text has only these marks, so others would give its genre away.
_PLAIN = str.maketrans(dict.fromkeys("„“”«»", '"') | dict.fromkeys("–—", "-") | {"’": "'"})
_REMEMBERED = 50_000


class Pieces:
    def __init__(self, vocabulary: Path) -> None:
        from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

        # Without special tokens, so that a "[MASK]" in the user's text stays text.
        tokenizer = Tokenizer(models.WordPiece.from_file(str(vocabulary)))
        tokenizer.normalizer = normalizers.BertNormalizer(strip_accents=False, lowercase=False)
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        self._tokenizer = tokenizer
        self._of_word = lru_cache(_REMEMBERED)(lambda word: self.of(word.translate(_PLAIN)))
        special: list[Any] = [tokenizer.token_to_id(name) for name in ("[CLS]", "[MASK]", "[SEP]")]
        self.start, self.mask, self.end = special

    def id_of(self, piece: str) -> int | None:
        return self._tokenizer.token_to_id(piece)

    def of(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def line(self, words: Sequence[str]) -> Line:
        return Line.of(words, self._of_word)

    def window(self, lines: Sequence[Line]) -> Window:
        return Window.of(lines, self.start, self.end)

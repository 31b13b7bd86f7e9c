"""Warnings about texts on which a score cannot be trusted."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.lang.de.stop_words import STOP_WORDS as GERMAN
from spacy.lang.en.stop_words import STOP_WORDS as ENGLISH
from spacy.tokens import Doc

from .sentence import Sentence
from .tidy import LONGEST_SENTENCE, LONGEST_WORD, TIDIED, tidy

_OWN_WORDS = {"de": GERMAN - ENGLISH, "en": ENGLISH - GERMAN}
_LANGUAGES = {"de": "German", "en": "English"}
_ENOUGH_WORDS = 10
_LETTER = re.compile(r"[^\W\d_]")


class Caveat(NamedTuple):
    code: str
    message: str
    start_char: int | None = None
    end_char: int | None = None


def find_caveats(doc: Doc, sentences: Sequence[Sentence]) -> Iterator[Caveat]:
    tidied = tidy(doc)
    for start, end in tidied.skipped:
        yield Caveat(
            "skipped_text",
            f"This part was not scored: it runs on for more than {LONGEST_SENTENCE} characters "
            f"without a full stop, or {LONGEST_WORD} without a space.",
            start,
            end,
        )
    if not doc.user_data.pop(TIDIED, False) and tidied.text != tidied.original.strip():
        yield Caveat(
            "untidy_text",
            "Hard wraps, markup, unusual spaces, decomposed letters or gender marks may have "
            "misled the parser. spacy_coherence.load() tidies them first.",
        )
    words = [word for sentence in sentences for word in sentence.words if _LETTER.match(word)]
    if len(words) >= 3 and sum(word.isupper() and len(word) > 1 for word in words) > len(words) / 2:
        yield Caveat(
            "all_capitals", "The text is in capitals, which hide its nouns. Restore normal case."
        )
    elif (
        doc.lang_ == "de" and len(words) >= _ENOUGH_WORDS and all(word.islower() for word in words)
    ):
        yield Caveat(
            "no_capitals", "The text has no capitals, which mark its nouns. Restore normal case."
        )
    if doc.lang_ in _LANGUAGES and _is_foreign(
        [word.lower() for word in words], sentences, doc.lang_
    ):
        yield Caveat(
            "wrong_language",
            f"Much of the text does not look like {_LANGUAGES[doc.lang_]} "
            "prose, so the score says little.",
        )


def _is_foreign(words: list[str], sentences: Sequence[Sentence], lang: str) -> bool:
    own, other = _OWN_WORDS[lang], _OWN_WORDS["en" if lang == "de" else "de"]
    leanings = [
        sum((word in other) - (word in own) for word in sentence.lowers) for sentence in sentences
    ]
    if sum(leaning > 0 for leaning in leanings) > len(sentences) / 4:
        return True
    share = sum(word in own for word in words) / max(len(words), 1)
    is_other_script = sum(word[0] > "\u024f" for word in words) > len(words) / 2
    return is_other_script or (len(words) >= _ENOUGH_WORDS and share < 0.13)

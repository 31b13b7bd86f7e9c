"""Warnings about texts on which a score cannot be trusted."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from .coverage import count_words, ranges_of, share_in_ranges
from .language import is_foreign
from .sentence import Sentence
from .tidy import LONGEST_SENTENCE, LONGEST_WORD, TIDIED, Tidied, tidy
from .wordlists import OPENERS

_LANGUAGES = {"de": "German", "en": "English"}
_ENOUGH_WORDS = 10
_LOW_COVERAGE = 0.6
_FEW_WORDS = 5
_SAMPLE = 20  # sentences that show how a text uses capitals
_WORD = re.compile(r"[^\W\d_]+")
_AFTER_ARTICLE = re.compile(
    r"\b(?:[Dd](?:e[mnrs]|ie|as)|[Ee]in(?:e[mnrs]?)?|[Ii]m|[Zz]u[mr]|[Vv]om|[Bb]eim) "
    r"(?=([^\W\d_]+)((?: [\w-]+){0,3}))"
)
_INNER_CAPITAL = re.compile(r"[\w,] [A-ZÄÖÜ]")
# UTF-8 read as Windows-1252 or Mac Roman, the reverse of the latter, and letters that are lost.
_DAMAGED = re.compile(r"\ufffd|Ã[¤¶¼Ÿ„–œ©\x84\x96\x9c\x9f]|â€|√[§∂ºüÑñú]|[ŸŠ](?<=[a-z].)(?=[a-z])")
_LOST_LETTER = re.compile(r"\?(?<=[^\W\d_].)\??(?=[a-z]+\b(?![=&_]))")


class Caveat(NamedTuple):
    code: str
    message: str
    start_char: int | None = None
    end_char: int | None = None


def find_caveats(doc: Doc, sentences: Sequence[Sentence]) -> Iterator[Caveat]:
    tidied, ranges = tidy(doc), ranges_of(doc, sentences)
    if not doc.user_data.pop(TIDIED, False) and tidied.text != tidied.original.strip():
        yield Caveat(
            "untidy_text",
            "Hard wraps, markup, unusual spaces, decomposed letters or gender marks may have "
            "misled the parser. spacy_coherence.load() tidies them first.",
        )
    texts = [tidied.between(start, end).strip() for start, end in ranges]
    yield from caveats_of(tidied, texts, share_in_ranges(tidied.original, ranges), doc.lang_)


def caveats_of(
    tidied: Tidied, sentences: Sequence[str], coverage: float, lang: str
) -> Iterator[Caveat]:
    """Those that need no Doc. `sentences` are the tidy forms of the scored ones."""
    for start, end in tidied.skipped:
        yield Caveat(
            "skipped_text",
            f"This part was not scored: it runs on for more than {LONGEST_SENTENCE} characters "
            f"without a full stop, or {LONGEST_WORD} without a space.",
            start,
            end,
        )
    yield from _left_out(tidied, coverage)
    yield from _damage(tidied)
    has_wrong_language = lang in _LANGUAGES and is_foreign(sentences, lang)
    yield from _capitals(sentences[:_SAMPLE], lang == "de" and not has_wrong_language)
    if has_wrong_language:
        yield Caveat(
            "wrong_language",
            f"Much of the text does not look like {_LANGUAGES[lang]} "
            "prose, so the score says little.",
        )


def _left_out(tidied: Tidied, coverage: float) -> Iterator[Caveat]:
    text = tidied.original
    amount = f"{1 - coverage:.0%} of the text's words were left out of the score"
    if tidied.unclosed is not None:
        message = f"{amount}: a code fence or comment is never closed. Close it, or remove it."
        yield Caveat("low_coverage", message, tidied.unclosed, len(text))
    elif coverage < _LOW_COVERAGE and (1 - coverage) * count_words(text, 0, len(text)) > _FEW_WORDS:
        yield Caveat(
            "low_coverage",
            f"{amount}. Only sentences are scored: no headings, code, tables, or list items "
            "without final punctuation.",
        )


def _damage(tidied: Tidied) -> Iterator[Caveat]:
    found = _DAMAGED.search(tidied.text)
    if not found and len(_LOST_LETTER.findall(tidied.text)) > 2:
        found = _LOST_LETTER.search(tidied.text) if tidied.text.isascii() else None
    if found:
        start, last = tidied.backwards([found.start(), found.end() - 1]).tolist()
        yield Caveat(
            "damaged_characters",
            f"Letters were garbled, such as {found[0]!r}, and their words are not recognised. "
            "Read the text again with its own encoding.",
            start,
            last + 1,
        )


def _capitals(sentences: Sequence[str], marks_nouns: bool) -> Iterator[Caveat]:
    text = " ".join(sentences)
    words = text.split()
    capitalised = sum(map(str.istitle, words)) - len(sentences)
    if sum(map(str.isupper, words)) > len(words) / 4:
        words = _WORD.findall(text)
        if len(words) >= 3 and sum(w.isupper() and len(w) > 1 for w in words) > len(words) / 2:
            yield Caveat(
                "all_capitals",
                "The text is in capitals, which hide its nouns. Restore normal case.",
            )
    elif marks_nouns and capitalised < 0.12 * len(words) and _has_small_nouns(text):
        yield Caveat(
            "no_capitals", "The text lacks the capitals that mark its nouns. Restore normal case."
        )


def _has_small_nouns(text: str) -> bool:
    """Whether a capital seldom follows within a few words of an article."""
    if text.islower() and len(_WORD.findall(text)) >= _ENOUGH_WORDS:
        return True
    phrases = [a + b for a, b in _AFTER_ARTICLE.findall(text) if a not in OPENERS]
    small = sum(map(str.islower, phrases))
    has_no_capital = not _INNER_CAPITAL.search(text)
    return small >= 3 - has_no_capital and small > 0.7 * len(phrases)

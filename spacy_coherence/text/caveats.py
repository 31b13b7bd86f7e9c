"""Warnings about texts on which a score cannot be trusted."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from .coverage import ranges_of, word_counts
from .dialects import unread_markup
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
_GAPS = {
    "pages": "These pages have no text and were not read: {}. If they are scans, run OCR on them.",
    "columns": "The columns of these pages may have been read in the wrong order: {}.",
    "part": "This part was not read: {}.",
    "markup": "The text is written in {}, whose markup is taken for prose. Convert it to Markdown.",
    "include": "The included file '{}' was not read. Run `check` on the main file.",
    "missing": "The included file '{}' was not found in the main file's folder. Check its name.",
    "outside": "The included file '{}' lies outside the main file's folder, and was not read.",
    "cycle": "The file '{}' includes itself, and was read only once. Remove this command.",
    "unreadable": "The included file was not read: {}.",
    "open": "This '{}' is never closed, so markup may be taken for prose. Close it, or remove it.",
}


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
    yield from caveats_of(tidied, texts, ranges, doc.lang_)


def caveats_of(
    tidied: Tidied, sentences: Sequence[str], ranges: Sequence[tuple[int, int]], lang: str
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
    yield from _unread(tidied)
    yield from _left_out(tidied, *word_counts(tidied, ranges))
    yield from _damage(tidied)
    has_wrong_language = lang in _LANGUAGES and is_foreign(sentences, lang)
    yield from _capitals(sentences[:_SAMPLE], lang == "de" and not has_wrong_language)
    if has_wrong_language:
        yield Caveat(
            "wrong_language",
            f"Much of the text does not look like {_LANGUAGES[lang]} "
            "prose, so the score says little.",
        )


def _unread(tidied: Tidied) -> Iterator[Caveat]:
    gaps = [d for d in tidied.layout.directives if d.verb == "unread"]
    for start, end, _, argument in gaps:
        what, _, detail = argument.partition(" ")
        yield Caveat("unread_part", _GAPS.get(what, _GAPS["part"]).format(detail), start, end)
    if not tidied.layout.is_latex and not any(d.argument.startswith("markup") for d in gaps):
        signs = (unread_markup(tidied.original, b.start, b.end) for b in tidied.blocks)
        if sign := next(filter(None, signs), None):
            yield Caveat("unread_part", _GAPS["markup"].format(sign.lastgroup), *sign.span())


def _left_out(tidied: Tidied, inside: int, outside: int) -> Iterator[Caveat]:
    share, unclosed = outside / max(inside + outside, 1), tidied.layout.unclosed
    amount = f"{share:.0%} of the text's words were left out of the score"
    if unclosed is not None:
        message = f"{amount}: a code fence or comment is never closed. Close it, or remove it."
        yield Caveat("low_coverage", message, unclosed, len(tidied.original))
    elif 1 - share < _LOW_COVERAGE and outside > _FEW_WORDS:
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

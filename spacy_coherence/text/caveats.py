"""Warnings about texts on which a score cannot be trusted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..german.wordlists import OPENERS
from ..support.messages import MESSAGES
from .accounting import LOW_COVERAGE
from .blocks import MADE_UP_NAME
from .coverage import word_counts
from .dialects import unread_markup
from .lines import Range
from .tidy import LONGEST_SENTENCE, LONGEST_WORD, Tidied

_ENOUGH_WORDS = 10
_MOSTLY = 0.75
_FEW_WORDS = 5
_OPENING = 60  # characters of a part, by which a message names it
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


def coverage_and_caveats(
    tidied: Tidied, ranges: Sequence[Range], lang: str, messages: str
) -> tuple[float, list[Caveat]]:
    """Coverage is the share of the words in the scored `ranges`. `messages` is a language."""
    inside, outside = counts = word_counts(tidied, ranges)
    coverage = inside / (inside + outside) if outside else 1.0
    return coverage, list(_caveats(tidied, ranges, counts, lang, messages))


def _caveats(
    tidied: Tidied, ranges: Sequence[Range], counts: tuple[int, int], lang: str, messages: str
) -> Iterator[Caveat]:
    wordings = MESSAGES[messages].WARNINGS
    for start, end in tidied.skipped:
        message = wordings["skipped_text"].format(sentence=LONGEST_SENTENCE, word=LONGEST_WORD)
        yield Caveat("skipped_text", message, start, end)
    yield from _unread(tidied, MESSAGES[messages].UNREAD)
    foreign = list(_foreign(tidied, ranges, lang, wordings))
    is_wrong = bool(foreign) and foreign[0].code == "wrong_language"
    yield from () if is_wrong else _left_out(tidied, *counts, wordings)
    yield from _damage(tidied, wordings)
    sentences = [tidied.between(*sentence).strip() for sentence in ranges[:_SAMPLE]]
    if tidied.opaque:
        sentences = [MADE_UP_NAME.sub(lambda name: name[0].title(), text) for text in sentences]
    if code := _wrong_case(sentences, lang == "de" and not is_wrong):
        yield Caveat(code, wordings[code])
    yield from foreign


def _foreign(
    tidied: Tidied, scored: Sequence[Range], lang: str, wordings: Mapping[str, str]
) -> Iterator[Caveat]:
    if not (runs := tidied.foreign(lang)):
        return
    own = [sentence for sentence in scored if not tidied.is_foreign(sentence[0], lang)]
    size, own_size = (sum(len(tidied.between(*r)) for r in ranges) for ranges in (runs, own))
    if len(own) < 2 or size > _MOSTLY * (size + own_size):
        yield Caveat("wrong_language", wordings[f"not_{lang}"])
    elif len(own) == len(scored):  # the caller's own sentences are all scored
        yield from (Caveat("foreign_part", wordings["foreign_part"], *run) for run in runs)


def _unread(tidied: Tidied, wordings: Mapping[str, str]) -> Iterator[Caveat]:
    gaps = [directive for directive in tidied.layout.directives if directive.verb == "unread"]
    for start, end, _, argument in gaps:
        what, _, detail = argument.partition(" ")
        code = "text_box" if what == "box" else "unread_part"
        yield Caveat(code, wordings.get(what, wordings["part"]).format(detail), start, end)
    for start, end in tidied.layout.lost:
        opening = " ".join(tidied.original[start : min(end, start + _OPENING)].split())
        yield Caveat("unread_part", wordings["part"].format(f"{opening} …"), start, end)
    if not tidied.layout.is_latex and not any(gap.argument.startswith("markup") for gap in gaps):
        signs = (unread_markup(tidied.original, b.start, b.end) for b in tidied.blocks)
        sign = next(filter(None, signs), None)
        if sign and tidied.between(*sign.span()) == sign[0]:  # and not only quoted as code
            yield Caveat("unread_part", wordings["markup"].format(sign.lastgroup), *sign.span())


def _left_out(
    tidied: Tidied, inside: int, outside: int, wordings: Mapping[str, str]
) -> Iterator[Caveat]:
    share, unclosed = outside / max(inside + outside, 1), tidied.layout.unclosed
    if unclosed is not None:
        message = wordings["unclosed"].format(share=share)
        yield Caveat("low_coverage", message, unclosed, len(tidied.original))
    elif inside < LOW_COVERAGE * (inside + outside) and outside > _FEW_WORDS:
        yield Caveat("low_coverage", wordings["low_coverage"].format(share=share))


def _damage(tidied: Tidied, wordings: Mapping[str, str]) -> Iterator[Caveat]:
    found = _DAMAGED.search(tidied.text)
    if not found and len(_LOST_LETTER.findall(tidied.text)) > 2:
        found = _LOST_LETTER.search(tidied.text) if tidied.text.isascii() else None
    if found:
        start, last = tidied.backwards([found.start(), found.end() - 1]).tolist()
        message = wordings["damaged_characters"].format(letters=found[0])
        yield Caveat("damaged_characters", message, start, last + 1)


def _wrong_case(sentences: Sequence[str], marks_nouns: bool) -> str | None:
    text = " ".join(sentences)
    words = text.split()
    capitalised = sum(map(str.istitle, words)) - len(sentences)
    if sum(map(str.isupper, words)) > len(words) / 4:
        words = _WORD.findall(text)
        if len(words) >= 3 and sum(w.isupper() and len(w) > 1 for w in words) > len(words) / 2:
            return "all_capitals"
    elif marks_nouns and capitalised < 0.12 * len(words) and _has_small_nouns(text):
        return "no_capitals"
    return None


def _has_small_nouns(text: str) -> bool:
    """Whether a capital seldom follows within a few words of an article."""
    if text.islower() and len(_WORD.findall(text)) >= _ENOUGH_WORDS:
        return True
    phrases = [a + b for a, b in _AFTER_ARTICLE.findall(text) if a not in OPENERS]
    small = sum(map(str.islower, phrases))
    has_no_capital = not _INNER_CAPITAL.search(text)
    return small >= 3 - has_no_capital and small > 0.7 * len(phrases)

"""What is changed within a block to make it tidy."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from ..german.wordlists import AFTER_OPEN_HYPHEN, DETERMINERS, PREPOSITIONS
from . import citations
from .blocks import Block, Edit, opaque_code, opaque_formula, opaque_name
from .boundaries import is_abbreviation
from .lines import QUOTES, SUPERSCRIPTS

_HYPHENS = "-\u2010\u2011¬"
_INVISIBLE = re.compile("[\xad\u200b\u200c\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b\x7f]")
_COMPOSABLE = re.compile("[^\\W\\d_][\u0300-\u036f]+|[\ufb00-\ufb06]")
_SPACE = re.compile(r"\s{2,}|[^\S ]")
_TARGET = (
    r"(?:\( ?(?:\{\{[^{}]{0,300}+\}\}|<[^<>]{0,500}+>|[^()\s]|\([^()\s]{0,99}\)){0,500}+"
    r"(?: \"[^\"\n]{0,200}\")? ?\)|\[[^\]\[\n]{0,50}\]|(?=\{\.))"
)
_LINK = re.compile(
    rf"(!\[[^\]\[\n]{{0,300}}+\]{_TARGET})|(\[)(?!\^|\d+\]\[)[^\]\[]{{1,300}}+(\]{_TARGET})"
)
_EMPHASIS = re.compile(
    r"(?<![\w*\\])(\*{1,3}|_{1,2})(?=[^\s*_~])"
    r"(?:[^*_~]|(?<=\w)[*_](?=\w)){1,300}?(?<=[^\s\\])(\1)(?![\w*])"
)
_STRUCK = re.compile(
    r"(?<![~\\])~~(?=[^\s~])(?:[^~]|~(?!~)){1,3000}+(?<=[^\s\\])~~(?!~)"
    r"|<(del|s)>(?:[^<]|<(?!/?\1>)){0,3000}+</\1>"
)
_COMPOUND = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]++-[^\W\d_]{2,4}))")
_BOLD = re.compile(r"(?<![*\\])(\*\*)(?=[^\s*])(?:[^*]|\*(?!\*)){1,1000}+(?<=[^\s\\])(\*\*)(?!\*)")
_CODE = re.compile(r"(?<![`\\\w])(`{1,3}+)([^`]{1,300}+)(\1)(?!`)|<code>([^<>]{1,300}+)</code>")
_RUNNING_TEXT = re.compile(r"(?:[^\W\d_]+[,.]? ){4}")
_FORMULA = re.compile(
    r"(?<![\\$])\$\$([^$]{1,2000}+)\$\$|(?<![\\$\w])\$(?![\s,.;)])([^$\n]{1,500}+)(?<![\s\\])\$(?!\d)"
    r"|\\\((?=[^()]{0,300}?[\\^_=])([^\n]{1,300}?)\\\)"
)
# Pandoc's citations, notes and attributes, and the short codes of Quarto, Hugo and Jekyll.
_SILENT = re.compile(
    r"(?<!\\)\[(?:[^\]\[@]{0,80}+(?<![\w.]))@[^\]\[]{1,400}+\](?!\()"
    r"|\^\[(?:[^\]\[]|\[[^\]\[]{0,200}+\]){1,1000}+\]"
    r"|\{(?:[#.][a-zA-Z]|(?:width|height|fig-\w+)=)[^{}]{0,300}+\}"
    r"|\{\{[<%][^{}]{0,1000}+\}\}|\{%[^{}]{0,500}+\}"
    r"|\\(?:[a-z]{0,5}cite[pt]?|label|index)(?:\[[^\]\[]{0,80}+\]){0,2}\{[^{}]{1,200}+\}"
)
_REFERENCE = re.compile(
    r"(?<![\w\\])@(?:(?:fig|tbl|sec|eq|lst)[-:]|[A-Za-z_-]{2,40}+[.:]?(?:1[5-9]|20)\d\d)[\w-]*+"
    r"|<(?:https?://|mailto:)[^<>\s]{1,1000}+>"
)
_KEY = r"(?:\d{1,3}|[A-Z][A-Za-z+]{1,12}\d{1,4}[a-z]?)"
_BRACKETED_CITATION = re.compile(
    rf"(?<![\w\]\\])\[(?:[Vv]gl\. )?(?:{_KEY}(?:[,;/–-] ?{_KEY}){{0,9}}+"
    r"|[^\]\[,]{1,40}+(?=, S\.))(?:,? S\.[^\]\[]{1,20}+)?\](?![(:\w])"
)
_HTML = re.compile(
    r"<!--(?:[^<-]|-(?!->)){0,2000}+-->|<sup>[^<>]{1,12}</sup>|(?P<gap><br ?/?>)"
    r"|</?(?:a|abbr|b|cite|code|del|em|font|i|img|ins|kbd|mark|p|q|s|small|span|strong|sub|sup|u)"
    r"(?:\s[^<>]{0,500}+)?/?>"
)
_ESCAPE = re.compile(
    r"\\(?=[!-/:-@\[\]^_`{-~]|[\r\n])|&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[\da-fA-F]{2,5});"
)
_NOTE = r"\[(?:\^[^\s\]\[]{1,30}|(?:Anm\. |Fn\. )?\d{1,3}(?:[,;–-] ?\d{1,3}){0,9})\](?![(:])"
_NOTE_MARK = re.compile(
    rf"(?<=\S)(?:{_NOTE})++|(?<=[.!?{QUOTES}]) (?:{_NOTE})++| (?:{_NOTE}){{1,9}}+(?=[.,;:!?])"
    rf"|(?:(?<=[^\W\d]{{2}})(?<!\b[kcdm]m)|(?<=[.,;:!?){QUOTES}])|(?<=\d{{4}})|(?<![^\s])(?=.{{1,2}}[A-ZÄÖÜ][a-zäöü]))"
    rf"[{SUPERSCRIPTS}]++(?:[,˒][{SUPERSCRIPTS}]++)*+⁾?"
)
_NOTE_NUMBER = re.compile(
    rf"[.!?][{QUOTES})]{{0,2}}(\d{{1,3}}(?:,\d{{1,3}}){{0,5}}|\(\d\d?\)|\*{{1,3}})(?=\s++[{QUOTES}(]?[A-ZÄÖÜ]|\s*+\Z)"
)
_CLAUSE_NUMBER = re.compile(r"\. (\(\d\d?[a-z]?\) )(?=[A-ZÄÖÜ])")
_GENDER_MARK = re.compile(r"(?<=[^\W\d_]{3})(?:(?:[:*_·]|/-?)[iI]|(?<=[a-zäöüß])I)(?=n(?:nen)?\b)")
_BROKEN_WORD = re.compile(rf"[{_HYPHENS}\xad](?<=[^\W\d_]{{2}}.)[ \xa0]+(?=[a-zäöüß]{{2}})")
_ODD_HYPHEN = re.compile("[\u2010\u2011]")
_WORD_BACKWARDS = re.compile(r"\w*")
_TWO_WORDS = re.compile(r"(\w*)\s*(\w*)")
_YEAR = re.compile(r"(?:1\d|20)\d\d")
# Most text needs no such edit, and these signs of one are quicker to look for.
_SIGN_OF_EMPHASIS = re.compile(r"[*_~]")
_SIGN_OF_OPAQUE = re.compile(r"[`$<\\]")
_SIGN_OF_NOTE = re.compile(rf"[\[{SUPERSCRIPTS}]")
_SIGN_OF_LETTERS = re.compile("[\u0300-\u036f\ufb00-\ufb06]")
_SIGN_OF_GENDER = re.compile("[-:*_·/]in|(?<! )In")
_SIGN_OF_SILENT = re.compile(r"[@^{<]")
_REACH = 40


class Compounds:
    """The words that a text writes with a hyphen, which they keep at the end of a line."""

    def __init__(self, text: str) -> None:
        self._text = text

    def has(self, hyphen: int, following: int) -> bool:
        word = f"{_word_before(self._text, hyphen)}-{self._text[following : following + 4]}"
        return any(found.lower() in self._starts for found in _COMPOUND.findall(word)[:1])

    @cached_property
    def _starts(self) -> set[str]:
        return set(_COMPOUND.findall(self._text.lower()))


def edits_of(text: str, block: Block, is_latex: bool, compounds: Compounds) -> Iterator[Edit]:
    """Where two overlap, the later one holds."""
    if is_latex:
        yield from _letters(text, block.start, block.end)
    else:
        yield from _of_markdown(text, block, compounds)
    yield from block.edits


def _of_markdown(text: str, block: Block, compounds: Compounds) -> Iterator[Edit]:
    for start, end in block.lines:
        line = text[start:end]
        if "  " in line or not line.isprintable():
            yield from ((*space.span(), " ") for space in _SPACE.finditer(text, start, end))
    yield from ((*mark.span(), "-") for mark in _ODD_HYPHEN.finditer(text, block.start, block.end))
    for (_, end), (following, _) in pairwise(block.lines):
        yield _unwrapped(text, end, following, compounds)
    for start, end in block.lines:
        for gap in _BROKEN_WORD.finditer(text, start, end):
            if not _is_open_hyphen(text, *gap.span()):
                yield *gap.span(), ""
    yield from _letters(text, block.start, block.end)
    yield from _markup(text, block.start, block.end)
    yield from _note_marks(text, block.start, block.end)
    yield from _opaque(text, block.start, block.end)
    yield from ((*struck.span(), "") for struck in _STRUCK.finditer(text, block.start, block.end))


def _matches(
    pattern: re.Pattern, sign: re.Pattern, text: str, start: int, end: int
) -> Iterable[re.Match]:
    return pattern.finditer(text, start, end) if sign.search(text, start, end) else ()


def _letters(text: str, start: int, end: int) -> Iterator[Edit]:
    for letter in _matches(_COMPOSABLE, _SIGN_OF_LETTERS, text, start, end):
        yield *letter.span(), unicodedata.normalize("NFKC", letter[0])
    for mark in _matches(_GENDER_MARK, _SIGN_OF_GENDER, text, start, end):
        yield *mark.span(), "i"
    yield from ((*mark.span(), "") for mark in _INVISIBLE.finditer(text, start, end))


def _markup(text: str, start: int, end: int) -> Iterator[Edit]:
    for escape in _ESCAPE.finditer(text, start, end):
        new = html.unescape(escape[0]).lstrip("\\") if escape[0] != "\\" else ""
        yield *escape.span(), " " if new.isspace() else _INVISIBLE.sub("", new)
    for pattern, sign in (
        (_EMPHASIS, _SIGN_OF_EMPHASIS),
        (_BOLD, _SIGN_OF_EMPHASIS),
        (_LINK, _SIGN_OF_NOTE),
    ):
        for markup in _matches(pattern, sign, text, start, end):
            groups = range(1, pattern.groups + 1)
            yield from ((*markup.span(group), "") for group in groups if markup[group])
    for tag in _HTML.finditer(text, start, end):
        yield *tag.span(), " " if tag["gap"] else ""


def _opaque(text: str, start: int, end: int) -> Iterator[Edit]:
    """What is one word or none, whatever it holds."""
    for mark in _matches(_BRACKETED_CITATION, _SIGN_OF_NOTE, text, start, end):
        before = text[max(mark.start() - citations.REACH, start) : mark.start()]
        if citations.is_word(before, text[mark.end() : mark.end() + citations.REACH]):
            yield *mark.span(), opaque_name(mark[0])
        elif not mark[0][1:-1].isalnum() or mark[0][1:-1].upper() == mark[0][1:-1]:
            yield *mark.span(), ""
    for mark in _matches(_REFERENCE, _SIGN_OF_SILENT, text, start, end):
        yield *mark.span(), opaque_name(mark[0])
    for formula in _matches(_FORMULA, _SIGN_OF_OPAQUE, text, start, end):
        yield *formula.span(), opaque_formula(formula[formula.lastindex or 0])
    for code in _matches(_CODE, _SIGN_OF_OPAQUE, text, start, end):
        if code[2] and _RUNNING_TEXT.match(code[2]):  # the marks are meant as quotation marks
            yield from ((*code.span(group), "") for group in (1, 3))
        else:
            yield *code.span(), opaque_code(code[2] or code[4])
    for mark in _matches(_SILENT, _SIGN_OF_SILENT, text, start, end):
        yield *mark.span(), ""


def _note_marks(text: str, start: int, end: int) -> Iterator[Edit]:
    yield from ((*m.span(), "") for m in _matches(_NOTE_MARK, _SIGN_OF_NOTE, text, start, end))
    yield from ((*m.span(1), "") for m in _CLAUSE_NUMBER.finditer(text, start, end))
    for mark in _NOTE_NUMBER.finditer(text, start, end):
        word = _word_before(text, mark.start())
        if word.isalpha():
            is_note = mark[0][0] != "." or not is_abbreviation(word)
        else:
            is_closed = text[mark.start() - 1 : mark.start()] in tuple(QUOTES + ")")
            is_note = is_closed or (_YEAR.fullmatch(word) is not None and len(mark[1]) < 3)
        if is_note:
            yield *mark.span(1), ""


def _word_before(text: str, end: int) -> str:
    match = _WORD_BACKWARDS.match(text[max(end - _REACH, 0) : end][::-1])
    return match[0][::-1] if match else ""


def _unwrapped(text: str, end: int, following: int, compounds: Compounds) -> Edit:
    if text[end - 1] == "\xad":
        return end, following, ""
    is_broken = text[end - 1] in _HYPHENS and text[max(end - 2, 0)].isalpha()
    if is_broken and not _is_open_hyphen(text, end - 1, following):
        is_own = not text[following].islower() or compounds.has(end - 1, following)
        return end - (not is_own), following, ""
    return end, following, " "


def _is_open_hyphen(text: str, hyphen: int, following: int) -> bool:
    """Tell "Ein- und Ausgang" and "vom Agrar- zum Industriestaat" from a word that is broken."""
    match = _TWO_WORDS.match(text, following, following + _REACH)
    word, after = match.groups() if match else ("", "")
    if word in AFTER_OPEN_HYPHEN or word == "u":
        return True
    leads_to_noun = after[:1].isupper() or after in DETERMINERS
    is_preposition = word in PREPOSITIONS or word in ("zum", "zur", "ins", "im")
    return is_preposition and leads_to_noun and _word_before(text, hyphen)[:1].isupper()

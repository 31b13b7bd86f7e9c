"""The lines of a text, and what the end of one says about the next."""

import re

from ..german.wordlists import AUXILIARIES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS

Range = tuple[int, int]

QUOTES = "\"'„“”‚‘’«»‹›"
EMOJI = "\u2600-\u27bf\u2b50\U0001f1e6-\U0001faff"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_BREAK = re.compile(r"\r\n|[\n\r\x85\v\f\u2028\u2029]")
_TRAILING = (
    rf"(?:[\s{QUOTES})\]*_`\\\u200b\xad{SUPERSCRIPTS}{EMOJI}\ufe0f\u200d]"
    r"|\[\^?[\w ,.–-]{1,20}\]|<sup>\w+|</?\w+ ?/?>|<!--.*-->|&\w+;)*+"
)
_FINISHED = re.compile(rf"[.!?…:](?:(?<!\d.){_TRAILING}\d{{1,3}}|(?<=\d{{4}}.)\d\d?)?{_TRAILING}$")
_PAUSED = re.compile(rf"[,;]{_TRAILING}$")
_EMOJI_AT_END = re.compile(rf" [a-zäöü]+ .*(?:[{EMOJI}]\ufe0f?|[:;]-?[()DP])$")
_INNER_STOP = re.compile(r"[a-zäöüß]{3}[.!?]\s")
_LEADS_ON = DETERMINERS | CONJUNCTIONS | (PREPOSITIONS - {"ab", "an", "auf", "aus", "um", "vor"})
_TAIL = 80
_HEADING_WORDS = 12


def find_lines(text: str) -> list[Range]:
    """Without their line breaks. A paragraph separator gives an empty line as well."""
    lines = []
    start = len(text) - len(text.lstrip("\ufeff"))
    for mark in _BREAK.finditer(text):
        lines.append((start, mark.start()))
        start = mark.end()
        if mark[0] == "\u2029":
            lines.append((start, start))
    return [*lines, (start, len(text))]


def is_finished(line: str) -> bool:
    """Whether a sentence can end with this line, whatever marks follow its full stop."""
    tail = line[-_TAIL:]
    return tail.endswith(".") or bool(_FINISHED.search(tail) or _EMOJI_AT_END.search(tail))


def runs_on(line: str, following: str) -> bool:
    """Whether the words show that the sentence goes on in the following line."""
    last = line[-_TAIL:].rpartition(" ")[2]
    return following[0].islower() or last in _LEADS_ON or last.endswith(tuple(",-\u2010\xad"))


def breaks_off(text: str) -> bool:
    """Whether the few words at a text's end begin a sentence, as a heading or a name would not."""
    words = text.split()
    return bool(words) and (words[-1] in _LEADS_ON or not AUXILIARIES.isdisjoint(words))


def looks_like_heading(text: str) -> bool:
    if len(text) > 200 or len(text.split()) > _HEADING_WORDS:
        return False
    return not (is_finished(text) or _PAUSED.search(text[-_TAIL:]) or _INNER_STOP.search(text))

"""The frame of a letter or an e-mail: its head, salutation, closing and signature."""

import re
from collections.abc import Sequence

from .lines import EMOJI, is_finished

_NAMES = (
    r"(?:,? (?:[A-ZÄÖÜ][\w.'’*:/-]*+|und|&|von|van|de|zu|an|aus|nach|vom|der|des|alle|ihr|du"
    r"|zusammen|miteinander|allerseits|sehr|geehrte[rs]?|verehrte[rs]?|liebe[rs]?|meine?)(?!\w)){0,12}+"
)
_SALUTATION = re.compile(
    r"(?:(?:Sehr |Meine? (?:sehr )?)?(?:[GgVv]er?ehrte|[Ll]iebe|[Ll]iebste|Werte)"
    r"(?:[*:/]?[rs])?|Hallo|Hallöchen|Hi|Hey|Hoi|Moin(?: moin)?|Servus|Grüezi"
    rf"|Grüß (?:Gott|dich|euch)|Guten (?:Tag|Morgen|Abend)|Dear|Hello|Hallihallo){_NAMES} ?[,!]?"
    r"|(?:hallo|hi|hey|moin|liebe[r]?),?(?: \w+){0,2},"
)
_CLOSING = re.compile(
    r"(?i:(?:(?:viele?n?|besten|herzlichen|schöne[sn]?|danke?|bis)(?: \w+){0,3}(?:,| und) )?"
    r"(?:mit |ganz )?"
    r"(?:(?:\w+(?:lich|ig|al|isch)|viel|lieb|best|schön|den)e[mnr]? ){0,2}gr(?:ü|ue|u)(?:ß|ss)e?n?"
    r"|mfg|[lv]g|hochachtungsvoll|herzlichst|herzlich|bis (?:bald|dann)|alles (?:liebe|gute)"
    r"|(?:best|kind) regards|(?:yours )?sincerely)"
    rf"(?: und (?:\w+ ){{0,3}}\w+)?{_NAMES} ?[,!.]?"
)
_PLACE_AND_DATE = re.compile(
    r"[A-ZÄÖÜ][\w.()/-]*+(?: [\w.()/-]++){0,3}, (?:den |am |im |d\. )?"
    r"(?:\d\d?\. ?\d\d?\. ?\d{2,4}|(?:\d\d?\. ?)?[A-Z][a-zä]{2,8}\.? \d{4})\.?"
)
_HEADER = re.compile(
    r"(?:Von|An|Cc|CC|Bcc|Kopie|Betreff|Betr\.|Gesendet|Datum|Anlagen?"
    r"|From|To|Subject|Sent|Date): .*"
    r"|-{2,} ?(?:Urspr|Original|Weitergel|Forwarded).*--|Anfang der weitergeleiteten Nachricht:"
)
_ATTRIBUTION = re.compile(
    r"(?:Am|On) .*\b(?:schrieb|geschrieben|wrote)\b.*:|.* schrieb(?: am .*)?:"
)
_SIGN_OF_MAIL = re.compile(r"@|\d:\d\d|\d\.\d\d?\.\d\d")
_SMILEY = re.compile(rf" ?(?:[{EMOJI}\ufe0f]+|[:;]-?[()DP*])$")
_LOWER_WORD = re.compile(r" [a-zäöü]{2,}(?![\w@]|\.\w)")
_POSTSCRIPT = re.compile(r"P\.? ?(?:P\.? ?)?S\b")
_LONGEST_LINE = 200
_MOST_LINES = 20


def find_frame(lines: Sequence[str], opens: Sequence[bool], depths: Sequence[int]) -> set[int]:
    """The numbers of the lines that belong to a frame.

    opens: whether each line is the first of a paragraph. depths: how often each is quoted.
    """
    frame: set[int] = set()
    for i, line in enumerate(lines):
        if len(line) > _LONGEST_LINE or i in frame:
            continue
        is_fresh = opens[i] or i - 1 in frame or is_finished(lines[i - 1])
        line = _SMILEY.sub("", line)
        if _SALUTATION.fullmatch(line):
            head = _unlike_prose(lines, range(i - 1, -1, -1), depths, depths[i])
            # In the midst of a story, "Hallo Anna!" is something that is said.
            if (is_fresh or head) and (line[-1] != "!" or i == len(head) or i - 1 in frame):
                frame.update(head, [i])
        elif line == "--" or (is_fresh and _is_closing(line)):
            frame.update([i], _unlike_prose(lines, range(i + 1, len(lines)), depths, depths[i]))
        elif is_fresh and (_HEADER.fullmatch(line) or _PLACE_AND_DATE.fullmatch(line)):
            frame.add(i)
        elif is_fresh:
            frame.update(_attribution(lines, i, opens, depths))
    return frame


def _is_closing(line: str) -> bool:
    return len(line) < 80 and bool(_CLOSING.fullmatch(line))


def _unlike_prose(lines: Sequence[str], numbers: range, depths: Sequence[int], depth: int) -> list:
    """The first of `numbers`, as far as their lines could be those of an address."""
    found = []
    for i in numbers[:_MOST_LINES]:
        line = lines[i][:_LONGEST_LINE]
        lower_words = len(_LOWER_WORD.findall(line))
        is_prose = lower_words > 3 or (lower_words and (is_finished(line) or line[0].islower()))
        if is_prose or depths[i] != depth or _POSTSCRIPT.match(line):
            break
        found.append(i)
    return found


def _attribution(
    lines: Sequence[str], first: int, opens: Sequence[bool], depths: Sequence[int]
) -> range:
    """The lines of "Am … schrieb …:", which a mail program may have wrapped."""
    for end in (first + 1, first + 2):
        if lines[end - 1].endswith(":") and len(lines[end - 1]) <= _LONGEST_LINE:
            line = " ".join(lines[first:end])
            quotes = end < len(lines) and depths[end] > depths[first]
            if _ATTRIBUTION.fullmatch(line) and (
                _SIGN_OF_MAIL.search(line) or (quotes and any(map(str.isdigit, line)))
            ):
                return range(first, end)
        if end == len(lines) or opens[end] or is_finished(lines[first]):
            break
    return range(0)

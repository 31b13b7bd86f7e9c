"""A text that ends in mid-sentence."""

import re
from collections.abc import Sequence

from ...text.lines import is_finished, looks_like_heading, runs_on
from ...text.sentence import Sentence
from ...text.tidy import Tidied
from ..evidence import LooseEnd

_NEEDS_MORE = ("ART", "APPRART", "KON", "KOUS", "KOUI", "PTKZU", "PPOSAT", "PDAT", "PRELS")
_OPENS_PHRASE = ("ART", "APPR", "APPRART", "ADJA")
_OPENS_CLAUSE = ("KOUS", "KOUI", "PRELS", "PRELAT")
# A greeting, a credit or an address needs no full stop.
_SIGNING_OFF = re.compile(
    r"\b(?:Dank|[Dd]anke|Gr(?:u|ü|ue)(?:ß|ss)e?n?|[LV]G|MfG|Viel \w+|Bis (?:bald|dann))\b"
    r"|\b(?:Foto|Bild|Quelle|Text|Tel|Mail|Kontakt|Stand)\w*\.?:|[@#/]\S+$|www\.\S+$|\)$"
)
_ENDS_NO_TITLE = ("ADJA", "APPR", "PPER", "PRF", "PWS")
_MARKED_WORDS = 4


def broken_end(sentences: Sequence[Sentence], tidied: Tidied) -> LooseEnd | None:
    """Sure if the words show it, and not only the lack of a full stop."""
    last, blocks = sentences[-1], [*tidied.blocks, *tidied.layout.unscored]
    block = max(blocks, key=lambda block: block.end, default=None)
    if block is None or block.kind != last.kind or last.kind == "quotation":
        return None
    text = tidied.between(block.start, block.end).rstrip()
    if is_finished(text) or _SIGNING_OFF.search(" ".join(last.words)):
        return None
    if last.kind == "item" and text.endswith(","):
        return None
    is_sure = last.tags[-1] in _NEEDS_MORE or runs_on(text, "A")
    if not is_sure and _is_label(last):
        return None
    is_sure |= _has_open_clause(last)
    if is_sure or (last.kind == "prose" and _lacks_its_stop(sentences)):
        start = max(len(last) - _MARKED_WORDS, 0)
        return LooseEnd("cut_off", len(sentences) - 1, start, len(last), is_sure)
    return None


def _is_label(sentence: Sentence) -> bool:
    """A name, a title or a list of results is nearly all capitals and numbers."""
    words = [word for word in sentence.words if word[0].isalnum()]
    is_phrase = sentence.tags[0] in _OPENS_PHRASE and not sentence.words[0].isupper()
    return len(words) > 1 and sum(word[0].islower() for word in words) + is_phrase < len(words) / 4


def _has_open_clause(sentence: Sentence) -> bool:
    """A subordinate clause ends in its verb, and a modal verb in second place needs another."""
    marks = [tag for tag in sentence.tags if tag in _OPENS_CLAUSE or tag[0] == "V"]
    return marks == ["VMFIN"] or (bool(marks) and marks[-1] in _OPENS_CLAUSE)


def _lacks_its_stop(sentences: Sequence[Sentence]) -> bool:
    """It is no name and no headline, and its writer closes the other sentences with a stop."""
    *others, last = sentences
    if not last.words[-1][-1].isalnum() or len(last) - 1 in last.opaque:
        return False
    stops = [is_finished(" ".join(other.words)) for other in others if other.kind == "prose"]
    if not stops:
        return not looks_like_heading(" ".join(last.words)) or last.tags[-1] in _ENDS_NO_TITLE
    return set(last.tags) != {"NE"} and sum(stops) > 0.9 * len(stops)

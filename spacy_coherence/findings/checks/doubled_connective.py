"""Two connectives in one clause that say the same: "Hingegen blieb es jedoch gleich"."""

from collections.abc import Iterator
from itertools import pairwise

from ...german.connectives import ALIKE, COORDINATING, ONLY_AT_START
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Fix, Suspect
from ..own_words import is_own
from ..phrases import Phrases
from ..writing import first_word, in_case_of

_SENSE = {phrase: sense for sense, row in enumerate(ALIKE) for phrase in row.split(", ")}
_CONNECTIVES = Phrases(", ".join(_SENSE))
_CONFIDENCE = 0.8


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for row, sentence in enumerate(text.sentences):
        found = [
            (_SENSE[phrase], Place(row, start, end))
            for phrase, start, end in _CONNECTIVES.find(sentence)
            if _connects(sentence, start, end)
        ]
        for (sense, first), (other, second) in pairwise(sorted(found)):
            is_doubled = sense == other and _share_clause(sentence, first.end, second.start)
            if is_doubled and is_own(text, first) and is_own(text, second):
                yield _suspect(text, first, second)


def _connects(sentence: Sentence, start: int, end: int) -> bool:
    word, tags = sentence.lowers[start], ["", *sentence.tags, ""]
    before, after = tags[start], tags[end + 1]
    if word in ONLY_AT_START:
        is_object = word == "darum" and any(w.startswith(("geh", "ging")) for w in sentence.lowers)
        return start == first_word(sentence) and not is_object
    if word == "daher" and (after[:1] == "$" or sentence.lowers[start - 1] == "von"):
        return False  # "Das kommt daher, dass …"
    if sentence.lowers[start : end + 1] == ["aber", "auch"]:
        return start == first_word(sentence)  # elsewhere it lists: "Äpfel aber auch Birnen"
    # "der kleine aber feine Laden", "die zudem teure Lösung"
    is_in_phrase = after.startswith("ADJ") and before in ("ART", "APPRART", "ADJA")
    return not is_in_phrase and not (word == "aber" and before == after == "ADJD")


def _share_clause(sentence: Sentence, start: int, end: int) -> bool:
    between = sentence.tags[start:end]
    is_cut = any(tag.startswith(("$", "KON", "KOU", "PREL")) for tag in between)
    return not is_cut and sum(tag.endswith("FIN") for tag in between) < 2


def _suspect(text: AnalysedText, first: Place, second: Place) -> Suspect:
    """The second goes, unless the verb needs it before itself: "Aber jedoch regnet es"."""
    written = text.words(first)[0]
    if written.lower() in COORDINATING and first.end == second.start:
        kept = in_case_of(written, " ".join(text.words(second)))
        both = Place(first.sentence, first.start, second.end)
        return Suspect(both, confidence=_CONFIDENCE, fixes=[Fix(kept)], wording="together")
    is_same = " ".join(text.words(first)).lower() == " ".join(text.words(second)).lower()
    wording = "twice" if is_same else "plain"
    return Suspect(second, confidence=_CONFIDENCE, fixes=[Fix("")], related=first, wording=wording)


_MESSAGES = {
    "en": {
        "plain": "'{related}' already says what '{words}' says. Delete one of them.",
        "twice": "'{words}' stands twice in this clause. Delete one of them.",
        "together": "'{words}' says the same twice. Write '{fix}'.",
    },
    "de": {
        "plain": "„{related}“ sagt schon, was „{words}“ sagt. Streichen Sie eines von beiden.",
        "twice": "„{words}“ steht zweimal in diesem Satzteil. Streichen Sie eines von beiden.",
        "together": "„{words}“ sagt zweimal dasselbe. Schreiben Sie „{fix}“.",
    },
}

CHECK = Check(
    "doubled_connective",
    _MESSAGES,
    _suspects,
    titles={"en": "Doubled connective", "de": "Doppelte Verknüpfung"},
    example=Example(
        "Die Mieten stiegen im Sommer. Hingegen blieben die Löhne [jedoch] gleich.",
        [""],
        "Hingegen",
    ),
)

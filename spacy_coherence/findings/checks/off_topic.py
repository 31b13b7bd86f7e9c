"""A sentence from another text, such as one left over from an earlier draft."""

from collections.abc import Iterator

import numpy as np

from ...scoring.faults import connective_of
from ..analysed import AnalysedText
from ..check import Check, Suspect, deletion
from ..messages import messages_of
from ..scale import bent, flags
from ..topics import LOG_ODDS, link_logits, nouns_by_sentence, shared_with, standing_out

_FEWEST_SENTENCES = 3
_NEARBY = 10
# A short text says each thing once, so that sound sentences stand out too.
_SHORT_TEXT, _FLOOR_IF_SHORT = 7, 0.75


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    n = len(text.utterances)
    if text.assessment is None or text.assessment.strays is None or n < _FEWEST_SENTENCES:
        return
    strays, links = text.assessment.strays, text.shared(link_logits)
    for row in np.flatnonzero(strays >= np.median(strays)).tolist():
        around = [text.sentences[r] for r in (row - 1, row + 1) if 0 <= r < n]
        # The opening sets the topic, and a heading announces another.
        if row and any(other.section == text.sentences[row].section for other in around):
            cues = standing_out(strays, row) | bent("link before", links[row - 1], LOG_ODDS)
            cues |= bent("link after", links[row], LOG_ODDS) if row < n - 1 else {}
            yield Suspect(
                text.whole(row),
                cues | flags(*_ties(text, row)),
                fixes=deletion(text, row),
                signs=[("link", row - 1), ("link", row)],
                floor=_FLOOR_IF_SHORT * (n <= _SHORT_TEXT),
            )


def _ties(text: AnalysedText, row: int) -> Iterator[str]:
    nouns, sentence, n = text.shared(nouns_by_sentence), text.sentences[row], len(text.utterances)
    own, before, after = (
        [nouns[row]],
        nouns[max(row - _NEARBY, 0) : row],
        nouns[row + 1 : row + 1 + _NEARBY],
    )
    yield f"sentences {min(n.bit_length(), 6)}"
    yield f"last {row == n - 1}"
    yield f"length {min(len(sentence) // 5, 6)}"
    yield f"shares {min(shared_with(own, before), 2)} {min(shared_with(own, after), 2)}"
    yield f"shares next door {min(shared_with(own, before[-1:] + after[:1]), 2)}"
    yield f"bypassed {min(shared_with(before[-1:], after[:1]), 2)}"
    yield f"nouns {min(len(nouns[row]), 5)}"
    yield f"connective {connective_of(text.utterances[row]) is not None}"
    yield f"quotation {text.quoted[row][0]} {text.quoted[row][-1]}"
    yield f"ends with {sentence.words[-1] if not sentence.words[-1].isalnum() else ''}"
    yield f"opens a paragraph {sentence.paragraph != text.sentences[row - 1].paragraph}"
    yield f"open pronoun {any(i == row for i, _ in text.merged.unresolved)}"


CHECK = Check("off_topic", messages_of("off_topic"), _suspects, lang=None)

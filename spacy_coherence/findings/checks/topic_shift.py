"""The seam where one text ends and another begins, with no heading between them."""

from collections.abc import Iterator

from ...scoring.faults import connective_of
from ..analysed import AnalysedText
from ..check import Check, Suspect
from ..messages import messages_of
from ..scale import bent, flags
from ..topics import LOG_ODDS, link_logits, nouns_by_sentence, shared_with, standing_out

_SHORTEST_TEXT = 2
_SIDE = 10
# So few sentences are seldom two texts.
_FEW_SENTENCES, _FLOOR_IF_FEW = 5, 0.9
# Of the links this near to each other, only the likeliest seam is a suspect.
_APART = 2


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    if text.assessment is None or text.assessment.seams is None:
        return
    seams, n = text.assessment.seams, len(text.utterances)
    for row in range(_SHORTEST_TEXT, n - _SHORTEST_TEXT + 1):
        link, last, first = row - 1, text.sentences[row - 1], text.sentences[row]
        near = seams[max(link - _APART, 0) : link + _APART + 1]
        if seams[link] < near.max() or last.section != first.section:
            continue
        nouns = text.shared(nouns_by_sentence)
        before, after = nouns[max(row - _SIDE, 0) : row], nouns[row : row + _SIDE]
        shorter = min(len(before), len(after))
        cues = standing_out(seams, link) | bent("link", text.shared(link_logits)[link], LOG_ODDS)
        cues |= bent("shared", shared_with(before, after) / shorter, (0, 0.15, 0.4, 1, 2))
        cues |= flags(
            f"shorter side {shorter.bit_length()}",
            f"paragraph {last.paragraph != first.paragraph}",
            f"connective {connective_of(text.utterances[row]) is not None}",
        )
        signs = [("link", link), ("link", link + 1)]
        floor = _FLOOR_IF_FEW * (n <= _FEW_SENTENCES)
        yield Suspect(text.whole(row), cues, related=text.whole(link), signs=signs, floor=floor)


CHECK = Check("topic_shift", messages_of("topic_shift"), _suspects, lang=None)

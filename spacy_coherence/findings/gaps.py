"""The words around a place, as the language model reads them."""

from ..score.reader.language_model import Gap
from .analysed import AnalysedText, Place


def gap_at(text: AnalysedText, place: Place, reach: tuple[int, int]) -> Gap:
    """Within the place's section. A word has at least one piece, so `reach` words are enough."""
    (row, start, end), sentences = place, text.sentences
    before, after = sentences[row].words[:start], sentences[row].words[end:]
    while row and len(before) < reach[0] and sentences[row - 1].section == sentences[row].section:
        row -= 1
        before = sentences[row].words + before
    return Gap(before, after, reach)

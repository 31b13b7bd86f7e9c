"""The words around a gap, as much of them as the proofreader can afford to read."""

from .analysed import AnalysedText, Place

_BEFORE, _MOST_BEFORE, _AFTER = 30, 56, 18


def gap_at(text: AnalysedText, place: Place, first: int) -> tuple[list[str], list[str]]:
    """The words before and after a place. They reach back to sentence `first` if that is near."""
    row = place.sentence
    words = text.sentences[row].words
    before = words[: place.start]
    for earlier in range(row - 1, -1, -1):
        more = text.sentences[earlier].words
        if earlier < row - 1 and len(before + more) > (_BEFORE, _MOST_BEFORE)[earlier >= first]:
            break
        before = more + before
    return before[-_MOST_BEFORE:], words[place.end : place.end + _AFTER]

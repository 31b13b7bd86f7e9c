"""A suggested change, and the text that it leads to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from spacy.tokens import Span

Edit = tuple[int, int, str]  # replace these characters by this text


def apply_edits(text: str, edits: Sequence[Edit], offset: int = 0) -> str:
    """`text` begins at character `offset` of the text that the edits refer to."""
    for start, end, new in sorted(edits, reverse=True):
        text = text[: max(start - offset, 0)] + new + text[end - offset :]
    return text


@dataclass(frozen=True)
class Suggestion:
    """`kind` is "move" or "reword". `gain` is what `apply()` adds to the score.

    A move has `index`, the sentence's new row. A rewording has `replacement`, its new text.
    """

    kind: str
    span: Span
    gain: float
    message: str
    index: int | None
    replacement: str | None
    _edits: list[Edit] = field(repr=False)

    def apply(self) -> str:
        """The whole text with this one change."""
        return apply_edits(self.span.doc.text, self._edits)

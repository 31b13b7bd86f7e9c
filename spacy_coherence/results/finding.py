"""A fault in a text, and the ways to mend it."""

from dataclasses import dataclass

from spacy.tokens import Span

from ..errors import CoherenceError


@dataclass(frozen=True)
class Finding:
    """`span` has the words that show the fault, and `related` those that explain it.

    `code` is stable; `message` may be reworded. `confidence` is about the share of such findings
    that are right. `replacements` are for `span`, best first; an empty one deletes it.
    """

    code: str
    message: str
    span: Span
    related: Span | None
    confidence: float
    replacements: list[str]

    def apply(self, index: int = 0) -> str:
        """The whole text with that replacement."""
        count = len(self.replacements)
        if not -count <= index < count:
            raise CoherenceError(
                f"This finding has {count} replacement{'s' * (count != 1)}, and none with the "
                f"index {index}. Look at its `replacements` first."
            )
        text = self.span.doc.text
        start, end, new = replacing(
            text, self.span.start_char, self.span.end_char, self.replacements[index]
        )
        return text[:start] + new + text[end:]

    def __str__(self) -> str:
        return self.message


def replacing(text: str, start: int, end: int, new: str) -> tuple[int, int, str]:
    """The edit for a replacement. A deletion takes the spaces on one side with it."""
    if not new:
        after, before = text[end:].lstrip(" \t"), text[:start].rstrip(" \t")
        if after[:1].strip() and len(after) < len(text) - end:
            end = len(text) - len(after)
        else:
            start = len(before)
    return start, end, new

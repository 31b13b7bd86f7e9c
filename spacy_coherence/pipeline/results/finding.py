"""A fault in a text, and the ways to mend it."""

from dataclasses import dataclass, field

from spacy.tokens import Span

from ...support.errors import CoherenceError
from ...text.rewriting import edit_for
from .suggestion import apply_edits


@dataclass(frozen=True)
class Occurrence:
    """A further place of a fault, with one replacement for each of the finding's own."""

    span: Span
    replacements: list[str]
    _characters: tuple[int, int] = field(repr=False)


@dataclass(frozen=True)
class Finding:
    """`span` has the words that show the fault, and `related` those that explain it.

    `code` is stable; `message` may be reworded. `confidence` is about the share of such findings
    that are right. `replacements` are for `span`, best first; an empty one deletes it.
    `also` has the fault's other places, such as each use of a spelling.
    """

    code: str
    message: str
    span: Span
    related: Span | None
    confidence: float
    replacements: list[str]
    # After retokenising, `span` may be wider than the words that the replacements are for.
    _characters: tuple[int, int] = field(repr=False)
    also: list[Occurrence] = field(default_factory=list)

    def apply(self, index: int = 0) -> str:
        """The whole text with that replacement, at all the finding's places."""
        count = len(self.replacements)
        if not -count <= index < count:
            raise CoherenceError(
                f"This finding has {count} replacement{'s' * (count != 1)}, and none with the "
                f"index {index}. Look at its `replacements` first."
            )
        text = self.span.doc.text
        places: list[Finding | Occurrence] = [self, *self.also]
        edits = [edit_for(text, *at._characters, at.replacements[index]) for at in places]
        return apply_edits(text, edits)

    def __str__(self) -> str:
        return self.message

"""A text as a list of sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

MIN_SENTENCES = 5
MAX_SENTENCES = 40

CLOSERS = "\"'“”‘’«»)\\]"
ENDS_SENTENCE = re.compile(rf"[.!?…][{CLOSERS}]*$")


@dataclass(frozen=True)
class Passage:
    """`name` is that of the source document, and the starts are indices into `sentences`.

    A whole document has `headings`, by the start of their sections.
    """

    name: str
    sentences: list[str]
    paragraph_starts: list[int]
    headings: dict[int, str] = field(default_factory=dict)

    @classmethod
    def from_paragraphs(cls, name: str, paragraphs: Iterable[list[str]]) -> "Passage":
        sentences: list[str] = []
        starts = []
        for paragraph in filter(None, paragraphs):
            starts.append(len(sentences))
            sentences += paragraph
        return cls(name, sentences, starts)

    @classmethod
    def from_sections(
        cls, name: str, sections: Iterable[tuple[str, list[list[str]]]], longest: int
    ) -> "Passage":
        """Headings with their paragraphs, up to the paragraph that would exceed `longest`."""
        kept: list[list[str]] = []
        headings: dict[int, str] = {}
        length = 0
        for heading, paragraphs in sections:
            for rank, paragraph in enumerate(paragraphs):
                if length + len(paragraph) > longest:
                    return replace(cls.from_paragraphs(name, kept), headings=headings)
                if heading and rank == 0:
                    headings[length] = heading
                kept.append(paragraph)
                length += len(paragraph)
        return replace(cls.from_paragraphs(name, kept), headings=headings)

    @property
    def paragraphs(self) -> list[list[str]]:
        bounds = pairwise([*self.paragraph_starts, len(self.sentences)])
        return [self.sentences[start:end] for start, end in bounds]

    @property
    def text(self) -> str:
        """As it would be typed, with an empty line after each heading and paragraph."""
        blocks = []
        for start, paragraph in zip(self.paragraph_starts, self.paragraphs, strict=True):
            blocks += [self.headings.get(start), " ".join(paragraph)]
        return "\n\n".join(filter(None, blocks))

    def pieces(self, size: int = 24) -> Iterator["Passage"]:
        """Cut a long text between paragraphs, since training on it costs its length squared."""
        paragraphs: list[list[str]] = []
        for start, paragraph in zip(self.paragraph_starts, self.paragraphs, strict=True):
            filled, left = sum(map(len, paragraphs)), len(self.sentences) - start
            if filled + len(paragraph) > size and min(filled, left) >= MIN_SENTENCES:
                yield Passage.from_paragraphs(self.name, paragraphs)
                paragraphs = []
            paragraphs.append(paragraph)
        yield Passage.from_paragraphs(self.name, paragraphs)

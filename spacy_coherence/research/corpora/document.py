"""A source document as sections of prose paragraphs, and its way into passages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from spacy.lang.de.stop_words import STOP_WORDS as GERMAN
from spacy.lang.en.stop_words import STOP_WORDS as ENGLISH

from ...text.boundaries import split_sentences
from .passage import ENDS_SENTENCE, MAX_SENTENCES, Passage

_DEBRIS = re.compile(r"[{}<>|\\]|\]\(|\]\[|\[/|\*\*|\$\$")
_FINGERPRINT_LETTERS = 60


@dataclass
class Section:
    """One without a heading goes on after something that is no prose, such as a listing."""

    heading: str = ""
    level: int = 0
    paragraphs: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Document:
    name: str
    sections: list[Section]

    @property
    def size(self) -> int:
        return sum(len(paragraph) for section in self.sections for paragraph in section.paragraphs)

    def chapters(self, level: int) -> Iterator["Document"]:
        """Cut at the headings of `level` and above."""
        starts = [i for i, s in enumerate(self.sections) if i == 0 or 0 < s.level <= level]
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True)):
            yield Document(f"{self.name}/{number}", self.sections[start:end])

    def passages(self) -> Iterator[Passage]:
        """The runs of prose. A paragraph too long for a passage is cut into several."""
        for section in self.sections:
            for run in _runs(section):
                size = MAX_SENTENCES if max(map(len, run)) <= MAX_SENTENCES else MAX_SENTENCES // 2
                paragraphs = (p[i : i + size] for p in run for i in range(0, len(p), size))
                yield Passage.from_paragraphs(self.name, paragraphs)

    def whole(self, longest: int) -> Passage:
        """All its prose, or as many of its paragraphs as make `longest` sentences."""
        sections: list[tuple[str, list[list[str]]]] = []
        for section in self.sections:
            if section.heading or not sections:
                sections.append((section.heading, []))
            sections[-1][1].extend(paragraph for run in _runs(section) for paragraph in run)
        return Passage.from_sections(self.name, sections, longest)


def _runs(section: Section) -> Iterator[list[list[str]]]:
    """Paragraphs of sentences. What is no German prose is left out, and ends the run."""
    run: list[list[str]] = []
    for paragraph in section.paragraphs:
        sentences = split_sentences(paragraph) if _is_prose(paragraph) else []
        is_complete = bool(sentences and ENDS_SENTENCE.search(sentences[-1]))
        if kept := sentences if is_complete else sentences[:-1]:
            run.append(kept)
        if run and not is_complete:
            yield run
            run = []
    if run:
        yield run


def _is_prose(paragraph: str) -> bool:
    return not _DEBRIS.search(paragraph) and not is_english(paragraph)


def is_english(text: str) -> bool:
    words = re.findall(r"\w\w+", text.lower())
    return sum(word in ENGLISH for word in words) > sum(word in GERMAN for word in words) + 1


def without_repeats(documents: Iterable[Document], seen: set[str]) -> Iterator[Document]:
    """Leave out the sections of which a third stood before, and the repeats in the others."""
    for document in documents:
        sections = []
        for section in document.sections:
            fresh = []
            for paragraph in section.paragraphs:
                key = re.sub(r"[\W\d]", "", paragraph[:200].lower())[:_FINGERPRINT_LETTERS]
                if len(key) < _FINGERPRINT_LETTERS or key not in seen:
                    fresh.append(paragraph)
                seen.add(key)
            if 3 * sum(map(len, fresh)) > 2 * sum(map(len, section.paragraphs)):
                sections.append(replace(section, paragraphs=fresh))
        if sections:
            yield Document(document.name, sections)

"""Novels, fairy tales and picture books."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from lxml import html

from ..document import Document, Section
from ..markup import flattened, html_sections, tei_body, tei_sections

_PARAGRAPHS_OF_A_CHAPTER = 150  # for novels that mark none
_FRONT_MATTER = ("Impressum", "Erklärung", "Was bisher geschah", "Vorwort")
# Today's spelling keeps ß after a long vowel. The old one had it before a vowel only then.
_LONG_VOWEL = r"(?:ei|ie|[aeä]u|gr[oöuü]|bl[oö]|st[oö]|[fb][uü]|sü|spa|[ms][aä]|fra|verga|\ba|gefä)"
_SHARP_S = re.compile(rf"((?i:{_LONG_VOWEL}|stra)ß|Schoß|Kloß|(?<![Mm]i)ß(?=[aeiouäöü]))|ß")
_OLD_TH = re.compile(
    r"(\b(?:\w*ge|weh|ab|an|auf|aus|zu|um|[Hh]aus|[Uu]nter)?[Tt])h"
    r"(?=ür|ore?[sn]?\b|ier|al(?:e[rs]?n?)?\b|[aä]t|an\b|u(?:[nte]|st)?\b|rän|eil|urm)"
)


def modernised(text: str) -> str:
    """Today's spelling for the commonest words of the old one."""
    text = _SHARP_S.sub(lambda match: match[1] or "ss", text)
    return _OLD_TH.sub(r"\1", text).replace("giebt", "gibt").replace("giebst", "gibst")


def read_web_novels(folder: Path) -> Iterator[Document]:
    """The chapters between a book's front matter and its bonus material."""
    for path in sorted(folder.glob("*/html/index.html")):
        sections = html_sections(html.document_fromstring(path.read_text("utf-8")))
        is_story = False
        for chapter in Document(path.parts[-3], sections).chapters(2):
            first = chapter.sections[0]
            if first.heading == "Bonusmaterial":
                break
            if first.level == 1:
                is_story = first.heading not in _FRONT_MATTER
            if is_story:
                yield chapter


def read_eltec(folder: Path, novels: Collection[str]) -> Iterator[Document]:
    for path in sorted(folder.glob("level1/*.xml")):
        if path.stem not in novels:
            continue
        size = _PARAGRAPHS_OF_A_CHAPTER
        chapters = (
            section.paragraphs[start : start + size]
            for section in tei_sections(tei_body(path))
            for start in range(0, len(section.paragraphs), size)
        )
        for number, chapter in enumerate(chapters):
            paragraphs = list(map(modernised, chapter))
            yield Document(f"{path.stem}/{number}", [Section(paragraphs=paragraphs)])


def read_fairy_tales(folder: Path) -> Iterator[Document]:
    text = (folder / "input/de-grimm.txt").read_text("utf-8-sig")
    for number, tale in enumerate(re.split(r"^\d+ ?[a-z]?\. .*$", text, flags=re.MULTILINE)[1:]):
        # The file breaks the line before all direct speech, also within a sentence.
        lines = re.sub(r"\s*\n\s*(?=[»a-zäöü])|(?<=[\w,;:]) *\n", " ", tale).splitlines()
        paragraphs = [modernised(flattened(line)) for line in lines if line.strip()]
        yield Document(str(number), [Section(paragraphs=paragraphs)])


def read_storybooks(folder: Path) -> Iterator[Document]:
    """A paragraph for each page, without the title before them and the credits after them."""
    for path in sorted(folder.glob("de/*.md")):
        _, *pages, credits = re.split(r"^##\s*$", path.read_text("utf-8"), flags=re.MULTILINE)
        if "License: [CC-BY]" in credits:
            yield Document(path.stem, [Section(paragraphs=[*filter(None, map(flattened, pages))])])

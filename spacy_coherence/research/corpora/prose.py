"""Readers for the corpora of plain prose. Headlines, datelines and salutations are left out."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from ...text.boundaries import split_sentences
from .passage import ENDS_SENTENCE, Passage

_SITTINGS = {"train": range(1, 33), "test": range(33, 37), "validation": range(37, 41)}
_SALUTATION = re.compile(
    r"Präsident|Kolleg|Damen|Herren|\bgeehrte|\bverehrte|\bwerte|\bliebe|\bDanke?\b", re.IGNORECASE
)
_THANKS = re.compile(r"dank|Aufmerksamkeit|Glück auf", re.IGNORECASE)
_DATELINE = re.compile(
    r"(?:^|(?<=[.!?] ))[A-ZÄÖÜ][\w.-]*(?:(?: ?/ ?|, | )[\w.-]+){0,3}? [–-] (?=[A-ZÄÖÜ\d\"])"
)
_LIFE_DATES = re.compile(r"\([^)]*(?:\* ?\d|\* ?(?:um|vor) |geboren |getauft )")


def _sentences(paragraph: str) -> list[str]:
    return split_sentences(" ".join(paragraph.replace("\xad", "").split()))


def read_encyclopedia(folder: Path) -> Iterator[Passage]:
    """The sections of Wikipedia or Klexikon articles that are stored a sentence to a line."""
    for path in sorted(folder.glob("*.txt")):
        for _, paragraphs in _encyclopedia_sections(path):
            if paragraphs:
                yield Passage.from_paragraphs(path.stem, paragraphs)


def read_articles(folder: Path, longest: int) -> Iterator[Passage]:
    """The same articles whole, with their headings, up to `longest` sentences."""
    for path in sorted(folder.glob("*.txt")):
        yield Passage.from_sections(path.stem, _encyclopedia_sections(path), longest)


def _encyclopedia_sections(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    parts = ["", *re.split(r"^(=.*)$", path.read_text("utf-8"), flags=re.MULTILINE)]
    for heading, section in zip(parts[::2], parts[1::2], strict=True):
        blocks = (block.strip() for block in section.split("\n\n"))
        yield heading.strip("= "), [_mend_lines(b) for b in blocks if ENDS_SENTENCE.search(b)]


def _mend_lines(paragraph: str) -> list[str]:
    """Undo the upstream splitter's cuts in the middle of a sentence."""
    sentences: list[str] = []
    for line in filter(None, map(str.strip, paragraph.splitlines())):
        last = sentences[-1] if sentences else ""
        is_open = not ENDS_SENTENCE.search(last)
        if last and (is_open or len(split_sentences(f"{last[-30:]} {line[:20]}")) < 2):
            sentences[-1] += f" {line}"
        else:
            sentences.append(line)
    return sentences


def read_biographies(folder: Path, longest: int = 150) -> Iterator[Passage]:
    """The first sentences of the articles that open with life dates."""
    for name, sections in groupby(read_encyclopedia(folder), key=lambda section: section.name):
        sentences = [sentence for section in sections for sentence in section.sentences]
        if _LIFE_DATES.search(sentences[0][:250]):
            yield Passage(name, [s for s in sentences if len(s) <= 1000][:longest], [0])


def read_commentaries(folder: Path) -> Iterator[Passage]:
    """The Potsdam Commentary Corpus as printed, cut into the treebank's sentences."""
    for path in sorted((folder / "syntax").glob("*.xml")):
        text = " ".join((folder / "primary-data" / f"{path.stem}.txt").read_text("utf-8").split())
        sentences, position = [], 0
        for graph in ElementTree.parse(path).getroot().iter("graph"):
            printed = ""
            for word in (terminal.attrib["word"] for terminal in graph.iter("t")):
                found = text.find(word, position, position + len(word) + 80)
                printed += word if found == position else f" {word}"
                position = found + len(word) if found >= 0 else position
            sentences.append(printed.strip())
        yield Passage(path.stem, [s for s in sentences[1:] if re.search(r"\w", s)], [0])


def read_wikinews(folder: Path) -> Iterator[Passage]:
    for path in sorted(folder.glob("*.json")):
        lines = json.loads(path.read_text("utf-8"))["originalText"].splitlines()
        prose = [_sentences(line) for line in lines if ENDS_SENTENCE.search(line.strip())]
        yield Passage.from_paragraphs(path.name.split()[0], prose)


def read_speeches(folder: Path, part: str) -> Iterator[Passage]:
    for sitting in _SITTINGS[part]:
        root = ElementTree.parse(folder / f"{19000 + sitting}-data.xml").getroot()
        for speech in root.iter("rede"):
            paragraphs = _without_courtesies(list(_spoken_paragraphs(speech)))
            yield Passage.from_paragraphs(speech.attrib["id"], paragraphs)


def _spoken_paragraphs(speech: ElementTree.Element) -> Iterator[list[str]]:
    pending = ""
    for element in speech:
        if element.tag == "name":
            return
        if element.tag == "p" and element.get("klasse") in ("J", "J_1", "O"):
            # Heckling interrupts a paragraph, even in the middle of a sentence.
            pending = f"{pending} {''.join(element.itertext())}".strip()
            if ENDS_SENTENCE.search(pending):
                yield [sentence.removeprefix("– ") for sentence in _sentences(pending)]
                pending = ""


def _without_courtesies(paragraphs: list[list[str]]) -> list[list[str]]:
    for end, courtesy in ((0, _SALUTATION), (-1, _THANKS)):
        while paragraphs and courtesy.search(paragraphs[end][end]):
            sentence = paragraphs[end][end]
            if len(sentence.split()) > 12 and not sentence.endswith("!"):
                break
            del paragraphs[end][end]
            paragraphs = [paragraph for paragraph in paragraphs if paragraph]
    return paragraphs


def read_gnad(path: Path) -> Iterator[Passage]:
    with path.open(encoding="utf-8", newline="") as file:
        for number, (_, text) in enumerate(csv.reader(file, delimiter=";", quotechar="'")):
            dateline = _DATELINE.search(text[:450])
            body = text[dateline.end() :] if dateline else text
            yield Passage.from_paragraphs(str(number), [_sentences(body)])


def read_numbered_lines(folder: Path) -> Iterator[Passage]:
    """EARTHQUAKES and ACCIDENTS: a file to a text, and a sentence after an id on each line."""
    for path in sorted(folder.iterdir()):
        rows = (line.split(maxsplit=1) for line in path.read_text("latin-1").splitlines())
        yield Passage.from_paragraphs(path.name, [[row[1].strip() for row in rows if row[1:]]])

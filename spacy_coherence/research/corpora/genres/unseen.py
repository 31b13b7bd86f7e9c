"""The sources that serve only for evaluation, beside 10kGNAD and PCC."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ....text.boundaries import split_sentences
from ..document import Document
from ..markup import flattened, tei_body, tei_sections
from ..passage import Passage


@dataclass(frozen=True)
class RatedText:
    """`rating` is native speakers' mean for the text's logic, from 0 to 6."""

    text: str
    rating: float
    is_by_large_model: bool


def read_travel_blogs(folder: Path) -> Iterator[Document]:
    """The posts, with the spaces between their tokens restored."""
    for path in sorted(folder.glob("Korpus/*/*.xml")):
        body = tei_body(path)
        for token in body.iter("w", "pc"):
            token.tail = " "
        sections = tei_sections(body)
        for section in sections:
            section.heading = _detokenised(section.heading)
            section.paragraphs = [*map(_detokenised, section.paragraphs)]
        yield Document(path.stem, sections)


def _detokenised(text: str) -> str:
    return re.sub(r" (?=[.,:;!?)\]“…])|(?<=[(\[„]) ", "", text)


def read_microtexts(folder: Path) -> Iterator[Passage]:
    for path in sorted(folder.glob("corpus/de/*.txt")):
        yield Passage.from_paragraphs(path.stem, [split_sentences(path.read_text("utf-8"))])


def read_web_paragraphs(folder: Path) -> Iterator[Passage]:
    """A passage for each line. The file does not say which lines come from one page."""
    [path] = folder.glob("txt/sources/*.de")
    for number, line in enumerate(path.read_text("utf-8").splitlines()):
        yield Passage.from_paragraphs(str(number), [split_sentences(line)])


def read_rated_summaries(folder: Path) -> list[RatedText]:
    """TextQ's machine summaries."""

    def rows(name: str) -> list[dict[str, str]]:
        [path] = folder.glob(f"*/ats-{name}_folds.csv")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, delimiter=";"))

    newer = {row["sentence"] for row in rows("new")}
    return [
        RatedText(flattened(text), float(row["sprachliche logik"]), text in newer)
        for row in rows("merged")
        if (text := row["sentence"])
    ]

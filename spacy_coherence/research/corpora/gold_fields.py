"""Ortmann's gold fields, in CoNLL-U Plus with a stack of BIO tags in the TOPF column."""

from collections.abc import Iterator
from pathlib import Path

from ...fields.scheme import LABELS, from_tags, normalised
from ...text.sentence import Field


def read_gold_fields(path: Path) -> Iterator[tuple[list[str], list[Field]]]:
    text = path.read_text("utf-8")
    columns = text.partition("\n")[0].partition("=")[2].split()
    form, topf = columns.index("FORM"), columns.index("TOPF")
    for block in text.split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line and line[0] != "#"]
        if rows:
            words = [row[form] for row in rows]
            tags = enumerate(row[topf].replace("RK", "VC").replace("_", "O") for row in rows)
            yield words, normalised((f for f in from_tags(tags) if f.label in LABELS), words)

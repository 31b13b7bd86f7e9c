"""Pandoc's prose against ours, on every LaTeX, Word and Markdown draft. It needs `pandoc`.

    spacy project run fetch
    python benchmarks/pandoc_prose.py [--show CAUSE,...]

Pandoc's sentences are those of its paragraphs with five words or more, outside tables and figures.
One is read if most of its pairs of neighbouring words stand in our sentences. Each other one gets
the cause that our reader gives, or `lost`.
"""

import argparse
import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any
from unicodedata import normalize

from spacy_coherence.formats.record import Record
from spacy_coherence.formats.records import read_document
from spacy_coherence.text.boundaries import split_sentences
from spacy_coherence.text.plain import plain_sentences
from spacy_coherence.text.tidy import Tidied

ASSETS = Path("assets")
READERS = {"tex": "latex", "docx": "docx", "md": "markdown", "qmd": "markdown"}
NO_WORDS = ("Code", "Math", "RawInline", "Cite", "Image", "Strikeout", "Note")
# Pandoc's own reading of what is no prose.
NO_PARAGRAPHS = ("Table", "Figure", "Header")
FEWEST_WORDS = 5
MOST = 0.6

Pairs = set[tuple[str, str]]


def inline_text(node: Any) -> str:
    if isinstance(node, list):
        return "".join(map(inline_text, node))
    if not isinstance(node, dict) or node["t"] in NO_WORDS:
        return ""
    if node["t"] in ("Space", "SoftBreak", "LineBreak"):
        return " "
    return node["c"] if node["t"] == "Str" else inline_text(node.get("c"))


def paragraphs(node: Any, is_note: bool = False) -> Iterator[tuple[str, bool]]:
    """Each one's text, and whether it stands in a footnote."""
    if isinstance(node, list):
        for child in node:
            yield from paragraphs(child, is_note)
    elif isinstance(node, dict) and node.get("t") not in NO_PARAGRAPHS:
        if node.get("t") in ("Para", "Plain"):
            yield inline_text(node["c"]), is_note
        yield from paragraphs(node.get("c"), is_note or node.get("t") == "Note")


def pairs_of(text: str) -> Pairs:
    """Without umlauts, since pandoc does not know all the ways to type them."""
    text = re.sub(r'"s|ß', "ss", normalize("NFKD", text).lower())
    text = re.sub(r"[\u0300-\u036f\"'’”“\xad\\{}*]|-\s*", "", text)
    return set(pairwise(re.findall(r"[a-z]{2,}", text)))


def our_parts(record: Record) -> dict[str, Pairs]:
    tidied = Tidied(record.text)
    texts: dict[str, list[str]] = {
        "read": [sentence.text for sentence in plain_sentences(tidied)],
        "checked as a text of its own": [note.text for note in record.notes],
        "another language": [tidied.between(*run) for run in tidied.foreign("de")],
        "heading": [tidied.between(b.start, b.end) for b in tidied.blocks if b.is_heading],
        "short code": re.findall(r"\{\{<.*?>\}\}", record.text, re.DOTALL),
        "named in a warning": [record.text[a:b] for a, b in tidied.skipped + tidied.layout.lost],
    }
    for block in tidied.layout.unscored:
        texts.setdefault(block.kind, []).append(record.text[block.start : block.end])
    return {cause: pairs_of(" ".join(parts)) for cause, parts in texts.items()}


def pandoc_sentences(path: Path, reader: str) -> Iterator[tuple[str, bool]]:
    command = ["pandoc", "--quiet", "--from", reader, "--to", "json", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, check=True, timeout=300)
    for text, is_note in paragraphs(json.loads(done.stdout)["blocks"]):
        for sentence in split_sentences(" ".join(text.split())):
            if len(pairs_of(sentence)) >= FEWEST_WORDS - 1:
                yield sentence, is_note


def cause_of(sentence: str, is_note: bool, parts: dict[str, Pairs]) -> str:
    pairs = pairs_of(sentence)
    shares = {cause: len(pairs & known) / len(pairs) for cause, known in parts.items()}
    best = "read" if shares["read"] >= MOST else max(shares, key=shares.__getitem__)
    if shares[best] >= MOST:
        return best
    is_divided = sum(any(pair in known for known in parts.values()) for pair in pairs)
    return "note" if is_note else "cut otherwise" if is_divided >= MOST * len(pairs) else "lost"


def main(shown: list[str]) -> None:
    counts: dict[str, Counter[str]] = {reader: Counter() for reader in READERS.values()}
    for line in (ASSETS / "drafts.jsonl").read_text("utf-8").splitlines():
        draft = json.loads(line)
        path = ASSETS / "drafts" / draft["repo"] / draft["path"]
        if not (reader := READERS.get(path.suffix[1:].lower())):
            continue
        try:
            sentences = list(pandoc_sentences(path, reader))
        except subprocess.SubprocessError:
            print(f"pandoc cannot read {path}")
            continue
        parts = our_parts(read_document(path))
        counts[reader].update(drafts=1, sentences=len(sentences))
        for sentence, is_note in sentences:
            counts[reader][cause := cause_of(sentence, is_note, parts)] += 1
            if cause in shown:
                print(f"{cause}: {path.name}: {sentence[:150]}")
    print(f"\n| | {' | '.join(counts)} |\n|{'---|' * (len(counts) + 1)}")
    for cause, _ in sum(counts.values(), Counter[str]()).most_common():
        print(f"| {cause} | {' | '.join(f'{own[cause]:,}' for own in counts.values())} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--show", default="lost", help="The causes whose sentences are printed.")
    main(parser.parse_args().show.split(","))

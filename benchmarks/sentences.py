"""F1 of sentence boundaries: ours, SoMaJo's and the bare parser's. From the project's root:

    spacy project run fetch
    pip install --target .peers somajo
    PYTHONPATH=.peers python benchmarks/sentences.py [development]

SoMaJo is under the GPL, and only a peer here. The figures are for the even documents; `development`
takes the odd ones. A boundary is known by the number of letters before it, so it does not matter on
which side a quotation mark falls. Boundaries within code and the like do not count.
"""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from xml.etree import ElementTree

import spacy
from spacy.util import minibatch

import spacy_coherence
from spacy_coherence.research.corpora.gold_fields import read_gold_fields
from spacy_coherence.text.plain import read_text

sys.path.append("tests")
from text_kinds import KINDS, unmarked

ASSETS = Path("assets")
SENTENCES_PER_DOCUMENT = 10

Ranges = list[tuple[int, int]]  # counted in letters
Document = tuple[str, Ranges]


def letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def in_a_row(sentences: list[str]) -> Ranges:
    ends = list(accumulate(map(letters, sentences)))
    return list(zip([0, *ends], ends, strict=False))


def in_letters(text: str, ranges: list[tuple[int, int]]) -> Ranges:
    return [(letters(text[:start]), letters(text[:end])) for start, end in ranges]


def detokenised(words: list[str]) -> str:
    return re.sub(r" (?=[.,:;!?)\]“«])|(?<=[(\[„»]) ", "", " ".join(words))


def commentaries(form: str) -> Iterator[Document]:
    for path in sorted(ASSETS.glob("pcc/syntax/*.xml")):
        graphs = ElementTree.parse(path).getroot().iter("graph")
        sentences = [" ".join(t.attrib["word"] for t in graph.iter("t")) for graph in graphs]
        tokens = " ".join(sentences)
        printed = (ASSETS / f"pcc/primary-data/{path.stem}.txt").read_text("utf-8")
        while letters(printed) > letters(tokens):  # the author's name, which has no tree
            printed = printed.split(maxsplit=1)[1]
        if [*filter(str.isalpha, printed)] == [*filter(str.isalpha, tokens)]:
            text = {"printed": printed, "line": " ".join(printed.split()), "tokens": tokens}
            if form != "body":
                yield text[form], in_a_row(sentences)
            else:
                body = printed.split()
                ends = accumulate(map(letters, body))
                kept = [w for w, end in zip(body, ends, strict=True) if end > letters(sentences[0])]
                yield " ".join(kept), in_a_row(sentences[1:])


def field_files(folder: str) -> Iterator[Document]:
    for path in sorted(ASSETS.glob(f"classig/gold/{folder}/*.conllup")):
        sentences = (detokenised(words) for words, _ in read_gold_fields(path))
        for batch in minibatch(sentences, SENTENCES_PER_DOCUMENT):
            yield " ".join(batch), in_a_row(batch)


def sets(part: str) -> dict[str, list[Document]]:
    gold = {
        "PCC, as printed": commentaries("printed"),
        "PCC, on one line": commentaries("line"),
        "PCC, on one line, without headlines": commentaries("body"),
        "PCC, tokenised": commentaries("tokens"),
        "Gold fields, modern": field_files("Modern"),
        "Gold fields, historical": field_files("DTA"),
    }
    kinds = (unmarked(text) for texts in KINDS.values() for text in texts)
    return {name: list(found)[part == "test" :: 2] for name, found in gold.items()} | {
        "The tests' hard kinds": [(text, in_letters(text, ranges)) for text, ranges in kinds]
    }


def ours(text: str) -> Ranges:
    return in_letters(text, [sentence[:2] for sentence in read_text(text).sentences])


def splitters() -> dict[str, Callable[[str], Ranges]]:
    from somajo import SoMaJo

    nlp = spacy_coherence.load()
    nlp.select_pipes(enable=["coherence_tidy", "tok2vec", "parser", "coherence_restore"])
    somajo = SoMaJo("de_CMC", character_offsets=True)
    parser = spacy.load("de_core_news_md", enable=["tok2vec", "parser"])

    def by_somajo(text: str) -> Ranges:
        paragraphs = re.split(r"(?<=\n\n)", text)
        return [
            (before + start, before + end)
            for (before, _), paragraph in zip(in_a_row(paragraphs), paragraphs, strict=True)
            for s in somajo.tokenize_text([paragraph])
            if s
            for start, end in in_letters(
                paragraph, [(s[0].character_offset[0], s[-1].character_offset[1])]
            )
        ]

    return {
        "`c.sentences`": ours,
        "`doc.sents`": lambda text: in_a_row([sentence.text for sentence in nlp(text).sents]),
        "SoMaJo": by_somajo,
        "Bare parser": lambda text: in_a_row([sentence.text for sentence in parser(text).sents]),
    }


def boundaries(ranges: Ranges, gold: Ranges, text: str) -> set[int]:
    edges = {edge for pair in ranges for edge in pair} - {0, letters(text)}
    return {edge for edge in edges if any(start <= edge <= end for start, end in gold)}


def f1(split: Callable[[str], Ranges], documents: list[Document]) -> float:
    right = total = 0
    for text, gold in documents:
        found, wanted = (boundaries(ranges, gold, text) for ranges in (split(text), gold))
        right += 2 * len(found & wanted)
        total += len(found) + len(wanted)
    return 100 * right / total


if __name__ == "__main__":
    compared = splitters()
    print(f"| Set | Sentences | {' | '.join(compared)} |\n|---|---|---|---|---|---|")
    for name, documents in sets(sys.argv[1] if sys.argv[1:] else "test").items():
        scores = " | ".join(f"{f1(split, documents):.1f}" for split in compared.values())
        print(f"| {name} | {sum(len(gold) for _, gold in documents)} | {scores} |")

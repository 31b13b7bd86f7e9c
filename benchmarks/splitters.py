"""Our segments beside LangChain's and Chonkie's, on the first sentences of the drafts.

pip install chonkie langchain-experimental langchain-text-splitters sentence-transformers
python benchmarks/splitters.py assets [MODEL...]

The others are told where the sentences end. One that takes no count gets the setting that comes
nearest to it.
"""

import re
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from chonkie import SemanticChunker as Chonkie
from chonkie import SentenceTransformerEmbeddings
from langchain_experimental.text_splitter import SemanticChunker
from langchain_text_splitters import RecursiveCharacterTextSplitter

import spacy_coherence
from spacy_coherence.research.evaluation.documents import (
    Splitter,
    evaluate_cuts,
    read_sources,
    splitter_of,
)

EMBEDDINGS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DRAFTS = 12
SENTENCES = 40  # of each draft
# Among the first three words. A plain list, so that our own detector is not the judge.
DANGLING = re.compile(
    r"(?i)\W*(?:\S+\s+){0,2}?(?:er|sie|ihm|ihn|ihnen|dies(?:e[mnrs]?)?|dort|auch|deshalb|daher"
    r"|jedoch|allerdings|außerdem|(?:dar?|hier)(?:bei|durch|für|zu|von|aus|auf|aufhin|nach))\b"
)

# From a sentence a line, and a number of chunks or None, to the chunks.
Peer = Callable[[str, int | None], list[str]]


def peers() -> dict[str, Peer]:
    embeddings = SentenceTransformerEmbeddings(EMBEDDINGS)
    encode = embeddings.embed_batch
    # Each text is embedded once, however many settings are tried.
    remembered = cache(lambda texts: encode(list(texts)))
    embeddings.embed_batch = lambda texts: remembered(tuple(texts))
    for_langchain = SimpleNamespace(embed_documents=embeddings.embed_batch)

    def recursive(text: str, count: int | None) -> list[str]:
        sizes = np.linspace(1, 2, 20) * len(text) / count if count else [4000]
        ways = (RecursiveCharacterTextSplitter(chunk_size=int(n), chunk_overlap=0) for n in sizes)
        return nearest((way.split_text(text) for way in ways), count)

    def semantic(text: str, count: int | None) -> list[str]:
        way = SemanticChunker(for_langchain, number_of_chunks=count, sentence_split_regex="\n")
        return way.split_text(text)

    def chonkie(text: str, count: int | None) -> list[str]:
        thresholds = np.linspace(0.01, 0.99, 20) if count else [0.8]
        ways = (Chonkie(embeddings, float(threshold), delim="\n") for threshold in thresholds)
        return nearest(([chunk.text for chunk in way.chunk(text)] for way in ways), count)

    return {"LangChain, recursive": recursive, "LangChain, semantic": semantic, "Chonkie": chonkie}


def nearest(ways: Iterable[list[str]], count: int | None) -> list[str]:
    return min(ways, key=lambda chunks: abs(len(chunks) - (count or 0)))


def as_splitter(peer: Peer, lined: Mapping[str, str]) -> Splitter:
    def split(text: str, count: int | None) -> Iterable[int]:
        end = 0
        for chunk in peer(lined[text], count):
            words = " ".join(chunk.split())
            yield (start := text.index(words, end))
            end = start + len(words)

    return split


def main() -> None:
    assets, *models = sys.argv[1:]
    drafts = [
        replace(d, sentences=d.sentences[:SENTENCES], headings=headings)
        for d in read_sources(Path(assets), "test", DRAFTS)["drafts"]
        if (headings := {row: text for row, text in d.headings.items() if 0 < row < SENTENCES})
    ]
    lined = {" ".join(draft.sentences): "\n".join(draft.sentences) for draft in drafts}
    splitters = {name: as_splitter(peer, lined) for name, peer in peers().items()}
    for model in models or ["de_fast", "de"]:
        nlp = spacy_coherence.load(model, config={"coherence": {"checks": False}})
        nlp("Es regnet. Wir bleiben zu Hause.")  # loads the weights
        splitters[model] = splitter_of(nlp)
    seconds, cuts = {}, {}
    for name, split in splitters.items():
        seconds[name] = 0.0
        for draft in drafts:
            text, count, start = " ".join(draft.sentences), len(draft.headings), time.process_time()
            cuts[name, text, None] = list(split(text, None))
            seconds[name] += time.process_time() - start
            cuts[name, text, count + 1] = list(split(text, count + 1))
    recorded = {name: lambda *call, name=name: cuts[name, *call] for name in splitters}
    table = evaluate_cuts(recorded, {"drafts": drafts})
    words = sum(len(sentence.split()) for draft in drafts for sentence in draft.sentences)
    for name, row in zip(splitters, table.rows, strict=True):
        dangling = [
            bool(DANGLING.match(text, cut))
            for (own, text, count), found in cuts.items()
            if own == name and count
            for cut in found[1:]
        ]
        table.add(row, "cuts", len(dangling))
        table.add(row, "before a dangling word (%)", 100 * float(np.mean(dangling)))
        table.add(row, "words a second", round(words / seconds[name]))
    print(table.markdown(), f"{words} words", sep="\n")


if __name__ == "__main__":
    main()

"""The protocols for whole documents: the order of paragraphs, and the cuts between sections."""

import random
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from pathlib import Path

import numpy as np
from spacy.language import Language

from ...pipeline.results.coherence import result_of
from ...score.verdicts import LOW_SCORE
from ...support.progress import progress
from ...text.lines import is_finished
from ...text.tidy import Tidied
from ...text.titles import find_titles
from ..corpora.catalogue import read_unseen, read_whole
from ..corpora.passage import Passage
from .drafts.halves import read_drafts
from .raw.study import Study
from .tables import Table

_FEWEST_PARAGRAPHS = 10
_MOST_DOCUMENTS = 40  # of a source
_LONGEST_ARTICLE = 150  # sentences

Sources = Mapping[str, Sequence[Passage]]
# From a text and a number of segments, or None, to the offsets at which they begin.
Splitter = Callable[[str, int | None], Iterable[int]]


def paragraphs(study: Study) -> list[Table]:
    return [evaluate_paragraphs(study.nlp, _sources_of(study))]


def cuts(study: Study) -> list[Table]:
    return [evaluate_cuts({"": splitter_of(study.nlp)}, _sources_of(study))]


def _sources_of(study: Study) -> Sources:
    assert study.assets
    return read_sources(study.assets, study.part, min(study.limit, _MOST_DOCUMENTS))


def read_sources(assets: Path, part: str, limit: int) -> Sources:
    drafts = read_drafts(assets / "drafts.jsonl", part)
    split = part.replace("development", "validation")
    found = {
        "drafts": (_prose_of(draft.source, draft.text) for draft in drafts),
        "travel blogs": read_unseen(assets, "travel_blogs", part, sys.maxsize),
        "Wikipedia": read_whole(assets, "wikipedia", split, _LONGEST_ARTICLE),
    }
    return {name: list(islice(documents, limit)) for name, documents in found.items()}


def _prose_of(name: str, text: str) -> Passage:
    tidied = Tidied(text)
    titles = {title.block.start: title.text for title in find_titles(tidied)}
    sections: list[tuple[str, list[list[str]]]] = [("", [])]
    for block, ranges in zip(tidied.blocks, tidied.sentences, strict=True):
        sentences = [" ".join(tidied.between(*place).split()) for place in ranges]
        if block.start in titles:
            sections.append((titles[block.start], []))
        elif sentences and not block.is_heading and is_finished(sentences[-1]):
            sections[-1][1].append(sentences)
    return Passage.from_sections(name, sections, sys.maxsize)


def evaluate_paragraphs(nlp: Language, sources: Sources) -> Table:
    def scores(paragraphs: Iterable[list[str]]) -> tuple[float | None, float]:
        result = result_of(nlp("\n\n".join(map(" ".join, paragraphs))))
        return result.score, result.scores["arrangement"]

    rng, found = random.Random(0), {}
    for name, documents in sources.items():
        texts = [d.paragraphs for d in documents if len(d.paragraph_starts) >= _FEWEST_PARAGRAPHS]
        found[name] = [[scores(t), scores(rng.sample(t, len(t)))] for t in progress(texts, name)]
    found["all"] = [pair for pairs in found.values() for pair in pairs]
    table = Table("Documents without headings, against a shuffle of their paragraphs", digits=1)
    for name, pairs in ((name, pairs) for name, pairs in found.items() if pairs):
        (real, shuffled), (own, others) = np.array(pairs).T
        table.add(name, "documents", len(pairs))
        table.add(name, "the score is higher (%)", 100 * np.mean(real > shuffled))
        table.add(name, "arrangement is higher (%)", 100 * np.mean(own > others))
        table.add(name, "shuffles under 0.5 (%)", 100 * np.mean(shuffled < 0.5))
        table.add(name, f"documents under {LOW_SCORE} (%)", 100 * np.mean(real < LOW_SCORE))
    return table


def splitter_of(nlp: Language) -> Splitter:
    scored = lru_cache(1)(lambda text: result_of(nlp(text)))
    return lambda text, count: [s.span.start_char for s in scored(text).segments(count=count)]


def evaluate_cuts(splitters: Mapping[str, Splitter], sources: Sources) -> Table:
    table = Table(
        "Cuts in documents without headings and paragraph breaks, against their writers' sections",
        note="Means over documents. F1 is without the number of sections, and the others with it.",
    )
    for source, documents in sources.items():
        documents = [document for document in documents if document.headings.keys() - {0}]
        for name, split in splitters.items() if documents else ():
            row = f"{source}: {name}" if len(splitters) > 1 else source
            figures = [_cut_figures(split, document) for document in progress(documents, row)]
            table.add(row, "documents", len(documents))
            for column, mean in zip(("exact (%)", "Pk", "F1"), np.mean(figures, 0), strict=True):
                table.add(row, column, float(mean))
    return table


def _cut_figures(split: Splitter, document: Passage) -> tuple[float, float, float]:
    text = " ".join(document.sentences)
    starts = list(accumulate((len(sentence) + 1 for sentence in document.sentences), initial=0))
    true = {starts[row] for row in document.headings} - {0}
    given, free = (set(split(text, count)) - {0} for count in (len(true) + 1, None))
    sections, segments = (np.searchsorted(sorted(c), starts[:-1], "right") for c in (true, given))
    f1 = 2 * len(true & free) / (len(true) + len(free))
    return 100 * len(true & given) / len(true), pk(sections, segments), f1


def pk(sections: np.ndarray, segments: np.ndarray) -> float:
    """How often the two disagree on whether sentences half a section apart lie in the same one."""
    gap = max(round(len(sections) / (sections[-1] + 1) / 2), 1)
    true, found = (numbers[gap:] == numbers[:-gap] for numbers in (sections, segments))
    return float(np.mean(true != found))

"""The protocols for passages that lean on what is gone, and for texts that are cut off."""

import random
import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from spacy.language import Language

from ...entities.mention import ANAPHORS
from ...pipeline.results.coherence import result_of
from ...score.document.leanings import OPENING_SENTENCES
from ...support.progress import progress
from ...text.lines import is_finished
from ..corpora.catalogue import corpora_of, read_unseen
from ..corpora.treebanks.article import Article
from ..corpora.treebanks.pcc import read_pcc
from .raw.study import Study
from .tables import Table

_LEANING = ("no_antecedent", "dangling_reference")
_PASSAGE = 4  # sentences, also of an extract
_LONGEST = 12
_DAMPING = 0.85


def openings(study: Study) -> list[Table]:
    nlp, assets = study.nlp, study.assets
    assert assets
    articles = {article.name: article for article in read_pcc(assets / "pcc")}
    leaning: list[str] = []
    extracts: tuple[list[str], list[str]] = [], []
    leads: list[str] = []  # of the commentaries whose extracts lost an antecedent
    for passage in read_unseen(assets, "pcc", study.part)[: study.limit]:
        sentences, antecedents = passage.sentences, list(_antecedents(articles[passage.name]))
        leaning += [
            " ".join(sentences[row : row + _PASSAGE])
            for row in sorted({row for row, _ in antecedents})
        ]
        kept = lexrank(sentences, _PASSAGE)
        has_lost = any(row in kept and earlier.isdisjoint(kept) for row, earlier in antecedents)
        extracts[has_lost].append(" ".join(sentences[row] for row in kept))
        leads += [" ".join(sentences[:_PASSAGE])] * has_lost
    table = Table("Texts that lean on what they lack", digits=1)
    _measure(table, "openings that lost an antecedent", nlp, leaning, _LEANING, in_first=True)
    for row, texts in _texts(study).items():
        starts = [" ".join(text[:OPENING_SENTENCES]) for text in texts]
        _measure(table, f"openings of {row}", nlp, starts, _LEANING)
    _measure(table, "extracts that lost an antecedent", nlp, extracts[True], _LEANING)
    _measure(table, "the first sentences of their commentaries", nlp, leads, _LEANING)
    _measure(table, "other extracts", nlp, extracts[False], _LEANING)
    return [table]


def ends(study: Study) -> list[Table]:
    nlp, kinds, rng = study.nlp, _texts(study), random.Random(0)
    cut = [_cut_off(" ".join(text[:_LONGEST]), rng) for texts in kinds.values() for text in texts]
    table = Table("Texts that break off", digits=1)
    _measure(table, "cut off at a random word", nlp, cut, ["cut_off"])
    for row, texts in kinds.items():
        _measure(
            table, f"ends of {row}", nlp, [" ".join(t[-_PASSAGE:]) for t in texts], ["cut_off"]
        )
    return [table]


def _texts(study: Study) -> dict[str, list[list[str]]]:
    """A web paragraph may come from the middle of its page, and so may truly lean on another."""
    assert study.assets
    found: dict[str, list[list[str]]] = {"whole texts": [], "web paragraphs": []}
    for name in corpora_of("unseen"):
        passages = read_unseen(study.assets, name, study.part)[: study.limit]
        found["web paragraphs" if name == "web" else "whole texts"] += [
            p.sentences for p in passages
        ]
    return found


def _measure(
    table: Table,
    row: str,
    nlp: Language,
    texts: Sequence[str],
    codes: Collection[str],
    in_first: bool = False,
) -> None:
    """`in_first` counts only the findings in the first sentence."""
    if not texts:
        return
    results = [result_of(doc) for doc in progress(nlp.pipe(texts), row, len(texts))]
    marked = [
        any(
            f.code in codes and not (in_first and f.span.start >= c.sentences[0].end)
            for f in c.findings
        )
        for c in results
    ]
    table.add(row, "texts", len(texts))
    table.add(row, "with a finding (%)", 100 * float(np.mean(marked)))
    table.add(row, "mean score (%)", 100 * float(np.mean([c.score for c in results if c.score])))


def _antecedents(article: Article) -> Iterator[tuple[int, set[int]]]:
    """For each pronoun or demonstrative that takes up earlier sentences alone: its own, and those.
    They are numbered as in the passage, which has neither the headline nor mere punctuation."""
    has_words = [any(re.search(r"\w", word.form) for word in s.words) for s in article.sentences]
    rows = (np.cumsum([False, *has_words[1:]]) - 1).tolist()
    for chain in article.chains:
        for number, (sentence, rank) in enumerate(chain):
            phrase = article.sentences[sentence].phrases[rank]
            earlier = {rows[before] for before, _ in chain[:number] if before}
            is_anaphor = phrase.kind in ANAPHORS or phrase.determiner == "demonstrative"
            if is_anaphor and earlier and rows[sentence] not in earlier:
                yield rows[sentence], earlier


def lexrank(sentences: Sequence[str], count: int) -> list[int]:
    """The most central sentences by continuous LexRank (Erkan & Radev 2004), in their order."""
    vectors, n = TfidfVectorizer().fit_transform(sentences), len(sentences)
    cosines = (vectors @ vectors.T).toarray() + 1e-9
    ranks = np.linalg.solve(np.eye(n) - _DAMPING * cosines / cosines.sum(axis=0), np.ones(n))
    return sorted(np.argsort(-ranks)[:count].tolist())


def _cut_off(text: str, rng: random.Random) -> str:
    """After any word that ends no sentence."""
    ends = [word.end() for word in re.finditer(r"\S+", text) if not is_finished(word[0])]
    return text[: rng.choice(ends)]

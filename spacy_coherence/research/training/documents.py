"""Training the model of whole documents, on writers' own sections and paragraphs."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from ...score.document.arrangement import Paragraphs, arrangement_columns
from ...score.document.boundaries import boundary_columns
from ...score.document.edges import EDGES, edge_cues
from ...score.document.model import FEWEST_STEPS, MOST_PARAGRAPHS, DocumentModel
from ...score.evidence import joined, wording_of
from ...score.head import Columns, Head
from ...score.models.topic import TopicLexicon
from ...support.weights import halve_precision
from ...training.heads import binary_loss, fit_head, new_head
from ..corpora.catalogue import read_whole
from ..corpora.passage import Passage

# The most documents of each corpus.
_DOCUMENTS = {
    **{"wikipedia": 500, "klexikon": 500, "wikinews": 700, "bundestag": 200},
    **dict.fromkeys(("dhd", "okfn", "codefor", "debian", "django_girls", "novels"), 500),
    **dict.fromkeys(("open_source_guide", "open_data_handbook", "crisis_management"), 500),
}
_LONGEST = 150  # sentences
_FOLDS = 3
_SHUFFLES = 3
_RIVALS = 4  # wrong steps for each true one
# How much each kind of text counts, beside a document as it was written.
_REVERSED, _COLLECTED = 0.2, 0.25

# Evidence, whether each of its rows is a case of what the head detects, and how much they count.
Examples = tuple[Columns, np.ndarray, float]


def read_documents(assets: Path, part: str, limit: int = 0) -> dict[str, list[Passage]]:
    def usable(name: str) -> Iterator[Passage]:
        return (d for d in read_whole(assets, name, part, _LONGEST) if len(d.sentences) > 5)

    return {name: list(islice(usable(name), limit or most)) for name, most in _DOCUMENTS.items()}


def train_documents(
    sources: Mapping[str, Sequence[Passage]], topics: TopicLexicon
) -> DocumentModel:
    documents = [document for source in sources.values() for document in source]
    # A large source counts for more than a small one, but not in proportion.
    weights = [
        (5000 / sum(len(d.sentences) for d in source)) ** 0.5
        for source in sources.values()
        for _ in source
    ]
    cues = [edge_cues(document.sentences) for document in documents]
    # The heads must see the edges as they are on texts that the table did not learn from.
    folds = np.arange(len(documents)) % _FOLDS
    tables = [_fit_edges(documents, cues, weights, folds != fold) for fold in range(_FOLDS)]
    sections: list[Examples] = []
    steps: list[Examples] = []
    texts: list[tuple[Paragraphs, np.ndarray | None, float]] = []
    rng = random.Random(0)
    peers = [source for source in sources.values() for _ in source]
    for document, rows, fold, weight, source in zip(
        documents, cues, folds, weights, peers, strict=True
    ):
        if has_sections(document):
            columns = boundary_columns(wording_of(document.sentences, topics), rows @ tables[fold])
            sections.append((columns, section_starts(document)[1:], weight))
        if len(starts := document.paragraph_starts[:MOST_PARAGRAPHS]) > FEWEST_STEPS:
            read = Paragraphs.read(document.paragraphs[: len(starts)], topics, tables[fold])
            steps.append((*_steps(read, rng), weight))
            texts.append((read, ~section_starts(document)[starts[1:]], weight))
            if len(collected := _collection(document, source, rng)) > FEWEST_STEPS:
                texts.append((Paragraphs.read(collected, topics, tables[fold]), None, weight))
    step = _fitted(steps, units=12, stiffness=10)
    step.bias += np.log(_RIVALS)
    orders = [example for text in texts for example in _orders(step, *text, rng)]
    edges = halve_precision(np.mean(tables, axis=0))
    return DocumentModel(edges, _fitted(sections, 16, 20), step, _fitted(orders, 8, 3))


def has_sections(document: Passage) -> bool:
    return len(document.headings.keys() - {0}) > 1


def section_starts(document: Passage) -> np.ndarray:
    return np.isin(np.arange(len(document.sentences)), [0, *document.headings])


def _fit_edges(
    documents: Sequence[Passage],
    cues: Sequence[sparse.csr_array],
    weights: Sequence[float],
    is_used: np.ndarray,
) -> np.ndarray:
    labels, importance = [], []
    for number in np.flatnonzero(is_used).tolist():
        document = documents[number]
        rows, starts = np.arange(len(document.sentences)), section_starts(document)
        opens_paragraph = np.isin(rows, document.paragraph_starts)
        labels.append([starts, np.roll(starts, -1), opens_paragraph, rows == 0, rows == rows[-1]])
        is_known = np.array([has_sections(document)] * 2 + [True] * 3)
        importance.append(np.outer(is_known, np.full(len(rows), weights[number])))
    inputs = sparse.vstack([rows for rows, used in zip(cues, is_used, strict=True) if used])
    table = np.zeros((inputs.shape[1], len(EDGES)), np.float32)
    for edge, (wanted, counts) in enumerate(
        zip(np.hstack(labels), np.hstack(importance), strict=True)
    ):
        model = LogisticRegression(C=0.15, solver="liblinear", fit_intercept=False, tol=0.01)
        table[:, edge] = model.fit(inputs, wanted, counts).coef_[0]
    return table


def _steps(paragraphs: Paragraphs, rng: random.Random) -> tuple[Columns, np.ndarray]:
    """Each true step, and some others from the same paragraph."""
    n = len(paragraphs.later)
    rows = [
        first * n + second
        for first in range(n - 1)
        for second in (
            first + 1,
            *rng.sample([i for i in range(n) if i not in (first, first + 1)], _RIVALS),
        )
    ]
    columns = {name: column[rows] for name, column in paragraphs.pairs.items()}
    return columns, np.arange(len(rows)) % (_RIVALS + 1) == 0


def _collection(
    document: Passage, source: Sequence[Passage], rng: random.Random
) -> list[list[str]]:
    """Paragraphs that have no better order: one from each section, like answers to a list of
    questions, or one from each of several documents, like a newsletter."""
    starts = dict(zip(document.paragraph_starts, document.paragraphs, strict=True))
    found = [starts[start] for start in document.headings]
    if len(found) <= FEWEST_STEPS or rng.random() < 0.5:
        others = rng.sample(source, min(len(starts), len(source), 20))
        found = [rng.choice(other.paragraphs) for other in others]
    return rng.sample(found, len(found))


def _orders(
    step: Head,
    paragraphs: Paragraphs,
    within_sections: np.ndarray | None,
    weight: float,
    rng: random.Random,
) -> Iterator[Examples]:
    """A document with and without its headings, in its own and in wrong orders. A collection has
    no sections, and no wrong order."""
    follows, n = paragraphs.follows(step), len(paragraphs.later)
    written, every_step = np.arange(n), np.ones(n - 1, bool)
    cases = [(written, every_step, False, _COLLECTED if within_sections is None else 1)]
    if within_sections is not None:
        shuffles = [np.array(rng.sample(range(n), n)) for _ in range(_SHUFFLES)]
        cases += [(order, every_step, True, 1 / _SHUFFLES) for order in shuffles]
        cases.append((written[::-1], every_step, True, _REVERSED))
        if FEWEST_STEPS <= within_sections.sum() < n - 1:
            cases += [
                (written, within_sections, False, 0.5),
                (shuffles[0], within_sections, True, 0.5),
            ]
    for order, counts, is_wrong, share in cases:
        columns = arrangement_columns(paragraphs, follows, order, counts)
        yield columns, np.array([is_wrong]), weight * share


def _fitted(examples: Sequence[Examples], units: int, stiffness: float) -> Head:
    columns = joined([columns for columns, _, _ in examples])
    labels = np.concatenate([labels for _, labels, _ in examples])
    importance = np.concatenate([np.full(len(labels), weight) for _, labels, weight in examples])
    loss = binary_loss(labels, importance)
    return fit_head(new_head(columns, units), columns, loss, stiffness=stiffness, steps=120)

"""The evaluation tasks. All are end to end, seeded, and count a tie as wrong."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..models.permutations import block_shuffles, inner_shuffles, moved, shuffles
from ..models.utterance import Discourse, Utterance
from ..ordering.metrics import bleu, kendall_tau
from ..ordering.search import search
from ..scoring.reasons import WEAK_LINK
from ..support.errors import CoherenceError
from ..support.progress import progress
from .judges import Judge, score_raw
from .statistics import auc, mean_of, paired, spearman
from .tables import Cell, Table


class Document(NamedTuple):
    name: str
    utterances: Discourse
    sentences: list[str]
    twin: Discourse | None = None  # another text on the same topic


Outcomes = Iterator[tuple[str, float]]  # by row of the table
Task = Callable[[Judge, Document, Sequence[Document], random.Random], Outcomes]


def _discrimination(orders: Callable[[int, random.Random], list[list[int]]]) -> Task:
    def task(
        judge: Judge, document: Document, _: Sequence[Document], rng: random.Random
    ) -> Outcomes:
        utterances = document.utterances
        real = judge(utterances).scores
        for order in orders(len(utterances), rng):
            other = judge([utterances[i] for i in order]).scores
            yield from ((model, real[model] > other[model]) for model in real)

    return task


def _insertion(
    judge: Judge, document: Document, _: Sequence[Document], rng: random.Random
) -> Outcomes:
    utterances = document.utterances
    real = judge(utterances).scores
    for source in range(len(utterances)):
        unbeaten = set(real)
        for target in sorted(range(len(utterances)), key=lambda target: abs(target - source))[1:]:
            other = judge(
                [utterances[i] for i in moved(range(len(utterances)), source, target)]
            ).scores
            unbeaten = {model for model in unbeaten if real[model] > other[model]}
            if not unbeaten:
                break
        yield from ((model, model in unbeaten) for model in real)


def _finds_intruder(
    judge: Judge, utterances: Discourse, intruder: Utterance, rng: random.Random
) -> Outcomes:
    place = rng.randint(1, len(utterances) - 1)
    for model, links in judge([*utterances[:place], intruder, *utterances[place:]]).links.items():
        yield (
            model,
            links[place - 1 : place + 1].min()
            < np.delete(links, [place - 1, place]).min(initial=np.inf),
        )
    yield "chance", 2 / len(utterances)


def _stranger(document: Document, corpus: Sequence[Document], rng: random.Random) -> Utterance:
    return rng.choice(
        rng.choice([other for other in corpus if other.name != document.name]).utterances
    )


def _intruder(
    judge: Judge, document: Document, corpus: Sequence[Document], rng: random.Random
) -> Outcomes:
    for _ in range(3):
        yield from _finds_intruder(
            judge, document.utterances, _stranger(document, corpus, rng), rng
        )


def _twin_intruder(
    judge: Judge, document: Document, _: Sequence[Document], rng: random.Random
) -> Outcomes:
    for _repeat in range(3):
        if document.twin:
            yield from _finds_intruder(judge, document.utterances, rng.choice(document.twin), rng)


def _raw_shuffle(
    judge: Judge, document: Document, _: Sequence[Document], rng: random.Random
) -> Outcomes:
    orders = [range(len(document.sentences)), *shuffles(len(document.sentences), rng, 4)]
    real, *others = score_raw(
        judge.nlp, [" ".join(document.sentences[i] for i in o) for o in orders]
    )
    yield from (("score", real > other) for other in others)


def _ordering(
    judge: Judge, document: Document, _: Sequence[Document], rng: random.Random
) -> Outcomes:
    key = rng.sample(range(len(document.utterances)), len(document.utterances))
    found, exact = search(judge.assessor.terms([document.utterances[i] for i in key]))
    order = [key[i] for i in found[0].order]
    yield "Kendall's τ", kendall_tau(order)
    yield "BLEU", bleu(order)
    yield "perfect matches", order == sorted(order)
    yield "searched exactly", exact


TASKS: dict[str, tuple[str, Task]] = {
    "shuffle": ("Shuffle accuracy (%)", _discrimination(shuffles)),
    "inner": (
        "Shuffle with the first and last sentence fixed (%)",
        _discrimination(inner_shuffles),
    ),
    "blocks": ("Shuffle in blocks of three (%)", _discrimination(block_shuffles)),
    "reversal": ("Reversal (%)", _discrimination(lambda n, _: [list(range(n))[::-1]])),
    "insertion": ("Insertion: exact returns (%)", _insertion),
    "intruder": ("The weakest link touches an intruder (%)", _intruder),
    "twin": ("The weakest link touches an intruder on the same topic (%)", _twin_intruder),
    "raw": ("Shuffle accuracy on joined raw text (%)", _raw_shuffle),
    "ordering": ("Ordering", _ordering),
}
TASK_NAMES = (*TASKS, "across")


def evaluate(
    judge: Judge, corpora: Mapping[str, Sequence[Document]], tasks: Sequence[str]
) -> list[Table]:
    sizes = Table("Corpora")
    for name, corpus in corpora.items():
        if len({document.name for document in corpus}) < 2:
            raise CoherenceError(
                f"'{name}' has fewer than two texts of 5 to 40 sentences. Add some."
            )
        sizes.add("documents", name, len(corpus))
        sizes.add(
            "mean sentences",
            name,
            float(np.mean([len(document.utterances) for document in corpus])),
        )
    tables = [sizes]
    for task in tasks:
        table = Table(TASKS[task][0] if task in TASKS else "Across texts")
        for name, corpus in corpora.items():
            cells = _run(task, judge, corpus, name) if task in TASKS else _across(judge, corpus)
            for row, cell in cells:
                table.add(row, name, cell)
        tables += [table] * bool(table.rows)
    return tables


def _run(
    task: str, judge: Judge, corpus: Sequence[Document], name: str
) -> Iterator[tuple[str, Cell]]:
    rng = random.Random(0)
    outcomes: defaultdict[str, defaultdict[int, list[float]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for index, document in enumerate(progress(corpus, f"{task} {name}")):
        for row, outcome in TASKS[task][1](judge, document, corpus, rng):
            outcomes[row][index].append(float(outcome))
    for row, documents in outcomes.items():
        yield row, mean_of(list(documents.values()), 1 if task == "ordering" else 100)


def _across(judge: Judge, corpus: Sequence[Document]) -> Iterator[tuple[str, Cell]]:
    """Whether one threshold serves a whole corpus."""
    rng = random.Random(0)
    verdicts: dict[str, list] = defaultdict(list)
    for document in corpus:
        utterances = document.utterances
        verdicts["real"].append(judge(utterances))
        verdicts["shuffled"].append(
            judge([utterances[i] for i in shuffles(len(utterances), rng, 1)[0]])
        )
        verdicts["unrelated"].append(judge([_stranger(document, corpus, rng) for _ in utterances]))
        verdicts["repeated"].append(judge([rng.choice(utterances)] * len(utterances)))
    lengths = np.array([len(document.utterances) for document in corpus])
    for model in judge.models:
        scores = {
            kind: np.array([v.scores[model] for v in found]) for kind, found in verdicts.items()
        }
        for kind in ("shuffled", "unrelated", "repeated"):
            yield f"{model}: AUC against {kind}", paired(auc, scores["real"], scores[kind])
        yield f"{model}: Spearman with length", paired(spearman, scores["real"], lengths)
        for kind in scores if model == "score" else ():
            quantiles = np.quantile(scores[kind], [0.1, 0.5, 0.9])
            yield f"score of {kind} texts: 10, 50, 90%", ", ".join(f"{q:.2f}" for q in quantiles)
    for kind in ("real", "shuffled") if "score" in judge.models else ():
        yield (
            f"weak links in {kind} texts (%)",
            mean_of([v.links["score"] < WEAK_LINK for v in verdicts[kind]], 100),
        )

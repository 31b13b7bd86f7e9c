"""The evidence on a text in its own order. Only nearby pairs count, so the work is linear."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..entities.detectors.repetition import Layout, Repetition, find_repetitions
from . import cohesion
from .models.link.network import Scores
from .models.link.order_features import ORDER_FEATURES
from .models.topic import TopicLexicon, TopicSimilarity

_LONGEST_BAG = 40
_STRETCH = 24


class Fault(NamedTuple):
    """`start` and `end` are token indices within the sentence."""

    code: str
    sentence: int
    start: int
    end: int


class LooseEnd(NamedTuple):
    """A fault that keeps a text from standing alone. A sound text may have one that is not sure."""

    code: str
    sentence: int
    start: int
    end: int
    is_sure: bool = True


@dataclass
class Evidence:
    order: dict[str, float]  # per link; 0 is what a random order gets
    links: dict[str, np.ndarray]
    belonging: np.ndarray  # for each sentence: how well it fits its nearest relatives
    bag_size: float
    sentences: Sequence[str] = ()
    faults: list[Fault] = field(default_factory=list)
    repetitions: list[Repetition] = field(default_factory=list)
    repeated: float = 0.0  # the share of the text that it has said before
    grid: float = 0.0  # the ranker's margin
    # The rest needs a lexicon of topics.
    cuts: dict[str, np.ndarray] = field(default_factory=dict)  # for each link
    relatives: dict[str, np.ndarray] = field(default_factory=dict)  # the same in any order
    contrast: np.ndarray | None = None  # how much the network prefers some orders to others


class Assessment(NamedTuple):
    score: float
    scores: dict[str, float]
    links: np.ndarray
    evidence: Evidence
    # Log-odds, which a scale without factors lacks.
    seams: np.ndarray | None = None  # for each link: that two texts meet there
    strays: np.ndarray | None = None  # for each sentence: that it is from another text
    fluency: np.ndarray | None = None  # for each sentence: that its words stand in a sound order
    # From the model of whole documents.
    boundaries: np.ndarray | None = None  # for each link: the chance that a section begins
    misfits: np.ndarray | None = None  # for each link: the chance that a wrong paragraph follows
    loose_ends: Sequence[LooseEnd] = ()
    kept: float = 1.0  # the share of the score that those leave


def stretches(n: int) -> list[slice]:
    """A long text is read in stretches that share one sentence."""
    count = 1 if n <= _LONGEST_BAG else -(-(n - 1) // _STRETCH)
    cuts = [(n - 1) * part // count for part in range(count + 1)]
    return [slice(first, last + 1) for first, last in pairwise(cuts)]


def weigh(opinions: Sequence[Scores]) -> Evidence:
    """What needs no parse, from the link network's scores for each of the `stretches`."""
    n = sum(len(scores.start) - 1 for scores in opinions) + 1
    parts = list(zip(stretches(n), opinions, strict=True))
    order = {
        name: sum(feature.measure(s, part.start == 0, part.stop == n) for part, s in parts)
        / (n - 1)
        for name, feature in ORDER_FEATURES.items()
    }
    belonging = np.full(n, -np.inf)
    for part, scores in parts:
        others = np.where(np.eye(len(scores.start), dtype=bool), -np.inf, 0)
        nearest = np.sort(scores.related + others)[:, 1:][:, -2:].mean(axis=1)
        belonging[part] = np.maximum(belonging[part], nearest)
    links = joined(list(map(_link_evidence, opinions)))
    links["belonging"] = np.minimum(belonging[:-1], belonging[1:])
    return Evidence(order, links, belonging, (n - 1) / len(parts) + 1)


def add_cohesion(
    evidence: Evidence,
    opinions: Sequence[Scores],
    similarities: Sequence[TopicSimilarity],
    sentences: Sequence[str],
    topics: TopicLexicon,
) -> None:
    """`opinions` and `similarities` are those of the `stretches`."""
    wording = wording_of(sentences, topics, similarities[0] if len(similarities) == 1 else None)
    evidence.cuts = wording | joined(list(map(cohesion.network_at_cuts, opinions)))
    first, *others = map(cohesion.relatives, opinions, similarities)
    evidence.relatives = joined([first, *({k: v[1:] for k, v in part.items()} for part in others)])
    evidence.contrast = np.mean(list(map(_contrast, opinions)), axis=0)


def wording_of(
    sentences: Sequence[str], topics: TopicLexicon, whole: TopicSimilarity | None = None
) -> dict[str, np.ndarray]:
    """For each link, what its two sides share. `whole` is that of a short text, if it is known."""
    cuts = []
    for chunk, own in cohesion.chunks(len(sentences)):
        found = cohesion.wording_at_cuts(whole or topics.read(sentences[chunk]))
        cuts.append({name: rows[own] for name, rows in found.items()})
    return joined(cuts)


def add_repetitions(evidence: Evidence, sentences: Sequence[str], layout: Layout | None) -> None:
    evidence.sentences, evidence.repetitions = sentences, find_repetitions(sentences, layout)
    is_repeated = np.zeros(len(sentences))
    is_repeated[[repetition.sentence for repetition in evidence.repetitions]] = 1
    evidence.links["repetition"] = is_repeated[1:]
    lengths = list(map(len, sentences))
    evidence.repeated = float(is_repeated @ lengths / sum(lengths))


def joined(parts: Sequence[Mapping[str, np.ndarray]]) -> dict[str, np.ndarray]:
    if len(parts) == 1:
        return dict(parts[0])
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _link_evidence(link: Scores) -> dict[str, np.ndarray]:
    n = len(link.start)
    steps = np.zeros((n + 1, n + 1))
    steps[:n, :n], steps[:n, n], steps[n, :n] = link.follows, link.end, link.start
    np.fill_diagonal(steps, -np.inf)
    odds = np.exp(steps - steps.max()) + 1e-30
    chosen = odds.diagonal(1)[:-1]
    rivals = np.array([odds.sum(axis=1)[: n - 1], odds.sum(axis=0)[1:n]]) - chosen
    return {
        # The log-odds of each link against its rivals' average.
        "fit": np.log(chosen * (n - 1) / (rivals + 1e-30)).mean(axis=0).clip(-8, 8),
        "direction": link.follows.diagonal(1) - link.follows.diagonal(-1),
        "related": link.related.diagonal(1),
        # Whether the sentences around the second one would do without it.
        "bypass": np.append(link.follows.diagonal(2), link.end[-2]) - link.follows.diagonal(1),
    }


def _contrast(scores: Scores) -> list[float]:
    is_pair = ~np.eye(len(scores.start), dtype=bool)
    arrays = scores.follows[is_pair], scores.before[is_pair], scores.start, scores.end
    return [array.std() for array in arrays]

"""The evidence on a text in its own order. Only nearby pairs count, so the work is linear."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..entities.merging import Merged
from ..models.link.leads import LEADS
from ..models.utterance import Discourse
from .ensemble import BagScores, Ensemble
from .faults import Fault, reference_faults, says_the_same

_LONGEST_BAG = 40
_STRETCH = 24
_REFERENCE_FAULTS = ("no_antecedent", "name_not_introduced")


@dataclass
class Evidence:
    order: dict[str, float]  # per link; 0 is what a random order gets
    links: dict[str, np.ndarray]
    belonging: np.ndarray  # for each sentence: how well it fits its nearest relatives
    best_predecessors: list[int]  # for the second sentence of each link
    faults: list[Fault]
    bag_size: float


def gather(ensemble: Ensemble, utterances: Discourse, merged: Merged) -> Evidence:
    """For two sentences or more. Longer texts are read in stretches that share one sentence."""
    n = len(utterances)
    n_stretches = 1 if n <= _LONGEST_BAG else -(-(n - 1) // _STRETCH)
    cuts = [(n - 1) * part // n_stretches for part in range(n_stretches + 1)]
    order: defaultdict[str, float] = defaultdict(float)
    links: defaultdict[str, list[np.ndarray]] = defaultdict(list)
    belonging = np.full(n, -np.inf)
    best_predecessors: list[int] = []
    mentions = [utterance.mentions for utterance in utterances]
    faults = list(reference_faults(mentions, merged))
    for first, last in pairwise(cuts):
        stretch = utterances[first : last + 1]
        analysis = ensemble.analyse(stretch)
        for name, value in _order_evidence(analysis, first == 0, last == n - 1).items():
            order[name] += value / (n - 1)
        for name, values in _link_evidence(analysis):
            links[name].append(values)
        others = np.where(np.eye(len(stretch), dtype=bool), -np.inf, 0)
        nearest = np.sort(analysis.link.related + others)[:, 1:][:, -2:].mean(axis=1)
        belonging[first : last + 1] = np.maximum(belonging[first : last + 1], nearest)
        best_predecessors += (first + (analysis.link.follows + others).argmax(axis=0)[1:]).tolist()
        faults += _repetitions(stretch, analysis, first)
    for code in _REFERENCE_FAULTS:
        order[code] = -len({fault.sentence for fault in faults if fault.code == code}) / (n - 1)
    by_link = {name: np.concatenate(parts) for name, parts in links.items()}
    _add_ordered_evidence(by_link, utterances, merged, belonging, faults)
    return Evidence(
        dict(order), by_link, belonging, best_predecessors, faults, (n - 1) / n_stretches + 1
    )


def _order_evidence(analysis: BagScores, opens: bool, closes: bool) -> dict[str, float]:
    return {
        **{name: terms.lead(opens, closes) for name, terms in analysis.models.items()},
        **{name: lead.measure(analysis.link, opens, closes) for name, lead in LEADS.items()},
    }


def _link_evidence(analysis: BagScores) -> Iterator[tuple[str, np.ndarray]]:
    link = analysis.link
    n = len(link.start)
    steps = np.block([[link.follows, link.end[:, None]], [link.start, 0]])
    np.fill_diagonal(steps, -np.inf)
    odds = np.exp(steps - steps.max()) + 1e-30
    # The log-odds of each link against its rivals' average.
    chosen = odds.diagonal(1)[:-1]
    rivals = [(odds.sum(axis=1)[: n - 1] - chosen), (odds.sum(axis=0)[1:n] - chosen)]
    yield (
        "fit",
        np.mean([np.log(chosen * (n - 1) / (rival + 1e-30)) for rival in rivals], axis=0).clip(
            -8, 8
        ),
    )
    yield "direction", link.follows.diagonal(1) - link.follows.diagonal(-1)
    yield "rival_lead", steps[:n, 1:n].max(axis=0) - link.follows.diagonal(1)
    yield "related", link.related.diagonal(1)
    same, part, near = (analysis.overlap[kind].diagonal(1) for kind in ("same", "part", "near"))
    yield "no_carry_over", (same + part < 0.02) & (near < 0.25)


def _repetitions(stretch: Discourse, analysis: BagScores, offset: int) -> Iterator[Fault]:
    same = analysis.overlap["same"]
    is_bare = np.array([not utterance.profile.traits[0] for utterance in stretch])
    suspects = np.triu((np.minimum(same, same.T) > 0.7) | (is_bare & is_bare[:, None]), 1)
    for later in np.flatnonzero(suspects.any(axis=0)).tolist():
        if any(
            says_the_same(stretch[i], stretch[later])
            for i in np.flatnonzero(suspects[:, later]).tolist()
        ):
            yield Fault("repetition", offset + later, 0, len(stretch[later].sentence))


def _add_ordered_evidence(
    links: dict[str, np.ndarray],
    utterances: Discourse,
    merged: Merged,
    belonging: np.ndarray,
    faults: list[Fault],
) -> None:
    shares_entity = np.array([not set(a).isdisjoint(b) for a, b in pairwise(merged.entities)])
    links["no_carry_over"] &= ~shares_entity
    links["belonging"] = np.minimum(belonging[:-1], belonging[1:])
    for code in (*_REFERENCE_FAULTS, "repetition"):
        links[code] = np.zeros(len(utterances) - 1)
    for fault in faults:
        if fault.sentence:
            links[fault.code][fault.sentence - 1] = 1

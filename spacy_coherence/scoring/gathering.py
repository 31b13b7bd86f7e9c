"""All evidence on a parsed text: that of the link network, the papers' models and the chains."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..entities.merging import Merged
from ..models.utterance import Discourse
from .chains import carry_over
from .ensemble import BagScores, Ensemble
from .evidence import Evidence, add_cohesion, joined, stretches, weigh
from .faults import Fault, reference_faults, says_the_same

_REFERENCE_FAULTS = ("no_antecedent", "name_not_introduced")


def gather(ensemble: Ensemble, utterances: Discourse, merged: Merged) -> Evidence:
    """For two sentences or more."""
    n = len(utterances)
    parts = [(part, ensemble.analyse(utterances[part])) for part in stretches(n)]
    opinions = [analysis.link for _, analysis in parts]
    evidence = weigh(opinions)
    if topics := ensemble.link.lexicon.topics:
        similarities = [analysis.similarity for _, analysis in parts if analysis.similarity]
        add_cohesion(evidence, opinions, similarities, [u.text for u in utterances], topics)
    for name in ensemble.others:
        leads = (found.models[name].lead(part.start == 0, part.stop == n) for part, found in parts)
        evidence.order[name] = sum(leads) / (n - 1)
    mentions = [utterance.mentions for utterance in utterances]
    evidence.faults += reference_faults(mentions, merged)
    for part, analysis in parts:
        evidence.faults += _repetitions(utterances[part], analysis, part.start)
    _count_faults(evidence)
    evidence.links |= joined([_lack_of_overlap(analysis) for _, analysis in parts])
    evidence.links["no_carry_over"] &= [set(a).isdisjoint(b) for a, b in pairwise(merged.entities)]
    carried, expected = carry_over(mentions, merged.entities)
    evidence.links |= carried
    evidence.order |= {name: carried[name].mean() - expected[name] for name in carried}
    evidence.grid, evidence.order["grid"] = ensemble.grid.score_and_lead(mentions, merged.entities)
    return evidence


def _lack_of_overlap(analysis: BagScores) -> dict[str, np.ndarray]:
    same, part, near = (analysis.overlap[kind].diagonal(1) for kind in ("same", "part", "near"))
    return {"no_carry_over": (same + part < 0.02) & (near < 0.25)}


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


def _count_faults(evidence: Evidence) -> None:
    n = len(evidence.belonging)
    marks = {code: np.zeros(n) for code in (*_REFERENCE_FAULTS, "repetition")}
    for fault in evidence.faults:
        marks[fault.code][fault.sentence] = 1
    evidence.links |= {code: marked[1:] for code, marked in marks.items()}
    evidence.order |= {code: -marks[code].sum() / (n - 1) for code in _REFERENCE_FAULTS}

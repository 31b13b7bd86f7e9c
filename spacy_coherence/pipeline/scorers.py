"""The figures that `entity_merger` and `coherence` give to `nlp.evaluate`, from 0 to 1."""

import random
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from ..entities.metrics import METRICS, Chains, coreference_counts, precision_recall_f
from ..score.assessor import Assessor
from ..score.models.permutations import shuffles
from ..score.models.utterance import Discourse, Utterance


def score_chains(documents: Iterable[tuple[Chains, Chains]]) -> dict[str, Any]:
    """Gold and predicted chains, pooled. The overall figures are the means of the metrics."""
    counts = [coreference_counts(key, response) for key, response in documents]
    if not counts:
        return dict.fromkeys(("merger_p", "merger_r", "merger_f", "merger_per_type"))
    figures = precision_recall_f(np.sum(counts, axis=0))
    overall = {f"merger_{k}": v for k, v in zip("prf", figures.mean(axis=1).tolist(), strict=True)}
    by_metric = (dict(zip("prf", column, strict=True)) for column in figures.T.tolist())
    return overall | {"merger_per_type": dict(zip(METRICS, by_metric, strict=True))}


def shuffle_accuracy(assessor: Assessor, texts: Iterable[Discourse]) -> float | None:
    """How often a text scores above its shuffles, as a mean over texts. A tie counts half."""
    rng, shares = random.Random(0), []
    for text in texts:
        if len(text) > 1:
            # The numbers of paragraphs and sections would give the real order away.
            plain = [
                Utterance(replace(u.sentence, paragraph=0, section=0), u.mentions) for u in text
            ]
            real = assessor.assess(plain).score
            orders = shuffles(len(plain), rng)
            others = np.array([assessor.assess([plain[i] for i in o]).score for o in orders])
            shares.append((1 + np.sign(real - others).mean()) / 2)
    return fmean(shares) if shares else None

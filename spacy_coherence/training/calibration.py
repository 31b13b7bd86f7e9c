"""Fitting the mix of the models, and the scales of `score` and `links`, on held-out texts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..score.calibration import Calibration
from ..score.chains import CARRIED
from ..score.evidence import Evidence
from ..score.factors import Factors
from ..score.models.fluency import Fluency
from ..score.models.link.order_features import ORDER_FEATURES
from ..score.reader.reader import JUDGEMENTS
from .contrast_sets import ContrastSet
from .factors import fit_factors
from .heads import signed_logistic

QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)
# The share of sound links that the scale assumes; the rest are displaced, foreign or repeated.
_LINK_KINDS = {"real": 0.67, "displaced": 0.16, "foreign": 0.16, "repeated": 0.01}
_LINK_FAULTS = ("no_antecedent", "name_not_introduced", "repetition")
_LINK_MERITS = ("fit", "related", "belonging", *CARRIED, *JUDGEMENTS)


class _LinkScale(NamedTuple):
    weights: dict[str, float]
    means: dict[str, float]
    intercept: float
    paragraph_bonus: float


def calibrate(
    contrasts: Sequence[ContrastSet], start: Factors | None = None, fluency: Fluency | None = None
) -> Calibration:
    weights = fit_order(contrasts, list(contrasts[0].real.order))

    def mix(evidence: Evidence) -> float:
        return sum(weight * evidence.order[name] for name, weight in weights.items())

    scale = fit_factors(contrasts, mix, start, fluency)
    calibration = Calibration(weights, scale, *fit_links(contrasts), {})
    unseen = [contrast for contrast in contrasts if contrast.is_held_out]
    calibration.quantiles = quantiles(calibration, unseen or contrasts)
    return calibration


def quantiles(
    calibration: Calibration,
    contrasts: Sequence[ContrastSet],
    kinds: Sequence[str] = ("real", "shuffled", "unrelated"),
) -> dict[str, list[float]]:
    texts = {
        "real": [contrast.real for contrast in contrasts],
        "shuffled": [contrast.shuffled[0][0] for contrast in contrasts],
        "unrelated": [contrast.salad for contrast in contrasts],
    }
    return {
        kind: np.quantile([calibration.judge(e).score for e in texts[kind]], QUANTILES).tolist()
        for kind in kinds
    }


def fit_order(contrasts: Sequence[ContrastSet], names: Sequence[str]) -> dict[str, float]:
    pairs = [(c, other) for c in contrasts for other in (*(e for e, _ in c.shuffled), *c.disturbed)]
    leads = [[c.real.order[name] - other.order[name] for name in names] for c, other in pairs]
    differences = np.array(leads) * [[other.bag_size - 1] for _, other in pairs]
    free = [name for name, feature in ORDER_FEATURES.items() if not feature.is_merit]
    floors = [None if name in free else 0 for name in names]
    importance = np.array([contrast.importance for contrast, _ in pairs])
    weights = signed_logistic(differences, np.ones(len(pairs)), importance, floors)
    return dict(zip(names, weights.tolist(), strict=True))


def _links_by_kind(contrast: ContrastSet) -> Iterator[tuple[str, Evidence, np.ndarray | slice]]:
    yield "real", contrast.real, ~contrast.crosses
    yield "paragraph", contrast.real, contrast.crosses
    shuffled, order = contrast.shuffled[0]
    yield "displaced", shuffled, np.diff(order) != 1
    intruded, place = contrast.intruded
    yield "foreign", intruded, slice(max(place - 1, 0), place + 1)
    for echoed, link in contrast.echoed:
        yield "repeated", echoed, slice(link, link + 1)


def fit_links(contrasts: Sequence[ContrastSet]) -> _LinkScale:
    names = [name for name in (*_LINK_MERITS, *_LINK_FAULTS) if name in contrasts[0].real.links]
    parts = {kind: [np.zeros((0, len(names)))] for kind in (*_LINK_KINDS, "paragraph")}
    for contrast in contrasts:
        for kind, evidence, chosen in _links_by_kind(contrast):
            parts[kind].append(np.array([evidence.links[name][chosen] for name in names]).T)
    rows = {kind: np.vstack(found) for kind, found in parts.items()}
    if len(rows["real"]) < len(rows["paragraph"]):
        # Texts with a paragraph for nearly every sentence say nothing about paragraphs.
        rows["real"] = np.vstack([rows["real"], rows["paragraph"]])
        rows["paragraph"] = rows["paragraph"][:0]
    means = rows["real"].mean(axis=0)
    signs = np.array([-1 if name in _LINK_FAULTS else 1 for name in names])
    inputs = (np.vstack([rows[kind] for kind in _LINK_KINDS]) - means) * signs
    sizes = np.array([len(rows[kind]) for kind in _LINK_KINDS])
    shares = np.array(list(_LINK_KINDS.values()))
    *weights, intercept = signed_logistic(
        np.c_[inputs, np.ones(len(inputs))],
        np.repeat([1, -1, -1, -1], sizes),
        np.repeat(shares / sizes.clip(1), sizes) * sizes.sum(),
        [*[0] * len(names), None],
    ).tolist()
    weights = (signs * weights).tolist()
    bonus = (means - rows["paragraph"].mean(axis=0)) @ weights if len(rows["paragraph"]) else 0.0
    return _LinkScale(
        dict(zip(names, weights, strict=True)),
        dict(zip(names, means.tolist(), strict=True)),
        intercept,
        max(float(bonus), 0.0),
    )

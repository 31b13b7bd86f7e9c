"""Fitting the mix of the models, and the scales of `score` and `links`, on held-out texts."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression

from ..entities.merging import merge
from ..models.link.leads import LEADS
from ..models.permutations import block_shuffles, moved, shuffles
from ..models.utterance import Discourse
from ..progress import progress
from ..scoring.assessor import Calibration, credibility, length_basis
from ..scoring.ensemble import Ensemble
from ..scoring.evidence import Evidence, gather

QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)
_LONGEST = 40
_ODDS_OF_BELONGING = 4
# The share of sound links that the scale assumes; the rest are displaced, foreign or repeated.
_LINK_KINDS = {"real": 0.5, "displaced": 0.24, "foreign": 0.24, "repeated": 0.02}
_LINK_FAULTS = ("no_antecedent", "name_not_introduced", "repetition")
_LINK_EVIDENCE = ("fit", "related", "belonging", *_LINK_FAULTS)


class _Sample(NamedTuple):
    """A real text and its corruptions."""

    real: Evidence
    shuffled: list[Evidence]
    disturbed: list[Evidence]  # in blocks, or by one move
    unrelated: Evidence
    links: list[tuple[str, np.ndarray]]  # by kind, and "paragraph" for real ones that cross one


def calibrate(
    ensemble: Ensemble, texts: Sequence[Discourse], genres: Sequence[str] = ()
) -> Calibration:
    """The texts have two or more sentences. `genres` names that of each, if they differ."""
    rng = random.Random(0)
    texts = [text[:_LONGEST] for text in texts]
    # Openings of every length keep the scale right for short texts.
    openings = [text[: rng.randint(2, min(len(text), 8))] for text in texts]
    samples = [
        _sample(ensemble, text, texts, rng) for text in progress([*texts, *openings], "calibration")
    ]
    whole = samples[: len(texts)]
    order_weights = _fit_order(whole)
    calibration = Calibration(
        order_weights, [0, 0, 0], [], _fit_topic(samples), *_fit_links(whole), {}
    )
    calibration.length_curve = _fit_length(calibration, whole, samples[len(texts) :])
    calibration.order_logit = _fit_order_logit(calibration, whole)
    if genres:
        _level_lengths(calibration, [sample.real for sample in whole], genres)
        calibration.order_logit = _fit_order_logit(calibration, whole)
    kinds = {
        "real": [sample.real for sample in whole],
        "shuffled": [other for sample in whole for other in sample.shuffled],
        "unrelated": [sample.unrelated for sample in whole],
    }
    for kind, members in kinds.items():
        calibration.quantiles[kind] = np.quantile(
            list(map(calibration.score, members)), QUANTILES
        ).tolist()
    return calibration


def _sample(
    ensemble: Ensemble, text: Discourse, texts: Sequence[Discourse], rng: random.Random
) -> _Sample:
    def evidence(utterances: Discourse) -> Evidence:
        return gather(ensemble, utterances, merge([utterance.mentions for utterance in utterances]))

    def links(found: Evidence) -> np.ndarray:
        return np.array([found.links[name] for name in _LINK_EVIDENCE]).T

    n = len(text)
    real = evidence(text)
    orders = shuffles(n, rng, 4)
    shuffled = [evidence([text[i] for i in order]) for order in orders]
    milder = [
        *block_shuffles(n, rng, 3),
        *(moved(range(n), *rng.sample(range(n), 2)) for _ in range(3)),
    ]
    disturbed = [evidence([text[i] for i in order]) for order in milder]
    crosses = np.diff([utterance.sentence.paragraph for utterance in text]) != 0
    found = [("real", links(real)[~crosses]), ("paragraph", links(real)[crosses])]
    found.append(("displaced", links(shuffled[0])[np.diff(orders[0]) != 1]))
    place = rng.randint(1, n)
    intruded = evidence([*text[:place], rng.choice(rng.choice(texts)), *text[place:]])
    found.append(("foreign", links(intruded)[place - 1 : place + 1]))
    if rng.random() < 0.2:
        echoed = evidence([*text[:place], rng.choice(text[:place][-2:]), *text[place:]])
        found.append(("repeated", links(echoed)[place - 1 : place]))
    return _Sample(
        real, shuffled, disturbed, evidence([rng.choice(rng.choice(texts)) for _ in text]), found
    )


def _fit_order(samples: Sequence[_Sample]) -> dict[str, float]:
    names = list(samples[0].real.order)
    differences = np.array(
        [
            [(sample.real.order[name] - other.order[name]) * (other.bag_size - 1) for name in names]
            for sample in samples
            for other in (*sample.shuffled, *sample.disturbed)
        ]
    )
    signs = [int(name not in LEADS or LEADS[name].is_merit) for name in names]
    weights = _signed_logistic(
        differences, np.ones(len(differences)), np.ones(len(differences)), signs
    )
    return dict(zip(names, weights.tolist(), strict=True))


def _fit_length(
    calibration: Calibration, whole: Sequence[_Sample], openings: Sequence[_Sample]
) -> list[float]:
    """The log of the mix's mean for real texts, as a smooth function of their length."""
    real = [sample.real for sample in (*whole, *openings)]
    basis = np.array([length_basis(evidence.bag_size) for evidence in real])
    strengths = np.array(list(map(calibration.strength, real)))
    scale = max(strengths.mean(), 1e-3)

    def error(curve: np.ndarray) -> float:
        # Poisson's quasi-likelihood: it is convex, and its optimum matches the means.
        logs = basis @ curve
        return (np.exp(logs) - logs * strengths / scale).mean() + 1e-3 * curve[1:] @ curve[1:]

    curve = minimize(error, np.zeros(3), bounds=[(-5, 5)] * 3).x
    return (curve + np.array([np.log(scale), 0, 0])).tolist()


def _level_lengths(
    calibration: Calibration, real: Sequence[Evidence], genres: Sequence[str]
) -> None:
    """Tilt the length curve until, within a genre, scores do not go with length.

    Genres differ in both length and score, which hides that trend from a fit over all of them.
    """
    groups = [
        [e for e, own in zip(real, genres, strict=True) if own == genre] for genre in set(genres)
    ]
    pivot = np.log(np.median([evidence.bag_size for evidence in real]))
    level, slope, bend = calibration.length_curve

    def tilted(tilt: float) -> Calibration:
        return replace(calibration, length_curve=[float(level - tilt * pivot), slope + tilt, bend])

    def trend(tilt: float) -> float:
        score = tilted(tilt).score
        return abs(
            np.nanmean(
                [spearmanr([(e.bag_size, score(e)) for e in group]).statistic for group in groups]
            )
        )

    calibration.length_curve = tilted(
        min(np.linspace(-0.4, 0.4, 41).tolist(), key=trend)
    ).length_curve


def _fit_topic(samples: Sequence[_Sample]) -> list[float]:
    real = np.concatenate([sample.real.belonging for sample in samples])
    foreign = np.concatenate([sample.unrelated.belonging for sample in samples])
    slope, intercept = _logistic(np.c_[real], np.c_[foreign])
    return [max(slope, 0.0), intercept + float(np.log(_ODDS_OF_BELONGING))]


def _fit_order_logit(calibration: Calibration, samples: Sequence[_Sample]) -> list[float]:
    found = [evidence for sample in samples for evidence in (sample.real, sample.shuffled[0])]
    inputs = np.array([np.array([calibration.strength(e), 1]) * credibility(e) for e in found])
    labels = np.resize([1, -1], len(found))
    slope, intercept = _signed_logistic(inputs, labels, np.ones(len(found)), [1, 0]).tolist()
    # Whatever the data, a better order must score higher.
    return [max(slope, 0.1), intercept]


def _fit_links(
    samples: Sequence[_Sample],
) -> tuple[dict[str, float], dict[str, float], float, float]:
    empty = np.zeros((0, len(_LINK_EVIDENCE)))
    rows = {
        kind: np.vstack(
            [empty, *(links for s in samples for name, links in s.links if name == kind)]
        )
        for kind in (*_LINK_KINDS, "paragraph")
    }
    if len(rows["real"]) < len(rows["paragraph"]):
        # Texts with a paragraph for nearly every sentence say nothing about paragraphs.
        rows["real"], rows["paragraph"] = np.vstack([rows["real"], rows["paragraph"]]), empty
    means = rows["real"].mean(axis=0)
    inputs = np.vstack([rows[kind] for kind in _LINK_KINDS]) - means
    sizes = np.array([len(rows[kind]) for kind in _LINK_KINDS])
    importance = (
        np.repeat(np.array(list(_LINK_KINDS.values())) / sizes.clip(1), sizes) * sizes.sum()
    )
    labels = np.repeat([1, -1, -1, -1], sizes)
    signs = [-1 if name in _LINK_FAULTS else 1 for name in _LINK_EVIDENCE]
    *weights, intercept = _signed_logistic(
        np.c_[inputs, np.ones(len(inputs))], labels, importance, [*signs, 0]
    ).tolist()
    bonus = (
        float((means - rows["paragraph"].mean(axis=0)) @ weights) if len(rows["paragraph"]) else 0.0
    )
    return (
        dict(zip(_LINK_EVIDENCE, weights, strict=True)),
        dict(zip(_LINK_EVIDENCE, means.tolist(), strict=True)),
        intercept,
        max(bonus, 0.0),
    )


def _logistic(positives: np.ndarray, negatives: np.ndarray) -> list[float]:
    labels = [1] * len(positives) + [0] * len(negatives)
    model = LogisticRegression(class_weight="balanced").fit(
        np.vstack([positives, negatives]), labels
    )
    return [*model.coef_[0].tolist(), float(model.intercept_[0])]


def _signed_logistic(
    inputs: np.ndarray, labels: np.ndarray, importance: np.ndarray, signs: Sequence[int]
) -> np.ndarray:
    """Logistic regression in which a fault can only lower a score and a merit only raise it."""
    scale = np.sqrt((inputs**2).mean(axis=0)).clip(1e-6)
    margins = inputs / scale * labels[:, None]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        errors = -margins @ weights
        value = importance @ np.logaddexp(0, errors) + weights @ weights
        return value, -(importance * expit(errors)) @ margins + 2 * weights

    bounds = [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in signs]
    return (
        minimize(loss, np.zeros(len(signs)), jac=True, bounds=bounds, method="L-BFGS-B").x / scale
    )

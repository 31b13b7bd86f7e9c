"""Fitting the factors of the score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ..score import factors
from ..score.chains import CARRIED
from ..score.evidence import Evidence, joined
from ..score.factors import Factors, Threshold, Tuning
from ..score.head import Columns, Head
from ..score.models.fluency import Fluency
from .contrast_sets import ContrastSet
from .heads import Loss, binary_loss, choice_loss, fit_head, new_head

# A false alarm costs more than a miss, and texts of other kinds mislead the heads more often than
# those that they were fitted on. These were chosen on the unseen sources' odd documents.
FOR_ANY_PROSE = {
    # Steep for a long text, whose shuffles must fall below it even where it seems to have a seam.
    "disorder": Threshold(0.55, 1.9, 4.0, 12),
    "salad": Threshold(1.55, 1.7, 1.35, 1.5),
    # High and steep: a shuffle hides a seam, so any doubt about one lets shuffles win. Higher
    # for a long text, which moves on to other topics.
    "seam": Threshold(3.4, -3, 6.0, 1.5),
}
FOR_ONE_DOMAIN = {
    "disorder": Threshold(0.2, 1.2, 3.0, 8),
    "salad": Threshold(0.7, 1.3, 1.3, 1.5),
    "seam": Threshold(0.5, 0, 1.8, 1.5),
}
# In log-odds for each word, and with words in the place of links.
_DISFLUENCY = Threshold(0.2, 0.4, 22, 10)
_TUNING = Tuning(
    # A heading announces a change of topic. That makes a seam less likely, there and nearby.
    heading_discounts=[2, 4, 6, 4, 2],
    # A single sentence is a stray, and no text.
    chance_by_side=[0, 1e-13, 0.15, 0.55, 1],
    links_for_full_chance=6,
    # Two sound texts in a row are less damaged than a shuffled one.
    least_unity=0.2,
    # A tenth of a text said twice leaves 0.53 of its score, and a third 0.09.
    repetition_power=6,
)
_UNITS = {"disorder": 0, "salad": 6, "seam": 24, "stray": 16}
# A better order always scores higher, and an entity that carries over always speaks against a seam.
_CEILINGS = {"lead": -0.02, **dict.fromkeys(CARRIED, -0.05)}
_LENGTHS = (5, 7, 10, 14, 20, 28, 41, 55)
# One stray sentence does not make two texts.
_SHARE_WITH_A_STRAY = 0.3
_STIFFNESS = 9.0


class Task(NamedTuple):
    columns: Columns
    loss: Loss


def fit_factors(
    contrasts: Sequence[ContrastSet],
    mix: Callable[[Evidence], float],
    start: Factors | None = None,
    fluency: Fluency | None = None,
) -> Factors:
    """The contrasts of unseen sources, if there are any, set how sure each head may be."""
    tasks: Mapping[str, Callable[[Sequence[ContrastSet]], Task]] = {
        "disorder": lambda contrasts: _disorder(contrasts, mix),
        "salad": _salad,
        "seam": _seam,
        "stray": _stray,
    }
    heads = {name: _fitted(name, task_of, contrasts, start) for name, task_of in tasks.items()}
    thresholds = FOR_ANY_PROSE if any(c.is_held_out for c in contrasts) else FOR_ONE_DOMAIN
    fluency = fluency or (start.fluency if start else None)
    return Factors(heads, thresholds | {"disfluency": _DISFLUENCY}, _TUNING, fluency)


def refit_disorder(
    start: Factors, contrasts: Sequence[ContrastSet], mix: Callable[[Evidence], float]
) -> Factors:
    head = _fitted("disorder", lambda some: _disorder(some, mix), contrasts, start)
    return replace(start, heads=start.heads | {"disorder": head})


def _fitted(
    name: str,
    task_of: Callable[[Sequence[ContrastSet]], Task],
    contrasts: Sequence[ContrastSet],
    start: Factors | None,
) -> Head:
    # A few texts must be able to move the heads, too.
    stiffness = _STIFFNESS * min(1, 0.1 + len(contrasts) / 2000)
    columns, loss = task_of(contrasts)
    head = start.heads[name] if start else new_head(columns, _UNITS[name])
    head = fit_head(head, columns, loss, stiffness=stiffness, ceilings=_CEILINGS)
    unseen = [contrast for contrast in contrasts if contrast.is_held_out]
    return _levelled(head, task_of(unseen)) if unseen else head


def _disorder(contrasts: Sequence[ContrastSet], mix: Callable[[Evidence], float]) -> Task:
    texts = (found for c in contrasts for found in (c.real, c.shuffled[0][0]))
    return _paired([factors.disorder_columns(found, mix(found)) for found in texts], contrasts)


def _salad(contrasts: Sequence[ContrastSet]) -> Task:
    texts = (found for c in contrasts for found in (c.real, c.salad))
    return _paired(list(map(factors.salad_columns, texts)), contrasts)


def _paired(rows: Sequence[Columns], contrasts: Sequence[ContrastSet]) -> Task:
    """`rows` has each real text, and then its damaged version."""
    importance = np.repeat([contrast.importance for contrast in contrasts], 2)
    return Task(joined(rows), binary_loss(np.tile([0, 1], len(contrasts)), importance))


def _seam(contrasts: Sequence[ContrastSet]) -> Task:
    texts = [
        (found, seam, contrast.importance * share)
        for contrast in contrasts
        for found, seam, share in [
            (contrast.real, -1, 1),
            (contrast.intruded[0], -1, _SHARE_WITH_A_STRAY),
            *((*text, 1) for text in contrast.joined),
        ]
        if len(found.belonging) > 3
    ]
    texts = texts or [(contrasts[0].real, -1, 0.0)]
    sizes = np.array([len(found.belonging) - 1 for found, _, _ in texts])
    seams, importance = (np.array([text[place] for text in texts]) for place in (1, 2))
    # Joined texts are longer, which must be no sign of a seam.
    groups = np.searchsorted(_LENGTHS, sizes + 1, side="right") * 2 + (seams >= 0)
    totals = np.bincount(groups, importance, 2 * len(_LENGTHS) + 2)
    importance = importance * (np.sqrt(totals[groups ^ 1] / (totals[groups] + 1e-9)))
    # A seam was put at one of the inner links, each as likely as any other.
    prior = np.concatenate([[-30, *[-np.log(max(n - 2, 1))] * (n - 2), -30][:n] for n in sizes])
    choice = choice_loss(sizes, seams, importance)
    columns = joined([factors.seam_columns(found) for found, _, _ in texts])
    return Task(columns, lambda logits: choice(logits + prior))


def _stray(contrasts: Sequence[ContrastSet]) -> Task:
    texts = [
        (*text, contrast.importance)
        for contrast in contrasts
        for text in ((contrast.real, -1), contrast.intruded)
    ]
    labels = np.concatenate([np.arange(len(found.belonging)) == i for found, i, _ in texts])
    importance = np.concatenate([np.full(len(found.belonging), w) for found, _, w in texts])
    columns = joined([factors.stray_columns(found) for found, _, _ in texts])
    return Task(columns, binary_loss(labels, importance))


def _levelled(head: Head, task: Task) -> Head:
    logits = head(task.columns)
    best = minimize(
        lambda x: task.loss(x[0] * logits + x[1])[0], [1, 0], bounds=[(0.3, 1), (-2, 2)]
    )
    slope, shift = best.x
    return replace(
        head,
        linear=head.linear * slope,
        output=head.output * slope,
        bias=float(head.bias * slope + shift),
    )

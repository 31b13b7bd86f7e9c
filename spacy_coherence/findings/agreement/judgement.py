"""How likely each pronoun is to be wrong, and which form would be right."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np

from ...entities.nouns import packed, unpacked
from ...score.reader.language_model import Gap
from ...support.weights import State
from ..analysed import AnalysedText, Place
from ..check import MIN_CONFIDENCE, Cues
from ..gaps import gap_at
from ..network import CueNetwork
from ..scale import Scale, bent, flags
from .antecedents import Antecedents
from .checked import checked_pronouns
from .context import Context
from .cues import Rival, rivals_of
from .forms import Pronoun

NEIGHBOUR, NO_PERSON = "beside an agreeing noun", "without its person"
_LOGITS = (-9, -6, -4, -2, 0, 2, 4, 7)
_MARGINS = (-9, -5, -2, 0, 1.5, 3, 5, 8)
_LOG_CHANCES = (-8, -4, -2, -0.7, 0)
# Word pieces before and after. A relative pronoun's noun is in its own sentence.
_REACH, _RELATIVE_REACH = (56, 20), (32, 14)


class Judge(NamedTuple):
    """`forms` is the lexicon of `Antecedents`.

    `network` gives a rival's log-odds of being right, and `proofread` revises them by the
    language model's. For each sort of pronoun, `thresholds` has the one's and the other's
    log-odds from which it is reported. The other tuned numbers are in `limits`.
    """

    forms: dict[str, str]
    network: CueNetwork
    proofread: Scale | None
    thresholds: dict[str, list[float]]
    limits: dict[str, float]

    def to_state(self) -> State:
        return {
            "forms": packed(self.forms),
            "network": self.network.to_state(),
            "proofread": self.proofread and vars(self.proofread),
            "thresholds": self.thresholds,
            "limits": self.limits,
        }

    @classmethod
    def from_state(cls, state: State) -> "Judge":
        proofread = Scale(**state["proofread"]) if state["proofread"] else None
        return cls(
            unpacked(state["forms"]),
            CueNetwork(**state["network"]),
            proofread,
            state["thresholds"],
            state["limits"],
        )


class Doubt(NamedTuple):
    """`chances` has that of each rival to be the right form, the likeliest first."""

    row: int
    pronoun: Pronoun
    rivals: list[Rival]
    chances: list[float]
    is_sure: bool  # enough to offer the first rival as a fix

    @property
    def place(self) -> Place:
        return Place.of_word(self.row, self.pronoun.position)


def doubts(antecedents: Antecedents, judge: Judge) -> Iterator[Doubt]:
    text, limits = antecedents.text, judge.limits
    size = sum(map(len, text.sentences))
    shortness = float(np.interp(size, (limits["short up to"], limits["long from"]), (1, 0)))
    sure = limits["fix"] + shortness * (limits["short fix"] - limits["fix"])
    # At a threshold, the confidence is the least one that is shown.
    shown = log(MIN_CONFIDENCE / (limits["ceiling"] - MIN_CONFIDENCE))
    for row, pronouns in enumerate(text.shared(checked_pronouns)):
        for pronoun in pronouns:
            context = Context(antecedents, row, pronoun)
            rivals = rivals_of(context)
            odds = np.exp(_excess(context, rivals, judge, shortness) + shown)
            order = np.argsort(-odds, kind="stable").tolist()
            chances = (odds[order] / (1 + odds.sum())).tolist()
            yield Doubt(row, pronoun, [rivals[n] for n in order], chances, chances[0] >= sure)


def _excess(context: Context, rivals: list[Rival], judge: Judge, shortness: float) -> np.ndarray:
    """How far each rival's log-odds lie above the threshold."""
    pronoun, model, limits = context.pronoun, context.text.language_model, judge.limits
    sorts = [pronoun.sort, *[NEIGHBOUR] * context.has_agreeing_neighbour()]
    sorts += [NO_PERSON] * context.lacks_its_person()
    plain, proofread = np.sum([judge.thresholds[sort] for sort in sorts], axis=0)
    logits = [judge.network.logit(rival.cues) for rival in rivals]
    excess = np.array(logits) - plain + shortness * limits["short"]
    if model is None or judge.proofread is None:
        return excess
    read = model.fill(gap_for(context.text, context.row, pronoun), pronoun.choices)
    fitted = np.array([*map(judge.proofread.logit, proofread_cues(pronoun, logits, read))])
    blended = fitted + limits["margin share"] * (read[1:] - read[0] - fitted)
    if pronoun.sort != "es":
        blended += shortness * limits["short proofread"]
    return np.maximum(blended - proofread, excess - limits["veto"])


def gap_for(text: AnalysedText, row: int, pronoun: Pronoun) -> Gap:
    reach = _RELATIVE_REACH if pronoun.kind == "relative" else _REACH
    return gap_at(text, Place.of_word(row, pronoun.position), reach)


def proofread_cues(pronoun: Pronoun, logits: list[float], read: np.ndarray) -> Iterator[Cues]:
    """For each rival, what the network and the language model say of it.

    `read` has the log-chance of each of the pronoun's `choices`.
    """
    (own, *others), kind = read.tolist(), pronoun.sort
    for form, logit, chance in zip(pronoun.rivals, logits, others, strict=True):
        yield (
            bent("network", logit, _LOGITS)
            | bent("margin", chance - own, _MARGINS)
            | bent("rival", chance, _LOG_CHANCES)
            | bent(f"{kind} network", logit, (-6, 0, 6))
            | bent(f"{kind} margin", chance - own, (-6, 0, 6))
            | flags(f"kind={kind}", f"to es={form == 'es'}")
        )

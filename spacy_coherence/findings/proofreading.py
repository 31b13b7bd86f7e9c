"""The proofreader's say on the suspects: which it reads, and the cues that it gives them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .analysed import AnalysedText
from .check import Check, Suspect
from .proofreader import Proofreader

# Below this logit the default check is sure enough that nothing is wrong.
LEAST_SUSPICION = -4.5
# Word pieces for each word of the text, and at least a page's worth. Five seconds read 2,500.
_PIECES_PER_WORD = 5
_PAGE = 400
_PRIOR_WEIGHT = 0.5
_LARGEST_LEAD = 8.0


class Case(NamedTuple):
    check: Check
    suspect: Suspect
    logit: float  # without the proofreader


def scale_name(code: str) -> str:
    return f"{code}, proofread"


def proofread(
    text: AnalysedText, cases: Sequence[Case], proofreader: Proofreader
) -> dict[int, Suspect]:
    """By index, the suspects that were read, with new cues and their fixes in a new order."""
    words = sum(word[0].isalnum() for sentence in text.sentences for word in sentence.words)
    budget = _PIECES_PER_WORD * max(words, _PAGE)
    asked = {}
    for index in sorted(range(len(cases)), key=lambda index: -cases[index].logit):
        check, suspect, logit = cases[index]
        if check.probe and logit > LEAST_SUSPICION:
            probe = check.probe(text, suspect)
            budget -= proofreader.size(probe)
            if budget < 0:
                break
            asked[index] = probe
    answers = proofreader.weigh(list(asked.values())) if asked else []
    return {i: _revised(cases[i], leads) for i, leads in zip(asked, answers, strict=True)}


def _revised(case: Case, leads: np.ndarray) -> Suspect:
    fixes = case.suspect.fixes
    merits = _PRIOR_WEIGHT * np.array([fix.prior for fix in fixes]) + leads
    ranking = np.argsort(-merits, kind="stable").tolist()
    lead = float(np.clip(leads[ranking[0]], -_LARGEST_LEAD, _LARGEST_LEAD))
    cues = {"logit": case.logit, "gap": lead}
    return replace(case.suspect, cues=cues, fixes=[fixes[index] for index in ranking])

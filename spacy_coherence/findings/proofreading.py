"""The proofreader's say on the suspects: which it reads, and the cues that it gives them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .analysed import AnalysedText
from .check import Check, Suspect
from .proofreader import Proofreader
from .scale import flags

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
        if check.probes and logit > LEAST_SUSPICION:
            probes = check.probes(text, suspect)
            budget -= sum(map(proofreader.size, probes.values()))
            if budget < 0:
                break
            asked[index] = probes
    probes_in_turn = [probe for probes in asked.values() for probe in probes.values()]
    answers = iter(proofreader.weigh(probes_in_turn) if asked else ())
    return {
        index: _revised(cases[index], {name: next(answers) for name in probes})
        for index, probes in asked.items()
    }


def _revised(case: Case, leads: dict[str, np.ndarray]) -> Suspect:
    fixes = list(case.suspect.fixes)
    merits = _PRIOR_WEIGHT * np.array([fix.prior for fix in fixes]) + sum(leads.values())
    ranking = np.argsort(-merits, kind="stable").tolist()
    cues = {"logit": case.logit}
    for name, lead in leads.items():
        best = lead[ranking[0] if len(lead) > 1 else 0]
        cues[name] = float(np.clip(best, -_LARGEST_LEAD, _LARGEST_LEAD))
        cues |= flags(f"{name} for {case.suspect.wording}")
    return replace(case.suspect, cues=cues, fixes=[fixes[index] for index in ranking])

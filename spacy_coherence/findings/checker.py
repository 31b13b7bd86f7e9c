"""From the checks' suspects to findings."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import asdict, replace

from scipy.special import expit

from ..support.errors import CoherenceError
from ..support.weights import State
from .analysed import AnalysedText, Place
from .check import Check, Finding, Suspect
from .messages import LANGUAGES
from .proofreader import Proofreader
from .proofreading import Case, proofread, scale_name
from .registry import CHECKS
from .scale import Scale
from .writing import joined

WEIGHTS = "findings.zip"
MIN_CONFIDENCE = 0.5
_MOST_QUOTED = 7
# A further replacement is offered if it is at most this much less likely, in log-chance.
_RUNNER_UP = 2.0

Accused = tuple[Check, Suspect]


def check_settings(messages: str, min_confidence: float) -> None:
    if messages not in LANGUAGES:
        raise CoherenceError(
            f"There are no messages in {messages!r}. Choose from: {', '.join(LANGUAGES)}."
        )
    if not 0 <= min_confidence <= 1:
        raise CoherenceError(f"min_confidence must be from 0 to 1, not {min_confidence}.")


class Checker:
    """All that the checks have learned: a scale for each code."""

    def __init__(self, scales: Mapping[str, Scale]) -> None:
        self.scales = scales

    def find(
        self,
        text: AnalysedText,
        *,
        messages: str = "en",
        min_confidence: float = MIN_CONFIDENCE,
        proofreader: Proofreader | None = None,
    ) -> list[Finding]:
        """In text order, one for each fault."""
        if not text.utterances:
            return []
        accused = list(self._accused(text, proofreader))
        # The setting only takes findings away: none takes the place of one that it hides.
        sure = [pair for pair in accused if pair[1].confidence >= MIN_CONFIDENCE]
        unsure = [pair for pair in accused if pair[1].confidence < MIN_CONFIDENCE]
        findings = [
            _finding(text, check, suspect, messages)
            for check, suspect in _one_for_each_fault(text, sure, unsure)
            if suspect.confidence >= min_confidence
        ]
        return sorted(findings, key=lambda finding: finding.place)

    def _accused(self, text: AnalysedText, proofreader: Proofreader | None) -> Iterator[Accused]:
        cases = []
        for code, check in CHECKS.items():
            for suspect in check.suspects(text) if check.lang in (None, text.lang) else ():
                if not suspect.cues:
                    yield check, suspect
                elif code in self.scales:
                    cases.append(Case(check, suspect, self.scales[code].logit(suspect.cues)))
        revised = proofread(text, cases, proofreader) if proofreader else {}
        for index, (check, suspect, logit) in enumerate(cases):
            scale = self.scales[check.code]
            if index in revised and scale_name(check.code) in self.scales:
                suspect, scale = revised[index], self.scales[scale_name(check.code)]
                logit = scale.logit(suspect.cues)
            if (confidence := float(expit(logit))) >= max(scale.floor, suspect.floor):
                yield check, replace(suspect, confidence=confidence)

    def to_state(self) -> State:
        return {"scales": {name: asdict(scale) for name, scale in self.scales.items()}}

    @classmethod
    def from_state(cls, state: State) -> "Checker":
        return cls({name: Scale(**scale) for name, scale in state["scales"].items()})


def _one_for_each_fault(text: AnalysedText, *ranks: list[Accused]) -> Iterator[Accused]:
    def precedence(pair: Accused) -> tuple[bool, float]:
        """A fault of a whole sentence explains those of its words."""
        return pair[1].place != text.whole(pair[1].place.sentence), -pair[1].confidence

    taken: defaultdict[int, list[Place]] = defaultdict(list)
    signs: set[Hashable] = set()
    for check, suspect in (pair for rank in ranks for pair in sorted(rank, key=precedence)):
        row, start, end = suspect.place
        overlaps = any(start < other.end and other.start < end for other in taken[row])
        if not overlaps and signs.isdisjoint(suspect.signs):
            taken[row].append(suspect.place)
            signs.update(suspect.signs)
            yield check, suspect


def _finding(text: AnalysedText, check: Check, suspect: Suspect, language: str) -> Finding:
    def quote(place: Place | None) -> str:
        words = text.words(place) if place else []
        while len(words) > 1 and words[-1] in (".", '"'):
            words.pop()
        return joined(words[:_MOST_QUOTED]) + " …" * (len(words) > _MOST_QUOTED)

    fixes = [fix for fix in suspect.fixes if fix.prior >= suspect.fixes[0].prior - _RUNNER_UP]
    replacements = [fix.replacement for fix in fixes]
    related = (fixes and fixes[0].related) or suspect.related
    fix, other = [*replacements, "", ""][:2]
    templates = check.messages.get(language) or next(iter(check.messages.values()))
    message = templates[suspect.wording].format(
        words=quote(suspect.place), related=quote(related), fix=fix, other=other
    )
    return Finding(check.code, message, suspect.place, related, suspect.confidence, replacements)

"""From the checks' suspects to findings."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import asdict, replace
from functools import cache

from ..support import weights
from ..support.errors import CoherenceError
from ..support.weights import State
from .analysed import AnalysedText, Place
from .check import MIN_CONFIDENCE, Check, Finding, Suspect
from .registry import Selection
from .scale import Scale
from .writing import joined

WEIGHTS = "findings.zip"
LANGUAGES = ("en", "de")
_MOST_QUOTED = 7

Accused = tuple[Check, Suspect]


def check_settings(messages: str, min_confidence: float) -> None:
    if messages not in LANGUAGES:
        raise CoherenceError(
            f"There are no messages in {messages!r}. Choose from: {', '.join(LANGUAGES)}."
        )
    if not 0 <= min_confidence <= 1:
        raise CoherenceError(f"min_confidence must be from 0 to 1, not {min_confidence}.")


class Checker:
    """All that the checks have learned, under their versioned names."""

    def __init__(self, scales: Mapping[str, Scale]) -> None:
        self.scales = scales

    def find(
        self,
        text: AnalysedText,
        *,
        selection: Selection,
        messages: str = "en",
        min_confidence: float = MIN_CONFIDENCE,
    ) -> list[Finding]:
        """In text order, one for each fault."""
        if not text.utterances:
            return []
        accused = [
            (check, suspect)
            for check, suspect in self._accused(text, selection.checks)
            if not any(selection.spares(joined(text.words(p))) for p in _places(suspect))
        ]
        # The setting only takes findings away: none takes the place of one that it hides.
        sure = [pair for pair in accused if pair[1].confidence >= MIN_CONFIDENCE]
        unsure = [pair for pair in accused if pair[1].confidence < MIN_CONFIDENCE]
        findings = [
            _finding(text, check, suspect, messages)
            for check, suspect in _one_for_each_fault(text, sure, unsure)
            if suspect.confidence >= min_confidence
        ]
        return sorted(findings, key=lambda finding: finding.place)

    def _accused(self, text: AnalysedText, checks: list[Check]) -> Iterator[Accused]:
        for check in checks:
            if check.lang not in (None, text.lang):
                continue
            for suspect in check.suspects(text):
                if check.learning is None:
                    yield check, suspect
                    continue
                scale = self._scale(check.weights_name)
                if (confidence := scale.confidence(suspect.cues)) >= scale.floor:
                    yield check, replace(suspect, confidence=confidence)

    def _scale(self, name: str) -> Scale:
        """Stored weights for a check that has since been corrected give way to the shipped ones."""
        if name in self.scales:
            return self.scales[name]
        if self is _shipped():
            raise CoherenceError(
                f"There are no weights for the check '{name}'. Train them with `spacy project run "
                "train-checks`, or name the check in the setting `ignore`."
            )
        return _shipped()._scale(name)

    def to_state(self) -> State:
        return {"checks": {name: asdict(scale) for name, scale in self.scales.items()}}

    @classmethod
    def from_state(cls, state: State) -> "Checker":
        return cls({name: Scale(**scale) for name, scale in state.get("checks", {}).items()})


@cache
def _shipped() -> Checker:
    return Checker.from_state(weights.read(weights.SHIPPED / WEIGHTS))


def _places(suspect: Suspect) -> list[Place]:
    return [suspect.place, *suspect.also]


def _one_for_each_fault(text: AnalysedText, *ranks: list[Accused]) -> Iterator[Accused]:
    def precedence(pair: Accused) -> tuple[bool, float]:
        """A fault of whole sentences explains those of their words."""
        first = text.parts(pair[1].place)[0]
        return first != text.whole(first.sentence), -pair[1].confidence

    taken: defaultdict[int, list[Place]] = defaultdict(list)
    signs: set[Hashable] = set()
    for check, suspect in (pair for rank in ranks for pair in sorted(rank, key=precedence)):
        overlaps = any(
            start < other.end and other.start < end
            for row, start, end in text.parts(suspect.place)
            for other in taken[row]
        )
        if not overlaps and signs.isdisjoint(suspect.signs):
            for part in (part for place in _places(suspect) for part in text.parts(place)):
                taken[part.sentence].append(part)
            signs.update(suspect.signs)
            yield check, suspect


def _finding(text: AnalysedText, check: Check, suspect: Suspect, language: str) -> Finding:
    def quote(place: Place | None) -> str:
        words = text.words(place) if place else []
        while len(words) > 1 and words[-1] in (".", '"'):
            words.pop()
        return joined(words[:_MOST_QUOTED]) + " …" * (len(words) > _MOST_QUOTED)

    fixes, related = suspect.fixes, suspect.related
    replacements = [fix.replacement for fix in fixes]
    templates = check.messages.get(language) or next(iter(check.messages.values()))
    message = templates[suspect.wording].format(
        words=quote(suspect.place),
        related=quote(related),
        fix="".join(replacements[:1]),
        hint=suspect.hint,
        count=len(_places(suspect)),
    )
    also = [(place, [fix.also[n] for fix in fixes]) for n, place in enumerate(suspect.also)]
    place, confidence, in_heading = suspect.place, suspect.confidence, suspect.in_heading
    return Finding(check.code, message, place, related, confidence, replacements, also, in_heading)

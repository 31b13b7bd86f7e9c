"""From the checks' findings, which count words, to the stored ones, which count characters."""

from collections.abc import Sequence

from ..findings.analysed import AnalysedText, Place
from ..findings.check import Finding
from ..results.record import Offsets, StoredResult


def describe_findings(
    offsets: Offsets, text: AnalysedText, findings: Sequence[Finding]
) -> StoredResult:
    def at(place: Place | None) -> list[int]:
        if place is None:
            return []
        parts = [offsets.of_words(text.utterances[row], a, b) for row, a, b in text.parts(place)]
        return [parts[0][0], parts[-1][1]]

    return {
        "findings": [
            [f.code, f.message, at(f.place), at(f.related), float(f.confidence), f.replacements]
            for f in findings
        ],
        "also": [[[*at(place), new] for place, new in f.also] for f in findings],
    }

"""From the checks' findings, which count words, to the stored ones, which count characters."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from ..findings.analysed import AnalysedText, Place
from ..findings.check import Finding
from ..text.rewriting import Rewriter
from .results.record import Offsets, StoredResult
from .silence import Silence


def describe_findings(
    offsets: Offsets,
    text: AnalysedText,
    findings: Sequence[Finding],
    rewriter: Rewriter,
    silence: Silence,
) -> StoredResult:
    """With the replacements as they must be written among the text's markup."""
    tidied, at = rewriter.tidied, partial(characters_of, offsets, text)

    def is_shown(code: str, place: Place) -> bool:
        start = at(place)[0]
        is_left_out = silence.covers(code, start) or tidied.is_foreign(start, text.lang)
        return not (is_left_out or _flags_opaque_word(text, place))

    rows, further = [], []
    for f in (finding for finding in findings if not _flags_opaque_word(text, finding.place)):
        places = [p for p in [(f.place, f.replacements), *f.also] if is_shown(f.code, p[0])]
        if not places:
            continue
        written = [[rewriter.replacement(*at(p), new) for new in fixes] for p, fixes in places]
        # A fix is made at all its places or not at all. A lesser one takes no better one's rank.
        count = len(list(takewhile(lambda fix: None not in fix, zip(*written, strict=True))))
        related = list(at(f.related)) if f.related else []
        message, confidence = tidied.revealed(f.message), float(f.confidence)
        rows.append(
            [f.code, message, list(at(places[0][0])), related, confidence, written[0][:count]]
        )
        others = zip(places[1:], written[1:], strict=True)
        also = [[*at(place), fixes[:count]] for (place, _), fixes in others]
        if f.in_heading and count:
            edits = rewriter.in_headings(f.in_heading)
            also += [[a, b, [new]] for a, b, new in edits if not silence.covers(f.code, a)]
        further.append(sorted(also))
    return {"findings": rows, "also": further}


def characters_of(offsets: Offsets, text: AnalysedText, place: Place) -> tuple[int, int]:
    parts = [offsets.of_words(text.utterances[row], a, b) for row, a, b in text.parts(place)]
    return parts[0][0], parts[-1][1]


def _flags_opaque_word(text: AnalysedText, place: Place) -> bool:
    """A whole sentence may well hold one."""
    row, start, end = part = text.parts(place)[0]
    opaque = text.utterances[row].sentence.opaque
    return part != text.whole(row) and not opaque.isdisjoint(range(start, end))

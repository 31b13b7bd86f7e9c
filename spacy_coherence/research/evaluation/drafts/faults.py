"""How many real faults are found."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from spacy.language import Language

from ....pipeline.results.coherence import result_of
from ....support.errors import CoherenceError
from ....support.progress import progress
from ..tables import Table
from .halves import half_of, read_lines

_KEYS = ("text", "start", "end", "replacement", "kind", "source")
# A finding about a whole sentence, or of another kind, does not show the writer these faults.
_CODES = {
    "agreement": ("wrong_pronoun",),
    "unclear reference": ("wrong_pronoun", "no_antecedent"),
    "connective": ("doubled_connective", "open_pair"),
    "tense": ("tense_shift",),
}


def evaluate_faults(nlp: Language, file: Path, part: str) -> list[Table]:
    faults = [f for f in read_lines(file, _KEYS) if part in ("all", half_of(f["source"]))]
    if not faults:
        raise CoherenceError(f"{file} has no fault in the part '{part}'. Try --part all.")
    outcomes = defaultdict(list)
    for fault in progress(faults, "faults"):
        if not 0 <= fault["start"] < fault["end"] <= len(fault["text"]):
            raise CoherenceError(f"A fault from {fault['source']} lies outside its text in {file}.")
        offered = _replacements_at(fault, result_of(nlp(fault["text"])).to_dict()["findings"])
        kind, marker = fault["kind"], fault.get("marked_by")
        for row in (kind, f"{kind}, marked by {marker}") if marker else (kind,):
            outcomes[row].append((offered, fault["replacement"]))
    table = Table(
        "Real faults that are found",
        note="'Mended': the first replacement is the one that was made. 'Otherwise': it is not.",
        digits=1,
    )
    for row, pairs in sorted(outcomes.items()):
        found = [(offered, made) for offered, made in pairs if offered is not None]
        table.add(row, "faults", len(pairs))
        table.add(row, "found", len(found))
        table.add(row, "found (%)", 100 * len(found) / len(pairs))
        table.add(row, "mended", sum(offered[:1] == [made] for offered, made in found))
        table.add(row, "otherwise", sum(offered[:1] not in ([], [made]) for offered, made in found))
    return [table]


def _replacements_at(fault: dict[str, Any], findings: list[dict[str, Any]]) -> list[str] | None:
    """None if no finding of the fault's kind has a place there."""
    for finding in findings:
        if finding["code"] in _CODES.get(fault["kind"], (finding["code"],)):
            for place in (finding, *finding.get("also", ())):
                if place["start"] < fault["end"] and fault["start"] < place["end"]:
                    return place["replacements"]
    return None

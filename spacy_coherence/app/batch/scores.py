"""The columns that `score` adds to a record, in each format."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...formats.record import Record
from ...formats.writers import OTHER, row_writer
from .local import Scored

_PLACE = {"source": str, "line": int}
_FOR_PARQUET = {"score": float, "coverage": float, "coherence": str}
_SUMMARY = {
    "score": float,
    "sentences": int,
    "weak_links": int,
    "weakest_link": float,
    "weakest_sentence": str,
    "warnings": str,
    "coverage": float,
    "findings": int,
}


def write_scores(
    results: Iterable[Scored],
    path: Path | None,
    format: str,
    like: Record | None,
    *,
    is_shard: bool = False,
) -> None:
    """A bad record is left out, but for a row of Parquet, which stays with nulls."""
    if format == "parquet":
        ours = _FOR_PARQUET if is_shard else _PLACE | _FOR_PARQUET
    elif format in ("csv", "tsv", "xlsx"):
        ours = _PLACE | _SUMMARY | ({} if format == "xlsx" else {OTHER: str})
    else:
        ours = {}
    with row_writer(path, format, like, ours) as write:
        for record, result in results:
            if record.error and (format != "parquet" or record.line is None):
                continue
            if record.is_extracted and format in ("json", "jsonl", "parquet"):
                # The offsets are into this text, which the user does not have.
                record = replace(record, columns={"text": record.text})
            values = {"source": record.source, "line": record.line, **result}
            if format == "parquet":
                values["coherence"] = json.dumps(result) if result else None
            elif ours:
                values |= _summary(record.text, result)
            write(record, {name: values.get(name) for name in ours} or values)


def sentence_of(text: str, result: dict[str, Any], index: int) -> str:
    offsets = result["sentences"][index]
    return " ".join(text[offsets["start"] : offsets["end"]].split())


def _summary(text: str, result: dict[str, Any]) -> dict[str, Any]:
    weakest = min(result["links"], key=lambda link: link["score"], default=None)
    return {
        "sentences": len(result["sentences"]),
        "weak_links": sum(link["is_weak"] for link in result["links"]),
        "weakest_link": weakest and weakest["score"],
        "weakest_sentence": weakest and sentence_of(text, result, weakest["after"]),
        "warnings": " ".join(warning["code"] for warning in result["warnings"]),
        "findings": len(result["findings"]) if "findings" in result else None,
    }

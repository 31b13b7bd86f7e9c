"""The table that `score` shows in a terminal."""

import shutil
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ...formats.record import Record
from ...formats.terminal import visible
from ...pipeline.results.verdict import verdict_of
from ...score.verdicts import FACTORS, LOW_SCORE
from ..batch.local import Scored
from ..batch.scores import sentence_of

_MOST_SHOWN = 60


def write_table(results: Iterable[Scored], file: TextIO) -> None:
    """A whole file is shown sentence by sentence. A row of a corpus gets its weak places only."""
    width = max(shutil.get_terminal_size((100, 0)).columns, 40)
    for record, result in results:
        print(visible(" ".join(_headline(record, result).splitlines())), file=file)
        for prefix, text in _details(record, result):
            lines = textwrap.wrap(visible(text), width - len(prefix))
            print(prefix + f"\n{' ' * len(prefix)}".join(lines), file=file)
        file.flush()


def _is_low(result: dict[str, Any]) -> bool:
    return result["score"] is not None and result["score"] < LOW_SCORE


def _headline(record: Record, result: dict[str, Any]) -> str:
    n, weak = len(result["sentences"]), sum(link["is_weak"] for link in result["links"])
    counts = [f"{n} sentence{'s' * (n != 1)}"]
    # The fault of a low score may lie in no single link, so none is not worth a mention.
    if weak or not _is_low(result):
        counts.append(f"{weak} weak link{'s' * (weak != 1)}")
    score = "no score" if result["score"] is None else f"score {result['score']:.2f}"
    return f"{record.place}: {score} ({', '.join(counts)}, coverage {result['coverage']:.0%})"


def _details(record: Record, result: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Lines, each as a prefix and a text to wrap."""
    scores = result["scores"]
    shows_all = record.line is None and 0 < len(result["sentences"]) <= _MOST_SHOWN
    if result["score"] is not None and (record.line is None or _is_low(result)):
        factors = ", ".join(f"{name} {scores[name]:.2f}" for name in FACTORS if name in scores)
        verdict = verdict_of(result)
        place = "" if verdict.sentence is None else f", see sentence {verdict.sentence + 1}"
        # The findings have a line of their own.
        yield "  ", verdict.without_findings + place + (f" ({factors})" if factors else "")
    if codes := Counter(finding["code"] for finding in result.get("findings", ())):
        yield "  findings: ", ", ".join(f"{count} {code}" for code, count in codes.most_common())
    yield from (("  warning: ", warning["message"]) for warning in result["warnings"])
    if shows_all:
        yield "\n   link", ""
        yield " " * 10 + "1  ", sentence_of(record.text, result, 0)
    weakest = min(result["links"], key=lambda link: link["score"], default=None)
    for link in result["links"]:
        mark = "!!" if link["is_weak"] else " !" if link is weakest and _is_low(result) else "  "
        if shows_all or mark.strip():
            prefix = f"{mark} {link['score']:.2f} {link['after'] + 1:>3}  "
            yield prefix, sentence_of(record.text, result, link["after"])
            yield from ((" " * 13 + "> ", reason["message"]) for reason in link["reasons"])
    if shows_all:
        yield "", ""

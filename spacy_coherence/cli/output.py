"""The output formats of `score`. Each writes a record as soon as it gets it."""

import csv
import json
import re
import shutil
import textwrap
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from ..batch.local import Scored, output_row

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)*")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MOST_SHOWN = 60


def write_jsonl(results: Iterable[Scored], file: TextIO) -> None:
    for scored in results:
        print(_json(output_row(*scored)), file=file, flush=True)


def write_json(results: Iterable[Scored], file: TextIO) -> None:
    separator = "[\n"
    for scored in results:
        file.write(separator + _json(output_row(*scored)))
        separator = ",\n"
    file.write("[]\n" if separator == "[\n" else "\n]\n")


def write_csv(results: Iterable[Scored], file: TextIO) -> None:
    """The first record fixes the columns. Fields that only later ones have go to `other`."""
    writer, header = csv.writer(file, lineterminator="\r\n"), None
    for record, result in results:
        weakest = min(result["links"], key=lambda link: link["score"], default=None)
        summary = {
            "score": result["score"],
            "sentences": len(result["sentences"]),
            "weak_links": sum(link["is_weak"] for link in result["links"]),
            "weakest_link": weakest and weakest["score"],
            "weakest_sentence": weakest and _sentence(record.text, result, weakest["after"]),
            "warnings": " ".join(warning["code"] for warning in result["warnings"]),
            "other": None,
        }
        row = output_row(record, summary)
        if header is None:
            header = list(row)
            writer.writerow(map(_cell, header))
        row["other"] = {name: value for name, value in row.items() if name not in header} or None
        writer.writerow(_cell(row.get(name)) for name in header)
        file.flush()


def write_table(results: Iterable[Scored], file: TextIO) -> None:
    """A whole file is shown sentence by sentence. A row of a corpus gets its weak links only."""
    width = max(shutil.get_terminal_size((100, 0)).columns, 40)

    def line(prefix: str, text: str) -> None:
        plain = _CONTROL.sub(" ", text)
        print(
            textwrap.fill(plain, width, initial_indent=prefix, subsequent_indent=" " * len(prefix)),
            file=file,
        )

    for record, result in results:
        n = len(result["sentences"])
        weak = sum(link["is_weak"] for link in result["links"])
        verdict = "no score" if result["score"] is None else f"score {result['score']:.2f}"
        counts = f"{n} sentence{'s' * (n != 1)}, {weak} weak link{'s' * (weak != 1)}"
        print(f"{_CONTROL.sub(' ', record.place)}: {verdict} ({counts})", file=file)
        for warning in result["warnings"]:
            line("  warning: ", warning["message"])
        shows_all = record.line is None and 0 < n <= _MOST_SHOWN
        if shows_all:
            print("\n   link", file=file)
            line(" " * 10 + "1  ", _sentence(record.text, result, 0))
        for link in result["links"]:
            if shows_all or link["is_weak"]:
                mark = "!!" if link["is_weak"] else "  "
                prefix = f"{mark} {link['score']:.2f} {link['after'] + 1:>3}  "
                line(prefix, _sentence(record.text, result, link["after"]))
                for reason in link["reasons"]:
                    line(" " * 13 + "> ", reason["message"])
        print(end="\n" * shows_all, file=file, flush=True)


WRITERS: dict[str, Callable[[Iterable[Scored], TextIO], None]] = {
    "table": write_table,
    "json": write_json,
    "jsonl": write_jsonl,
    "csv": write_csv,
}


def _sentence(text: str, result: dict[str, Any], index: int) -> str:
    offsets = result["sentences"][index]
    return " ".join(text[offsets["start"] : offsets["end"]].split())


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _cell(value: Any) -> Any:
    """A spreadsheet would run a text that begins like a formula."""
    if isinstance(value, dict | list):
        return _json(value)
    is_risky = isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if is_risky else value

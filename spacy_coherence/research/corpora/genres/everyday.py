"""E-mails and plain language."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from ..document import Document, Section
from ..markup import flattened

_GREETING = re.compile(
    r"\A\W*(?:(?:sehr geehrte|s\.? ?g\.|liebe|hallo|hi\b|he[yij]\b|huhu|guten? (?:tag|morgen|abend)"
    r"|servus|moin|werte|grüß|mein\w* lieb)[^,!\n]{0,60}[,!\n]\W*)+|\A\s*[^\n.?]{1,40}[,!] *\n",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:^|(?<=[.!?)] ))[^.!?\n]{0,50}\b(?:gr[uü](?:ß|ss)(?:e|en)?|g?lg|mfg|vg|hochachtungsvoll"
    r"|alles liebe|bis (?:bald|dann)|bussi)\b[^.?\n]{0,40}\W*$",
    re.IGNORECASE | re.MULTILINE,
)
_OPEN_LICENCE = re.compile(r"CC.BY(?:.SA)?.\d")


def read_emails(folder: Path) -> Iterator[Document]:
    """Without the greeting and the closing, which give the order away."""
    for path in sorted(folder.rglob("*.txt")):
        body = _CLOSING.split(_GREETING.sub("", path.read_text("utf-8-sig")))[0].strip()
        blocks = re.split(r"\n\s*\n", body[:1].upper() + body[1:])
        paragraphs = ["" if re.search(r"^ *[-*•] ", b, re.M) else flattened(b) for b in blocks]
        yield Document(path.stem, [Section(paragraphs=paragraphs)])


def read_plain_language(folder: Path, site: str) -> Iterator[Document]:
    """The openly licensed simplifications from one of DEplain's sites, each once."""
    texts: dict[str, list[str]] = {}
    for path in sorted(folder.rglob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                origin = (row.get("website") or row["corpus"]).lower()
                if origin.startswith(site) and _OPEN_LICENCE.match(row["license"]):
                    text = row["simplification"].removeprefix(row["simple_title"])
                    texts.setdefault(row["simple_url"], []).append(text)
    for url, versions in texts.items():
        # The notes on the words between degree signs follow the text without a break.
        parts = (part for text in versions if "°" not in text for part in _between_titles(text))
        yield Document(url, [Section(paragraphs=[part]) for part in parts])


def _between_titles(text: str) -> list[str]:
    plain = flattened(text.replace("Wir arbeiten an diesem Text.", "").replace("∙", ""))
    return [part.strip() for part in re.split(r"\(\(.*?\)\)|Frage [AB]\d:", plain)]

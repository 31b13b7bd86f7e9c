"""Whether reading stays linear: the CPU time for awkward files, at two sizes.

python benchmarks/reading.py
"""

import gzip
import io
import sys
import time
import zipfile
from collections.abc import Callable

from spacy_coherence.formats.records import read_stream

SMALL, LARGE = 3_000, 30_000
MOST_GROWTH = 25
# Shorter times are mostly noise.
LEAST_SECONDS = 0.02
CITATION = '<fldSimple w:instr="CITATION"><r><t>(a)</t></r></fldSimple>'

FILES: dict[str, Callable[[int], str]] = {
    "open quotes.csv": lambda n: "id,text\n" + '1,"a\n' * n,
    "reopened quotes.csv": lambda n: "id,text\n" + 'x","y\n' * n,
    "one open quote.tsv": lambda n: 'id\ttext\n1\t"a\n' + "2\tb\n" * n,
    "same columns.csv": lambda n: "text" + ",a" * n + "\n" + "b," * n,
    "blank lines.csv": lambda n: "text\n" + "\n" * 10 * n,
    "brackets.json": lambda n: "[" * 10 * n,
    "one line.json": lambda n: "[" + '{"text": "a"},' * n + '"b"]',
    "open string.json": lambda n: '["a", "' + "\\\\ " * 10 * n,
    "digits.jsonl": lambda n: '{"text": "a", "n": 0.' + "1" * 10 * n + "}",
    "broken lines.jsonl": lambda n: '{"text": "a"}\n' + "{[\n" * n,
    "spaces.txt": lambda n: " " * 10 * n + "[",
    "quotes.txt": lambda n: '{"' + '\\"' * 10 * n,
    "paragraphs.html": lambda n: "<p>Ein Satz.</p>" * n,
    "headings.html": lambda n: "<header><h1>a</h1></header><article>b</article>" * (n // 3),
    "nested.html": lambda n: ("<header><li>" * 500 + "a" + "</li></header>" * 500) * (n // 1000),
    "tables.html": lambda n: ("<table><tr><td>a" * 100 + "</table>" * 100) * (n // 300),
    "links.html": lambda n: "<sup>" + "<a href=#>1</a>x" * n,
    "backticks.html": lambda n: "<pre>" + "` `` " * n,
    "spaces.html": lambda n: "<p>a" + " <br> " * n,
    "code.html": lambda n: "<p>" + "<code>a.</code> $ " * n,
    "runs.docx": lambda n: f"<p>{'<r><t>a $ </t></r>' * n}</p>",
    "paragraphs.docx": lambda n: "<p><r><t>Ein Satz.</t></r></p>" * n,
    "fields.docx": lambda n: '<p><r><fldChar w:fldCharType="begin"/></r></p>' * n,
    "citations.docx": lambda n: f"<p>{CITATION * n}</p>",
    "boxes.docx": lambda n: (
        ("<p><r><pict><txbxContent>" * 50 + "</txbxContent></pict></r></p>" * 50) * (n // 100)
    ),
    "spans.odt": lambda n: (
        f"<p>{'<span>a </span><frame><text-box><p>b</p></text-box></frame>' * n}</p>"
    ),
}


def packed(name: str, content: str) -> bytes:
    """The markup of a word processor goes into its archive."""
    parts = {
        "docx": {
            "_rels/.rels": '<a><b Type="/officeDocument" Target="word/document.xml"/></a>',
            "word/document.xml": f'<document xmlns="w" xmlns:w="w">{content}</document>',
        },
        "odt": {"content.xml": f"<a><body><text>{content}</text></body></a>"},
    }.get(name.rpartition(".")[2])
    if parts is None:
        return content.encode()
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for part, text in parts.items():
            archive.writestr(part, text)
    return file.getvalue()


def seconds(name: str, data: bytes) -> float:
    start = time.process_time()
    for _ in read_stream(io.BytesIO(data), name, None):
        pass
    return time.process_time() - start


def main() -> None:
    seconds("warm.html", b"<p>Ein Satz.")
    worst = 0.0
    for name, content in FILES.items():
        small, large = (seconds(name, packed(name, content(n))) for n in (SMALL, LARGE))
        worst = max(worst, large / max(small, LEAST_SECONDS))
        print(f"{name:<22}{small:7.3f} s {large:7.3f} s for ten times as much")
    bomb = gzip.compress(b"\n" * 10**7) * 1000
    print(f"{'10 GB in gzip':<22}{seconds('a.jsonl.gz', bomb):7.3f} s until it is refused")
    sys.exit(f"One grows {worst:.0f}-fold." if worst > MOST_GROWTH else 0)


if __name__ == "__main__":
    main()

"""Whether reading stays linear: the CPU time for awkward files, at two sizes.

python benchmarks/reading.py
"""

import gzip
import io
import sys
import time
from collections.abc import Callable

from spacy_coherence.io.records import read_stream

SMALL, LARGE = 3_000, 30_000
MOST_GROWTH = 25
# Shorter times are mostly noise.
LEAST_SECONDS = 0.02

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
}


def seconds(name: str, data: bytes) -> float:
    start = time.process_time()
    for _ in read_stream(io.BytesIO(data), name, None):
        pass
    return time.process_time() - start


def main() -> None:
    seconds("warm.html", b"<p>Ein Satz.")
    worst = 0.0
    for name, content in FILES.items():
        small, large = (seconds(name, content(n).encode()) for n in (SMALL, LARGE))
        worst = max(worst, large / max(small, LEAST_SECONDS))
        print(f"{name:<22}{small:7.3f} s {large:7.3f} s for ten times as much")
    bomb = gzip.compress(b"\n" * 10**7) * 1000
    print(f"{'10 GB in gzip':<22}{seconds('a.jsonl.gz', bomb):7.3f} s until it is refused")
    sys.exit(f"One grows {worst:.0f}-fold." if worst > MOST_GROWTH else 0)


if __name__ == "__main__":
    main()

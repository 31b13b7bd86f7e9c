"""The server over loopback. Run from the project's root, on a quiet machine:

    spacy project run fetch
    python benchmarks/serve.py [edits] [clients] [memory]

Each time is given by the wall clock, as a client sees it, and as the server's CPU time.
"""

import random
import re
import string
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import psutil
import requests

from spacy_coherence.research.corpora.catalogue import read_corpus

EDITS = 20
REQUESTS = 5000


class Server:
    def __enter__(self) -> "Server":
        command = [sys.executable, "-m", "spacy_coherence", "serve", "--port", "0"]
        self.process = psutil.Popen(command, stderr=subprocess.PIPE, text=True)
        (self.url,) = re.findall(r"http://\S+/", self.process.stderr.readline())
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()

    def score(self, text: str, route: str = "score") -> dict[str, Any]:
        reply = requests.post(self.url + route, json={"text": text})
        reply.raise_for_status()
        return reply.json()

    def milliseconds(self, text: str) -> tuple[float, float]:
        wall, cpu = time.perf_counter(), sum(self.process.cpu_times()[:2])
        self.score(text, "editor/review")
        return 1000 * (time.perf_counter() - wall), 1000 * (sum(self.process.cpu_times()[:2]) - cpu)


@cache
def articles() -> list[list[str]]:
    return [passage.sentences for passage in read_corpus(Path("assets"), "10kgnad", "test")[:200]]


def text_of(words: int, first: int) -> str:
    """News, with a paragraph for every four sentences."""
    parts: list[str] = []
    for sentence in (sentence for article in articles()[first:] for sentence in article):
        parts.append(sentence + (" " if len(parts) % 4 < 3 else "\n\n"))
        if (words := words - len(sentence.split())) <= 0:
            break
    return "".join(parts)


def edits(server: Server) -> None:
    """Each edit puts a word in at a random place, and every fourth a sentence."""
    rng = random.Random(0)
    for words, first in ((400, 0), (5000, 10)):
        text = text_of(words, first)
        wall, cpu = server.milliseconds(text)
        print(f"{words} words, first check: {wall:.0f} ms ({cpu:.0f} ms of CPU)")
        times = []
        for number in range(EDITS):
            gap, new = (" ", "auch ") if number % 4 else (r"\. ", f"Das gilt für {number} Fälle. ")
            place = rng.choice([match.end() for match in re.finditer(gap, text)])
            text = text[:place] + new + text[place:]
            times.append(server.milliseconds(text))
        walls, cpus = zip(*times, strict=True)
        print(
            f"{words} words, edits: median {median(walls):.0f} ms, worst {max(walls):.0f} ms"
            f" ({median(cpus):.0f} and {max(cpus):.0f} ms of CPU)"
        )


def clients(server: Server) -> None:
    texts = [" ".join(article) for article in articles()[100:148]]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(server.score, texts))
    with Server() as fresh:
        same = sum(fresh.score(text) == reply for text, reply in zip(texts, together, strict=True))
    print(f"eight clients against one on a fresh server: {same} of {len(texts)} results are equal")


def memory(server: Server) -> None:
    rng = random.Random(0)
    for number in range(1, REQUESTS + 1):
        a, b, c, d, e = ("".join(rng.choices(string.ascii_lowercase, k=9)) for _ in range(5))
        server.score(f"Die {a.title()} {b}te den {c.title()}. Sie hat eine {d}e {e.title()}.")
        if number % (REQUESTS // 5) == 0:
            print(f"after {number} requests: {server.process.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (edits, clients, memory)}
    with Server() as running:
        for name in sys.argv[1:] or parts:
            parts[name](running)

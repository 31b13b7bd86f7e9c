"""The server over loopback. Run from the project's root, on a quiet machine:

spacy project run fetch
python benchmarks/serve.py [clients] [memory]
"""

import random
import re
import string
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import psutil
import requests

from spacy_coherence.research.corpora.catalogue import read_corpus

REQUESTS = 5000


class Server:
    def __enter__(self) -> "Server":
        command = [sys.executable, "-m", "spacy_coherence", "serve", "--port", "0"]
        self.process = psutil.Popen(command, stderr=subprocess.PIPE, text=True)
        (self.url,) = re.findall(r"http://\S+/", self.process.stderr.readline())
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()

    def score(self, text: str) -> dict[str, Any]:
        reply = requests.post(self.url + "score", json={"text": text})
        reply.raise_for_status()
        return reply.json()


@cache
def articles() -> list[list[str]]:
    return [passage.sentences for passage in read_corpus(Path("assets"), "10kgnad", "test")[:200]]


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
    parts = {part.__name__: part for part in (clients, memory)}
    with Server() as running:
        for name in sys.argv[1:] or parts:
            parts[name](running)

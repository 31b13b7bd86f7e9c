"""`filter` on a large corpus. Run from the project's root, on a quiet machine with two cores:

    spacy project run fetch
    python benchmarks/filter.py [PART ...] [--documents 100000] [--sentences N] [--model de_fast]

workers: two processes against one, on a twentieth of the documents.
corpus: all documents in two processes: memory as the run goes on, and the cost of a billion.

The documents are 10kGNAD's articles in turn, or their first `--sentences`. Each gets a made-up
name of its own, so that new words keep coming as they do in a real corpus.
"""

import argparse
import json
import os
import resource
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil

from spacy_coherence.research.corpora.prose import read_gnad

PARTS = ("workers", "corpus")
COMMAND = ["-m", "spacy_coherence"]
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
AS_LETTERS = str.maketrans("0123456789", "aelmnorstu")


class Cost(NamedTuple):
    """`memory` is that of all processes in MB, ten times a second."""

    wall: float
    cpu: float
    memory: list[float]


def measure(*arguments: object) -> Cost:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, before, memory = time.perf_counter(), cpu(), []
    command = [sys.executable, *map(str, arguments)]
    with (
        tempfile.TemporaryFile() as log,
        psutil.Popen(command, env=os.environ | ONE_THREAD, stdout=log, stderr=log) as process,
    ):
        while process.poll() is None:
            memory.append(resident_megabytes(process))
            time.sleep(0.1)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode())
    return Cost(time.perf_counter() - wall, cpu() - before, memory)


def resident_megabytes(process: psutil.Process) -> float:
    """Pages that processes share count once for each."""
    try:
        return sum(p.memory_info().rss for p in (process, *process.children())) / 1e6
    except psutil.Error:
        return 0


def write_corpus(path: Path, texts: list[str], count: int) -> float:
    """Returns the mean number of words."""
    words = 0
    with path.open("w", encoding="utf-8") as file:
        for number, text in zip(range(count), cycle(texts)):
            text += f" Das berichtet Frau B{str(number).translate(AS_LETTERS)}."
            words += len(text.split())
            print(json.dumps({"id": number, "text": text}, ensure_ascii=False), file=file)
    return words / count


def run_filter(corpus: Path, model: str, processes: int) -> Cost:
    outputs = ["--output", corpus.with_stem("kept"), "--rejected", corpus.with_stem("rejected")]
    options = ["--min-score", 0.3, "--model", model, "--processes", processes]
    return measure(*COMMAND, "filter", corpus, *outputs, *options)


def workers(corpus: Path, texts: list[str], count: int, model: str) -> None:
    write_corpus(corpus, texts, 1)
    start = run_filter(corpus, model, 1).wall
    write_corpus(corpus, texts, count)
    one, two = (run_filter(corpus, model, processes).wall - start for processes in (1, 2))
    print(
        f"{count:,} documents, less {start:.1f} s of start-up: {count / one:.0f} a second in one "
        f"process, {count / two:.0f} in two, {one / two:.2f} times"
    )


def whole_corpus(corpus: Path, texts: list[str], count: int, model: str) -> None:
    words = write_corpus(corpus, texts, count)
    cost = run_filter(corpus, model, 2)
    peaks = [max(cost.memory[: len(cost.memory) * n // 4 + 1]) for n in (1, 2, 3, 4)]
    print(f"{count:,} documents of {words:.0f} words: {cost.wall:.0f} s, CPU {cost.cpu:.0f} s")
    print(f"Peak memory after each quarter: {', '.join(f'{peak:.0f}' for peak in peaks)} MB")
    print(f"A billion such documents: {cost.cpu / count * 1e9 / 3600:,.0f} core-hours")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--sentences", type=int)
    parser.add_argument("--model", default="de_fast")
    parser.add_argument("--assets", type=Path, default=Path("assets"))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part {unknown.pop()}.")
    articles = read_gnad(options.assets / "10kgnad" / "test.csv")
    texts = [" ".join(article.sentences[: options.sentences]) for article in articles]
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.jsonl")
        if "workers" in options.parts:
            workers(corpus, texts, max(options.documents // 20, 2), options.model)
        if "corpus" in options.parts:
            whole_corpus(corpus, texts, options.documents, options.model)


if __name__ == "__main__":
    main()

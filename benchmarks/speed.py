"""Time and memory beside the bare base pipeline. Run from the project's root, on a quiet machine:

    spacy project run fetch
    python benchmarks/speed.py [PART ...]

The parts are throughput, transformer, peer, long, limits, flat, processes, startup and search.
Those that measure memory run in new processes. `transformer` needs the extra `trf`. `peer` builds
an environment for TextDescriptives, which pins an old NumPy.
"""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import spacy
from spacy.language import Language

import spacy_coherence
from spacy_coherence.batch.local import score_records
from spacy_coherence.corpora.catalogue import read_corpus
from spacy_coherence.io.records import Record
from spacy_coherence.ordering.search import search
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences

BASE = "de_core_news_md"
PEER_ENVIRONMENT = Path(".venv-peer")
MEMORY_CAP = 6 << 30
PEER_SCRIPT = """
import json, sys, time, spacy, textdescriptives
texts, nlp = json.load(sys.stdin), spacy.load(sys.argv[1])
def seconds():
    start = time.perf_counter()
    for doc in nlp.pipe(texts, batch_size=64): pass
    return time.perf_counter() - start
bare = min(seconds(), seconds())
nlp.add_pipe("textdescriptives/coherence")
print(min(seconds(), seconds()) / bare)
"""


def texts(count: int, corpus: str = "10kgnad") -> list[str]:
    return [" ".join(p.sentences) for p in read_corpus(Path("assets"), corpus, "test")[:count]]


def pipeline(name: str) -> Language:
    if name in ("load()", "de_trf"):
        return spacy_coherence.load("de" if name == "load()" else name)
    nlp = spacy.load(BASE)
    for component in ("topo_fields", "entity_merger", "coherence") if name == "pieces" else ():
        nlp.add_pipe(component)
    return nlp


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def drain(nlp: Language, sample: list[str], processes: int = 1) -> float:
    docs = nlp.pipe(sample, batch_size=64, n_process=processes)
    return timed(lambda: [doc._.coherence and doc._.coherence.score for doc in docs])


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def beside_bare(names: tuple[str, ...], sample: list[str]) -> None:
    pipelines = {name: pipeline(name) for name in ("bare", *names)}
    for nlp in pipelines.values():
        drain(nlp, texts(20, "wikinews"))
    # Each round has new texts, so that no cache has seen them.
    rounds = [{name: drain(nlp, sample[i::3]) for name, nlp in pipelines.items()} for i in range(3)]
    for name in pipelines:
        ratio = median(times[name] / times["bare"] for times in rounds)
        rate = len(sample) / sum(times[name] for times in rounds)
        print(f"{name}: {ratio:.2f} times the bare pipeline, {rate:.1f} articles/s")


def throughput() -> None:
    beside_bare(("load()", "pieces"), texts(450))
    nlp, shares = pipeline("load()"), {}
    drain(nlp, texts(20))
    docs = [nlp.make_doc(text) for text in texts(130, "wikinews")]
    for name, component in nlp.pipeline:
        start = time.perf_counter()
        docs = list(component.pipe(docs) if hasattr(component, "pipe") else map(component, docs))
        shares[name] = time.perf_counter() - start
    print(", ".join(f"{name} {t / sum(shares.values()):.0%}" for name, t in shares.items()))


def transformer() -> None:
    beside_bare(("load()", "de_trf"), texts(180))
    print(f"peak with all three loaded: {peak_megabytes():.0f} MB")


def peer() -> None:
    python = PEER_ENVIRONMENT / "bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", PEER_ENVIRONMENT], check=True)
        subprocess.run(
            [python, "-m", "pip", "install", "-q", "textdescriptives", "click"], check=True
        )
    base = next(spacy.util.get_package_path(BASE).glob("*/config.cfg")).parent
    ratio = subprocess.check_output(
        [python, "-c", PEER_SCRIPT, base], input=json.dumps(texts(100)), text=True
    )
    print(f"TextDescriptives: {float(ratio):.2f} times the bare pipeline of its environment")


def one_document(name: str, size: str) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    nlp, prose = pipeline(name), "\n\n".join(texts(900))
    nlp(prose[-2000:])
    text = "und weiter " * 25_000 if size == "endless" else prose[: int(size)]
    start = time.perf_counter()
    try:
        nlp(text)
        outcome = "done"
    except ValueError:
        outcome = "refused"
    print(
        f"{name}, {size}: {outcome} in {time.perf_counter() - start:.1f} "
        f"s, peak {peak_megabytes():.0f} MB"
    )


def in_new_processes(*runs: tuple[str, str]) -> None:
    for arguments in runs:
        subprocess.run([sys.executable, __file__, "one_document", *arguments], check=True)


def long() -> None:
    in_new_processes(
        *((name, size) for name in ("bare", "load()", "pieces") for size in ("100000", "1000000"))
    )


def limits() -> None:
    in_new_processes(("load()", "1000001"), ("load()", "endless"))


def flat() -> None:
    """Short documents, each with a word that no earlier one had."""
    passages = read_corpus(Path("assets"), "wikipedia", "test")
    records = (
        Record("", n, f"{' '.join(p.sentences[n % 5 : n % 5 + 2])} Nummer{n}.")
        for n, p in enumerate(islice(cycle(passages), 20_000))
    )
    for n, _ in enumerate(score_records(records, "de"), 1):
        if n % 5000 == 0:
            print(f"{n} documents: peak {peak_megabytes():.0f} MB")


def processes() -> None:
    sample = texts(256)
    for name in ("bare", "load()"):
        nlp = pipeline(name)
        drain(nlp, sample[:8])
        print(
            f"{name}, n_process=2: {drain(nlp, sample) / drain(nlp, sample, 2):.2f} times as fast"
        )
    records = [Record("", n, text) for n, text in enumerate(sample)]
    list(score_records(records[:8], "de"))
    two, one = (timed(lambda n=n: list(score_records(records, "de", n))) for n in (2, 1))
    print(
        f"score --processes 2: {one / two:.2f} times as fast; one "
        f"process {len(sample) / one:.1f} articles/s"
    )


def startup() -> None:
    code = (
        "import time; a = time.perf_counter(); import spacy; b = time.perf_counter(); "
        "import spacy_coherence; c = time.perf_counter(); spacy.blank('de'); "
        "print((c - b) / (time.perf_counter() - a - (c - b)))"
    )
    shares = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5)]
    print(f"our entry points add {median(shares):.1%} to spacy.blank('de') in a new process")


def search_speed() -> None:
    nlp, bare = pipeline("load()"), pipeline("bare")
    sentences = [s for p in read_corpus(Path("assets"), "wikinews", "test") for s in p.sentences]
    for n, repeats in ((12, 20), (100, 3), (300, 1)):
        ratios, seconds = [], []
        for bag in (sentences[i * n : (i + 1) * n] for i in range(repeats)):
            terms = assessor_of(nlp).terms(analyse_sentences(nlp, bag))
            seconds.append(timed(lambda terms=terms: search(terms, method="beam", beam=100)))
            ratios.append(seconds[-1] / timed(lambda bag=bag: list(bare.pipe(bag))))
        print(
            f"{n} sentences: beam of 100 in {median(seconds):.3f} s, "
            f"{median(ratios):.2f} times their parse"
        )


PARTS = {
    "throughput": throughput,
    "transformer": transformer,
    "peer": peer,
    "long": long,
    "limits": limits,
    "flat": flat,
    "processes": processes,
    "startup": startup,
    "search": search_speed,
}

if __name__ == "__main__":
    if sys.argv[1:2] == ["one_document"]:
        one_document(*sys.argv[2:])
    elif len(sys.argv) == 2:
        PARTS[sys.argv[1]]()
    else:
        for part in sys.argv[1:] or PARTS:
            subprocess.run([sys.executable, __file__, part], check=True)

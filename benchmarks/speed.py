"""Time and memory beside the bare base pipeline. Run from the project's root, on a quiet machine:

    spacy project run fetch
    python benchmarks/speed.py [PART ...]

The parts: throughput, short, transformer, peer, long, limits, flat, processes, startup, search.
Throughput is in CPU time. Parts that measure memory run in new processes. `transformer` needs the
extra `proofread`. `peer` needs TextDescriptives, without its pin of an old NumPy:

    pip install --no-deps --target .peers textdescriptives
    PYTHONPATH=.peers python benchmarks/speed.py peer
"""

import importlib.util
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

import spacy
from spacy.language import Language

import spacy_coherence
from spacy_coherence.app.batch.local import score_records
from spacy_coherence.formats.records import Record
from spacy_coherence.ordering.search import search
from spacy_coherence.pipeline.coherence import assessor_of
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.research.corpora.catalogue import read_corpus
from spacy_coherence.score.models.permutations import shuffles

BASE = "de_core_news_md"
EXAMPLE = Path("examples/bibliothek.txt")
MEMORY_CAP = 6 << 30
OURS = {"load()": "de", "de_fast": "de_fast", "de_trf": "de_trf"}
ROUNDS = 5
SHUFFLES = 4


def articles(count: int) -> list[list[str]]:
    return [p.sentences for p in read_corpus(Path("assets"), "10kgnad", "test")[:count]]


def texts(count: int, corpus: str = "10kgnad") -> list[str]:
    return [" ".join(p.sentences) for p in read_corpus(Path("assets"), corpus, "test")[:count]]


def pipeline(name: str) -> Language:
    """Bare is the base as spaCy loads it, with its NER."""
    if name in OURS:
        return spacy_coherence.load(OURS[name])
    nlp = spacy.load(BASE, exclude=["ner"] * (name == "bare without NER"))
    for component in ("topo_fields", "entity_merger", "coherence") if name == "pieces" else ():
        nlp.add_pipe(component)
    if name == "TextDescriptives":
        register_peer()
        nlp.add_pipe("textdescriptives/coherence")
    return nlp


def register_peer() -> None:
    """Import its one component, since the others need more packages."""
    package = importlib.util.find_spec("textdescriptives")
    if package is None:
        sys.exit("TextDescriptives is missing: see the top of this file.")
    path = Path(package.origin).parent / "components/coherence.py"
    spec = importlib.util.spec_from_file_location("peer", path)
    sys.modules["peer"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["peer"])


def timed(action: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    action()
    return clock() - start


def scores(nlp: Language, sample: list[str], processes: int = 1) -> list[float | None]:
    results = (doc._.coherence for doc in nlp.pipe(sample, n_process=processes))
    return [r["first_order_coherence"] if isinstance(r, dict) else r and r.score for r in results]


def cpu_time(nlp: Language, sample: list[str]) -> float:
    return timed(lambda: scores(nlp, sample), time.process_time)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def warmed(names: tuple[str, ...]) -> dict[str, Language]:
    """With their weights read. One text fills next to nothing of any cache."""
    pipelines = {name: pipeline(name) for name in ("bare", *names)}
    for nlp in pipelines.values():
        scores(nlp, [EXAMPLE.read_text("utf-8")])
    return pipelines


def beside_bare(pipelines: dict[str, Language], sample: list[str]) -> None:
    # Each round has new texts, so that no cache has seen them.
    rounds = [
        {name: cpu_time(nlp, sample[i::ROUNDS]) for name, nlp in pipelines.items()}
        for i in range(ROUNDS)
    ]
    for name in pipelines:
        ratio = median(times[name] / times["bare"] for times in rounds)
        rate = len(sample) / sum(times[name] for times in rounds)
        print(f"{name}: {ratio:.2f} times the bare pipeline, {rate:.1f} articles/s")


def throughput() -> None:
    pipelines = warmed(("bare without NER", "load()", "pieces", "de_fast"))
    beside_bare(pipelines, texts(160))
    nlp, shares, docs = pipelines["load()"], {}, texts(32, "wikinews")
    for name, component in [("tokenizer", nlp.make_doc), *nlp.pipeline]:
        start = time.process_time()
        in_batches = hasattr(component, "pipe")
        docs = list(component.pipe(docs) if in_batches else map(component, docs))
        shares[name] = time.process_time() - start
    print(", ".join(f"{name} {t / sum(shares.values()):.0%}" for name, t in shares.items()))


def short() -> None:
    """Two short sentences a call, as an editor or a server sends them."""
    sample = [" ".join(sorted(sentences, key=len)[:2]) for sentences in articles(100)]
    for name, nlp in warmed(("load()", "de_fast")).items():
        seconds = [timed(partial(nlp, text), time.process_time) for text in sample]
        print(f"{name}: {1000 * median(seconds):.1f} ms for a short text")


def transformer() -> None:
    beside_bare(warmed(("load()", "de_trf")), texts(80))
    print(f"peak with all three loaded: {peak_megabytes():.0f} MB")


def peer() -> None:
    pipelines, sample = warmed(("load()", "de_fast", "TextDescriptives")), articles(100)
    beside_bare(pipelines, list(map(" ".join, sample)))
    rng = random.Random(0)
    orders = [[range(len(s)), *shuffles(len(s), rng, SHUFFLES)] for s in sample]
    for name in list(pipelines)[1:]:
        wins = []
        for sentences, own in zip(sample, orders, strict=True):
            versions = [" ".join(sentences[i] for i in order) for order in own]
            real, *others = scores(pipelines[name], versions)
            wins += [(real > other) + (real == other) / 2 for other in others]
        print(f"{name}: prefers the real order to {mean(wins):.1%} of {len(wins)} shuffles")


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
        scores(nlp, sample[:8])
        two, one = (timed(partial(scores, nlp, sample, n)) for n in (2, 1))
        print(f"{name}, n_process=2: {one / two:.2f} times as fast")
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
    ours = ["-m", "spacy_coherence"]
    commands = {
        "import spacy": ["-c", "import spacy"],
        "--help": [*ours, "--help"],
        "score with a wrong path": [*ours, "score", "no-such-file.txt"],
        "score --model de_fast": [*ours, "score", "--model", "de_fast", str(EXAMPLE)],
        "score": [*ours, "score", str(EXAMPLE)],
    }
    seconds = {}
    for name, arguments in commands.items():
        check = "wrong" not in name
        run = partial(
            subprocess.run, [sys.executable, *arguments], capture_output=True, check=check
        )
        seconds[name] = median(timed(run) for _ in range(3))
        print(f"{name}: {seconds[name]:.2f} s, {seconds[name] / seconds['import spacy']:.1f} times")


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
    "short": short,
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

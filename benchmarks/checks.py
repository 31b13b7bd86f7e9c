"""The time that the merger and the checks take, and the proofreader's for a page.

python benchmarks/checks.py ASSETS [--proofread]
"""

import sys
import time
from pathlib import Path

import spacy_coherence
from spacy_coherence.entities.resolver import Resolver
from spacy_coherence.findings.checker import Checker
from spacy_coherence.research.corpora.catalogue import corpora_of, read_unseen

PAGE = 400


def timed(owner: type, method: str, spent: dict[str, list[float]]) -> None:
    original, spent[method] = getattr(owner, method), [0.0, 0.0]

    def wrapper(*arguments: object, **options: object) -> object:
        cpu, wall = time.process_time(), time.perf_counter()
        result = original(*arguments, **options)
        spent[method][0] += time.process_time() - cpu
        spent[method][1] += time.perf_counter() - wall
        return result

    setattr(owner, method, wrapper)


def main() -> None:
    assets, proofread = Path(sys.argv[1]), "--proofread" in sys.argv
    nlp = spacy_coherence.load(proofread=proofread)
    nlp("Die Ministerin kam nach Kiel. Er sprach dort über die Werft.")
    spent: dict[str, list[float]] = {}
    timed(Resolver, "merge", spent)
    timed(Checker, "find", spent)
    texts = [
        p.text for name in corpora_of("unseen") for p in read_unseen(assets, name, "test")[:12]
    ]
    if not proofread:
        start = time.process_time()
        list(nlp.pipe(texts))
        rest = time.process_time() - start - sum(cpu for cpu, _ in spent.values())
        for name, (cpu, _) in spent.items():
            print(f"{name} adds {100 * cpu / rest:.1f}% to the CPU time")
        return
    stories = (p.text for p in read_unseen(assets, "10kgnad", "test"))
    for page in [" ".join(t.split()[:PAGE]) for t in stories if len(t.split()) >= PAGE][:8]:
        spent["find"][:] = 0.0, 0.0
        nlp(page)
        print("a page: {:.1f} s of CPU time, {:.1f} s on the clock".format(*spent["find"]))


if __name__ == "__main__":
    main()

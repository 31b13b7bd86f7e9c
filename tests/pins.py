"""The texts whose results are pinned, and what is kept of each result.

After a change that is meant to move the default's scores or findings, renew its pins and read the
diff: python tests/pins.py. Those of the saved pipelines are never renewed.
"""

import json
import random
import re
from pathlib import Path

PINNED = Path(__file__).parent / "fixtures/pinned"


def pinned_texts():
    """Model-written texts as they are, and then 216 seeded recombinations."""
    written = (PINNED / "texts.txt").read_text("utf-8").splitlines()
    split = [re.split(r"(?<=[a-zß]{2}[.?!]) (?=[A-ZÄÖÜ])", text) for text in written]
    rng, texts = random.Random(0), list(written)
    for _ in range(36):
        first, second, third = rng.sample(split, 3)
        longer = rng.choice(split[-4:])
        texts += [
            " ".join(rng.sample(first, len(first))),
            " ".join(first + second),
            "\n\n".join(["# Teil", " ".join(second), "# Schluss", " ".join(third)]),
            " ".join([*longer[:3], rng.choice(third), *longer[3:]]),
            " ".join([*third, third[0]]),
            " ".join(longer[rng.randint(1, 2) :]),
        ]
    return texts


def scores_of(doc):
    result = doc._.coherence
    figures = [result.score, *result.scores.values(), *(link.score for link in result.links)]
    return [figure and round(float(figure), 4) for figure in figures]


def findings_of(doc):
    return [[f.code, f.span.text[:30], *f.replacements[:1]] for f in doc._.coherence.findings]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def read_rows(path):
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def renew():
    import spacy_coherence

    docs = list(spacy_coherence.load().pipe(pinned_texts()))
    write_rows(PINNED / "scores.jsonl", map(scores_of, docs))
    write_rows(PINNED / "findings.jsonl", map(findings_of, docs))


if __name__ == "__main__":
    renew()

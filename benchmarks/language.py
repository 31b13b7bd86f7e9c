"""Both kinds of error in telling the language: how often sentences are left out as foreign.

    spacy project run fetch
    python benchmarks/language.py [development]

Texts are cut to two sentences, the hardest case that has a score. The German ones come from the
unseen sources' even documents (`development`: the odd ones). The others are pairs of spaCy's
example sentences, and the openings of the English EARTHQUAKES articles.
"""

import importlib
import random
import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import spacy

from spacy_coherence.research.corpora.catalogue import corpora_of, read_corpus, read_unseen
from spacy_coherence.research.corpora.prose import read_numbered_lines
from spacy_coherence.text.plain import read_text

ASSETS = Path("assets")
NEIGHBOURS = ("nl", "da", "sv", "nb", "fr", "en")
ENGLISH_TERMS = ["Meeting", "Cloud Storage", "Pull Request", "Customer Journey", "Machine Learning"]
ENGLISH_TERMS += ["Workflow", "Social Media Manager", "Release", "Business Case", "Deadline"]


def with_english_terms(text: str, rng: random.Random) -> str:
    return re.sub(r"(?<=[a-z] )[A-ZÄÖÜ]\w+", lambda _: rng.choice(ENGLISH_TERMS), text)


def example_pairs(is_neighbour: bool) -> Iterator[str]:
    for path in sorted(Path(spacy.__file__).parent.glob("lang/*/examples.py")):
        lang = path.parent.name
        if lang not in ("de", "xx") and (lang in NEIGHBOURS) == is_neighbour:
            sentences = importlib.import_module(f"spacy.lang.{lang}.examples").sentences
            yield from (f"{a.rstrip('.')}. {b.rstrip('.')}." for a, b in pairwise(sentences))


def sets(part: str) -> dict[str, list[str]]:
    rng = random.Random(0)
    german = [p.sentences for name in corpora_of("unseen") for p in read_unseen(ASSETS, name, part)]
    pairs = [" ".join(sentences[:2]) for sentences in german]
    folder = ASSETS / "discourse/data/raw/apws" / ("test" if part == "test" else "train")
    english = [passage.sentences for passage in read_numbered_lines(folder)]
    return {
        "German, two sentences": pairs,
        "German, each text's two shortest sentences": [
            " ".join(sorted(sentences, key=len)[:2]) for sentences in german
        ],
        "German, whole texts": [" ".join(sentences) for sentences in german],
        "German, Swiss spelling": [text.replace("ß", "ss") for text in pairs if "ß" in text],
        "German, English terms for its nouns": [with_english_terms(text, rng) for text in pairs],
        "German recipes": [
            " ".join(p.sentences[:2]) for p in read_corpus(ASSETS, "recipes", "validation")
        ],
        "Dutch, Danish, Swedish, Norwegian, French, English": list(example_pairs(True)),
        "Other languages": list(example_pairs(False)),
        "English news": [" ".join(sentences[:2]) for sentences in english],
        "Half German, half English": [
            f"{text} {' '.join(sentences[:2])}"
            for text, sentences in zip(pairs, english, strict=False)
        ],
    }


def is_warned(text: str) -> bool:
    return any(c.code in ("wrong_language", "foreign_part") for c in read_text(text).caveats)


if __name__ == "__main__":
    print("| Texts | Number | Warned (%) |\n|---|---|---|")
    for name, texts in sets(sys.argv[1] if sys.argv[1:] else "test").items():
        print(f"| {name} | {len(texts)} | {100 * sum(map(is_warned, texts)) / len(texts):.1f} |")

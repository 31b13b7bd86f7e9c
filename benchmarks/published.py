"""How many findings on published prose are right, by the verdicts in assets/drafts.

python benchmarks/published.py assets [--proofread]

After the tables come the findings that have no verdict yet. A `line` is the text's number.
"""

import sys
from pathlib import Path

import spacy_coherence
from spacy_coherence.research.evaluation.drafts.verdicts import (
    Found,
    Where,
    count_words,
    read_verdicts,
    tally,
)
from spacy_coherence.research.evaluation.raw.samples import unseen_samples

TEXTS = 100  # of each source


def main() -> None:
    assets = Path(sys.argv[1])
    nlp = spacy_coherence.load(proofread="--proofread" in sys.argv)
    sources = unseen_samples(assets, "test", TEXTS)
    sources.pop("drafts", None)
    found, words = [], 0
    for name, samples in sources.items():
        for number, doc in enumerate(nlp.pipe(sample.text for sample in samples), 1):
            words += count_words(doc._.coherence)
            for plain in doc._.coherence.to_dict()["findings"]:
                where = Where(name, number, plain["start"] + 1, plain["code"])
                found.append(Found.of(where, doc.text, plain))
    tables, unjudged = tally(found, words, read_verdicts(assets / "drafts/published.jsonl"))
    print(*(table.markdown() for table in tables), *unjudged, sep="\n")


if __name__ == "__main__":
    main()

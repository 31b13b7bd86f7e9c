"""How much of a check's CPU time goes into reading: from the file to its tidy sentences.

    python benchmarks/reading_share.py FILE...

Loading the pipeline and the readers' libraries does not count.
"""

import sys
import time

import spacy_coherence
from spacy_coherence.formats.records import read_records
from spacy_coherence.text.tidy import Tidied


def main(paths: list[str]) -> None:
    texts = [record.text for record in read_records(paths)]
    nlp = spacy_coherence.load()
    nlp("Anna kam spät. Sie ging früh.\\cite{a}")
    clock = [time.process_time()]
    for step in (lambda: read_records(paths), lambda: map(Tidied, texts), lambda: map(nlp, texts)):
        for _ in step():
            pass
        clock.append(time.process_time())
    files, tidying, pipeline = (clock[i + 1] - clock[i] for i in range(3))
    reading, checking = files + tidying, files + pipeline
    print(f"{len(texts)} texts: {reading:.1f} s of {checking:.1f} s, {reading / checking:.1%}")


if __name__ == "__main__":
    main(sys.argv[1:])

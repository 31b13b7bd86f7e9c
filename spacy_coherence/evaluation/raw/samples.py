"""The texts to measure on: those of the project's sources, or a user's."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from spacy.language import Language

from ...corpora.catalogue import FEWEST_SENTENCES, LONGEST_SENTENCE
from ...corpora.passage import ENDS_SENTENCE, MAX_SENTENCES, Passage
from ...results.coherence import result_of


class Sample(NamedTuple):
    """`text` has its headings and paragraphs. `sentences` are those at its start, without them."""

    text: str
    sentences: list[str]


def movable(sentences: Iterable[str]) -> list[str]:
    """Sentences that stay apart in any order when they are joined by spaces.

    One without a final stop would run into its new neighbour and give the damage away. So it
    stays with its own neighbour, or is left out at the end of the text.
    """
    found: list[str] = []
    for sentence in (" ".join(sentence.split()) for sentence in sentences):
        goes_on = sentence[:1].islower() or not re.search(r"[^\W\d_]", sentence)
        if found and (goes_on or not ENDS_SENTENCE.search(found[-1])):
            found[-1] += f" {sentence}"
        else:
            found.append(sentence)
    return [sentence for sentence in found if ENDS_SENTENCE.search(sentence)]


def samples_of_passages(passages: Iterable[Passage], limit: int) -> list[Sample]:
    return _usable(((passage.text, passage.sentences) for passage in passages), limit)


def samples_of_texts(nlp: Language, texts: Iterable[str], limit: int) -> list[Sample]:
    split = ((text, [span.text for span in result_of(nlp(text)).sentences]) for text in texts)
    return _usable(split, limit)


def _usable(texts: Iterable[tuple[str, list[str]]], limit: int) -> list[Sample]:
    def distinct() -> Iterator[Sample]:
        # A text joined to its own copy would not be two texts.
        seen = set()
        for text, sentences in texts:
            kept = movable(sentences)[:MAX_SENTENCES]
            fits = len(kept) >= FEWEST_SENTENCES and max(map(len, kept)) <= LONGEST_SENTENCE
            if fits and tuple(kept) not in seen:
                seen.add(tuple(kept))
                yield Sample(text, kept)

    return list(islice(distinct(), limit))

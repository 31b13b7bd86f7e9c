"""Where a sentence has one of a list of words and fixed phrases."""

from collections import defaultdict
from collections.abc import Iterator

from ..text.sentence import Sentence


class Phrases:
    """`listing` has them in lower case, with commas between them."""

    def __init__(self, listing: str) -> None:
        self._by_first: dict[str, list[list[str]]] = defaultdict(list)
        for phrase in sorted(map(str.split, listing.split(",")), key=len, reverse=True):
            self._by_first[phrase[0]].append(phrase)

    def find(self, sentence: Sentence) -> Iterator[tuple[str, int, int]]:
        """Each phrase with its start and end. Of two that start together, the longer."""
        lowers = sentence.lowers
        if self._by_first.keys().isdisjoint(lowers):
            return
        for start, word in enumerate(lowers):
            for phrase in self._by_first.get(word, ()):
                if lowers[start : start + len(phrase)] == phrase:
                    yield " ".join(phrase), start, start + len(phrase)
                    break

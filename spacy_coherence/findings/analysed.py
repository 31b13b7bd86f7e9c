"""What the checks read: a text with all that the components found in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ..entities.merging import Merged
from ..entities.resolution import Resolution
from ..entities.resolver import Resolver, shipped_resolver
from ..score.evidence import Assessment, LooseEnd
from ..score.models.link.bag import Lexicon
from ..score.models.utterance import Discourse
from ..score.reader.reader import Reader, Reading
from ..text.sentence import Sentence
from .quotations import quoted

T = TypeVar("T")


class Place(NamedTuple):
    """`start` and `end` count words from the sentence's start. `end` may lie in a later one."""

    sentence: int
    start: int
    end: int

    @classmethod
    def of_word(cls, sentence: int, index: int) -> "Place":
        return cls(sentence, index, index + 1)


@dataclass
class AnalysedText:
    utterances: Discourse
    merged: Merged
    resolver: Resolver | None = None
    lexicon: Lexicon | None = None  # what the score's weights know of words
    source: str = ""  # as it was written, with its headings and all else that is not scored
    is_fixed: Callable[[Place], bool] | None = None  # by a path, a label or a title in italics
    assessment: Assessment | None = None  # the score's, from two sentences on
    proofreader: Reader | None = None  # which screens the pronouns
    resolved: Resolution | None = None  # by the merger, if its resolver read these utterances
    reading: Reading | None = None  # by the score's reader, which is then the proofreader too
    loose_ends: Sequence[LooseEnd] = ()
    _shared: dict[Callable, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [utterance.sentence for utterance in self.utterances]

    @property
    def lang(self) -> str:
        return self.utterances[0].sentence.lang

    @cached_property
    def quoted(self) -> list[list[bool]]:
        """For each word, whether it stands in quotation marks."""
        return quoted(self.sentences)

    @cached_property
    def pronoun_resolver(self) -> Resolver:
        """The checks need one even where the chains come from elsewhere."""
        return self.resolver or shipped_resolver()

    @cached_property
    def resolution(self) -> Resolution:
        if self.proofreader:
            return self.pronoun_resolver.read(self.utterances, self.proofreading.attention)
        return self.resolved or self.pronoun_resolver.read(self.utterances)

    @cached_property
    def proofreading(self) -> Reading:
        assert self.proofreader
        return self.reading or self.proofreader.read([s.words for s in self.sentences])

    def loose(self, code: str) -> list[tuple[Place, bool]]:
        """The loose ends with this code, and whether each is sure."""
        ends = (end for end in self.loose_ends if end.code == code)
        return [(Place(end.sentence, end.start, end.end), end.is_sure) for end in ends]

    def words(self, place: Place) -> list[str]:
        return [word for row, a, b in self.parts(place) for word in self.sentences[row].words[a:b]]

    def parts(self, place: Place) -> list[Place]:
        """The place, cut where sentences end."""
        (row, start, end), parts = place, []
        while end > (length := len(self.sentences[row])):
            parts.append(Place(row, start, length))
            row, start, end = row + 1, 0, end - length
        return [*parts, Place(row, start, end)]

    def whole(self, sentence: int, count: int = 1) -> Place:
        return Place(sentence, 0, sum(map(len, self.sentences[sentence : sentence + count])))

    def shared(self, analyse: Callable[["AnalysedText"], T]) -> T:
        """The result of an analysis that several checks read, computed once."""
        if analyse not in self._shared:
            self._shared[analyse] = analyse(self)
        return self._shared[analyse]

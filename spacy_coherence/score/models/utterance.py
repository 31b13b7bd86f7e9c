"""A sentence with what the models derive from it alone, computed once and in any order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat

from ...entities.detection import find_mentions
from ...entities.mention import LocalMention
from ...german.lexicon import WEEKDAYS
from ...german.wordlists import MONTHS, words
from ...text.sentence import Sentence
from .link.cues import YEAR
from .link.profile import Profile, profile

_DATES = (
    MONTHS
    | WEEKDAYS
    | words(
        "january february march april june july august september "
        "october november december jan. feb. "
        "aug. sept. oct. nov. dec. monday tuesday wednesday thursday friday saturday sunday"
    )
)
_INFLECTED = ("NOUN", "VERB", "ADJ")


class Utterance:
    """A sentence with its mentions: the unit of discourse in centering theory."""

    def __init__(self, sentence: Sentence, mentions: list[LocalMention] | None = None) -> None:
        self.sentence = sentence
        self.mentions = find_mentions(sentence) if mentions is None else mentions

    @cached_property
    def profile(self) -> Profile:
        return profile(self.sentence, self.mentions)

    @property
    def words(self) -> list[str]:
        return self.sentence.words

    @property
    def lemmas(self) -> list[str]:
        return self.sentence.lemmas

    @cached_property
    def text(self) -> str:
        return " ".join(self.sentence.words)

    @cached_property
    def tokens(self) -> list[str]:
        """Lemmas and function words, with names, dates and numbers as generic tokens."""
        sentence = self.sentence
        tokens: list[str] = []
        for lower, lemma, pos in zip(sentence.lowers, sentence.lemmas, sentence.pos, strict=True):
            if lower in _DATES or (lower[0] in "12" and YEAR.fullmatch(lower)):
                token = "<date>"
            elif pos == "NUM" or lower[0].isdigit():
                token = "<number>"
            else:
                token = (
                    "<name>" if pos == "PROPN" else lemma.lower() if pos in _INFLECTED else lower
                )
            if not tokens or token != tokens[-1]:
                tokens.append(token)
        return tokens


Discourse = Sequence[Utterance]  # a text, or a bag of its sentences


class Vocabulary:
    """Id 0 stands for all rare tokens, id 1 for the edge of a sentence or text."""

    RARE, EDGE = 0, 1

    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = list(tokens)
        self._ids = {token: index for index, token in enumerate(tokens, 2)}

    @classmethod
    def fit(cls, texts: Iterable[Discourse], size: int) -> "Vocabulary":
        counts = Counter(
            t for text in texts for t in sorted({t for utterance in text for t in utterance.tokens})
        )
        return cls([token for token, count in counts.most_common(size) if count > 1])

    def __len__(self) -> int:
        return len(self.tokens) + 2

    def ids(self, utterance: Utterance) -> list[int]:
        return list(map(self._ids.get, utterance.tokens, repeat(self.RARE)))

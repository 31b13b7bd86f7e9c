"""A check's suspects in untouched texts and in damaged ones, each with its verdict."""

import copy
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ...entities.merging import Merged
from ...entities.resolver import Resolver, shipped_resolver
from ...findings.analysed import AnalysedText
from ...findings.check import Check, Suspect
from ...findings.injection import Damage, is_at
from ...findings.writing import spaces_after
from ...pipeline.coherence import assessor_of
from ...pipeline.standalone import parse_alone, utterances_of_parsed
from ...score.models.link.bag import Lexicon
from ...score.models.utterance import Discourse, Utterance
from ...text.segmentation import as_one_sentence


class Example(NamedTuple):
    suspect: Suspect
    is_fault: bool
    weight: float  # as if each text were checked without the fault and, if it can have it, with it
    is_untouched: bool


@dataclass
class Examples:
    rows: list[Example] = field(default_factory=list)
    words: int = 0  # untouched ones

    def __add__(self, other: "Examples") -> "Examples":
        return Examples(self.rows + other.rows, self.words + other.words)


class _MergedOnDemand(AnalysedText):
    """Merging would take half of the time, and few checks read the chains."""

    def __init__(self, utterances: Discourse, resolver: Resolver, lexicon: Lexicon) -> None:
        super().__init__(utterances, Merged([]), resolver=resolver, lexicon=lexicon)
        del self.merged

    @cached_property
    def merged(self) -> Merged:  # type: ignore[override]
        return self.resolution.merged


@dataclass
class Teacher:
    """What it takes to analyse a text as the checks read it."""

    nlp: Language

    def analyse(self, utterances: Discourse) -> AnalysedText:
        assessor = assessor_of(self.nlp)
        resolver = assessor.resolver or shipped_resolver()
        return _MergedOnDemand(utterances, resolver, assessor.ensemble.link.lexicon)

    def examples(self, check: Check, texts: Sequence[AnalysedText]) -> Examples:
        """All texts of a source are read untouched. The first ones also take faults, which stand
        for those of the rest."""
        assert check.learning
        found, rng = Examples(), random.Random(check.code)
        others = [text.utterances for text in texts]
        damages: list[tuple[Damage, float]] = []
        tried = 0
        for text in texts:
            found.words += sum(word[0].isalnum() for s in text.sentences for word in s.words)
            found.rows += [Example(suspect, False, 1.0, True) for suspect in check.suspects(text)]
            if len(damages) < check.learning.faults:
                possible = list(check.learning.inject(text, others, rng))
                chosen = rng.sample(possible, min(check.learning.per_text, len(possible)))
                damages += [(damage, 1 / len(chosen)) for damage in chosen]
                tried += 1
        realised = self._realised([damage for damage, _ in damages])
        for (damage, share), text in zip(damages, realised, strict=True):
            # The fault may also throw suspicion on its neighbours.
            found.rows += [
                Example(suspect, is_at(damage, suspect.place), share * len(texts) / tried, False)
                for suspect in check.suspects(text)
                if abs(suspect.place.sentence - damage.place.sentence) <= 1
            ]
        return found

    def _realised(self, damages: Sequence[Damage]) -> Iterator[AnalysedText]:
        """An edited sentence is parsed anew, so that no tag or arc remembers the old word."""
        docs = (self._edited(damage) for damage in damages if damage.edits)
        parsed = utterances_of_parsed(self.nlp, parse_alone(self.nlp, docs))
        for damage in damages:
            utterances = list(damage.utterances)
            if damage.edits:
                utterances[damage.place.sentence] = next(parsed)[0]
            section = damage.utterances[0].sentence.section
            pairs = zip(utterances, damage.paragraphs, strict=True)
            yield self.analyse([_placed(u, paragraph, section) for u, paragraph in pairs])

    def _edited(self, damage: Damage) -> Doc:
        words = list(damage.utterances[damage.place.sentence].sentence.words)
        for start, end, new in sorted(damage.edits, reverse=True):
            words[start:end] = new.split()
        return as_one_sentence(Doc(self.nlp.vocab, words, spaces_after(words)))


def _placed(utterance: Utterance, paragraph: int, section: int) -> Utterance:
    if (utterance.sentence.paragraph, utterance.sentence.section) != (paragraph, section):
        utterance = copy.copy(utterance)
        utterance.sentence = replace(utterance.sentence, paragraph=paragraph, section=section)
    return utterance

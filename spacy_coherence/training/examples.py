"""A check's suspects in untouched texts and in damaged ones, each with its verdict."""

import copy
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..entities.resolver import Resolver
from ..findings.analysed import AnalysedText
from ..findings.check import Check, Suspect
from ..findings.injection import Damage, is_at
from ..findings.writing import spaces_after
from ..models.utterance import Discourse, Utterance
from ..pipeline.standalone import parse_alone, utterances_of_parsed
from ..scoring.assessor import Assessor
from ..text.segmentation import as_one_sentence

Sources = Mapping[str, Sequence[Discourse]]


class Example(NamedTuple):
    text: AnalysedText
    suspect: Suspect
    is_fault: bool
    weight: float  # as if each text that can have the fault were checked without it and with it
    is_untouched: bool


@dataclass
class Examples:
    rows: list[Example] = field(default_factory=list)
    sentences: int = 0  # untouched ones
    faults: float = 0.0  # the weight of all that were put in, suspected or not

    def balanced(self) -> "Examples":
        """Make a fault as likely under each wording. Exchanging a common word for a rare one would
        otherwise teach that the rare one is mostly wrong."""
        totals: defaultdict[tuple[str, bool], float] = defaultdict(float)
        for row in self.rows:
            for wording in (row.suspect.wording, ""):
                totals[wording, row.is_fault] += row.weight

        def odds(wording: str) -> float:
            return (totals[wording, True] + 1) / (totals[wording, False] + 1)

        rows = [
            row._replace(weight=row.weight * odds("") / odds(row.suspect.wording))
            if row.is_fault
            else row
            for row in self.rows
        ]
        return replace(self, rows=rows)


@dataclass
class Teacher:
    """Without `assessor`, the texts get no assessment, which only some checks read."""

    nlp: Language
    resolver: Resolver
    assessor: Assessor | None = None

    def analyse(self, utterances: Discourse) -> AnalysedText:
        merged = self.resolver.merge(utterances)
        assessor = self.assessor if len(utterances) > 1 else None
        assessment = assessor.assess(utterances, merged) if assessor else None
        return AnalysedText(utterances, merged, assessment, self.resolver)

    def examples(self, check: Check, sources: Sources, per_text: int, most: int) -> Examples:
        """Each source gives up to `most` faults, and each text up to `per_text`."""
        assert check.learning
        found, rng = Examples(), random.Random(check.code)
        for texts in sources.values():
            damages: list[tuple[Damage, float]] = []
            for text in map(self.analyse, texts):
                possible = list(check.learning.inject(text, texts, rng))
                chosen = rng.sample(possible, min(per_text, len(possible)))
                damages += [(damage, 1 / len(chosen)) for damage in chosen]
                found.sentences += len(text.utterances)
                found.rows += [
                    Example(text, suspect, False, float(bool(chosen)), True)
                    for suspect in check.suspects(text)
                ]
                if len(damages) >= most:
                    break
            realised = self._realised([damage for damage, _ in damages])
            for (damage, weight), text in zip(damages, realised, strict=True):
                found.faults += weight
                # The fault may also throw suspicion on its neighbours.
                found.rows += [
                    Example(text, suspect, is_at(damage, suspect.place), weight, False)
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

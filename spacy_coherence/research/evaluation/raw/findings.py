"""Both sides of the findings: the faults that they find, and their false alarms."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ....findings.analysed import AnalysedText, Place
from ....findings.injection import Damage, Injector, edited
from ....findings.judges.account import accounts_of
from ....findings.registry import CHECKS
from ....findings.writing import in_case_of
from ....pipeline.repair.clause_order import read_utterances
from ....pipeline.results.coherence import Coherence, result_of
from ....pipeline.results.suggestion import apply_edits
from ....score.models.utterance import Discourse, Utterance
from ....support.progress import progress
from ...training.examples import Teacher
from ..drafts.verdicts import count_words
from ..tables import Table
from .study import Study
from .topic_faults import second_text, stray_sentence

T = TypeVar("T")


class Trial(NamedTuple):
    """What one check makes of a text with its fault put in, and of the untouched text."""

    is_found: bool
    is_restored: bool
    false_alarms: int


def _exchanged(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    for account in accounts_of(text):
        if account.seat and (
            account.pronoun.word != "es" or account.seat not in text.merged.unresolved
        ):
            place = account.place
            form = in_case_of(text.words(place)[0], rng.choice(account.pronoun.rival_forms))
            yield edited(text, place, (place.start, place.end, form))


FAULTS: dict[str, Injector] = {
    **{code: check.learning.inject for code, check in CHECKS.items() if check.learning},
    "wrong_pronoun": _exchanged,
    "off_topic": stray_sentence,
    "topic_shift": second_text,
}


def findings(study: Study, faults: Mapping[str, Injector] = FAULTS) -> list[Table]:
    untouched, trials = {}, defaultdict[str, dict[str, list[Trial]]](dict)
    for name, samples in study.sources.items():
        docs = list(progress(study.nlp.pipe(s.text for s in samples), f"findings {name}"))
        untouched[name], source = list(map(result_of, docs)), _Source(docs)
        for code, injector in faults.items():
            trials[code][name] = list(source.trials(study.nlp, code, injector))
    return [_false_alarms(untouched), _found(trials)]


class _Source:
    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = [doc for doc in docs if len(result_of(doc).sentences) > 1]
        self.texts = list(map(read_utterances, self.docs))
        self.doc_of = {
            u: doc for doc, text in zip(self.docs, self.texts, strict=True) for u in text
        }

    def trials(self, nlp: Language, code: str, injector: Injector) -> Iterator[Trial]:
        """One for each text that can take the fault."""
        teacher, rng = Teacher(nlp), random.Random(code)
        for doc, text in zip(self.docs, self.texts, strict=True):
            if damages := list(injector(teacher.analyse(text), self.texts, rng)):
                raw, start, end, original = self._written(rng.choice(damages))
                own = (f for f in result_of(nlp(raw)).findings if f.code == code)
                hits = [f for f in own if f.span.start_char < end and start < f.span.end_char]
                is_restored = bool(hits) and hits[0].replacements[:1] == [original]
                alarms = sum(f.code == code for f in result_of(doc).findings)
                yield Trial(bool(hits), is_restored, alarms)

    def _written(self, damage: Damage) -> tuple[str, int, int, str]:
        """The damaged text, the fault's start and end in it, and the words that stood there."""
        text, (row, first, last) = "", damage.place
        start, end, original = 0, 0, ""
        for index, utterance in enumerate(damage.utterances):
            if index:
                text += " " if damage.paragraphs[index] == damage.paragraphs[index - 1] else "\n\n"
            sentence = self._span(utterance, 0, len(utterance.sentence))
            written = sentence.text
            if index == row:
                spans = [(self._span(utterance, a, b), new) for a, b, new in damage.edits]
                edits = [(span.start_char, span.end_char, new) for span, new in spans]
                written = apply_edits(written, edits, sentence.start_char)
                fault = self._span(utterance, first, last)
                start, original = len(text) + fault.start_char - sentence.start_char, fault.text
                is_whole = Place(row, 0, len(utterance.sentence)) == damage.place
                end = start + (len(written) if is_whole else 1 if edits else len(original))
            text += written
        return text, start, end, original

    def _span(self, utterance: Utterance, start: int, end: int) -> Span:
        tokens = utterance.sentence.tokens
        return self.doc_of[utterance][tokens[start] : tokens[end - 1] + 1]


def _with_all(by_source: Mapping[str, Sequence[T]]) -> list[tuple[str, Sequence[T]]]:
    return [*by_source.items(), ("all", [*chain(*by_source.values())])]


def _share(outcomes: Sequence[bool]) -> float | None:
    return 100 * float(np.mean(outcomes)) if outcomes else None


def _false_alarms(untouched: Mapping[str, Sequence[Coherence]]) -> Table:
    """The texts were edited, so every finding counts as false, though some are right."""
    table = Table("False alarms in 10,000 untouched words", digits=2)
    for name, results in _with_all(untouched):
        codes = [finding.code for result in results for finding in result.findings]
        total = sum(map(count_words, results)) / 10_000 or 1.0
        for code in CHECKS:
            table.add(code, name, codes.count(code) / total)
        table.add("all checks", name, len(codes) / total)
        table.add("sentences", name, sum(len(result.sentences) for result in results))
        table.add("words", name, sum(map(count_words, results)))
    return table


def _found(trials: Mapping[str, Mapping[str, Sequence[Trial]]]) -> Table:
    table = Table(
        "Faults found at their place, with the right code (%)",
        note="'Restored': the first replacement is the word that stood there, of those found. "
        "'Right': of the check's findings in these texts and in their untouched versions.",
        digits=0,
    )
    for code, by_source in trials.items():
        for name, some in _with_all(by_source):
            table.add(code, name, _share([trial.is_found for trial in some]))
        every = [*chain(*by_source.values())]
        restored = [trial.is_restored for trial in every if trial.is_found]
        alarms = sum(trial.false_alarms for trial in every)
        table.add(code, "faults", len(every))
        table.add(code, "right", _share([True] * len(restored) + [False] * alarms))
        if code in ("wrong_pronoun", "tense_shift"):
            table.add(code, "restored", _share(restored))
    return table

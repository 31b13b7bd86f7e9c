"""Both sides of the findings: the faults that they find, and their false alarms."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ....findings.analysed import AnalysedText, Place
from ....findings.injection import Damage, Injector, arranged, edited
from ....findings.judges.account import accounts_of
from ....findings.registry import CHECKS
from ....findings.writing import in_case_of
from ....pipeline.repair.clause_order import read_utterances
from ....pipeline.results.coherence import Coherence, result_of
from ....pipeline.results.finding import Finding
from ....pipeline.results.suggestion import apply_edits
from ....score.models.permutations import moved
from ....score.models.utterance import Discourse, Utterance
from ....support.progress import progress
from ...training.examples import Teacher
from ..drafts.verdicts import count_words
from ..tables import Table
from .study import Study
from .topic_faults import second_text, stray_sentence

_ALL = "all"
_MOVED = "a moved sentence"
# The fault that each reason for a weak link would point to.
_REASONS = {
    "no_antecedent": "no_antecedent",
    "name_not_introduced": "not_introduced",
    "repetition": "repetition",
    "off_topic": "off_topic",
    "poor_continuation": _MOVED,
}


class Trial(NamedTuple):
    """A text with a fault put in. `start` and `end` are the fault's characters."""

    untouched: Coherence
    damaged: Coherence
    start: int
    end: int
    original: str

    def finding(self, code: str) -> Finding | None:
        return next((f for f in self.damaged.findings if f.code == code and self.at(f.span)), None)

    def at(self, span: Span) -> bool:
        return span.start_char < self.end and self.start < span.end_char


def _moved(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    source, target = rng.sample(range(len(text.utterances)), 2)
    rows = moved(range(len(text.utterances)), source, target)
    yield arranged(text, rows, text.whole(source)._replace(sentence=target))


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
    _MOVED: _moved,
}


def findings(study: Study, faults: Mapping[str, Injector] = FAULTS) -> list[Table]:
    untouched, trials = {}, defaultdict[str, dict[str, list[Trial]]](dict)
    for name, samples in study.sources.items():
        docs = list(progress(study.nlp.pipe(s.text for s in samples), f"findings {name}"))
        untouched[name] = list(map(result_of, docs))
        source = _Source(docs)
        for fault, injector in faults.items():
            trials[fault][name] = list(source.trials(study, injector, random.Random(fault)))
    untouched[_ALL] = [result for results in untouched.values() for result in results]
    for by_source in trials.values():
        by_source[_ALL] = [trial for found in by_source.values() for trial in found]
    pooled = {fault: by_source[_ALL] for fault, by_source in trials.items()}
    return [_false_alarms(untouched), _found(trials), _reasons(untouched[_ALL], pooled)]


class _Source:
    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = [doc for doc in docs if len(result_of(doc).sentences) > 1]
        self.texts = list(map(read_utterances, self.docs))
        self.doc_of = {
            u: doc for doc, text in zip(self.docs, self.texts, strict=True) for u in text
        }

    def trials(self, study: Study, injector: Injector, rng: random.Random) -> Iterator[Trial]:
        """One for each text that can take the fault."""
        teacher = Teacher(study.nlp)
        for doc, text in zip(self.docs, self.texts, strict=True):
            damages = list(injector(teacher.analyse(text), self.texts, rng))
            if damages:
                raw, start, end, original = self._written(rng.choice(damages))
                yield Trial(result_of(doc), result_of(study.nlp(raw)), start, end, original)

    def _written(self, damage: Damage) -> tuple[str, int, int, str]:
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


def _share(outcomes: Sequence[bool]) -> float | None:
    return 100 * float(np.mean(outcomes)) if outcomes else None


def _rate(count: int, results: Sequence[Coherence]) -> float:
    return 100 * count / max(sum(len(result.sentences) for result in results), 1)


def _false_alarms(untouched: Mapping[str, Sequence[Coherence]]) -> Table:
    """The texts were edited, so every finding counts as false, though some are right."""
    table = Table("False alarms in 10,000 untouched words", digits=2)
    for name, results in untouched.items():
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
    for code in (fault for fault in trials if fault in CHECKS):
        for name, found in trials[code].items():
            table.add(code, name, _share([bool(trial.finding(code)) for trial in found]))
        found = trials[code][_ALL]
        hits = [(f, trial.original) for trial in found if (f := trial.finding(code))]
        alarms = sum(f.code == code for trial in found for f in trial.untouched.findings)
        table.add(code, "faults", len(found))
        table.add(code, "right", _share([True] * len(hits) + [False] * alarms))
        if code in ("wrong_pronoun", "tense_shift"):
            table.add(code, "restored", _share([f.replacements[:1] == [old] for f, old in hits]))
    return table


def _reasons(untouched: Sequence[Coherence], trials: Mapping[str, Sequence[Trial]]) -> Table:
    def links(result: Coherence, code: str) -> list:
        return [link for link in result.links if code in [r.code for r in link.reasons]]

    table = Table("The reasons for weak links, measured like checks", digits=1)
    for code, fault in _REASONS.items():
        found = trials.get(fault, ())
        hits = [
            any(t.at(link.before) or t.at(link.after) for link in links(t.damaged, code))
            for t in found
        ]
        alarms = sum(len(links(trial.untouched, code)) for trial in found)
        table.add(code, "fault", fault)
        table.add(code, "found (%)", _share(hits))
        everywhere = sum(len(links(result, code)) for result in untouched)
        table.add(code, "false alarms", _rate(everywhere, untouched))
        table.add(code, "right (%)", _share([True] * sum(hits) + [False] * alarms))
    return table

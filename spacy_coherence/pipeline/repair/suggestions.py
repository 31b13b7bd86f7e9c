"""Edits that raise the score: proposed by the models, then checked on the changed text."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from spacy.language import Language

from ...findings.quotations import quoted
from ...ordering.constituents.rewording import rewordings
from ...score.models.permutations import moved
from ...score.reasons import opening
from ...support.errors import CoherenceError
from ...support.messages import MESSAGES
from ...text.tidy import Tidied
from ..coherence import assessor_of, component_of
from ..factories import LIVE_PIPELINES
from ..loading import load
from ..results.coherence import Coherence, result_of
from ..results.suggestion import Suggestion, apply_edits
from ..standalone import analyse_sentences, encode, names_of
from .clause_order import constituent_model, describe, read_utterances
from .edits import keeps_markup, move_edits, reword

# Margins, in the log-odds with which the mix prefers the changed text.
MOVE_MARGIN = 3.5
OPENING_MARGIN = 1.0
# A move must also beat the next best one: a wide margin alone shows a fault, but not its place.
_MOVE_LEAD = 0.75
_LONGEST_FOR_MOVES = 7  # sentences; in longer texts, most moves would be wrong
_SMALLEST_GAIN = 0.005
_WINDOW = 40
_SUSPECTS = 4
_ORDERS_TO_READ = 6
# Their mix picks the orders, at a fraction of what it costs to read each.
_QUICK_MODELS = {"link": 0.3, "precedence": 1.0}
_MOST_REWORDINGS = 2


class _Proposal(NamedTuple):
    margin: float
    row: int
    suggestion: Suggestion  # whose gain is still to be measured


def suggest(
    result: Coherence, nlp: Language | None, is_wanted: Callable[[], bool] = lambda: True
) -> list[Suggestion]:
    """Once `is_wanted` says no, no further sentence is tried."""
    if result.score is None:
        return []
    draft = _Draft(result, nlp or _pipeline_for(result))
    openings = (p for row in draft.rows_to_reword() if is_wanted() for p in draft.openings(row))
    proposals = [draft.move()] if is_wanted() else []
    proposals += nlargest(_MOST_REWORDINGS, openings, key=lambda proposal: proposal.margin)
    suggestions = []
    for _, row, found in filter(None, proposals):
        if is_wanted() and (gain := draft.gain(row, found)) >= _SMALLEST_GAIN:
            suggestions.append(replace(found, gain=gain))
    return sorted(suggestions, key=lambda suggestion: -suggestion.gain)


class _Draft:
    """A scored text, with the pipeline that judges changes to it."""

    def __init__(self, result: Coherence, nlp: Language) -> None:
        self.result, self.nlp, self.assessor = result, nlp, assessor_of(nlp)
        self.utterances, self.tidied = read_utterances(result.doc), Tidied(result.doc.text)
        if len(self.utterances) != len(result.sentences):
            raise CoherenceError(
                "The Doc's sentences changed after it was scored. Run the pipeline on it again."
            )
        encode(nlp, self.utterances)
        self.links = [link.score for link in result.links]
        self.wordings = MESSAGES[result._record["messages"]].SUGGESTIONS

    def rows_to_reword(self) -> list[int]:
        weakest = sorted(range(len(self.links)), key=self.links.__getitem__)[:_SUSPECTS]
        return [link + 1 for link in weakest] if self.nlp.lang == "de" else []

    def move(self) -> _Proposal | None:
        assessor, text = self.assessor, self.utterances
        # Without a reader, more moves would be wrong than right.
        if not assessor.reader or len(text) > _LONGEST_FOR_MOVES:
            return None
        moves = {tuple(moved(range(len(text)), *move)): move for move in self._possible_moves()}
        terms, now = assessor.terms(text, _QUICK_MODELS), assessor.log_odds(text)
        margins = [
            (assessor.log_odds([text[i] for i in order]) - now, moves[order])
            for order in nlargest(_ORDERS_TO_READ, moves, key=lambda o: terms.score(list(o)))
        ]
        margin, best = max(margins, default=(0, (0, 0)))
        if margin < MOVE_MARGIN or sum(other > margin - _MOVE_LEAD for other, _ in margins) > 1:
            return None
        return self._proposed_move(margin, *best)

    def _possible_moves(self) -> Iterator[tuple[int, int]]:
        sentences = [utterance.sentence for utterance in self.utterances]
        # No place is right for a sentence that belongs to another text, or that stands twice.
        foreign = [f.span for f in self.result.findings if f.code in ("off_topic", "repetition")]
        # Moving into, out of or within a quotation would change who speaks.
        states = quoted(sentences)
        for source, (own, span) in enumerate(zip(sentences, self.result.sentences, strict=True)):
            is_quoted = states[source][0] or states[source][-1]
            if not is_quoted and span not in foreign and own.words[-1][-1] in '.!?"':
                yield from (
                    (source, row)
                    for row, other in enumerate(sentences)
                    if row != source and other.section == own.section
                    if not states[row][-1 if row > source else 0]
                )

    def _proposed_move(self, margin: float, source: int, target: int) -> _Proposal | None:
        sentences, spans = [u.sentence for u in self.utterances], self.result.sentences
        # A sentence that is to open a section must not end the one before.
        anchor = target - (target < source)
        is_before = anchor < 0 or sentences[anchor].section != sentences[source].section
        anchor += is_before
        if not (edits := move_edits(self.tidied, spans, source, anchor, is_before)):
            return None
        wording = self.wordings["after" if not is_before else "before" if anchor else "start"]
        message = wording.format(sentence=self._quote(source), anchor=self._quote(anchor))
        suggestion = Suggestion("move", spans[source], 0, message, target, None, edits)
        return _Proposal(margin, source, suggestion)

    def _quote(self, row: int) -> str:
        span, tidied = self.result.sentences[row], self.tidied
        return tidied.revealed(opening(tidied.between(span.start_char, span.end_char).split()))

    def openings(self, row: int) -> Iterator[_Proposal]:
        text, span, vocab = self.utterances, self.result.sentences[row], self.nlp.vocab
        sentence, window = text[row].sentence, self._window(row)
        problems = describe(text[max(row - 2, 0) : row + 1], vocab)
        for problem in (p for p in problems if p.clause.sentence is sentence):
            likelihoods = constituent_model(vocab).vorfeld_scores(problem)
            best = max(rewordings(problem), key=lambda r: likelihoods[r.item], default=None)
            # The constituent model must find the new opening about as natural as the written one.
            if best is None or likelihoods[best.item] <= likelihoods[0] - 1:
                continue
            new = reword(self.result.doc, sentence, best)
            if not keeps_markup(self.tidied, span, new):
                continue
            old_odds, new_odds = (
                self.assessor.log_odds([utterance if i == row else text[i] for i in window])
                for utterance in analyse_sentences(self.nlp, [span.text, new])
            )
            if new_odds - old_odds >= OPENING_MARGIN:
                front = " ".join(sentence.words[i] for i in best.front)
                message = self.wordings["reword"].format(
                    front=front, sentence=" ".join(new.split())
                )
                edits = [(span.start_char, span.end_char, new)]
                suggestion = Suggestion("reword", span, 0, message, None, new, edits)
                yield _Proposal(new_odds - old_odds, row, suggestion)

    def gain(self, row: int, suggestion: Suggestion) -> float:
        """In a long text, the gain within the window: one edit hardly moves the whole score."""
        text, spans, window = self.tidied.original, self.result.sentences, self._window(row)
        start = spans[window.start].start_char if window.start else 0
        end = spans[window[-1]].end_char if window.stop < len(spans) else len(text)
        excerpt = text[start:end]
        before = self.result if excerpt == text else result_of(self.nlp(excerpt))
        after = result_of(self.nlp(apply_edits(excerpt, suggestion._edits, start)))
        return (after.score or 0) - (before.score or 0)

    def _window(self, row: int) -> range:
        start = max(min(row - _WINDOW // 2, len(self.utterances) - _WINDOW), 0)
        return range(len(self.utterances))[start : start + _WINDOW]


def _pipeline_for(result: Coherence) -> Language:
    version = result._record["weights"]
    live = sorted(LIVE_PIPELINES, key=lambda nlp: nlp.vocab is not result.doc.vocab)
    for nlp in live:
        is_whole = names_of(nlp, "coherence") and "parser" in nlp.pipe_names
        # Another pipeline may be unable to load its weights at all.
        with suppress(CoherenceError):
            if is_whole and component_of(nlp).weights_version == version:
                return nlp
    if result.doc.lang_ == "de" and component_of(_default_pipeline()).weights_version == version:
        return _default_pipeline()
    raise CoherenceError(
        "The pipeline that scored this Doc is not loaded. Pass it, or another: suggestions(nlp)."
    )


@cache
def _default_pipeline() -> Language:
    return load()

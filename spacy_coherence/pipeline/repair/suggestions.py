"""Edits that raise the score: proposed by the models, then checked on the changed text."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Span

from ...findings.quotations import quoted
from ...ordering.constituents.rewording import rewordings
from ...score.assessor import Assessor
from ...score.models.permutations import moved
from ...score.models.utterance import Discourse, Utterance
from ...score.reasons import opening
from ...support.errors import CoherenceError
from ...support.messages import MESSAGES
from ...text.tidy import Tidied
from ..coherence import assessor_of, component_of
from ..factories import LIVE_PIPELINES
from ..loading import load
from ..results.coherence import Coherence, result_of
from ..results.suggestion import Edit, Suggestion, apply_edits
from ..standalone import analyse_sentences, encode, names_of
from .clause_order import constituent_model, describe, read_utterances
from .edits import keeps_markup, move_edits, reword

# Margins, in the log-odds with which the mix prefers the changed text.
MOVE_MARGIN = 5.0
OPENING_MARGIN = 1.0
# Beyond so many places, the best one wins by luck more often, and needs a wider margin.
_FEW_PLACES = 8
_LONGEST_FOR_MOVES = 12  # sentences; in longer texts, sound ones got moves as often as damaged ones
_SMALLEST_GAIN = 0.005
_WINDOW = 40
_SUSPECTS = 4
_PLACES_TO_READ = 2
# Their mix picks the places, at a fraction of what it costs to read each.
_QUICK_MODELS = {"link": 0.3, "precedence": 1.0}
# A sentence with no link below this is where it belongs.
_DOUBTFUL = 0.5
_MOST = {"move": 1, "reword": 2}


class _Proposal(NamedTuple):
    margin: float
    row: int
    edits: list[Edit]
    message: str
    target: int | None = None
    replacement: str | None = None


def suggest(
    result: Coherence, nlp: Language | None, is_wanted: Callable[[], bool] = lambda: True
) -> list[Suggestion]:
    """Once `is_wanted` says no, no further sentence is tried."""
    if result.score is None:
        return []
    nlp = nlp or _pipeline_for(result)
    utterances, text = read_utterances(result.doc), result.doc.text
    if len(utterances) != len(result.sentences):
        raise CoherenceError(
            "The Doc's sentences changed after it was scored. Run the pipeline on it again."
        )
    encode(nlp, utterances)
    links = [link.score for link in result.links]
    weakness = [
        sum(links[max(row - 1, 0) : row + 1]) / (1 + (0 < row < len(links)))
        for row in range(len(utterances))
    ]
    # No place is right for a sentence that belongs to another text, or that stands twice.
    foreign = [f.span for f in result.findings if f.code in ("off_topic", "repetition")]
    rows = sorted(range(len(utterances)), key=weakness.__getitem__)[:_SUSPECTS]
    rows = [row for row in rows if min(links[max(row - 1, 0) : row + 1]) < _DOUBTFUL]
    # What cannot open a text may still have a sound link.
    if result.scores.get("order", 1) < _DOUBTFUL and 0 not in rows:
        rows.append(0)
    suspects = (row for row in rows if result.sentences[row] not in foreign and is_wanted())
    tidied = Tidied(text)
    kinds = {}
    # Without a reader, more moves would be wrong than right.
    if (assessor := assessor_of(nlp)).reader and len(utterances) <= _LONGEST_FOR_MOVES:
        kinds["move"] = _moves(result, tidied, utterances, suspects, assessor)
    if nlp.lang == "de":
        weakest = sorted(range(len(links)), key=links.__getitem__)[:_SUSPECTS]
        kinds["reword"] = _openings(
            result, tidied, utterances, (link + 1 for link in weakest if is_wanted()), nlp
        )
    suggestions = []
    for kind, proposals in kinds.items():
        for proposal in sorted(proposals, key=lambda proposal: -proposal.margin)[: _MOST[kind]]:
            if is_wanted() and (gain := _gain(result, text, proposal, nlp)) >= _SMALLEST_GAIN:
                span = result.sentences[proposal.row]
                suggestions.append(
                    Suggestion(
                        kind,
                        span,
                        gain,
                        proposal.message,
                        proposal.target,
                        proposal.replacement,
                        proposal.edits,
                    )
                )
    return sorted(suggestions, key=lambda suggestion: -suggestion.gain)


def _window(row: int, n: int) -> range:
    start = max(min(row - _WINDOW // 2, n - _WINDOW), 0)
    return range(start, min(start + _WINDOW, n))


def _moves(
    result: Coherence,
    tidied: Tidied,
    utterances: list[Utterance],
    suspects: Iterable[int],
    assessor: Assessor,
) -> Iterator[_Proposal]:
    # Moving into, out of or within a quotation would change who speaks.
    states = quoted([utterance.sentence for utterance in utterances])
    opens, leaves_open = [state[0] for state in states], [state[-1] for state in states]
    for source in suspects:
        window = _window(source, len(utterances))
        if (
            opens[source]
            or leaves_open[source]
            or utterances[source].sentence.words[-1][-1] not in '.!?"'
        ):
            continue
        targets = [
            target
            for target in window
            if target != source
            and utterances[target].sentence.section == utterances[source].sentence.section
            and not (leaves_open if target > source else opens)[target]
        ]
        options = _margins(assessor, utterances, window, source, targets)
        needed = MOVE_MARGIN + math.log(max(len(window) / _FEW_PLACES, 1))
        margin, target = max(options, default=(0, source))
        if margin < needed:
            continue
        # A sentence that is to open a section must not end the one before.
        anchor = target - (target < source)
        sections = [utterances[row].sentence.section for row in (anchor, source)]
        is_before = anchor < 0 or sections[0] != sections[1]
        anchor += is_before
        if edits := move_edits(tidied, result.sentences, source, anchor, is_before):
            wording = "after" if not is_before else "before" if anchor else "start"
            message = _wording(result, wording).format(
                sentence=_opening_words(tidied, result.sentences[source]),
                anchor=_opening_words(tidied, result.sentences[anchor]),
            )
            yield _Proposal(margin, source, edits, message, target=target)


def _margins(
    assessor: Assessor, utterances: Discourse, window: range, source: int, targets: list[int]
) -> list[tuple[float, int]]:
    """The reader is slow, and is only asked about the places that the link model likes best."""
    own = [utterances[row] for row in window]
    orders = {
        target: moved(range(len(own)), source - window.start, target - window.start)
        for target in targets
    }
    terms, now = assessor.terms(own, _QUICK_MODELS), assessor.log_odds(own)
    best = sorted(targets, key=lambda target: terms.score(orders[target]))[-_PLACES_TO_READ:]
    return [(assessor.log_odds([own[i] for i in orders[target]]) - now, target) for target in best]


def _openings(
    result: Coherence,
    tidied: Tidied,
    utterances: list[Utterance],
    rows: Iterable[int],
    nlp: Language,
) -> Iterator[_Proposal]:
    assessor = assessor_of(nlp)
    for row in rows:
        window, sentence, span = (
            _window(row, len(utterances)),
            utterances[row].sentence,
            result.sentences[row],
        )
        problems = (
            p
            for p in describe(utterances[max(row - 2, 0) : row + 1], nlp.vocab)
            if p.clause.sentence is sentence
        )
        for problem in problems:
            likelihoods = constituent_model(nlp.vocab).vorfeld_scores(problem)
            # The constituent model must find the new opening about as natural as the written one.
            options = [r for r in rewordings(problem) if likelihoods[r.item] > likelihoods[0] - 1]
            if not options:
                continue
            best = max(options, key=lambda option: likelihoods[option.item])
            new = reword(result.doc, sentence, best)
            if not keeps_markup(tidied, span, new):
                continue
            old_odds, new_odds = (
                assessor.log_odds([utterance if i == row else utterances[i] for i in window])
                for utterance in analyse_sentences(nlp, [span.text, new])
            )
            if new_odds - old_odds >= OPENING_MARGIN:
                front = " ".join(sentence.words[i] for i in best.front)
                message = _wording(result, "reword").format(
                    front=front, sentence=" ".join(new.split())
                )
                yield _Proposal(
                    new_odds - old_odds,
                    row,
                    [(span.start_char, span.end_char, new)],
                    message,
                    replacement=new,
                )


def _gain(result: Coherence, text: str, proposal: _Proposal, nlp: Language) -> float:
    """In a long text, the gain within the window: one edit hardly moves the whole score."""
    window = _window(proposal.row, len(result.sentences))
    start = result.sentences[window.start].start_char if window.start else 0
    end = (
        result.sentences[window[-1]].end_char if window.stop < len(result.sentences) else len(text)
    )
    excerpt = text[start:end]
    before = result.score if excerpt == text else result_of(nlp(excerpt)).score
    return (result_of(nlp(apply_edits(excerpt, proposal.edits, start))).score or 0) - (before or 0)


def _wording(result: Coherence, name: str) -> str:
    return MESSAGES[result._record["messages"]].SUGGESTIONS[name]


def _opening_words(tidied: Tidied, span: Span) -> str:
    return tidied.revealed(opening(tidied.between(span.start_char, span.end_char).split()))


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

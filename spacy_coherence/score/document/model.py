"""What has been learned about whole documents, and what that adds to a text's assessment."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from math import prod

import numpy as np
from scipy.special import expit

from ...entities.detectors.repetition import Layout
from ...support.ops import one_thread
from ...support.weights import State
from ..evidence import Assessment, LooseEnd
from ..head import Head
from ..models.topic import TopicLexicon
from ..reader.reader import Reading
from . import second_opinion
from .arrangement import Paragraphs, arrangement_columns
from .boundaries import boundary_odds, layout_odds
from .edges import edge_cues

WEIGHTS = "documents.zip"
FEWEST_STEPS = 5  # from one paragraph to the next, for their order to be judged
MOST_PARAGRAPHS = 60  # that are read together
_FITTING = 2.0  # the log-odds at which a step in a disordered text is as likely right as wrong
# Times the log of the share of steps that are judged. Who announces most of them has a plan.
_PLANNED = 2.0

# A question, a number or a label announces a new subject, as a heading does.
_ANNOUNCEMENT = re.compile(r".*\?\W*$|(?:\w+ )?\d+ ?[.):] |(?:[^\s:]+ ){0,3}[^\s:]+ ?: |(?:TOP|§) ")


@dataclass
class DocumentModel:
    """The heads give log-odds: that a section begins, that a paragraph follows another, and that
    the paragraphs are out of order."""

    edges: np.ndarray
    boundary: Head
    step: Head
    disorder: Head
    # These are set, not fitted. A false alarm costs more than a miss.
    disorder_at_half: float = 1.5
    steepness: float = 1.5
    loose_end_cost: float = 0.55  # the share of its score that a very short text loses
    sentences_for_half_cost: float = 30
    is_scored: bool = True  # false for a pipeline from before this model, which keeps its scores

    @one_thread()
    def complete(
        self,
        found: Assessment,
        layout: Layout,
        is_titled: np.ndarray,
        topics: TopicLexicon | None,
        loose_ends: Sequence[LooseEnd] = (),
        reading: Reading | None = None,
    ) -> Assessment:
        """With the boundaries and the factor `arrangement`, and less for each loose end.
        `is_titled` tells for each link whether a section's title stands in it."""
        if topics is None:
            return found
        sentences = found.evidence.sentences
        odds = boundary_odds(self.boundary, found.evidence.cuts, edge_cues(sentences) @ self.edges)
        if reading:
            odds = second_opinion.boundary_odds(odds, reading)
        odds += layout_odds([sentence.paragraph for sentence in layout], is_titled)
        found = found._replace(boundaries=expit(odds))
        if not self.is_scored:
            return found
        arrangement, misfits = self._arrangement(sentences, layout, topics)
        scores, misfits = found.scores | {"arrangement": arrangement}, misfits * (1 - arrangement)
        share = 1 - self.loose_end_cost / (1 + len(layout) / self.sentences_for_half_cost)
        # A last sentence that only lacks its stop costs less.
        shares = [share if end.is_sure else share**0.5 for end in loose_ends]
        for end, kept in zip(loose_ends, shares, strict=True):
            scores["fluency" if end.code == "cut_off" and "fluency" in scores else "order"] *= kept
        return found._replace(
            score=found.score * arrangement * prod(shares),
            scores=scores,
            links=found.links * (1 - misfits),
            misfits=misfits,
            loose_ends=loose_ends,
            kept=prod(shares),
        )

    def _arrangement(
        self, sentences: Sequence[str], layout: Layout, topics: TopicLexicon
    ) -> tuple[float, np.ndarray]:
        """The factor, and for each link how badly a new paragraph follows the one before, from 0
        to 1. A list or a quotation is part of the paragraph before it."""
        headed, misfits = _headings(layout), np.zeros(len(layout) - 1)
        is_break = np.diff([sentence.paragraph for sentence in layout]) != 0
        is_prose = np.array([sentence.kind == "prose" for sentence in layout])
        starts = np.flatnonzero(headed | (is_break & is_prose[1:])) + 1
        paragraphs = [sentences[a:b] for a, b in pairwise([0, *starts, len(layout)])]
        announced = [headed[i - 1] or _ANNOUNCEMENT.match(sentences[i]) for i in starts.tolist()]
        counts = np.array([not sign for sign in announced], bool)
        odds = []
        for steps in np.array_split(np.arange(len(starts)), len(starts) // MOST_PARAGRAPHS + 1):
            is_judged = counts[steps]
            if len(links := starts[steps][is_judged] - 1) < FEWEST_STEPS:
                continue
            read = Paragraphs.read(paragraphs[steps[0] : steps[-1] + 2], topics, self.edges)
            follows, order = read.follows(self.step), np.arange(len(steps) + 1)
            (disorder,) = self.disorder(arrangement_columns(read, follows, order, is_judged))
            odds.append(disorder + _PLANNED * np.log(is_judged.mean()))
            misfits[links] = expit(_FITTING - follows.diagonal(1)[is_judged])
        if not odds:
            return 1.0, misfits
        excess = sum(odds) / len(odds) ** 0.5 - self.disorder_at_half
        return float(expit(-self.steepness * excess)), misfits

    def to_state(self) -> State:
        return asdict(self)

    @classmethod
    def from_state(cls, state: State) -> "DocumentModel":
        heads: State = {name: Head(**state[name]) for name in ("boundary", "step", "disorder")}
        return cls(**state | heads)


def _headings(layout: Layout) -> np.ndarray:
    """For each link, whether one stands in it. A quotation also counts as a section of its own."""
    is_quoted = [sentence.kind == "quotation" for sentence in layout]
    return np.diff([sentence.section for sentence in layout]) > np.diff(is_quoted)

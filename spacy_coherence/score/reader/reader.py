"""The reader: the language model, adapted to go over a text once and say how it hangs together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...support import weights
from ...support.ops import one_thread
from ..evidence import Evidence
from ..models.terms import Terms
from ..models.utterance import Discourse
from . import runtime
from .attention import HEADS, Look, Word, looks_in
from .bags import pair_terms, pairs_to_read
from .heads import Judged, judge, tapped
from .rivals import CHOICES, FORMS
from .runtime import Loaded, Source
from .windows import Line, windows_over

WEIGHTS = "reader.zip"
# The names of its evidence on the order. The first two are also for each link.
JUDGEMENTS = ("pairs_follows", "pairs_before", "pairs_opens")
_REMEMBERED = 8192  # windows
_COLUMNS = {form: [FORMS.index(choice) for choice in CHOICES[form]] for form in FORMS}


class Reading(NamedTuple):
    """Log-odds. The arrays have one for each sentence after the first."""

    follows: np.ndarray  # it comes directly after the sentence before
    later: np.ndarray  # if it does not, its writer still had it somewhere after that sentence
    paragraph: np.ndarray  # it begins one
    section: np.ndarray
    opens: float  # the first sentence can open a text
    # By (sentence, word): the log-chance of a pronoun's own form and its rivals, in lower case.
    forms: dict[Word, dict[str, float]]
    looks: Mapping[Word, Look] = {}

    def attention(self, word: Word, others: Sequence[Word]) -> np.ndarray:
        """The log-share that it gives each of the others, and NaN where it could not look."""
        look = self.looks.get(word)
        return np.array([look.at(word[0] - row, i) if look else np.nan for row, i in others])


class _Answer(NamedTuple):
    judged: Judged
    forms: np.ndarray  # the window's pronouns by `FORMS`
    looks: dict[Word, Look]


@dataclass(eq=False)
class Reader:
    """Windows are remembered, so a text costs little after an edit, or when it is read again."""

    name: str
    revision: str
    adapters: dict[str, np.ndarray]
    heads: dict[str, np.ndarray]

    def __post_init__(self) -> None:
        runtime.require_packages("The reader of 'de_trf' and of the proofreader")
        arrays = b"".join(self.adapters[name].tobytes() for name in sorted(self.adapters))
        self._graph = f"reader-2-{weights.fingerprint(arrays)}.onnx"
        self._answer = lru_cache(_REMEMBERED)(self._ask)

    def read(self, sentences: Sequence[Sequence[str]]) -> Reading:
        """For one sentence or more, each as its words."""
        lines = [self._model.pieces.line(words) for words in sentences]
        answers = self._answers(lines)
        links, forms, done = [], {}, 0
        looks: dict[Word, Look] = {}
        for window, (judged, logits, seen) in answers:
            columns = np.array(judged[:-1], float)
            links.append(columns[:, max(done - window.start - 1, 0) :])
            seats = ((row, word) for row in window for word, _ in lines[row].pronouns)
            for (row, word), own in zip(seats, logits, strict=True):
                if row >= done:
                    forms[row, word] = _chances(sentences[row][word].lower(), own)
            looks |= {(window[i], w): look for (i, w), look in seen.items() if window[i] >= done}
            done = window.stop
        follows, later, paragraph, section = np.hstack(links)
        opens = float(answers[0][1].judged.opens)
        return Reading(follows, later, paragraph, section, opens, forms, looks)

    def add_to(self, evidence: Evidence, utterances: Discourse) -> None:
        reading = self.read([utterance.sentence.words for utterance in utterances])
        follows, later, opens = JUDGEMENTS
        evidence.links |= {follows: reading.follows, later: reading.later}
        evidence.order |= {name: float(evidence.links[name].mean()) for name in (follows, later)}
        evidence.order[opens] = reading.opens / (len(utterances) - 1)

    def terms(self, utterances: Discourse, follows: np.ndarray) -> dict[str, Terms]:
        is_read = pairs_to_read(follows)
        return pair_terms(is_read, *self.judge_pairs(utterances, is_read))

    def judge_pairs(self, utterances: Discourse, is_read: np.ndarray) -> np.ndarray:
        """`follows`, `later` and `opens` for each pair of the mask, as a text of its own."""
        lines = [self._model.pieces.line(utterance.sentence.words) for utterance in utterances]
        pairs, judged = np.argwhere(is_read), np.zeros((3, *is_read.shape))
        with one_thread():
            answers = runtime.in_threads(self._answer, [(lines[i], lines[j]) for i, j in pairs])
        for (i, j), (own, *_) in zip(pairs, answers, strict=True):
            judged[:, i, j] = own.follows[0], own.later[0], own.opens
        return judged

    def to_state(self) -> weights.State:
        return {name: value for name, value in vars(self).items() if name[0] != "_"}

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle must not carry the texts that were read."""
        return Reader, tuple(self.to_state().values())

    @property
    def _model(self) -> Loaded:
        return runtime.load(Source(self.name, self.revision), self._graph, self._convert)

    @one_thread()
    def _answers(self, lines: Sequence[Line]) -> list[tuple[range, _Answer]]:
        windows = list(windows_over(lines))
        asked = [tuple(lines[window.start : window.stop]) for window in windows]
        return list(zip(windows, runtime.in_threads(self._answer, asked), strict=True))

    def _ask(self, lines: tuple[Line, ...]) -> _Answer:
        model = self._model
        window = model.pieces.window(lines)
        size = len(window.pieces)
        states, predicted, *heads = model.run(window.pieces, [0] * size, range(size))
        forms = predicted[window.pronouns] @ self.heads["forms"] + self.heads["forms_bias"]
        looks = dict(looks_in(lines, window, np.array(heads)))
        return _Answer(judge(states, window.marks, self.heads), forms, looks)

    def _convert(self, file: Path) -> None:
        from .conversion import Graph

        graph = Graph(Source(self.name, self.revision), self.adapters)
        layers = graph.layers()
        states = graph.mean(*(layers[n] for n in tapped(len(layers))))
        attention = (graph.attention(*head) for head in HEADS)
        graph.save(file, states, graph.predicted(layers[-1]), *attention)


@cache
def shipped_reader() -> Reader:
    return Reader(**weights.read(weights.SHIPPED / WEIGHTS))


def _chances(word: str, logits: np.ndarray) -> dict[str, float]:
    own = logits[_COLUMNS[word]]
    return dict(zip(CHOICES[word], (own - np.logaddexp.reduce(own)).tolist(), strict=True))

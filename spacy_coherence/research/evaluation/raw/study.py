"""What the tasks share: the sources, and the scores of their versions, each computed once."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.language import Language

from ....pipeline.results.coherence import result_of
from ....score.verdicts import FACTORS
from ....support.checkpoints import NO_CHECKPOINTS, Checkpoints, fingerprint, pieces_of
from ....support.errors import CoherenceError
from ...corpora.catalogue import FEWEST_SENTENCES
from .baselines import COSINE, Baselines
from .damage import versions
from .samples import Sample

SCORE = "score"
THRESHOLD = 0.3
_REJECTED_BY_BASELINES = 0.1
_TEXTS_PER_PIECE = 64
_BELOW_ALL_MODELS = -1e9

Scores = dict[str, np.ndarray]  # by judge: the score, one of its models, or a baseline


class ScoredText(NamedTuple):
    scores: dict[str, float]  # the score and its parts, if the text got one
    links: dict[int, float]  # by the offset of their second sentence


class Study:
    """With `assets`, the sources are the unseen ones, and their other data can be read there.

    `models` are "score" or keys of `scores`; none stands for the score and all its models.
    `lists` has the files of "drafts", "verdicts" and "faults", where there are any.
    """

    def __init__(
        self,
        nlp: Language,
        sources: Mapping[str, Sequence[Sample]],
        assets: Path | None = None,
        part: str = "test",
        models: Sequence[str] = (SCORE,),
        checkpoints: Checkpoints = NO_CHECKPOINTS,
        lists: Mapping[str, Path] | None = None,
    ) -> None:
        for name, samples in sources.items():
            if len(samples) < 2:
                raise CoherenceError(
                    f"'{name}' has fewer than two different texts of {FEWEST_SENTENCES} sentences "
                    "or more. Add some."
                )
        self.nlp, self.sources, self.assets, self.part = nlp, sources, assets, part
        self.texts = {name: [s.sentences for s in samples] for name, samples in sources.items()}
        self.checkpoints, self.lists = checkpoints, lists or {}
        self.scored: dict[str, ScoredText] = {}
        # This also reads the weights before any worker is forked.
        known = [SCORE, *result_of(nlp("Es regnet. Es schneit.")).scores]
        if unknown := set(models) - {*known, COSINE}:
            raise CoherenceError(
                f"There is no model '{min(unknown)}'. Choose from: {', '.join(known)}."
            )
        self.models = [m for m in known if (m in models if models else m not in FACTORS)]

    @property
    def limit(self) -> int:
        """For the tasks that read other texts."""
        return max(map(len, self.sources.values()))

    @cached_property
    def baselines(self) -> dict[str, Baselines]:
        return {name: Baselines(self.nlp, texts) for name, texts in self.texts.items()}

    @cached_property
    def thresholds(self) -> dict[str, float]:
        """By judge. A baseline has no scale, so its threshold rejects a tenth of the real texts."""
        real = [self.baselines[name].scores(texts) for name, texts in self.texts.items()]
        return {SCORE: THRESHOLD} | {
            judge: float(np.quantile(np.hstack([r[judge] for r in real]), _REJECTED_BY_BASELINES))
            for judge in real[0]
        }

    def results(self, texts: Sequence[str], label: str) -> list[ScoredText]:
        fresh = [text for text in dict.fromkeys(texts) if text not in self.scored]
        pieces = pieces_of(fresh, _TEXTS_PER_PIECE)
        done = self.checkpoints.map(f"{label} ({fingerprint(fresh)[:8]})", self._run, pieces)
        self.scored |= zip(fresh, (result for piece in done for result in piece), strict=True)
        return [self.scored[text] for text in texts]

    def _run(self, texts: Sequence[str]) -> list[ScoredText]:
        return [
            ScoredText(
                {} if found.score is None else {SCORE: found.score, **found.scores},
                {link.after.start_char: link.score for link in found.links},
            )
            for found in map(result_of, self.nlp.pipe(texts, batch_size=16))
        ]

    def score(self, texts: Sequence[str], label: str, model: str = SCORE) -> np.ndarray:
        """A text that gets no score counts as 0, since a filter would reject it."""
        lowest = 0.0 if model == SCORE else _BELOW_ALL_MODELS
        return np.array([found.scores.get(model, lowest) for found in self.results(texts, label)])

    def judge(
        self, source: str, texts: Sequence[Sequence[str]], label: str, models: Sequence[str] = ()
    ) -> Scores:
        """For texts made of the source's sentences, with only a space between them."""
        joined = [" ".join(text) for text in texts]
        scores = {m: self.score(joined, f"{label} {source}", m) for m in models or self.models}
        return scores | self.baselines[source].scores(texts)

    def for_each_text(
        self, label: str, work: Callable[[str, int], Mapping[str, float]]
    ) -> dict[str, Scores]:
        """By source, each of the figures that `work` gives for its name and a text's index."""
        _ = self.baselines  # for the workers to inherit
        found = {}
        for name, texts in self.texts.items():
            rows = self.checkpoints.map_each(
                f"{label} {name}", partial(work, name), range(len(texts))
            )
            found[name] = {key: np.array([row[key] for row in rows], float) for key in rows[0]}
        return found

    def judge_versions(self, kind: str) -> dict[str, Scores]:
        """By source, and without the single models."""
        return {
            name: self.judge(name, versions(kind, texts), kind, [SCORE])
            for name, texts in self.texts.items()
        }

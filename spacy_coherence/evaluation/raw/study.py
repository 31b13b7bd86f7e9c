"""What the tasks share: the sources, and the scores of their versions, each computed once."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from spacy.language import Language

from ...corpora.catalogue import FEWEST_SENTENCES, corpora_of, read_unseen
from ...results.coherence import result_of
from ...support.errors import CoherenceError
from ...support.progress import progress
from .baselines import Baselines
from .damage import versions
from .samples import Sample, samples_of_passages

SCORE = "score"
THRESHOLD = 0.3
_REJECTED_BY_BASELINES = 0.1

Scores = dict[str, np.ndarray]  # by judge: the score or a baseline


class Study:
    """With `assets`, the sources are the unseen ones, and their other data can be read there."""

    def __init__(
        self,
        nlp: Language,
        sources: Mapping[str, Sequence[Sample]],
        assets: Path | None = None,
        part: str = "test",
    ) -> None:
        for name, samples in sources.items():
            if len(samples) < 2:
                raise CoherenceError(
                    f"'{name}' has fewer than two different texts of {FEWEST_SENTENCES} sentences "
                    "or more. Add some."
                )
        self.nlp, self.sources, self.assets, self.part = nlp, sources, assets, part
        self.texts = {name: [s.sentences for s in samples] for name, samples in sources.items()}
        self.scored: dict[str, float | None] = {}

    @classmethod
    def of_unseen(cls, nlp: Language, assets: Path, part: str, limit: int) -> "Study":
        sources = {
            name: samples_of_passages(read_unseen(assets, name, part), limit)
            for name in corpora_of("unseen")
        }
        return cls(nlp, sources, assets, part)

    @cached_property
    def baselines(self) -> dict[str, Baselines]:
        return {
            name: Baselines(self.nlp, (sentence for text in texts for sentence in text))
            for name, texts in self.texts.items()
        }

    @cached_property
    def thresholds(self) -> dict[str, float]:
        """By judge. A baseline has no scale, so its threshold rejects a tenth of the real texts."""
        real = [self.baselines[name].scores(texts) for name, texts in self.texts.items()]
        return {SCORE: THRESHOLD} | {
            judge: float(np.quantile(np.hstack([r[judge] for r in real]), _REJECTED_BY_BASELINES))
            for judge in real[0]
        }

    def score(self, texts: Sequence[str], label: str) -> np.ndarray:
        """A text that gets no score counts as 0, since a filter would reject it."""
        fresh = [text for text in dict.fromkeys(texts) if text not in self.scored]
        docs = progress(self.nlp.pipe(fresh, batch_size=16), label, len(fresh))
        self.scored |= zip(fresh, (result_of(doc).score for doc in docs), strict=True)
        return np.array([self.scored[text] or 0.0 for text in texts])

    def judge(self, source: str, texts: Sequence[Sequence[str]], label: str) -> Scores:
        """For texts made of the source's sentences, with only a space between them."""
        scores = self.score([" ".join(text) for text in texts], f"{label} {source}")
        return {SCORE: scores} | self.baselines[source].scores(texts)

    def judge_versions(self, kind: str) -> dict[str, Scores]:
        """By source."""
        return {
            name: self.judge(name, versions(kind, texts), kind)
            for name, texts in self.texts.items()
        }

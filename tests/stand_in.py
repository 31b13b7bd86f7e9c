"""A pipeline that costs nothing, for tests of what is around the scoring.

A text's first word is its score. Other words tell the pipeline to misbehave.
"""

import os
import signal
import time
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

from spacy_coherence.app.batch import local

WARNINGS = {"english": "wrong_language", "garbled": "damaged_characters", "scan": "unread_part"}


class Result:
    def __init__(self, text, weight):
        first, *words = text.split() or ["-"]
        self.score = float(first) * weight if first[0].isdigit() else None
        self.sentences, self.coverage = words, 0.2 if "menu" in words else 1.0
        self.scores = {"order": self.score and self.score / 2, "grid": 7}
        self.links = [SimpleNamespace(score=score) for score in (self.score, 1)] * bool(self.score)
        self.warnings = [SimpleNamespace(code=WARNINGS[word]) for word in words if word in WARNINGS]
        self.findings = [SimpleNamespace(code="wrong_pronoun")] * words.count("er")
        for word in words:
            _obey(word)

    def to_dict(self):
        empty = {name: [] for name in ("sentences", "links", "warnings")}
        return {"format": 2, "score": self.score, "scores": {}, "coverage": 1.0, **empty}


class Pipeline:
    memory_zone = staticmethod(nullcontext)
    pipe_names = vocab = ()
    make_doc = staticmethod(str)

    def __init__(self, model):
        weights = Path(model, "weights")
        self._weight = float(weights.read_text()) if weights.exists() else 1

    def pipe(self, texts, component_cfg):
        return (Result(text, self._weight) for text in texts)


def _obey(word):
    order, _, marker = word.partition(":")
    if order in ("kill-once", "hang"):
        if order == "kill-once" and Path(marker).exists():
            return
        Path(marker).touch()
    if order in ("kill", "kill-once"):
        os.kill(os.getpid(), signal.SIGKILL)
    elif order == "hang":
        while Path(marker).exists():
            time.sleep(0.05)
    elif order == "crash":
        raise IndexError("a fault of the pipeline")


def install(set_attribute=setattr):
    set_attribute(local, "_LOADED", {})
    set_attribute(local, "load", Pipeline)
    set_attribute(local, "result_of", lambda result: result)


def dask_setup(worker):
    install()

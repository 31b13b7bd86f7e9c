"""The steps of `project.yml` that train the pronoun resolver and the checks."""

from pathlib import Path

import typer
from spacy.language import Language

from ..entities import resolver
from ..findings import checker
from ..findings.registry import CHECKS
from ..pipeline.coherence import assessor_of
from ..pipeline.loading import load
from ..support import weights
from ..training import findings
from ..training.examples import Teacher
from ..training.parsed_corpora import reader
from .step_parts import Limit, write_weights

app = typer.Typer()


@app.command()
def train_checks(
    corpus: Path, pronouns: Path, output: Path, model: str = "de", limit: Limit = 0
) -> None:
    nlp = load(model)
    read = reader(nlp, corpus, limit)
    sources = findings.read_training(read), findings.read_calibration(read)
    write_weights(
        checker.Checker(
            findings.train_scales(_teacher(nlp, pronouns), *sources, CHECKS)
        ).to_state(),
        output,
    )


def _teacher(nlp: Language, pronouns: Path) -> Teacher:
    return Teacher(nlp, resolver.resolver_from(weights.read_bytes(pronouns)), assessor_of(nlp))

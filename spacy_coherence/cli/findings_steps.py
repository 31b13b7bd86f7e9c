"""The steps of `project.yml` that train the pronoun resolver and the checks."""

from pathlib import Path

import typer
from spacy.language import Language

from ..entities import resolver
from ..findings import checker
from ..findings.proofreader import Proofreader
from ..pipeline.coherence import assessor_of
from ..pipeline.loading import load
from ..support import weights
from ..training import findings
from ..training.examples import Teacher
from ..training.parsed_corpora import reader
from .step_parts import Limit, write_weights

app = typer.Typer()


@app.command()
def train_pronouns(corpus: Path, output: Path, model: str = "de", limit: Limit = 0) -> None:
    nlp = load(model)
    write_weights(findings.train_resolver(nlp.vocab, reader(nlp, corpus, limit)).to_state(), output)


@app.command()
def train_checks(
    corpus: Path, pronouns: Path, output: Path, model: str = "de", limit: Limit = 0
) -> None:
    nlp = load(model)
    read = reader(nlp, corpus, limit)
    sources = findings.read_training(read), findings.read_calibration(read)
    write_weights(
        checker.Checker(findings.train_scales(_teacher(nlp, pronouns), *sources)).to_state(), output
    )


@app.command()
def train_proofreader(
    corpus: Path, pronouns: Path, checks: Path, output: Path, model: str = "de", limit: Limit = 0
) -> None:
    """Add to the checks' weights those that they have with the proofreader."""
    nlp, proofreader = load(model), Proofreader()
    scales = dict(checker.Checker.from_state(weights.read(checks)).scales)
    calibration = findings.read_calibration(reader(nlp, corpus, limit))
    teacher = _teacher(nlp, pronouns)
    scales |= findings.train_proofreader_scales(teacher, scales, calibration, proofreader)
    write_weights(checker.Checker(scales).to_state(), output)


@app.command()
def ship_findings(pronouns: Path, checks: Path) -> None:
    for name, file in ((resolver.WEIGHTS, pronouns), (checker.WEIGHTS, checks)):
        write_weights(weights.read(file), weights.SHIPPED / name)


def _teacher(nlp: Language, pronouns: Path) -> Teacher:
    return Teacher(nlp, resolver.resolver_from(weights.read_bytes(pronouns)), assessor_of(nlp))

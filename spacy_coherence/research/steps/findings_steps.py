"""The steps of `project.yml` that train the checks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ...findings.agreement.judgement import Judge
from ...findings.checker import Checker
from ...findings.checks import wrong_pronoun
from ...findings.registry import CHECKS, Selection
from ...formats.command import ProcessesOption
from ...pipeline.coherence import component_of
from ...pipeline.merger import resolver_in
from ...score.reader.language_model import LanguageModel
from ...support import weights
from ..corpora.catalogue import corpora_of, read_corpus
from ..training.agreement import train_judge, with_thresholds
from ..training.examples import Teacher
from ..training.findings import train_scales
from .step_parts import (
    ASSETS,
    SCORING,
    SOURCES,
    TRAINED,
    Limit,
    pipeline_with,
    training_on,
    write_weights,
)

app = typer.Typer()


@app.command()
def train_checks(
    limit: Limit = 0,
    processes: ProcessesOption = 1,
    proofreader: Annotated[bool, typer.Option(help="Ask the language model too.")] = True,
    only: Annotated[str, typer.Option(help="The checks' codes, with commas between.")] = "",
) -> None:
    codes = Selection(select=only.split(",") if only else list(CHECKS)).select
    nlp, output = pipeline_with(*SCORING), TRAINED["findings"]
    component_of(nlp)._checker.replace(weights.dumps({}), "no file")
    resolver = resolver_in(nlp)
    assert resolver
    teacher = Teacher(nlp, resolver, LanguageModel() if proofreader else None)
    inputs = [*map(TRAINED.get, SCORING), SOURCES, proofreader, codes]
    with training_on(nlp, output, inputs, limit, processes) as (read, checkpoints):
        scales = train_scales(teacher, read, [CHECKS[code] for code in codes], checkpoints)
        models = {}
        if wrong_pronoun.CHECK.code in codes:
            judge = train_judge(teacher, read, _sentences(limit), checkpoints)
            models[wrong_pronoun.CHECK.weights_name] = judge.to_state()
        write_weights(Checker(scales, models).to_state(), output)


@app.command()
def set_thresholds(checks: Path, output: Path) -> None:
    """Give trained checks today's thresholds for pronouns, which no training depends on."""
    state, name = weights.read(checks), wrong_pronoun.CHECK.weights_name
    state["models"][name] = with_thresholds(Judge.from_state(state["models"][name])).to_state()
    write_weights(state, output)


def _sentences(limit: int) -> Iterator[str]:
    for name in corpora_of("training"):
        for passage in read_corpus(ASSETS, name, "train")[: limit or None]:
            yield from passage.sentences

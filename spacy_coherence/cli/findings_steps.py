"""The step of `project.yml` that trains the checks."""

from pathlib import Path
from typing import Annotated

import typer

from ..findings.checker import Checker
from ..findings.registry import CHECKS, Selection
from ..pipeline.coherence import assessor_of
from ..pipeline.loading import load
from ..pipeline.merger import resolver_in
from ..support.errors import CoherenceError
from ..training.examples import Teacher
from ..training.findings import train_scales
from .common import ProcessesOption
from .step_parts import Limit, training_on, write_weights

app = typer.Typer()


@app.command()
def train_checks(
    corpus: Path,
    pipeline: str,
    output: Path,
    limit: Limit = 0,
    processes: ProcessesOption = 1,
    proofreader: Annotated[bool, typer.Option(help="Ask the language model too.")] = True,
    only: Annotated[str, typer.Option(help="The checks' codes, with commas between.")] = "",
) -> None:
    codes = Selection(select=only.split(",") if only else list(CHECKS)).select
    nlp = load(pipeline)
    if not (resolver := resolver_in(nlp)):
        raise CoherenceError(f"{pipeline} has no resolver of pronouns. Assemble it with one.")
    teacher, inputs = Teacher(nlp, resolver, assessor_of(nlp)), [Path(pipeline), proofreader, codes]
    with training_on(nlp, corpus, output, inputs, limit, processes) as (read, checkpoints):
        scales = train_scales(teacher, read, [CHECKS[code] for code in codes], checkpoints)
        write_weights(Checker(scales).to_state(), output)

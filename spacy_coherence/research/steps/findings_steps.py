"""The steps of `project.yml` that train the checks."""

from typing import Annotated

import typer

from ...findings.checker import Checker
from ...findings.registry import CHECKS, Selection
from ...formats.command import ProcessesOption
from ...pipeline.coherence import component_of
from ...pipeline.merger import resolver_in
from ...support import weights
from ..training.examples import Teacher
from ..training.findings import train_scales
from .step_parts import (
    SCORING,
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
    only: Annotated[str, typer.Option(help="The checks' codes, with commas between.")] = "",
) -> None:
    codes = Selection(select=only.split(",") if only else list(CHECKS)).select
    nlp, output = pipeline_with(*SCORING), TRAINED["findings"]
    component_of(nlp)._checker.replace(weights.dumps({}), "no file")
    resolver = resolver_in(nlp)
    assert resolver
    teacher, inputs = Teacher(nlp, resolver), [*map(TRAINED.get, SCORING), codes]
    with training_on(nlp, output, inputs, limit, processes) as (read, checkpoints):
        scales = train_scales(teacher, read, [CHECKS[code] for code in codes], checkpoints)
        write_weights(Checker(scales).to_state(), output)

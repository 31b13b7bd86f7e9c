"""The `evaluate` command."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...formats.destinations import spare_inputs, writing
from ...support.checkpoints import NO_CHECKPOINTS, resumable
from ...support.errors import CoherenceError
from .common import ModelOption, ProofreadOption, TextColumnOption, load_pipeline

_UNCHANGING = ("vocab", "tokenizer")


def evaluate(
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(help="Your texts, or parsed corpora such as corpus/parsed/wikinews/test."),
    ] = None,
    tasks: Annotated[
        str | None, typer.Option(help="Comma-separated; by default all that can run.")
    ] = None,
    models: Annotated[
        str | None,
        typer.Option(help="Comma-separated: score, or keys of `scores`."),
    ] = None,
    limit: Annotated[int, typer.Option(min=2, help="The most documents per corpus.")] = 250,
    output: Annotated[
        Path | None, typer.Option(metavar="STEM", help="Also write STEM.json and STEM.md.")
    ] = None,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
    unseen: Annotated[
        Path | None,
        typer.Option(metavar="ASSETS", help="Take the project's unseen sources from this folder."),
    ] = None,
    drafts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check the documents that this file lists.")
    ] = None,
    verdicts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Which findings on the drafts are right.")
    ] = None,
    faults: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Look for the real faults in this file.")
    ] = None,
    part: Annotated[
        Literal["development", "test", "all"],
        typer.Option(
            help="The half of the unseen sources, of drafts by repo, of faults by source."
        ),
    ] = "test",
    proofread: ProofreadOption = False,
    # For project.yml: work in so many processes, with checkpoints beside the output.
    processes: Annotated[int, typer.Option(min=0, hidden=True)] = 0,
) -> None:
    """Test a pipeline on real and damaged texts, beside untrained baselines.

    These take a file with one JSON object a line, and these keys:
    --drafts: repo, path. The document lies in mirror/ beside the file, or in a
      folder named like the file.
    --verdicts: file, line, column, code; verdict (right, arguable, wrong);
      replacement, for the first one (mending, harmless, harmful, null).
    --faults: text, start, end, replacement, source; kind (agreement,
      unclear reference, connective, tense, or a check's code).
    """
    from ...research.evaluation.driver import choose_tasks, run_tasks
    from ...research.evaluation.raw.samples import samples_in, unseen_samples
    from ...research.evaluation.raw.study import SCORE, Study
    from ...research.evaluation.tables import table_files, write_tables

    if bool(corpora) + bool(unseen) + bool(drafts or faults) != 1:
        raise CoherenceError(
            "Give either your texts, or --unseen with the folder of the sources, or --drafts or "
            "--faults with their file."
        )
    if verdicts and not drafts:
        raise CoherenceError("--verdicts are about the findings on drafts. Give --drafts too.")
    if unseen and part == "all":
        raise CoherenceError("The unseen sources have the parts development and test. Give one.")
    named = {"drafts": drafts, "verdicts": verdicts, "faults": faults}
    lists = {name: file for name, file in named.items() if file}
    for file in table_files(output):
        spare_inputs([*(corpora or ()), *lists.values()], file)
    nlp = load_pipeline(model, proofread=proofread)
    chosen = choose_tasks(nlp, _items(tasks), lists or [part if unseen else "own"])
    if unseen:
        sources, judged = unseen_samples(unseen, part, limit), _items(models) or [SCORE]
    else:
        sources, judged = samples_in(nlp, corpora or [], limit, text_column), _items(models)
    with (
        resumable(output, [nlp.to_bytes(exclude=_UNCHANGING), sources, judged], processes)
        if output and processes
        else nullcontext(NO_CHECKPOINTS)
    ) as checkpoints:
        study = Study(nlp, sources, unseen, part, judged, checkpoints, lists)
        tables = run_tasks(study, chosen)
        with writing(None) as stream:
            stream.write(write_tables(tables, None))
        # Last, so that a wrong path does not cost the results of a long run.
        write_tables(tables, output)


def _items(listed: str | None) -> list[str]:
    return [item.strip() for item in listed.split(",")] if listed else []

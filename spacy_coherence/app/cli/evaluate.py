"""The `evaluate` command."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import spacy_coherence

from ...formats.destinations import sparing, writing
from ...support.checkpoints import NO_CHECKPOINTS
from ...support.errors import CoherenceError
from .common import ModelOption, TextColumnOption, with_base

if TYPE_CHECKING:
    from spacy.language import Language


def evaluate(
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(help="Your texts, or parsed corpora such as corpus/wikinews/test."),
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
        typer.Option(help="The half of the unseen sources, the drafts or the faults."),
    ] = "test",
    proofread: Annotated[
        bool, typer.Option("--proofread", help="Measure the findings with the proofreader.")
    ] = False,
    # For project.yml: work in so many processes, with checkpoints beside the output.
    processes: Annotated[int, typer.Option(min=0, hidden=True)] = 0,
) -> None:
    """Test a pipeline on real and damaged texts, beside untrained baselines."""
    from ...research.evaluation.raw.protocol import choose_tasks, run_tasks
    from ...research.evaluation.raw.samples import samples_in, unseen_samples
    from ...research.evaluation.raw.study import SCORE, Study
    from ...research.evaluation.tables import table_files, write_tables
    from ...research.steps.step_parts import measuring

    if bool(corpora) + bool(unseen) + bool(drafts or faults) != 1:
        raise CoherenceError(
            "Give either your texts, or --unseen with the folder of the sources, or --drafts or "
            "--faults with their file."
        )
    if verdicts and not drafts:
        raise CoherenceError("--verdicts are about the findings on drafts. Give --drafts too.")
    if unseen and part == "all":
        raise CoherenceError("The unseen sources have the parts development and test. Give one.")
    if drafts or faults:
        with sparing(list(filter(None, (drafts, verdicts, faults))), *table_files(output)):
            nlp = with_base(lambda: spacy_coherence.load(model, proofread=proofread))
            return _evaluate_findings(nlp, drafts, verdicts, faults, part, output)
    with sparing(corpora or [], *table_files(output)):
        nlp = with_base(lambda: spacy_coherence.load(model, proofread=proofread))
        chosen = choose_tasks(nlp, _items(tasks), part if unseen else "own")
        if unseen:
            sources, judged = unseen_samples(unseen, part, limit), _items(models) or [SCORE]
        else:
            sources, judged = samples_in(nlp, corpora or [], limit, text_column), _items(models)
        with (
            measuring(nlp, output, [sources, judged], processes)
            if output and processes
            else nullcontext(NO_CHECKPOINTS)
        ) as checkpoints:
            study = Study(nlp, sources, unseen, part, judged, checkpoints)
            tables = run_tasks(study, chosen, show_aliases=bool(tasks))
            with writing(None) as stream:
                stream.write(write_tables(tables, None))
            # Last, so that a wrong path does not cost the results of a long run.
            write_tables(tables, output)


def _evaluate_findings(
    nlp: "Language",
    drafts: Path | None,
    verdicts: Path | None,
    faults: Path | None,
    part: str,
    output: Path | None,
) -> None:
    from ...research.evaluation.drafts.faults import evaluate_faults
    from ...research.evaluation.drafts.verdicts import evaluate_drafts
    from ...research.evaluation.tables import write_tables

    tables, unjudged = evaluate_drafts(nlp, drafts, verdicts, part) if drafts else ([], [])
    tables += evaluate_faults(nlp, faults, part) if faults else []
    with writing(None) as stream:
        stream.write(write_tables(tables, None))
        if unjudged:
            print("\n### Findings without a verdict\n", *unjudged, sep="\n", file=stream)
    write_tables(tables, output)


def _items(listed: str | None) -> list[str]:
    return [item.strip() for item in listed.split(",")] if listed else []

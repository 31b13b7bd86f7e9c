"""`spacy-coherence filter`."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, nullcontext
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...formats.command import ProcessesOption, complain
from ...formats.file_names import TABLES
from ...formats.folders import STDIN
from ...formats.record import Record
from ...formats.records import list_files, read_files
from ...formats.writers import checked_output
from ...support.errors import CoherenceError
from ...support.progress import progress
from ...text.accounting import LOW_COVERAGE
from .common import FilesArgument, ModelOption, SchedulerOption, TextColumnOption, WaitOption
from .runs import Run, named_or_piped

if TYPE_CHECKING:
    from ..batch.filtering import Output, Tally
    from ..batch.ratings import Cutoff, Screen

_FORMATS = TABLES | {"": "jsonl"}
_BAR_WIDTH = 40


def filter_records(
    output: Annotated[Path, typer.Option(metavar="KEPT", help="For the records that pass.")],
    files: FilesArgument = None,
    rejected: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For the rest, with score and reason.")
    ] = None,
    min_score: Annotated[
        float | None, typer.Option(metavar="X", help="Keep the texts that score at least this.")
    ] = None,
    keep: Annotated[
        float | None, typer.Option(metavar="SHARE", help="Keep the best share, such as 0.8.")
    ] = None,
    min_coverage: Annotated[
        float,
        typer.Option(metavar="SHARE", help="Reject texts with fewer of their words in sentences."),
    ] = LOW_COVERAGE,
    keep_short: Annotated[
        bool, typer.Option("--keep-short", help="Keep the texts that are too short to score.")
    ] = False,
    text_column: TextColumnOption = None,
    model: ModelOption = "de",
    processes: ProcessesOption = 1,
    scheduler: SchedulerOption = None,
    wait: WaitOption = 30,
) -> None:
    """Keep the coherent records, unchanged and in order. Exits with 1 if a record was bad."""
    files = named_or_piped(files)
    from ..batch.filtering import check_shares
    from ..batch.ratings import Cutoff, Screen

    if (min_score is None) == (keep is None):
        raise CoherenceError("Give either --min-score or --keep.")
    if rejected and rejected.resolve() == output.resolve():
        raise CoherenceError("--output and --rejected are the same. Give each a name of its own.")
    check_shares({"--min-score": min_score, "--keep": keep, "--min-coverage": min_coverage})
    screen = Screen(min_coverage, keep_short)
    rule = Cutoff(min_score or 0) if keep is None else keep
    if scheduler is not None:
        from ..batch.cluster import filter_shards
        from ..batch.planning import plan_shards

        shards = plan_shards(files, output, model, text_column or "text", rejected)
        tally, errors = filter_shards(shards, scheduler, rejected, rule, screen, wait)
        for error in errors:
            complain(error)
    else:
        kept = output, checked_output(files, output, _FORMATS)
        rest = (rejected, checked_output(files, rejected, _FORMATS)) if rejected else None
        tally = _locally(list_files(files), text_column, model, processes, rule, screen, kept, rest)
        errors = []
    print(_summary(tally, rejected), file=sys.stderr)
    raise typer.Exit(1 if errors or tally.outcomes["unreadable"] else 0)


def _locally(
    files: list[Path],
    text_column: str | None,
    model: str,
    processes: int,
    rule: "Cutoff | float",
    screen: "Screen",
    kept: "Output",
    rejected: "Output | None",
) -> "Tally":
    from ..batch.filtering import split_records, with_ratings
    from ..batch.ratings import Cutoff, cutoffs_for, rating_of, rating_view, store_ratings

    with tempfile.TemporaryDirectory() as folder:
        # The best share is known only at the end, so the input is then read a second time.
        copies = {} if isinstance(rule, Cutoff) else _copy_pipes(files, Path(folder))

        def read() -> Iterator[Record]:
            for file in files:
                for record in read_files([copies.get(file, file)], text_column):
                    name = "standard input" if str(file) == STDIN else str(file)
                    yield replace(record, source=name) if file in copies else record

        run = Run(read(), files)
        with closing(run.results(model, processes, view=rating_view, checks=False)) as results:
            if isinstance(rule, Cutoff):
                rated = ((scored[0], rating_of(scored)) for scored in results)
                return split_records(rated, rule, screen, kept, rejected, run.first)
            ratings = Path(folder, "ratings")
            store_ratings(map(rating_of, results), ratings)
        (cutoff,) = cutoffs_for(rule, [ratings], screen.min_coverage)
        again = progress(with_ratings(read(), ratings), "writing", run.count)
        return split_records(again, cutoff, screen, kept, rejected, run.first)


def _copy_pipes(files: list[Path], folder: Path) -> dict[Path, Path]:
    copies = {}
    for number, file in enumerate(dict.fromkeys(files)):
        is_stdin = str(file) == STDIN
        if is_stdin or file.is_fifo():
            copies[file] = folder / f"{number}-{file.name}"
            with (
                nullcontext(sys.stdin.buffer) if is_stdin else file.open("rb") as stream,
                copies[file].open("wb") as copy,
            ):
                shutil.copyfileobj(stream, copy)
    return copies


def _summary(tally: "Tally", rejected: Path | None) -> str:
    from ..batch.filtering import BINS, EXPLANATIONS, KEPT

    total, kept = tally.outcomes.total(), tally.outcomes[KEPT]
    share = kept / max(total, 1)
    lines = [f"Kept {kept:,} of {total:,} records ({share:.1%}), rejected {total - kept:,}."]
    lines += [
        f"{tally.outcomes[reason]:>13,}  {reason}: {explanation}"
        for reason, explanation in EXPLANATIONS.items()
        if tally.outcomes[reason]
    ]
    if any(is_kept for _, is_kept in tally.histogram):
        lines.append(f"The lowest score that was kept is {tally.lowest_kept:.3f}.")
    if total > kept and not rejected:
        lines.append("Use --rejected FILE to get the rest, each with its score and reason.")
    rows = [(tally.histogram[n, True], tally.histogram[n, False]) for n in range(BINS)]
    scale = _BAR_WIDTH / max(*map(sum, rows), 1)
    lines.append(f"\n{'score':<9}{'texts':>13}  # kept, - rejected")
    for n, (passed, failed) in enumerate(rows):
        marks = "-" * ceil(failed * scale) + "#" * ceil(passed * scale)
        lines.append(
            f"{n / BINS:.1f}-{(n + 1) / BINS:.1f}  {passed + failed:>13,}  {marks}".rstrip()
        )
    return "\n".join(lines)

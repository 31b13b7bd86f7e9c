"""The steps of `project.yml`. They are the project's own, and no public interface."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import spacy
import typer
from spacy.tokens import Doc, DocBin

from ...formats.command import ProcessesOption, new_app, run
from ...pipeline import fast
from ...pipeline.base import BASE_PIPELINES, load_base, speed_up
from ...pipeline.coherence import component_of
from ...pipeline.fetching import fetch_base
from ...pipeline.loading import save
from ...pipeline.stored import WEIGHTS_FILE
from ...support import weights
from ...support.checkpoints import pieces_of, resumable
from ...support.errors import CoherenceError
from ...support.files import replacing
from ...support.ops import one_thread
from ...support.progress import progress
from ..corpora import sources
from ..corpora.catalogue import TRAINING_GENRES, corpora_of
from ..corpora.parsed import convert_corpora, merged, read_shards
from ..training.packaging import build_package
from ..training.silver_fields import label_by_rule
from . import experiments, findings_steps, training_steps
from .step_parts import Limit, pipeline_with, write_weights

app = new_app("The steps of project.yml.")
app.add_typer(experiments.app)
app.add_typer(training_steps.app)
app.add_typer(findings_steps.app)

# Speech, fiction and letters have the verbs and the loose clauses that a parser seldom saw.
_SILVER_PASSAGES = {
    **dict.fromkeys(corpora_of("training"), 80),
    **dict.fromkeys(("wikinews", "novels", "emails", "plain_bible", "okfn"), 300),
    **{"wikipedia": 450, "klexikon": 900, "bundestag": 900},
}


@app.command()
def install(names: list[str]) -> None:
    for name in names:
        fetch_base(name)


@app.command()
def fetch(assets: Path, mirror: str = "auto") -> None:
    folder = (
        sources.find_mirror(Path.cwd())
        if mirror == "auto"
        else None
        if mirror == "none"
        else Path(mirror)
    )
    if folder is not None and not folder.is_dir():
        raise CoherenceError(f"The mirror {folder} is no folder. Give another, or 'none'.")
    for source in progress(sources.read_manifest(assets / "sources.json"), "sources"):
        sources.fetch(source, assets, folder)


@app.command()
def convert(assets: Path, corpus: Path, limit: Limit = 0, processes: ProcessesOption = 1) -> None:
    nlp = speed_up(load_base(BASE_PIPELINES["de"]))
    with resumable(corpus / "convert", [assets / "sources.json", limit], processes) as checkpoints:
        convert_corpora(nlp, assets, corpus, limit, checkpoints)


@app.command()
def label_fields(
    corpus: Path,
    teacher: str,
    referee: str,
    limit: Limit = 0,
    name: str = "fields",
    processes: ProcessesOption = 1,
) -> None:
    parsers = [speed_up(load_base(name)) for name in (BASE_PIPELINES["de"], teacher, referee)]
    vocab = spacy.blank("de").vocab

    def label(passages: Sequence[Doc]) -> bytes:
        return DocBin(docs=label_by_rule(passages, *parsers)).to_bytes()

    inputs = [*(corpus / genre for genre in _SILVER_PASSAGES), teacher, referee, limit]
    with resumable(corpus / name, inputs, processes) as checkpoints:
        for part, sizes in (
            ("validation", dict.fromkeys(TRAINING_GENRES, 15)),
            ("train", dict.fromkeys(TRAINING_GENRES, limit) if limit else _SILVER_PASSAGES),
        ):
            passages = [
                doc
                for genre, size in sizes.items()
                for doc in read_shards(corpus / genre / part, vocab, size)
            ]
            labelled = checkpoints.map(f"fields {part}", label, pieces_of(passages, 120))
            with replacing(corpus / name / f"{part}.spacy") as draft:
                merged(labelled).to_disk(draft)


@app.command()
def assemble(
    output: Path,
    tagger: Path | None = None,
    scorer: Path | None = None,
    constituents: Path | None = None,
    pronouns: Path | None = None,
    checks: Path | None = None,
    untrained_checks: bool = False,
    keep: bool = False,
    model: str = "de",
) -> None:
    """The shipped `model`, but for the given weights. `keep` spares what is there."""
    if keep and output.exists():
        return
    nlp = pipeline_with(tagger, pronouns, scorer, constituents, checks, model)
    if untrained_checks:
        component_of(nlp)._checker.replace(weights.dumps({}), "no file")
    with replacing(output) as draft:
        save(nlp, draft)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def rehearse(context: typer.Context, folder: Path, tagger: Path, last: str = "") -> None:
    """Run `all` from after `fetch` up to `last`, with the given `--vars.NAME VALUE`.

    `folder` becomes a project of its own, since a project remembers one run of each command. The
    steps run on its copy of the code, which has no shipped weights.
    """
    from weasel.cli.run import project_run
    from weasel.util import load_project_config, parse_config_overrides

    for part in ("configs", "spacy_coherence"):
        shutil.rmtree(folder / part, ignore_errors=True)
        shutil.copytree(part, folder / part, ignore=shutil.ignore_patterns("data"))
    shutil.copyfile("project.yml", folder / "project.yml")
    paths = {"vars.assets": Path("assets"), "vars.training": folder, "vars.tagger": tagger}
    overrides = {name: os.path.relpath(path, folder) for name, path in paths.items()}
    overrides |= parse_config_overrides(context.args, env_var=None)
    for command in load_project_config(folder, overrides=overrides)["workflows"]["all"][1:]:
        project_run(folder, command, overrides=overrides)
        if command == last:
            break


@app.command()
def package(
    pipeline: Path,
    output: Path,
    name: str = "coherence_md",
    treebank: bool = False,
    assets: Path = Path("assets"),
) -> None:
    manifest = sources.read_manifest(assets / "sources.json")
    print(build_package(pipeline, output, name, manifest, treebank))


@app.command()
def ship(tagger: Path, scorer: Path, constituents: Path) -> None:
    files = {
        "topo_fields.zip": tagger / "topo_fields" / WEIGHTS_FILE,
        "coherence.zip": scorer,
        "constituents.zip": constituents,
    }
    for name, file in files.items():
        write_weights(weights.read(file), weights.SHIPPED / name)


@app.command()
def ship_trf(scorer: Path) -> None:
    _ship_borrowing(scorer, "coherence_trf.zip")


@app.command()
def ship_fast(student: Path) -> None:
    _ship_borrowing(student, fast.WEIGHTS)


@app.command()
def ship_findings(pronouns: Path, checks: Path) -> None:
    for name, file in (("pronouns.zip", pronouns), ("findings.zip", checks)):
        write_weights(weights.read(file), weights.SHIPPED / name)


def _ship_borrowing(file: Path, name: str) -> None:
    with replacing(weights.SHIPPED / name) as draft:
        draft.write_bytes(weights.borrowing(weights.read_bytes(file), "coherence.zip"))


if __name__ == "__main__":
    with one_thread():
        run(app)

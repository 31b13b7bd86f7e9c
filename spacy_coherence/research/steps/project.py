"""The steps of `project.yml`. They are the project's own, and no public interface.

They read and write the folders of the project in which they are run.
"""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

import spacy
import typer
from spacy.tokens import Doc, DocBin

from ...formats.command import ProcessesOption, new_app, run
from ...pipeline.base import BASE_PIPELINES, load_base, speed_up
from ...pipeline.fetching import fetch_base
from ...pipeline.loading import save
from ...pipeline.meta import ship_figures
from ...support import weights
from ...support.checkpoints import pieces_of, resumable
from ...support.errors import CoherenceError
from ...support.files import replacing
from ...support.ops import one_thread
from ...support.progress import progress
from ..corpora import sources
from ..corpora.catalogue import TRAINING_GENRES, corpora_of
from ..corpora.parsed import convert_corpora, merged, read_shards
from ..evaluation.driver import figures_for_meta
from ..training.packaging import build_package
from ..training.silver_fields import label_by_rule
from . import experiments, training_steps
from .step_parts import ASSETS, CORPUS, METRICS, SOURCES, TRAINED, Limit, pipeline_with

app = new_app("The steps of project.yml.")
app.add_typer(experiments.app)
app.add_typer(training_steps.app)

# Speech, fiction and letters have the verbs and the loose clauses that a parser seldom saw.
_SILVER_PASSAGES = {
    **dict.fromkeys(corpora_of("training"), 80),
    **dict.fromkeys(("wikinews", "novels", "emails", "plain_bible", "okfn"), 300),
    **{"wikipedia": 450, "klexikon": 900, "bundestag": 900},
}
_SHARED = ("topo_fields", "pronouns", "constituents", "findings")
_WEIGHTS_OF = {
    "de": (*_SHARED, "coherence"),
    "de_trf": (*_SHARED, "coherence_trf"),
    "de_fast": ("fast",),
}
# Their files leave out the arrays that the lenders have too.
_BORROWERS, _LENDERS = ("fast", "coherence_trf"), ("coherence.zip", "reader.zip")


@app.command()
def install(names: list[str]) -> None:
    for name in names:
        fetch_base(name)


@app.command()
def fetch(mirror: str = "auto") -> None:
    folder = {"auto": sources.find_mirror(Path.cwd()), "none": None}.get(mirror, Path(mirror))
    if folder is not None and not folder.is_dir():
        raise CoherenceError(f"The mirror {folder} is no folder. Give another, or 'none'.")
    for home in (ASSETS, ASSETS / "drafts"):
        for source in progress(sources.read_manifest(home / SOURCES.name), "sources"):
            sources.fetch(source, home, folder)


@app.command()
def convert(limit: Limit = 0, processes: ProcessesOption = 1) -> None:
    nlp = speed_up(load_base(BASE_PIPELINES["de"]))
    with resumable(CORPUS, [SOURCES, limit], processes) as checkpoints:
        convert_corpora(nlp, ASSETS, CORPUS, limit, checkpoints)


@app.command()
def label_fields(teacher: str, referee: str, processes: ProcessesOption = 1) -> None:
    parsers = [speed_up(load_base(name)) for name in (BASE_PIPELINES["de"], teacher, referee)]
    vocab, output = spacy.blank("de").vocab, CORPUS.with_name("fields")

    def label(passages: Sequence[Doc]) -> bytes:
        return DocBin(docs=label_by_rule(passages, *parsers)).to_bytes()

    parts = {"validation": dict.fromkeys(TRAINING_GENRES, 15), "train": _SILVER_PASSAGES}
    with resumable(output, [CORPUS, teacher, referee], processes) as checkpoints:
        for part, sizes in parts.items():
            passages = [
                doc
                for genre, size in sizes.items()
                for doc in read_shards(CORPUS / genre / part, vocab, size)
            ]
            labelled = checkpoints.map(f"fields {part}", label, pieces_of(passages, 120))
            with replacing(output / f"{part}.spacy") as draft:
                merged(labelled).to_disk(draft)


@app.command()
def assemble(output: Path, model: str = "de") -> None:
    """Save one of our pipelines with the weights trained so far, or a copy of any other."""
    with replacing(output) as draft:
        save(pipeline_with(*_WEIGHTS_OF.get(model, ()), model=model), draft)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def rehearse(context: typer.Context, folder: Path, last: str = "") -> None:
    """Run `all` from after `fetch` up to `last`, with the given `--vars.NAME VALUE`.

    `folder` becomes a project of its own, since a project remembers one run of each command. The
    steps run on its copy of the code, which has no shipped weights.
    """
    from weasel.cli.run import project_run
    from weasel.util import load_project_config, parse_config_overrides

    for part in ("configs", "spacy_coherence"):
        shutil.rmtree(folder / part, ignore_errors=True)
        shutil.copytree(part, folder / part, ignore=shutil.ignore_patterns("*.zip"))
    shutil.copyfile("project.yml", folder / "project.yml")
    (folder / ASSETS).unlink(missing_ok=True)
    (folder / ASSETS).symlink_to(ASSETS.resolve())
    overrides = parse_config_overrides(context.args, env_var=None)
    for command in load_project_config(folder, overrides=overrides)["workflows"]["all"][1:]:
        project_run(folder, command, overrides=overrides)
        if command == last:
            break


@app.command()
def package(
    pipeline: Path, output: Path, name: str, extra: str = "", treebank: bool = False
) -> None:
    print(build_package(pipeline, output, name, extra, treebank))


@app.command()
def ship() -> None:
    """A borrower that was not trained is written again too, since its lender may have changed."""
    files = {name: weights.SHIPPED / f"{name}.zip" for name in _BORROWERS}
    files |= {name: file for name, file in TRAINED.items() if file.exists()}
    whole = {name: weights.whole(file.read_bytes(), str(file)) for name, file in files.items()}
    for name in sorted(whole, key=_BORROWERS.__contains__):
        with replacing(weights.SHIPPED / f"{name}.zip") as draft:
            data = whole[name]
            draft.write_bytes(weights.borrowing(data, *_LENDERS) if name in _BORROWERS else data)
    for model in ("de", "de_trf"):
        if (file := METRICS / f"{model}_test.json").exists():
            ship_figures(model, figures_for_meta(json.loads(file.read_bytes())))


if __name__ == "__main__":
    with one_thread():
        run(app)

"""The steps of `project.yml`. They are the project's own, and no public interface."""

from itertools import chain
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from ..corpora import sources
from ..corpora.catalogue import TRAINING_GENRES
from ..corpora.parsed import convert_corpora, read_shards
from ..pipeline import fast
from ..pipeline.base import BASE_PIPELINES, load_base, speed_up
from ..pipeline.coherence import component_of
from ..pipeline.loading import load, save
from ..pipeline.stored import WEIGHTS_FILE
from ..support import weights
from ..support.errors import CoherenceError
from ..support.files import replacing
from ..support.ops import one_thread
from ..support.progress import progress
from ..text.vectors import WordVectors
from ..training.constituents import train_constituents
from ..training.packaging import build_package
from ..training.parsed_corpora import reader, texts_of
from ..training.resolver import train_resolver
from ..training.silver_fields import label_by_rule
from . import experiments, findings_steps, score_steps
from .common import ProcessesOption, new_app, run
from .fetching import fetch_base
from .step_parts import Limit, with_tagger, write_weights

app = new_app("The steps of project.yml.")
app.add_typer(experiments.app)
app.add_typer(score_steps.app)
app.add_typer(findings_steps.app)

_SILVER_PASSAGES = {"wikipedia": 1000, "klexikon": 1800, "wikinews": 400, "bundestag": 1500}
_CONSTITUENT_PASSAGES = 1200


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
    convert_corpora(nlp, assets, corpus, limit, processes=processes)


@app.command()
def label_fields(
    corpus: Path, teacher: str, referee: str, limit: Limit = 0, name: str = "fields"
) -> None:
    parsers = speed_up(load_base(teacher)), speed_up(load_base(referee))
    vocab = spacy.blank("de").vocab
    for part, sizes in (
        ("validation", dict.fromkeys(TRAINING_GENRES, 30)),
        ("train", dict.fromkeys(TRAINING_GENRES, limit) if limit else _SILVER_PASSAGES),
    ):
        passages = (
            doc
            for genre, size in sizes.items()
            for doc in read_shards(corpus / genre / part, vocab, size)
        )
        docs = progress(label_by_rule(passages, *parsers), f"fields {part}")
        with replacing(corpus / name / f"{part}.spacy") as draft:
            DocBin(docs=docs).to_disk(draft)


@app.command()
def train_pronouns(corpus: Path, output: Path, model: str = "de", limit: Limit = 0) -> None:
    nlp = load(model)
    write_weights(train_resolver(nlp.vocab, reader(nlp, corpus, limit)).to_state(), output)


@app.command("train-constituents")
def train_constituent_order(corpus: Path, tagger: Path, output: Path) -> None:
    nlp = with_tagger(tagger)
    read = reader(nlp, corpus)
    texts = chain(
        *(texts_of(read, genre, "train", _CONSTITUENT_PASSAGES) for genre in TRAINING_GENRES),
        texts_of(read, "biographies", "train", 100),
    )
    write_weights(train_constituents(texts, WordVectors.fit(nlp.vocab)), output)


@app.command()
def assemble(
    output: Path,
    tagger: Path | None = None,
    scorer: Path | None = None,
    constituents: Path | None = None,
    pronouns: Path | None = None,
    checks: Path | None = None,
    keep: bool = False,
    model: str = "de",
) -> None:
    """The shipped `model`, but for the given weights. `keep` spares what is there."""
    if keep and output.exists():
        return
    nlp = with_tagger(tagger) if tagger else load(model)
    for name, file in (("coherence", scorer), ("entity_merger", pronouns)):
        if file:
            nlp.get_pipe(name).from_bytes(weights.read_bytes(file))  # type: ignore[attr-defined]
            nlp.meta["performance"] = {}
    if constituents:
        component_of(nlp)._constituents.read(constituents)
    if checks:
        component_of(nlp)._checker.read(checks)
    with replacing(output) as draft:
        save(nlp, draft)


@app.command()
def package(
    pipeline: Path, output: Path, name: str = "coherence_md", treebank: bool = False
) -> None:
    print(
        build_package(
            pipeline, output, name, sources.read_manifest(Path("assets/sources.json")), treebank
        )
    )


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
def ship_trf(tagger: Path, scorer: Path) -> None:
    heads = weights.read(tagger / "topo_fields" / WEIGHTS_FILE)
    del heads["encoder"]["transformer"]
    write_weights(heads, weights.SHIPPED / "topo_fields_trf.zip")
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

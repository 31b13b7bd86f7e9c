"""The steps of `project.yml` that measure: evaluations and reproductions."""

from collections import deque
from itertools import islice
from pathlib import Path

import typer

from ...entities.semantics import Semantics
from ...fields.encoder.transformer import ENCODER
from ...formats.command import ProcessesOption
from ...ordering.constituents.model import ConstituentModel
from ...pipeline.loading import load
from ...pipeline.meta import ship_figures
from ...support import weights
from ...support.errors import CoherenceError
from ...text.vectors import WordVectors
from ..corpora.treebanks.conversion import split_for_training
from ..corpora.treebanks.formats import read_treebank
from ..evaluation.ablation import evaluate_ablation
from ..evaluation.coreference import evaluate_merger
from ..evaluation.fields import evaluate_fields
from ..evaluation.figures import measure_figures
from ..evaluation.layers import evaluate_layers
from ..evaluation.raw.samples import samples_in
from ..evaluation.raw.study import Study
from ..evaluation.raw.suggestions import suggestions
from ..evaluation.reproduction import grids
from ..evaluation.reproduction.annotation import end_to_end
from ..evaluation.reproduction.constituents import reproduce_constituents
from ..evaluation.reproduction.ordering import reproduce_ordering
from ..evaluation.reproduction.ranking import folds, paper_split
from ..evaluation.tables import write_tables
from ..training.parsed_corpora import reader, texts_of
from .step_parts import measuring

app = typer.Typer()


@app.command("evaluate-annotation")
def annotation(assets: Path, output: Path, model: str = "de", limit: int = 0) -> None:
    nlp = load(model)
    articles = list(islice(read_treebank(assets / "pcc"), limit or None))
    print(
        write_tables(
            [evaluate_fields(nlp, assets / "classig/gold"), *evaluate_merger(nlp, articles)], output
        )
    )


@app.command("ship-figures")
def figures(assets: Path, unseen: Path, model: str = "de") -> None:
    ship_figures(model, measure_figures(load(model), assets, unseen))


@app.command("evaluate-suggestions")
def evaluate_suggestions(
    corpora: list[Path],
    output: Path,
    model: str = "de",
    limit: int = 100,
    processes: ProcessesOption = 1,
) -> None:
    nlp = load(model)
    sources = samples_in(nlp, corpora, limit)
    with measuring(nlp, output, [sources], processes) as checkpoints:
        print(write_tables(suggestions(Study(nlp, sources, checkpoints=checkpoints)), output))


@app.command("ablate")
def ablation(corpus: Path, output: Path, limit: int = 700, processes: ProcessesOption = 1) -> None:
    nlp = load()
    with measuring(nlp, output, [corpus / "checksums.txt", limit], processes) as checkpoints:
        print(write_tables([evaluate_ablation(nlp, corpus, limit, checkpoints)], output))


@app.command("compare-layers")
def layers(corpus: Path, output: Path, depths: list[int], name: str = ENCODER) -> None:
    print(write_tables([evaluate_layers(load(), corpus, name, depths)], output))


@app.command("reproduce-ordering")
def ordering(assets: Path, output: Path, limit: int = 0, processes: ProcessesOption = 1) -> None:
    nlp, raw = load("en"), assets / "discourse/data/raw"
    with measuring(nlp, output, [raw, limit], processes) as checkpoints:
        print(write_tables(reproduce_ordering(nlp, raw, limit or None, checkpoints), output))


@app.command("reproduce-grids")
def grid_tables(assets: Path, corpus: Path, output: Path, limit: int = 0) -> None:
    nlp = load()
    articles = list(islice(read_treebank(assets / "pcc"), limit or None))
    columns = grids.annotate(nlp, articles)
    news = list(
        map(end_to_end, texts_of(reader(nlp, corpus), "10kgnad", "test", grids.EXPERIMENT_ARTICLES))
    )
    tables = {
        "PCC": grids.table_2(
            "Cheung & Penn, Table 2, on PCC in five folds (%)", columns, folds(len(articles))
        ),
        "10kGNAD": grids.table_2(
            "Cheung & Penn, Table 2, on 10kGNAD (%)",
            {"automatic coreference": news},
            [paper_split(len(news))],
        ),
    }
    print(
        write_tables(
            [
                *tables.values(),
                grids.table_3("Cheung & Penn, Table 3, on PCC (%)", articles, columns),
            ],
            output,
        )
    )
    grids.plot(tables, output.with_suffix(".png"))


@app.command("reproduce-constituents")
def constituents(
    corpus: Path, output: Path, shipped: Path = weights.SHIPPED / "constituents.zip"
) -> None:
    nlp, state = load(), weights.read(shipped)
    train, test = (
        list(texts_of(reader(nlp, corpus), "biographies", part)) for part in ("train", "test")
    )
    semantics = Semantics(WordVectors(nlp.vocab, state["vectors"]))
    print(
        write_tables(
            reproduce_constituents(train, test, semantics, ConstituentModel(**state["model"])),
            output,
        )
    )


@app.command("split-treebank")
def split_treebank(
    treebank: Path,
    output: Path,
    first: int = grids.TABLE_4_ARTICLES,
    last: int = grids.EXPERIMENT_ARTICLES,
) -> None:
    if not treebank.is_file():
        raise CoherenceError(
            f"There is no treebank at {treebank}. Name your file with --vars.tueba."
        )
    print(split_for_training(treebank, output, first, last))


@app.command("reproduce-treebank")
def treebank_tables(
    treebank: Path,
    model: Path,
    output: Path,
    first: int = grids.TABLE_4_ARTICLES,
    last: int = grids.EXPERIMENT_ARTICLES,
) -> None:
    opening, closing = (
        list(islice(read_treebank(treebank), first)),
        list(deque(read_treebank(treebank), last)),
    )
    print(write_tables(grids.reproduce_on_treebank(load(model), opening, closing), output))

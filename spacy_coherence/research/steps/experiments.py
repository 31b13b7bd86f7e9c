"""The steps of `project.yml` that reproduce the two papers."""

from collections import deque
from itertools import islice
from pathlib import Path

import typer

from ...entities.semantics import Semantics
from ...formats.command import ProcessesOption
from ...ordering.constituents.model import ConstituentModel
from ...pipeline.loading import load
from ...support import weights
from ...support.checkpoints import resumable
from ...support.errors import CoherenceError
from ...text.vectors import WordVectors
from ..corpora.treebanks.conversion import split_for_training
from ..corpora.treebanks.formats import read_treebank
from ..evaluation.reproduction import grids
from ..evaluation.reproduction.annotation import end_to_end
from ..evaluation.reproduction.constituents import reproduce_constituents
from ..evaluation.reproduction.ordering import reproduce_ordering
from ..evaluation.reproduction.ranking import folds, paper_split
from ..evaluation.tables import write_tables
from ..training.parsed_corpora import reader, texts_of
from .step_parts import ASSETS, CORPUS, METRICS

app = typer.Typer()


@app.command("reproduce-ordering")
def ordering(limit: int = 0, processes: ProcessesOption = 1) -> None:
    nlp, raw, output = load("en"), ASSETS / "discourse/data/raw", METRICS / "ordering"
    with resumable(output, [raw, limit], processes) as checkpoints:
        print(write_tables(reproduce_ordering(nlp, raw, limit or None, checkpoints), output))


@app.command("reproduce-grids")
def grid_tables(limit: int = 0, headlines: bool = False) -> None:
    """PCC's headlines are fragments without fields, and give the order away."""
    nlp, title = load(), "Cheung & Penn, Table"
    articles = list(islice(read_treebank(ASSETS / "pcc"), limit or None))
    articles = articles if headlines else [article.without_headlines() for article in articles]
    columns = grids.annotate(nlp, articles)
    texts = texts_of(reader(nlp, CORPUS), "10kgnad", "test", grids.EXPERIMENT_ARTICLES)
    news = list(map(end_to_end, texts))
    splits = [paper_split(len(news))]
    tables = [
        grids.table_2(f"{title} 2, on PCC in five folds (%)", columns, folds(len(articles))),
        grids.table_2(f"{title} 2, on 10kGNAD (%)", {"automatic coreference": news}, splits),
        grids.table_3(f"{title} 3, on PCC (%)", articles, columns),
    ]
    print(write_tables(tables, METRICS / "grids"))


@app.command("reproduce-constituents")
def constituents() -> None:
    nlp, state = load(), weights.read(weights.SHIPPED / "constituents.zip")
    train, test = (
        list(texts_of(reader(nlp, CORPUS), "biographies", part)) for part in ("train", "test")
    )
    semantics = Semantics(WordVectors(nlp.vocab, state["vectors"]))
    tables = reproduce_constituents(train, test, semantics, ConstituentModel(**state["model"]))
    print(write_tables(tables, METRICS / "constituents"))


@app.command()
def split_treebank(treebank: Path, output: Path, first: int, last: int) -> None:
    if not treebank.is_file():
        raise CoherenceError(
            f"There is no treebank at {treebank}. Name your file with --vars.tueba."
        )
    print(split_for_training(treebank, output, first, last))


@app.command()
def reproduce_treebank(treebank: Path, folder: Path, first: int, last: int) -> None:
    opening, closing = islice(read_treebank(treebank), first), deque(read_treebank(treebank), last)
    tables = grids.reproduce_on_treebank(load(folder / "pipeline"), [*opening], [*closing])
    print(write_tables(tables, folder / "metrics"))

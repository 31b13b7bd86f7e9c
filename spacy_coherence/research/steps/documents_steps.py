"""The steps of `project.yml` for whole documents."""

from typing import Literal

from ...formats.command import new_app
from ...pipeline.loading import load
from ...score.models.topic import TopicLexicon
from ...support import weights
from ..evaluation import documents as protocols
from ..evaluation import standing_alone
from ..evaluation.tables import write_tables
from ..training import documents
from .step_parts import ASSETS, METRICS, TOPICS, TRAINED, Limit, is_trained, write_weights

app = new_app("Whole documents.")


@app.command()
def train_documents(limit: Limit = 0) -> None:
    shipped = weights.SHIPPED / "fast.zip"
    topics = weights.read(TOPICS) if is_trained(TOPICS) else weights.read(shipped)["link"]["topics"]
    sources = documents.read_documents(ASSETS, "train", limit)
    model = documents.train_documents(sources, TopicLexicon.from_state(topics))
    write_weights(model.to_state(), TRAINED["documents"])


@app.command()
def evaluate_documents(
    model: str,
    name: str,
    part: Literal["development", "test"] = "test",
    limit: int = 100,
    whole: int = 40,
    tasks: str = "paragraphs,cuts,openings,ends",
    drafts_only: bool = False,
) -> None:
    """Of each source, at most `limit` passages and `whole` documents are read."""
    nlp, tables = load(model), []
    unchecked = load(model, config={"coherence": {"checks": False}})
    sources = protocols.read_sources(ASSETS, part, whole)
    sources = {"drafts": sources["drafts"]} if drafts_only else sources
    if "paragraphs" in tasks:
        tables.append(protocols.evaluate_paragraphs(unchecked, sources))
    if "cuts" in tasks:
        tables.append(protocols.evaluate_cuts({name: protocols.splitter_of(unchecked)}, sources))
    if "openings" in tasks:
        tables.append(standing_alone.evaluate_openings(nlp, ASSETS, part, limit))
    if "ends" in tasks:
        tables.append(standing_alone.evaluate_ends(nlp, ASSETS, part, limit))
    print(write_tables(tables, METRICS / f"{name}_documents_{part}"))

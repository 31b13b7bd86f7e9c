"""Choosing among the tasks of both protocols, and running them."""

from collections.abc import Sequence
from itertools import tee
from pathlib import Path

from spacy.language import Language

from ..corpora.parsed import read_shards
from ..corpora.passage import Passage
from ..io.records import read_texts
from ..pipeline.standalone import names_of
from ..support.errors import CoherenceError
from .documents import is_parsed_corpus, parsed_documents, raw_documents
from .judges import Judge
from .raw.protocol import RAW_TASKS, evaluate_raw
from .raw.samples import samples_of_passages, samples_of_texts
from .raw.study import Study
from .tables import Table
from .tasks import TASK_NAMES, evaluate

_DATA = {"own": "your texts", "development": "the development part", "test": "the test part"}


def evaluate_unseen(
    nlp: Language, assets: Path, part: str, tasks: Sequence[str], limit: int
) -> list[Table]:
    chosen = choose_tasks(nlp, tasks, part)
    return evaluate_raw(Study.of_unseen(nlp, assets, part, limit), chosen)


def evaluate_files(
    nlp: Language,
    paths: Sequence[Path],
    tasks: Sequence[str],
    models: Sequence[str],
    limit: int,
    text_column: str | None = None,
) -> list[Table]:
    """Without a choice of `tasks`, a corpus gets the protocols that its form and lengths suit."""
    chosen = choose_tasks(nlp, tasks, "own")
    raw_tasks = [task for task in chosen if task in RAW_TASKS]
    parsed_tasks = [task for task in chosen if task not in RAW_TASKS]
    judge = Judge(nlp, models) if parsed_tasks else None
    samples, documents, names = {}, {}, set()
    for path in paths:
        is_parsed = is_parsed_corpus(path)
        name = path.resolve().parent.name if is_parsed else path.name
        name = str(path) if name in names else name
        names.add(name)
        # Standard input can be read only once.
        first, second = tee(() if is_parsed else read_texts([path], text_column))
        if raw_tasks:
            samples[name] = (
                samples_of_passages(_parsed_passages(nlp, path, limit), limit)
                if is_parsed
                else samples_of_texts(nlp, first, limit)
            )
        if parsed_tasks:
            documents[name] = (
                parsed_documents(nlp, path, limit, twins="twin" in chosen)
                if is_parsed
                else raw_documents(nlp, second, limit)
            )
        if not tasks and raw_tasks and parsed_tasks:
            if len(documents[name]) < 2:
                del documents[name]
            elif is_parsed or len(samples[name]) < 2:
                del samples[name]
    study = Study(nlp, samples)
    tables = evaluate(judge, documents, parsed_tasks) if judge and documents else []
    return tables + (evaluate_raw(study, raw_tasks) if samples else [])


def choose_tasks(nlp: Language, tasks: Sequence[str], part: str) -> list[str]:
    """The given tasks, or all that can run on that part with this pipeline."""
    needs_parser = dict.fromkeys(TASK_NAMES if part == "own" else (), True)
    needs_parser |= {name: t.needs_parser for name, t in RAW_TASKS.items() if part in t.parts}
    has_parser = bool(names_of(nlp, "entity_merger"))
    possible = [name for name, needs in needs_parser.items() if has_parser or not needs]
    for task in tasks:
        if task not in possible:
            lack = "a pipeline without a parser" if task in needs_parser else _DATA[part]
            raise CoherenceError(
                f"There is no task '{task}' for {lack}. Choose from: {', '.join(possible)}."
            )
    return list(dict.fromkeys(tasks)) or possible


def _parsed_passages(nlp: Language, folder: Path, limit: int) -> list[Passage]:
    return [
        Passage(doc.user_data["name"], [sentence.text for sentence in doc.sents], [0])
        for doc in read_shards(folder, nlp.vocab, limit)
    ]

"""The workflow `all`, as `quick` runs it, on invented texts and without the shipped weights.

The steps run in this process, where they can be watched and need no imports of their own.
"""

import json
import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest
import weasel.cli.run
from project_file import BASE, read_project, run_here, share_base
from samples import BIOGRAPHY, HARBOUR, ROOT, TEXT, reports
from tiny_assets import write_tiny_assets
from weasel.util import load_project_config

import spacy_coherence
from spacy_coherence.entities.resolver import shipped_resolver
from spacy_coherence.research.corpora.passage import Passage
from spacy_coherence.support import weights

QUICK = read_project()["vars"]["quick"] + (
    f" --vars.parsers '{BASE} {BASE}' --vars.tagger_steps 20 --vars.topic_steps 3"
    " --vars.unseen_texts 2 --vars.unseen_tasks real --last evaluate"
)
SMALLER = {
    "training.topic._WORDS": 1500,
    "training.topic._CODES": 2,
    "research.training.nouns._MOST_WORDS": 2000,
    "research.training.shipped._FIRST_ROUNDS": 4,
    "research.training.shipped._MOST_ROUNDS": 1,
    "research.evaluation.statistics._RESAMPLES": 10,
}
PACKAGE = Path(spacy_coherence.__file__).parent


def invented_corpus(_, name, part):
    texts = [BIOGRAPHY, HARBOUR, *reports(4, seed=len(part))]
    is_used = name in ("wikinews", "freifunk")
    return [Passage(str(n), text, [0, 3]) for n, text in enumerate(texts) if is_used]


def invented_documents(_, name, part, longest):
    sections = [("Teil", [text[:3], text[3:]]) for text in (BIOGRAPHY, HARBOUR, *reports(4))]
    return [Passage.from_sections(str(n), sections[n:], longest) for n in range(3)]


class Watcher:
    """By command: the files that it opens for reading."""

    def __init__(self):
        self.read, self.command = defaultdict(set), None
        sys.addaudithook(self._audit)

    def _audit(self, event, arguments):
        if self.command and event == "open" and "r" in (arguments[1] or ""):
            self.read[self.command].add(os.path.abspath(str(arguments[0])))

    def run(self, command, capture=False):
        self.command = self.step if Path.cwd().name == "quick" else None
        try:
            run_here(command)
        finally:
            self.command = None


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root, watcher = tmp_path_factory.mktemp("project"), Watcher()
    write_tiny_assets(root / "assets")
    for name in ("project.yml", "assets/sources.json"):
        shutil.copyfile(ROOT / name, root / name)
    for name in ("configs", "spacy_coherence"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("data"))
    check = weasel.cli.run.check_rerun

    def check_rerun(folder, command):
        watcher.step = command["name"]
        return check(folder, command)

    def run():
        watcher.read.clear()
        weasel.cli.run.project_run(root, "rehearse", overrides={"vars.quick": QUICK})
        return list(watcher.read)

    with pytest.MonkeyPatch.context() as patch:
        shipped_resolver.cache_clear()
        patch.setattr(weights, "SHIPPED", root / "out of reach")
        share_base(patch)
        patch.setattr(weasel.cli.run, "run_command", watcher.run)
        patch.setattr(weasel.cli.run, "check_rerun", check_rerun)
        # Calls in other processes cannot be watched.
        patch.setattr("multiprocessing.get_start_method", lambda: "spawn")
        for module in ("research.corpora.parsed", "research.steps.training_steps"):
            patch.setattr(f"spacy_coherence.{module}.read_corpus", invented_corpus)
        patch.setattr("spacy_coherence.research.training.documents.read_whole", invented_documents)
        for name, value in SMALLER.items():
            patch.setattr(f"spacy_coherence.{name}", value)
        run()
        overrides = {"vars.part": "development"}
        commands = load_project_config(root / "quick", overrides=overrides)["commands"]
        yield SimpleNamespace(
            root=root,
            folder=root / "quick",
            run=run,
            commands={command["name"]: command for command in commands},
            read=dict(watcher.read),
        )


def test_every_weight_of_both_pipelines_is_built(built):
    folder = built.folder / "training"
    stored = {
        "topo_fields/model-last/topo_fields/weights.zip": "pipeline/topo_fields/weights.zip",
        "pronouns.zip": "pipeline/entity_merger/weights.zip",
        "coherence.zip": "pipeline/coherence/weights.zip",
        "constituents.zip": "pipeline/coherence/constituents.zip",
        "findings.zip": "pipeline/coherence/findings.zip",
        "documents.zip": "pipeline/coherence/documents.zip",
        "fast.zip": "fast_pipeline/coherence/weights.zip",
    }
    assert {
        folder / file for file in [*stored.values(), "fast_pipeline/coherence/documents.zip"]
    } == {file for name in ("pipeline", "fast_pipeline") for file in (folder / name).rglob("*.zip")}
    for trained, assembled in stored.items():
        assert weights.read(folder / "weights" / trained)
        assert (folder / "weights" / trained).read_bytes() == (folder / assembled).read_bytes()
    for name in ("pipeline", "fast_pipeline"):
        nlp = spacy_coherence.load(folder / name)
        written, repeated = (doc._.coherence.score for doc in nlp.pipe([TEXT, f"{TEXT} {TEXT}"]))
        assert written > repeated and not nlp.meta["performance"]
    for name in ("de", "de_fast"):
        tables = json.loads((built.folder / f"metrics/{name}_development.json").read_text("utf-8"))
        assert "real: score" in tables["Real texts under 0.3 (%)"]


def test_each_command_declares_the_data_that_it_reads(built):
    undeclared = defaultdict(set)
    for step, read in built.read.items():
        named = [*built.commands[step]["deps"], *built.commands[step]["outputs"]]
        # This file holds the checksums of what lies beside it.
        named += ["assets"] * ("assets/sources.json" in named)
        named += ["training/pipeline", "training/fast_pipeline"] * (step == "evaluate")
        declared = [built.folder / path for path in named]
        for file in map(Path, read):
            assert not (file.is_relative_to(PACKAGE) and file.suffix == ".zip")
            is_input = (
                file.is_relative_to(built.root) and file.exists() and file.suffix != ".pickle"
            )
            if is_input and not any(map(file.is_relative_to, declared)):
                undeclared[step].add(os.path.relpath(file, built.folder))
    assert len(built.read) == len(read_project()["workflows"]["all"]) - 2
    assert not undeclared, f"Add to the commands' deps in project.yml: {dict(undeclared)}"


def test_another_run_does_only_what_is_missing(built):
    assert built.run() == []
    (built.folder / "training/weights/constituents.zip").unlink()
    # It gives the same weights again, so nothing after it runs.
    assert built.run() == ["train-constituents"]

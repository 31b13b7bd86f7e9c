"""project.yml, as weasel reads it, and its lines run in this process."""

import shutil
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from samples import ROOT
from spacy.cli import app as spacy_app
from weasel.util import load_project_config

from spacy_coherence.app.cli import main
from spacy_coherence.pipeline.base import load_base
from spacy_coherence.research.steps import project

BASE = "de_core_news_md"
APPS = {
    "spacy_coherence.research.steps.project": project.app,
    "spacy_coherence": main.app,
    "spacy": spacy_app,
}


def read_project(root=ROOT):
    """From a copy: weasel makes the project's folders, and test workers would race for them."""
    with TemporaryDirectory() as folder:
        shutil.copy(root / "project.yml", folder)
        return load_project_config(Path(folder))


def run_here(command, capture=False):
    """In the place of weasel's `run_command`. A new process takes seconds to import spaCy."""
    _, _, module, *arguments = command
    assert not APPS[module](arguments, standalone_mode=False)


def share_base(patch):
    """Each load of the base gives a new pipeline around the same components."""
    base, load = load_base(BASE), spacy.load
    parts = [base.vocab, base.tokenizer, *dict(base.components).values()]

    def shared(name, **settings):
        return deepcopy(base, {id(p): p for p in parts}) if name == BASE else load(name, **settings)

    patch.setattr(spacy, "load", shared)

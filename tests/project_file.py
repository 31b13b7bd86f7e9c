"""project.yml, as weasel reads it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from samples import ROOT
from weasel.util import load_project_config


def read_project(root=ROOT):
    """From a copy: weasel makes the project's folders, and test workers would race for them."""
    with TemporaryDirectory() as folder:
        shutil.copy(root / "project.yml", folder)
        return load_project_config(Path(folder))

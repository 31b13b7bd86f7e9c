"""Installing a missing base pipeline, which the command line does on its own."""

import importlib
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import spacy

from ..pipeline.base import MissingBaseError

_VERSION = "3.8.0"
_ATTEMPT_SECONDS = 1800


def fetch_base(name: str) -> None:
    """By `spacy download`, or from conda-forge where GitHub is out of reach. Never from PyPI:
    the pipelines' names there are not Explosion's."""
    if spacy.util.is_package(name):
        return
    print(f"The spaCy pipeline {name} is not installed. Fetching it.", file=sys.stderr)
    if not _succeeds([sys.executable, "-m", "spacy", "download", name]):
        _fetch_with_conda(name)
    importlib.invalidate_caches()
    if not spacy.util.is_package(name):
        raise MissingBaseError(name)


def _fetch_with_conda(name: str) -> None:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        return
    print("`spacy download` failed. Trying conda-forge.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder, "env")
        options = [
            "--yes",
            "--prefix",
            str(prefix),
            "--override-channels",
            "--channel",
            "conda-forge",
            "--no-deps",
        ]
        if _succeeds([conda, "create", *options, f"spacy-model-{name}={_VERSION}"]):
            # The metadata comes last: it is what marks the package as installed.
            metadata = next(prefix.rglob(f"{name}-*.dist-info"))
            for part in (metadata.parent / name, metadata):
                shutil.copytree(
                    part, Path(sysconfig.get_path("purelib"), part.name), dirs_exist_ok=True
                )


def _succeeds(command: list[str]) -> bool:
    try:
        run = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_ATTEMPT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return run.returncode == 0

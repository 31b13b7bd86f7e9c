"""Installing a missing base pipeline, which the command line does on its own.

`spacy download` is not used: it waits without limit, and without pip it lets uv choose the
environment. A pipeline's wheel is plain files, so they are put beside this interpreter's packages.
"""

import importlib
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import spacy

from ..support.errors import CoherenceError
from ..support.progress import bar
from .base import MissingBaseError

_VERSION = "3.8.0"
_SILENT_SECONDS = 20
_CONDA_SECONDS = 300
_KILOBYTE = 1000


def fetch_base(name: str) -> None:
    """From Explosion's releases, or from conda-forge where GitHub is out of reach. Never from
    PyPI: the pipelines' names there are not Explosion's."""
    if spacy.util.is_package(name):
        return
    print(f"The spaCy pipeline {name} is not installed. Fetching it.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as temporary:
        for fetch in (_from_github, _from_conda):
            folder = Path(temporary, fetch.__name__)
            if fetch(name, folder):
                return _install(name, folder)
    raise MissingBaseError(name)


def _from_github(name: str, folder: Path) -> bool:
    import requests

    release = f"{name}-{_VERSION}"
    url = f"{spacy.about.__download_url__}/{release}/{release}-py3-none-any.whl"
    try:
        with (
            requests.get(url, stream=True, timeout=_SILENT_SECONDS) as response,
            tempfile.TemporaryFile() as file,
        ):
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0)) // _KILOBYTE
            file.writelines(bar(response.iter_content(_KILOBYTE), f"{name}, kB", size or None))
            zipfile.ZipFile(file).extractall(folder)
    except (OSError, zipfile.BadZipFile) as error:
        print(f"Cannot download {url}: {error}", file=sys.stderr)
        return False
    return True


def _from_conda(name: str, folder: Path) -> bool:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        return False
    print("Trying conda-forge.", file=sys.stderr)
    options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge"]
    command = [conda, "create", *options, "--prefix", str(folder), f"spacy-model-{name}={_VERSION}"]
    try:
        # Its progress goes to standard error, since standard output is for results.
        subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=2, timeout=_CONDA_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError):
        print("That failed too, or took too long.", file=sys.stderr)
        return False
    return True


def _install(name: str, fetched: Path) -> None:
    metadata = next(fetched.rglob(f"{name}-*.dist-info"))
    target = Path(sysconfig.get_path("purelib"))
    try:
        # The metadata comes last: it is what marks the package as installed.
        for part in (metadata.parent / name, metadata):
            shutil.copytree(part, target / part.name, dirs_exist_ok=True)
    except OSError as error:
        raise CoherenceError(
            f"Cannot write {name} to {target}. Use a virtual environment, or run: "
            f"python -m spacy download {name} --user"
        ) from error
    importlib.invalidate_caches()

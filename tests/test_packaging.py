"""The library's own wheel, and `spacy package` on a user's pipeline, in new environments."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
import srsly
from samples import ROOT, TEXT

import spacy_coherence

# Without these, an environment starts faster.
LEFT_OUT = re.compile(r"spacy_coherence|__editable__|\.pth$|^torch|transformers")
PACKAGING = """
import pathlib, spacy
from spacy.cli.package import package
nlp = spacy.blank("de", meta={"name": "mine", "version": "1.0", "license": "MIT"})
nlp.add_pipe("coherence_fast")
nlp.to_disk("mine")
package(pathlib.Path("mine"), pathlib.Path("."), create_sdist=False)
"""


def run(*arguments, cwd):
    done = subprocess.run(arguments, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(source, wheels):
    run(sys.executable, "-m", "build", "-wnx", "--outdir", wheels, cwd=source)


def environment(folder, package):
    """Its Python, after pip has installed `package` and what that needs from the folder `wheels`.
    Other people's packages are links into the tests' own environment."""
    venv.create(folder, symlinks=True)
    [site] = folder.glob("lib/*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if not LEFT_OUT.search(entry.name):
            (site / entry.name).symlink_to(entry)
    python = folder / "bin/python", "-I"
    options = "--isolated", "--no-index", "--no-compile", "--find-links", "wheels"
    run(*python, "-m", "pip", "install", *options, package, cwd=folder.parent)
    return python


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packaging")
    shutil.copytree(ROOT / "spacy_coherence", folder / "clone/spacy_coherence")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder / "clone")
    build(folder / "clone", folder / "wheels")
    return folder


def test_the_wheel_has_every_file_of_the_package(folder):
    [wheel] = folder.glob("wheels/spacy_coherence-*.whl")
    paths = (path for path in (ROOT / "spacy_coherence").rglob("*") if path.is_file())
    files = {path.relative_to(ROOT).as_posix() for path in paths if path.suffix != ".pyc"}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if "-info/" not in name} == files


def test_a_users_package_brings_the_library_and_states_the_weights_licence(folder):
    run(*environment(folder / "author", "spacy-coherence"), "-c", PACKAGING, cwd=folder)
    build(folder / "de_mine-1.0", folder / "wheels")
    code = f"import spacy; print(len(spacy.load('de_mine')({TEXT!r})._.coherence.links))"
    assert run(*environment(folder / "reader", "de_mine"), "-c", code, cwd=folder) == "6\n"
    [metadata] = folder.glob("reader/lib/*/site-packages/de_mine-*/METADATA")
    assert re.search("^License: MIT.*CC BY-SA 4.0", metadata.read_text("utf-8"), re.MULTILINE)


def test_the_citation_is_of_this_version():
    assert srsly.read_yaml(ROOT / "CITATION.cff")["version"] == spacy_coherence.__version__

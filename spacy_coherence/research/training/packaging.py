"""Building the wheel of an assembled pipeline."""

import json
import shutil
import tempfile
from pathlib import Path

import spacy
from spacy.cli.package import package

from ...pipeline.base import BASE_PIPELINES
from ...pipeline.meta import NOTICE
from ...support.extras import requirements_of

_TREEBANK = {
    "name": "TüBa-D/Z",
    "author": "Seminar für Sprachwissenschaft, Universität Tübingen",
    "license": "Your own licence of the treebank",
}
_RESTRICTION = "This field tagger is trained on TüBa-D/Z. Its licence decides who may have it.\n\n"


def build_package(
    pipeline: Path, output: Path, name: str, extra: str, is_from_treebank: bool
) -> Path:
    """Return the wheel. It holds the base pipeline, and requires this library with its `extra`."""
    meta = json.loads((pipeline / "meta.json").read_bytes())
    meta["requirements"] += requirements_of(extra) if extra else []
    meta["spacy_version"] = f">={spacy.about.__version__},<3.9.0"
    if is_from_treebank:
        meta["license"] = "Subject to your TüBa-D/Z licence"
        meta["sources"].append(_TREEBANK)
    of_base = sorted(spacy.util.get_package_path(BASE_PIPELINES["de"]).rglob("LICENSE*"))
    files = {
        "meta.json": json.dumps(meta),
        "LICENSE": _RESTRICTION * is_from_treebank + NOTICE.read_text("utf-8"),
        "LICENSES_SOURCES": "\n\n".join(path.read_text("utf-8") for path in of_base),
    }
    with tempfile.TemporaryDirectory() as folder:
        source = shutil.copytree(pipeline, Path(folder, "pipeline"))
        for file, text in files.items():
            (source / file).write_text(text, "utf-8")
        package(source, Path(folder), name=name, create_sdist=False, create_wheel=True)
        [wheel] = Path(folder).glob("*/dist/*.whl")
        output.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(wheel, output / wheel.name))

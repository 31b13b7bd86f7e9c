"""Building the wheel of an assembled pipeline."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

import spacy

from ...fields.encoder.transformer import ENCODER
from ...pipeline.base import BASE_PIPELINES
from ...pipeline.meta import LICENCE
from ...pipeline.stored import WEIGHTS_FILE
from ...support import weights
from ...support.errors import CoherenceError
from ...support.extras import requirements_of
from ..corpora.sources import Source

_TREEBANK = {
    "name": "TüBa-D/Z",
    "author": "Seminar für Sprachwissenschaft, Universität Tübingen",
    "license": "Your own licence of the treebank",
}
_NOTICE = f"""The weights of spacy-coherence are under {LICENCE}:
https://creativecommons.org/licenses/by-sa/4.0/

LICENSES_SOURCES has the licences of the pretrained models. The training texts are from GitHub:

"""
_PRETRAINED = {"name": ENCODER, "author": "Hugging Face", "license": "Apache 2.0"}


def build_package(
    pipeline: Path, output: Path, name: str, sources: Sequence[Source], is_from_treebank: bool
) -> Path:
    """Return the wheel. It holds the base pipeline too, so it requires this library alone."""
    base = json.loads((pipeline / "meta.json").read_text("utf-8"))
    trained_on = [source for source in sources if source.trains_shipped_weights]
    ours = [
        {
            "name": s.name,
            "url": f"https://github.com/{s.repository}",
            "license": s.licence,
            "author": s.credit,
        }
        for s in trained_on
    ]
    config = spacy.util.load_config(pipeline / "config.cfg")
    encoder = config["components"]["topo_fields"]["model"].get("name")
    if encoder:
        ours.append(_PRETRAINED if encoder == ENCODER else {"name": encoder})
    has_pairs = weights.read(pipeline / "coherence" / WEIGHTS_FILE).get("pairs")
    extra = requirements_of("trf" if encoder else "proofread") if encoder or has_pairs else []
    meta: dict[str, object] = {
        "name": name,
        "description": base["description"] + (f" It holds {encoder}." if encoder else ""),
        "license": "Subject to your TüBa-D/Z licence" if is_from_treebank else LICENCE,
        "sources": [*base.get("sources", []), *ours, *([_TREEBANK] if is_from_treebank else [])],
        "spacy_version": f">={spacy.about.__version__},<3.9.0",
        "requirements": [*base["requirements"], *extra],
    }
    with tempfile.TemporaryDirectory() as folder:
        source = shutil.copytree(pipeline, Path(folder, "pipeline"))
        (source / "meta.json").write_text(json.dumps(base | meta), "utf-8")
        credits = "".join(f"- {s.repository}: {s.licence}. {s.credit}.\n" for s in trained_on)
        restriction = (
            "This field tagger is trained on TüBa-D/Z. Its licence decides who may have it.\n\n"
        )
        (source / "LICENSE").write_text(restriction * is_from_treebank + _NOTICE + credits, "utf-8")
        licences = sorted(spacy.util.get_package_path(BASE_PIPELINES["de"]).rglob("LICENSE*"))
        if encoder == ENCODER:
            # The encoder only names its licence. Its maker's library has the text.
            files = distribution("transformers").files or []
            licences += [Path(file.locate()) for file in files if file.name == "LICENSE"][:1]
        (source / "LICENSES_SOURCES").write_text(
            "\n\n".join(p.read_text("utf-8") for p in licences), "utf-8"
        )
        command = [
            sys.executable,
            "-m",
            "spacy",
            "package",
            str(source),
            folder,
            "--build",
            "wheel",
        ]
        run = subprocess.run(command, capture_output=True, text=True)
        wheel = next(Path(folder).glob("*/dist/*.whl"), None)
        if wheel is None:
            raise CoherenceError(
                "`spacy package` built no wheel. Is `build` installed? It "
                f"said: {(run.stdout + run.stderr)[-600:]}"
            )
        output.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(wheel, output / wheel.name))

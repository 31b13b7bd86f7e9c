"""Sparing our own command the import of torch, where it will use no transformer.

Once the extra `trf` is installed, thinc imports torch, and spaCy imports the transformer plug-ins
for any pipeline. Both happen before a command can say what it needs, so this module comes first
and looks at the command line. In any other program it does nothing.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import EntryPoints
from itertools import pairwise
from pathlib import PurePath

_LIGHT_MODELS = ("de", "de_fast", "de_trf", "en")
_HEAVY_PLUG_INS = ("spacy_transformers", "spacy_curated_transformers")


def is_light_command(argv: Sequence[str], orig_argv: Sequence[str]) -> bool:
    program, *arguments = argv or [""]
    # While `python -m` looks for its module, only the original arguments name it.
    module = orig_argv[-len(argv) :][:1] if program == "-m" else []
    if PurePath(program).stem != "spacy-coherence" and list(module) != ["spacy_coherence"]:
        return False
    words = [part for argument in arguments for part in argument.split("=", 1)]
    models = [value for option, value in pairwise(words) if option == "--model"]
    return all(model in _LIGHT_MODELS for model in models)


def _import_thinc_without_torch() -> None:
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import_module("thinc.compat")
    finally:
        del sys.modules["torch"]


def _hide_heavy_plug_ins() -> None:
    # spaCy's registries look for plug-ins in this list.
    catalogue = vars(import_module("catalogue"))
    points = catalogue.get("AVAILABLE_ENTRY_POINTS")
    if points is not None and hasattr(points, "groups"):
        found = (point for group in points.groups for point in points.select(group=group))
        light = (point for point in found if not point.value.startswith(_HEAVY_PLUG_INS))
        catalogue["AVAILABLE_ENTRY_POINTS"] = EntryPoints(light)


if "torch" not in sys.modules and is_light_command(sys.argv, sys.orig_argv):
    _import_thinc_without_torch()
    _hide_heavy_plug_ins()

"""The optional parts of the library, as its installed metadata lists them."""

import re
from importlib import import_module
from importlib.metadata import requires
from typing import Any

from .errors import CoherenceError, Refusal


def requirements_of(extra: str) -> list[str]:
    lines = (line.partition(";") for line in requires("spacy-coherence") or ())
    return [name.strip() for name, _, marker in lines if re.search(rf"extra == .{extra}.", marker)]


def missing_extra(feature: str, extra: str) -> CoherenceError:
    packages = " ".join(f'"{name}"' for name in requirements_of(extra))
    return Refusal(
        "missing_extra",
        f"{feature} needs the extra '{extra}'. In a clone, run: pip install \".[{extra}]\". "
        f"Anywhere else, run: pip install {packages}",
    )


def import_extra(module: str, feature: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise missing_extra(feature, extra) from error

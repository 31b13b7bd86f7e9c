"""What a pipeline of ours says about itself in `nlp.meta`, in the place of what its base says."""

import json
from collections.abc import Mapping
from importlib.metadata import version

from spacy.language import Language

from ..support import weights

# The figures of the shipped weights, by the name that `load` takes.
FIGURES = weights.SHIPPED / "figures.json"
NOTICE = weights.SHIPPED / "NOTICE.md"
LICENCE = "CC BY-SA 4.0"
_SOURCE = {
    "name": "The weights of spacy-coherence",
    "url": "https://creativecommons.org/licenses/by-sa/4.0/",
    "license": LICENCE,
    "author": "The spacy-coherence authors, from the texts that the library's NOTICE.md credits",
}


def shipped_figures(name: str) -> dict[str, float]:
    return json.loads(FIGURES.read_text("utf-8")).get(name, {})


def ship_figures(name: str, figures: Mapping[str, float]) -> None:
    known = json.loads(FIGURES.read_text("utf-8"))
    FIGURES.write_text(json.dumps(known | {name: figures}, indent=2) + "\n", "utf-8")


def note_licence(nlp: Language) -> None:
    """A saved pipeline holds a copy of the shipped weights, so its package names their terms."""
    sources, own = nlp.meta.get("sources") or [], nlp.meta["license"]
    if nlp.lang == "de" and _SOURCE not in sources:
        nlp.meta["sources"] = [*sources, dict(_SOURCE)]
        nlp.meta["license"] = f"{own}; {LICENCE} for the weights of spacy-coherence".lstrip("; ")


def write_meta(nlp: Language, name: str, base: str, figures: Mapping[str, float]) -> None:
    """The base's sources stay, as its components do."""
    release = version("spacy-coherence")
    nlp.meta.update(
        name=name,
        version=release,
        description=f"The components of spacy-coherence on {base}.",
        author="The spacy-coherence authors",
        email="",
        url="",
        # No weights are shipped for other languages.
        license=LICENCE if nlp.lang == "de" else "",
        requirements=[f"spacy-coherence>={release}"],
        performance=dict(figures),
    )


def note_adaptation(nlp: Language, shuffle_accuracy: float | None) -> None:
    """The figure of the former coherence weights gives way to that on the user's texts."""
    nlp.meta.setdefault("performance", {})["coherence_shuffle_acc"] = shuffle_accuracy

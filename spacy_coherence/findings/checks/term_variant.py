"""One term or name in two spellings. The package `spelling` finds each kind."""

from collections.abc import Iterator
from functools import partial

from ..analysed import AnalysedText
from ..check import Check, Example, Fix, Suspect
from ..spelling.choice import compound_variants
from ..spelling.doublets import doublet_variants
from ..spelling.headings import respellings
from ..spelling.names import name_variants
from ..spelling.slips import slip_variants

# By kind, the share of findings that were right in prose that the rules were not tuned on.
# That prose had no case of "order" or "name", whose shares are cautious guesses.
_CONFIDENCE = {
    "joint": 0.9,
    "space": 0.85,
    "link": 0.9,
    "order": 0.7,
    "capitals": 0.8,
    "doublet": 0.9,
    "name": 0.7,
    "slip": 0.9,
}


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    taken: set[tuple[int, int]] = set()
    for find in (compound_variants, doublet_variants, name_variants, slip_variants):
        for kind, model, places, new in find(text):
            covered = {(row, index) for row, start, end in places for index in range(start, end)}
            if taken.isdisjoint(covered):
                olds = (" ".join(text.words(place)) for place in places)
                in_heading = partial(respellings, dict(zip(olds, new, strict=False)))
                taken |= {*covered, model[:2]}  # another kind may see this pair the other way round
                yield Suspect(
                    places[0],
                    confidence=_CONFIDENCE[kind],
                    fixes=[Fix(new[0], also=new[1:])] if new else [],
                    related=model,
                    wording=kind if kind in _MESSAGES["en"] else "plain" if new else "question",
                    also=places[1:],
                    in_heading=in_heading if new else None,
                )


_MESSAGES = {
    "en": {
        "plain": "Elsewhere you write '{related}'. Keep to one spelling, and write '{fix}' here.",
        "question": "You write both '{words}' and '{related}'. Keep to the one that is right.",
        "space": "Elsewhere you write '{related}'. A compound has no space, so write '{fix}'.",
        "name": "Are '{words}' and '{related}' the same name? If so, keep to the right spelling.",
        "slip": "Are '{words}' and '{related}' the same term? If so, keep to the right spelling.",
    },
    "de": {
        "plain": "An anderer Stelle steht „{related}“. Schreiben Sie einheitlich, hier „{fix}“.",
        "question": "Im Text stehen „{words}“ und „{related}“. Bleiben Sie bei der richtigen Form.",
        "space": (
            "An anderer Stelle steht „{related}“. Eine Zusammensetzung hat kein Leerzeichen: "
            "Schreiben Sie „{fix}“."
        ),
        "name": "Sind „{words}“ und „{related}“ derselbe Name? Dann schreiben Sie ihn einheitlich.",
        "slip": (
            "Sind „{words}“ und „{related}“ derselbe Begriff? Dann schreiben Sie ihn einheitlich."
        ),
    },
}

CHECK = Check(
    "term_variant",
    _MESSAGES,
    _suspects,
    titles={"en": "Term in two spellings", "de": "Uneinheitliche Schreibweise"},
    example=Example(
        "Die Testdaten liegen auf dem Server. Wir prüfen die [Test-Daten] jeden Montag.",
        ["Testdaten"],
        "Testdaten",
    ),
)

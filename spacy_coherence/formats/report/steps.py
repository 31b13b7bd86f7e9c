"""The steps from sentence to sentence that deserve a second look, each with what to try."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from typing import Any, Literal, NamedTuple

from ...score.verdicts import LOW_SCORE
from ...text.tidy import Tidied
from ...text.titles import find_titles
from .wording import ADVICE, words_in

Kind = Literal["weak", "misplaced", "weakest", "split"]
Link = Mapping[str, Any]

_LINKS_FOR_ONE = 12  # of a section
_MOST_IN_SECTION = 3
_FEWEST_WORDS = 4
_LONG_PARAGRAPH = 180  # words
_SHORTEST_PART = 3  # sentences


class Step(NamedTuple):
    kind: Kind
    advice: str  # empty where the link's reasons say what to do


def steps_to_read(tidied: Tidied, result: Mapping[str, Any], language: str) -> dict[int, Step]:
    """By the link's index. `result` is from `to_dict()`."""
    links, sentences, text = result["links"], result["sentences"], tidied.original
    titles = [title.block.start for title in find_titles(tidied)]
    sections = [bisect_right(titles, sentence["start"]) for sentence in sentences]
    sizes = [len(text[sentence["start"] : sentence["end"]].split()) for sentence in sentences]
    inner = [
        link
        for index, link in enumerate(links)
        if sections[index] == sections[index + 1]
        and not _needs_no_transition(text, sentences[index], sentences[index + 1])
    ]
    kinds: dict[int, Kind] = {}
    kinds |= {link["before"]: "weakest" for link in _weakest_of_sections(inner, sections)}
    kinds |= {link["before"]: "split" for link in _places_to_split(links, sizes)}
    kinds |= {link["before"]: "weak" for link in links if link["is_weak"]}
    kinds |= {link["before"]: "misplaced" for link in _into_misplaced(links, result["scores"])}
    return {
        index: Step(kind, _advice(kind, links[index], result, language))
        for index, kind in sorted(kinds.items())
    }


def _needs_no_transition(text: str, *pair: Mapping[str, int]) -> bool:
    """After a colon or a question, beside an interjection, or in a block quotation."""
    lines = (text.rfind("\n", 0, sentence["start"]) + 1 for sentence in pair)
    return (
        text[pair[0]["end"] - 1] in ":?"
        or any(len(text[s["start"] : s["end"]].split()) < _FEWEST_WORDS for s in pair)
        or any(text[start] == ">" for start in lines)
    )


def _weakest_of_sections(inner: Sequence[Link], sections: Sequence[int]) -> Iterator[Link]:
    """Of the text's weakest quarter, so that a section which reads well has none."""
    scores = sorted(link["score"] for link in inner)
    for _, group in groupby(inner, lambda link: sections[link["before"]]):
        own = sorted(group, key=lambda link: link["score"])
        count = min(math.ceil(len(own) / _LINKS_FOR_ONE), _MOST_IN_SECTION)
        yield from (link for link in own[:count] if link["score"] < scores[len(scores) // 4])


def _into_misplaced(links: Sequence[Link], scores: Mapping[str, float]) -> Iterator[Link]:
    """A paragraph that fits neither neighbour, or any weak break if the arrangement is poor."""
    breaks = [link for link in links if link["crosses_paragraph"]]
    is_jumbled = scores.get("arrangement", 1) < LOW_SCORE
    for into, out in zip_longest(breaks, breaks[1:]):
        if into["is_weak"] and (is_jumbled or (out and out["is_weak"])):
            yield into


def _places_to_split(links: Sequence[Link], sizes: Sequence[int]) -> Iterator[Link]:
    """In each long paragraph, where a new section would most likely begin."""
    for is_break, group in groupby(links, lambda link: link["crosses_paragraph"]):
        own = list(group)
        words = sum(sizes[own[0]["before"] : own[-1]["after"] + 1])
        inner = [
            link for link in own[_SHORTEST_PART - 1 : 1 - _SHORTEST_PART] if "boundary" in link
        ]
        if inner and not is_break and words > _LONG_PARAGRAPH:
            yield max(inner, key=lambda link: link["boundary"])


def _advice(kind: Kind, link: Link, result: Mapping[str, Any], language: str) -> str:
    advice = words_in(language, ADVICE)
    if kind in advice:
        return advice[kind]
    if link["reasons"]:
        return ""
    if link["crosses_paragraph"]:
        return advice["opening"]
    names = (result["entities"][index]["name"] for index in link["entities"])
    shared = [name for name in names if not name.islower()]  # and so no "ich"
    return advice["connective"].format(shared[0]) if shared else advice["taking_up"]

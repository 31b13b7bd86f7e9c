"""Which of a compound's spellings to keep: the commonest of those that German allows.

Where nothing tells which is right, the variant is a question without a replacement.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from ...text.wordlists import words
from ..analysed import AnalysedText
from .compounds import STANDS_ALONE, compounds, letters
from .uses import (
    Group,
    Use,
    Variant,
    is_known,
    known_nouns,
    opens_sentence,
    stem,
    tag_of,
    variant,
)

Choice = tuple[str, Group | None]  # the kind of variant, and the spelling to keep if that is known

_NO_HYPHEN = re.compile(r"[^\W_][A-ZÄÖÜ][a-zäöü]{2}|\d[a-zäöü]{3}")  # "USBStick", "3Ddruck"
_SMALL_NOUN = re.compile(r"^[A-ZÄÖÜ]\w*-(?!(?:in|up|out|off|on|how)s?$)[a-zäöü]+$")  # "E-mail"
_TAKES_S = re.compile(r"(?:ung|ion|heit|keit|schaft|itat|ling)s(?!nahm)")
_LONGEST_ACRONYM = 6
_BRANDS = frozenset(
    map(
        stem,
        words("""
            JavaScript TypeScript GitHub GitLab YouTube LinkedIn WhatsApp PayPal PowerPoint
            PowerShell WordPress OpenStreetMap LibreOffice MySQL PostgreSQL SQLite MongoDB iOS
            macOS iPhone iPad eBay LaTeX JUnit NumPy TensorFlow PyTorch TikTok ChatGPT jQuery
        """),
    )
)


def compound_variants(text: AnalysedText) -> Iterator[Variant]:
    for groups in compounds(text):
        is_ever_closed = any(" " not in group[0].written for group in groups)
        if is_ever_closed and (choice := _choice(text, groups)):
            kind, kept = choice
            respell = partial(_respelled, text) if kept else None
            yield variant(kind, kept or groups[0], groups, respell)


def _choice(text: AnalysedText, groups: list[Group]) -> Choice | None:
    keys = {letters(group[0].written) for group in groups}
    if len(set(map(len, keys))) > 1:
        is_name = any(tag_of(text, group[0]) == "NE" for group in groups)  # "Neuburg", "Neuenburg"
        return None if is_name else ("link", _linked(text, groups))
    if len(keys) > 1:
        return "order", groups[0]
    if len({group[0].spelling.lower() for group in groups}) == 1:
        return _capitals(text, groups)
    if any(" " in group[0].written for group in groups):
        return _spaced(text, groups)
    return "joint", _closed(groups)


def _clear_favourite(groups: list[Group]) -> Group | None:
    return groups[0] if len(groups[0]) > len(groups[1]) else None


def _brand(groups: list[Group]) -> Group | None:
    return next((g for g in groups if g[0].spelling.partition("-")[0] in _BRANDS), None)


def _closed(groups: list[Group]) -> Group:
    """Of spellings without a space. Of two as common, the one without a hyphen."""
    is_chain = all("-" in group[0].written for group in groups)  # "Herz-Kreislauf-System"

    def merit(group: Group) -> tuple[bool, int, bool, int, int]:
        written, hyphens = group[0].written, group[0].written.count("-")
        is_sound = not (_NO_HYPHEN.search(written) or _SMALL_NOUN.search(written))
        return written[1] == "-", hyphens * is_chain, is_sound, len(group), -hyphens

    return _brand(groups) or max(groups, key=merit)


def _spaced(text: AnalysedText, groups: list[Group]) -> Choice | None:
    spaced = next(group for group in groups if " " in group[0].written)
    closed = _closed([group for group in groups if " " not in group[0].written])
    first, *rest = re.split("[- ]", spaced[0].written)
    if brand := _brand(groups):
        return "joint", brand
    is_name = rest[0][0].isupper() and closed[0].written.startswith(
        first + rest[0][0]
    )  # "StarPeru"
    if STANDS_ALONE.issuperset(map(str.lower, [first, *rest[:-1]])):
        if any(
            _precedes_noun(text, use) for group in groups for use in group if group is not spaced
        ):
            return None  # "Open-Source Software" lacks a hyphen, rather than having one too many
        if is_name:
            return "joint", spaced if spaced is _clear_favourite(groups) else None
        return "joint", spaced if "-" in closed[0].written else groups[0]
    lacks_hyphen = len(_NO_HYPHEN.findall(closed[0].written)) > len(
        _NO_HYPHEN.findall(spaced[0].written)
    )
    has_small_noun = _SMALL_NOUN.search(closed[0].written) and rest[-1].istitle()
    if is_name or lacks_hyphen or has_small_noun:
        return "joint", None  # "3D Druck" is wrong, but "3Ddruck" and "3D-druck" are no better
    return "space", closed


def _precedes_noun(text: AnalysedText, use: Use) -> bool:
    row, _, end = use.place
    return text.sentences[row].tags[end : end + 1] in (["NN"], ["NE"])


def _linked(text: AnalysedText, groups: list[Group]) -> Group | None:
    closed = [group for group in groups if " " not in group[0].written]
    known = [group for group in closed if is_known(text, group[0])]
    if len(known) == 1:
        return known[0]
    longer = max(closed, key=lambda group: len(letters(group[0].written)))
    shorter = min((letters(group[0].written) for group in groups), key=len)
    if len(_TAKES_S.findall(letters(longer[0].written))) > len(_TAKES_S.findall(shorter)):
        return longer
    is_usual = groups[0] in closed and len(groups[0]) > 2 * len(groups[1])
    return groups[0] if is_usual and not known else None


def _capitals(text: AnalysedText, groups: list[Group]) -> Choice | None:
    firsts = [group[0] for group in groups]
    if any(use.written.islower() for use in firsts):
        return None
    if brand := _brand(groups):
        return "capitals", brand
    plain = [use for use in firsts if use.written.istitle() and "-" not in use.written]
    upper = [use for use in firsts if use.written.removesuffix("s").isupper()]
    if upper and plain and not _is_acronym_of(text, upper[0], plain[0]):
        return None
    sound = [group for group in groups if not _SMALL_NOUN.search(group[0].written)]
    if len(sound) == 1 and tag_of(text, sound[0][0]) == "NN":
        return "capitals", sound[0]
    favourite = _clear_favourite(groups)
    # Writers often leave out a name's inner capitals, so the plain spelling proves nothing.
    return "capitals", favourite if favourite and favourite[0] not in plain else None


def _is_acronym_of(text: AnalysedText, upper: Use, plain: Use) -> bool:
    """As "NATO" and "Nato", but not "REST" and "Rest", nor a word that is shouted."""
    word = upper.written.removesuffix("s").lower()
    return (
        2 < len(word) <= _LONGEST_ACRONYM
        and plain.written.lower() in (word, f"{word}s")
        and tag_of(text, plain) == "NE"
        and word not in known_nouns(text).genders
        and known_nouns(text).sorts.get(word) not in ("man", "woman", "surname", "place")
    )


def _respelled(text: AnalysedText, use: Use, model: Use) -> str:
    """The model up to where the spellings differ last, and from there the use with its ending."""
    shared = sum(takewhile(bool, map(str.__eq__, use.spelling[::-1], model.spelling[::-1])))
    new = model.written[: len(model.spelling) - shared] + use.written[len(use.spelling) - shared :]
    is_capital = use.written[0].isupper()
    if not opens_sentence(text, use.place):
        if tag_of(text, use).startswith("ADJ") and new[1:].islower() and "-" not in new:
            is_capital = False  # "Männer-zentriert" loses its capital with its hyphen
        elif not opens_sentence(text, model.place):
            is_capital = model.written[0].isupper()
    return (new[0].upper() if is_capital else new[0].lower()) + new[1:]

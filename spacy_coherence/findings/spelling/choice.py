"""Which of a compound's spellings to keep: the commonest of those that German allows.

Where nothing tells which is right, the variant is a question without a replacement.
"""

import re
from collections.abc import Iterator
from functools import partial

from ...german.spelling import BRANDS, STANDS_ALONE
from ...text.rewriting import common_start
from ..analysed import AnalysedText
from .compounds import LONGEST_ACRONYM, compounds, precedes_noun
from .uses import (
    Group,
    Use,
    Variant,
    is_known,
    known_nouns,
    letters,
    opens_sentence,
    spelled_like,
    stem,
    tag_of,
    variant,
)

Choice = tuple[str, Group | None]  # the kind of variant, and the spelling to keep if that is known

_UNMARKED_JOINT = r"(?<=[^\W_])(?=[A-ZÄÖÜ][a-zäöü]{2})"  # "USBStick"
# "E-mail" and "e-Mail", but not "Check-in".
_SMALL_NOUN = re.compile(r"^[A-ZÄÖÜ]\w*-(?!(?:in|up|out|off|on|how)s?$)[a-zäöü]+$|^e-")
_TAKES_S = re.compile(r"(?:ung|ion|heit|keit|schaft|itat|ling)s(?!nahm)")
_BRANDS = frozenset(map(stem, BRANDS))


def compound_variants(text: AnalysedText) -> Iterator[Variant]:
    for groups in compounds(text):
        is_ever_closed = any(" " not in group[0].written for group in groups)
        if is_ever_closed and (choice := _choice(text, groups)):
            kind, kept = choice
            respell = partial(_respelled, text) if kept else None
            if (found := variant(kind, kept or groups[0], groups, respell)).places:
                yield found


def _choice(text: AnalysedText, groups: list[Group]) -> Choice | None:
    keys = {letters(group[0].written) for group in groups}
    if len(set(map(len, keys))) > 1:
        is_name = any(tag_of(text, group[0]) == "NE" for group in groups)  # "Neuburg", "Neuenburg"
        return None if is_name else ("link", _linked(text, groups))
    if len(keys) > 1:
        return "order", groups[0]
    if len({group[0].spelling.lower() for group in groups}) == 1:
        return _capitals(text, groups)
    if brand := _brand(groups):
        return "joint", brand
    sound = [group for group in groups if _is_sound(text, group, groups)]
    kept = max(sound, key=lambda group: (len(group), -group[0].written.count("-")), default=None)
    if kept is None or any(_is_name(text, group, groups) for group in groups if group is not kept):
        return "joint", None
    others = (use for group in groups if group is not kept for use in group)
    if " " in kept[0].written and any(precedes_noun(text, use) for use in others):
        return None  # "OpenSource Software" lacks a hyphen, not a space
    is_space_wrong = any(" " in group[0].written and group not in sound for group in groups)
    return "space" if is_space_wrong and " " not in kept[0].written else "joint", kept


def _clear_favourite(groups: list[Group]) -> Group | None:
    return groups[0] if len(groups[0]) > len(groups[1]) else None


def _brand(groups: list[Group]) -> Group | None:
    return next((g for g in groups if g[0].spelling.partition("-")[0] in _BRANDS), None)


def _joints(written: str) -> dict[int, str]:
    """By the number of letters before it, each hyphen or space, and "" where one seems missing."""
    found = re.finditer(f"[- ]|{_UNMARKED_JOINT}", written)
    return {len(re.sub("[- ]", "", written[: joint.start()])): joint[0] for joint in found}


def _is_english_phrase(group: Group) -> bool:
    *firsts, _ = group[0].written.lower().split(" ")
    return bool(firsts) and STANDS_ALONE.issuperset(firsts)


def _is_sound(text: AnalysedText, group: Group, groups: list[Group]) -> bool:
    """The other spellings show where the term's parts meet."""
    written, rivals = group[0].written, [other[0].written for other in groups]
    if " " in written or ("-" in written and any(map(_is_english_phrase, groups))):
        return _is_english_phrase(group)
    own = _joints(written)
    parted = {place for rival in rivals for place, joint in _joints(rival).items() if joint}
    # "Herz-Kreislauf-System" and "3D-Druck" need all their hyphens.
    needs_all = all("-" in rival for rival in rivals) or written[0].isdigit()
    needed = {place for place in parted if needs_all or own.get(place) == ""}
    if not written.isupper():
        needed |= parted & {1}  # "E-Mail", but "WLAN"
    is_small = _SMALL_NOUN.search(written) and not tag_of(text, group[0]).startswith("ADJ")
    return not is_small and all(own.get(place) for place in needed)


def _is_name(text: AnalysedText, group: Group, groups: list[Group]) -> bool:
    """Whether the spelling may be a name's or a foreign term's own, which German does not rule."""
    written, (row, start, end) = group[0].written, group[0].place
    is_commonest = len(group) == len(groups[0])
    if " " not in written:
        is_joined = "" in _joints(written).values()  # "OpenOffice"
        return is_commonest and is_joined and any(map(_is_english_phrase, groups))
    is_plain = all(word.istitle() and word.isalpha() for word in written.split())
    is_ever_one_word = any(not _joints(other[0].written) for other in groups)
    if is_ever_one_word or not is_plain:
        return False
    sentence = text.sentences[row]
    is_tagged = [tag in ("NE", "FM") for tag in sentence.tags[start:end]]
    heads = sentence.lowers[end - 1], sentence.lemmas[end - 1].lower()
    is_foreign = not any(known_nouns(text).noun(head)[1] for head in heads)
    has_article = sentence.tags[start - 1 : start] in (["ART"], ["APPRART"], ["ADJA"])
    return (is_tagged[-1] or is_commonest) if is_foreign else all(is_tagged) and not has_article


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
        2 < len(word) <= LONGEST_ACRONYM
        and plain.written.lower() in (word, f"{word}s")
        and tag_of(text, plain) == "NE"
        and word not in known_nouns(text).genders
        and known_nouns(text).sorts.get(word) not in ("man", "woman", "surname", "place")
    )


def _opens_compound(text: AnalysedText, use: Use) -> bool:
    """As in "Schlüssel-Wert Paare", which lacks a hyphen and must not lose one."""
    row, _, end = use.place
    heads = text.sentences[row].heads
    return precedes_noun(text, use) and (heads[end - 1] == end or heads[end] == end - 1)


def _respelled(text: AnalysedText, use: Use, kept: Group) -> str:
    """It keeps its own ending, and a sentence keeps its capital."""
    model = max(kept, key=lambda other: (not opens_sentence(text, other.place), len(other.written)))
    if "-" in use.written and "-" not in model.written and _opens_compound(text, use):
        return use.written
    if letters(use.written) == letters(model.written):
        new = spelled_like(use.written, model.written)
    else:
        shared = common_start(use.spelling[::-1], model.spelling[::-1])
        head = model.written[: len(model.spelling) - shared]
        new = head + use.written[len(use.spelling) - shared :]
    if opens_sentence(text, use.place):
        is_capital = use.written[0].isupper()
    elif tag_of(text, use).startswith("ADJ") and new[1:].islower() and "-" not in new:
        is_capital = False  # "Männer-zentriert" loses its capital with its hyphen
    elif opens_sentence(text, model.place):
        is_capital = use.written[0].isupper() or new[1] == "-"
    else:
        is_capital = model.written[0].isupper()
    return (new[0].upper() if is_capital else new[0].lower()) + new[1:]

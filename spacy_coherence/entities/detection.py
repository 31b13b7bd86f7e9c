"""Finding the mentions of a parsed sentence."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..german import lexicon
from ..text.sentence import Sentence
from .mention import ANAPHORS, Kind, LocalMention, number_positions

ROLE_OF_DEP = {"sb": "subj", "oa": "obj", "oa2": "obj", "da": "obj", "og": "obj"}
_ENGLISH_ROLES = {"nsubj": "subj", "dobj": "obj", "dative": "obj", "nsubjpass": "obj"}
_PRONOUN_KINDS: dict[str, Kind] = {
    "PPER": "personal",
    "PPOSAT": "possessive",
    "PDS": "demonstrative",
    "PRELS": "bound",
    "PRELAT": "bound",
    "PRF": "bound",
    "PIS": "indefinite",
    "PWS": "indefinite",
    "PPOSS": "indefinite",
}
_OUTSIDE_PHRASE = lexicon.words("cd cj rc par re oc punct app cc")


def find_mentions(sentence: Sentence) -> list[LocalMention]:
    """Every noun phrase, nested ones too, and every referring pronoun, ordered by head."""
    if sentence.lang != "de":
        return _english_mentions(sentence)
    mentions = []
    addressed = dict(_addressed_people(sentence))
    surnames = {index for name in addressed.values() for index in name}
    for index, tag in enumerate(sentence.tags):
        is_pronoun = tag in _PRONOUN_KINDS or sentence.lowers[index] in ("dessen", "deren")
        if tag in ("NN", "NE"):
            if index in addressed or not (index in surnames or _is_part_of_phrase(sentence, index)):
                mentions.append(_nominal(sentence, index, addressed.get(index, [])))
        elif is_pronoun and not _is_expletive(sentence, index):
            mentions.append(_pronoun(sentence, index))
    for mention in mentions:
        _place(sentence, mention)
    _anchor(sentence, mentions)
    number_positions(mentions)
    return mentions


def mention_at(sentence: Sentence, head: int) -> LocalMention:
    """A mention for a word that a chain names, though detection found none there."""
    mention = LocalMention(head, head, head + 1, "noun", noun_key(sentence.lemmas[head]))
    _place(sentence, mention)
    return mention


@lru_cache(maxsize=1 << 15)
def noun_key(lemma: str) -> str:
    key = lemma.lower().replace("ß", "ss")
    for ending in ("innen", "inn", "inne"):
        # The lemmatiser knows few feminine plurals.
        if (
            key.endswith(ending)
            and len(key) > len(ending) + 3
            and not key.endswith(("gewinn", "beginn", "sinn"))
        ):
            return key.removesuffix(ending) + "in"
    return key


def _addressed_people(sentence: Sentence) -> Iterator[tuple[int, list[int]]]:
    """Each "Frau" or "Herr" with the name after it. The parser cuts "Frau Richter" in two."""
    tags, words = sentence.tags, sentence.words
    for title, word in enumerate(words):
        if word not in ("Frau", "Herr", "Herrn") or tags[title] not in ("NN", "NE"):
            continue
        name: list[int] = []
        for index in range(title + 1, len(words)):
            goes_on = not name or tags[index] == "NE" or words[index - 1].endswith(".")
            if tags[index] not in ("NN", "NE") or not (
                goes_on or sentence.deps[index - 1] == "pnc"
            ):
                break
            name.append(index)
        # Not "weil die Frau Brot kauft", nor the end of "unsere Kollegin Frau Weber".
        before = tags[max(title - 1, 0) : title]
        is_own_phrase = sentence.heads[title] in name or not _is_part_of_phrase(sentence, title)
        if name and is_own_phrase and before not in (["ART"], ["PPOSAT"], ["PDAT"], ["NN"]):
            yield title, name


def _is_part_of_phrase(sentence: Sentence, index: int) -> bool:
    head, dep = sentence.heads[index], sentence.deps[index]
    if head == index or sentence.tags[head] not in ("NN", "NE"):
        return False
    return dep in ("pnc", "nmc", "uc") or (
        dep == "nk" and (sentence.tags[index] == "NE" or head < index)
    )


def _is_expletive(sentence: Sentence, index: int) -> bool:
    if sentence.lowers[index] not in ("es", "'s", "’s"):
        return False
    verb, deps = sentence.heads[index], sentence.deps
    if deps[index] in ("ep", "ph") or any(
        deps[child] == "re" for child in sentence.children[index]
    ):
        return True
    below = sentence.children[verb]
    verbs = [verb, *(child for child in below if deps[child] == "oc")]
    if deps[index] != "sb":
        return False
    if any(sentence.lemmas[i].lower() in lexicon.IMPERSONAL_VERBS for i in verbs):
        return True
    return sentence.lemmas[verb] == "sein" and not any(deps[i] in ("pd", "oc") for i in below)


def _nominal(sentence: Sentence, head: int, name: Sequence[int] = ()) -> LocalMention:
    tags, deps = sentence.tags, sentence.deps
    children = sentence.children
    members, parts = [head], [head]
    for member in members:
        for child in children[member]:
            if deps[child] not in _OUTSIDE_PHRASE:
                members.append(child)
                is_name = deps[child] == "pnc" or (deps[child] == "nk" and tags[child] == "NE")
                if is_name and member in parts:
                    parts.append(child)
    parts = sorted(parts if tags[head] == "NE" or deps[head] == "pnc" else parts[1:])
    parts, members = list(name) or parts, [*members, *name]
    names = [
        _name_key(sentence, i) for i in parts if sentence.lowers[i] not in lexicon.NAME_PARTICLES
    ]
    key = noun_key(sentence.lemmas[head])
    if key in lexicon.MEASURE_NOUNS:
        units = [i for i in sentence.children[head] if deps[i] == "nk" and tags[i] == "NN"]
        key = noun_key(sentence.lemmas[units[-1]]) if units else key
    kind: Kind = "name" if names else "noun"
    mention = LocalMention(head, min(members), max(members) + 1, kind, key, names=tuple(names))
    mention.label = " ".join(sentence.words[i] for i in parts)
    if name:
        mention.key = sentence.lowers[head].removesuffix("n")
    elif tags[head] == "NE" and names:
        mention.key = names[-1]
    mention.determiner = _determiner(sentence, head)
    morph = sentence.morphs[head]
    is_coordinated = any(deps[child] in ("cd", "cj") for child in sentence.children[head])
    number = morph.get("Number")
    if deps[head] == "sb" and not is_coordinated and not names:
        # The verb's ending is clearer than the noun's.
        number = sentence.morphs[sentence.heads[head]].get("Number", number)
    if number == "Plur":
        mention.agreement = frozenset({"Plur"})
    elif "Gender" in morph:
        mention.agreement = frozenset(
            {morph["Gender"], "Plur"} if is_coordinated else {morph["Gender"]}
        )
    return mention


def _name_key(sentence: Sentence, index: int) -> str:
    word = sentence.lowers[index].rstrip("'’")
    return word.removesuffix("s") if len(word) > 3 else word


def _determiner(sentence: Sentence, head: int) -> str:
    for child in sentence.children[head]:
        if child > head:
            break
        tag = sentence.tags[child]
        if tag == "ART":
            return "indefinite" if sentence.lowers[child].startswith("ein") else "definite"
        if tag == "PDAT":
            return "demonstrative"
        if tag == "PPOSAT" or sentence.deps[child] == "ag":
            return "possessive"
        if tag in ("PIAT", "CARD"):
            return "quantifier"
    return "definite" if sentence.tags[sentence.heads[head]] == "APPRART" else "none"


def _pronoun(sentence: Sentence, index: int) -> LocalMention:
    word, lower = sentence.words[index], sentence.lowers[index]
    kind = _PRONOUN_KINDS.get(sentence.tags[index], "demonstrative")
    stem = lower if kind != "possessive" else lower[:3] if lower.startswith("ihr") else lower[:4]
    mention = LocalMention(index, index, index + 1, kind, stem)
    is_subject = sentence.deps[index] == "sb"
    is_inside = (index > 0 and sentence.words[index - 1][0].isalnum()) or sentence.words[
        index - 1
    ] == ","
    if stem in lexicon.PARTICIPANTS or (lower == "ihr" and is_subject):
        mention.kind, mention.key = "participant", lexicon.PARTICIPANTS.get(stem, "ihr")
    elif stem in ("sie", "ihr", "ihnen") and word.istitle() and is_inside:
        mention.kind, mention.key = "participant", "Sie"
    elif kind == "indefinite":
        mention.agreement = lexicon.QUANTIFIERS.get(lower, frozenset())
    elif kind in ANAPHORS:
        mention.agreement = (
            lexicon.AGREEMENT.get(stem, frozenset())
            if kind == "possessive"
            else _pronoun_agreement(sentence, index)
        )
        if not mention.agreement:
            mention.kind = "indefinite"  # "das" and "dies" point to what was said, not to a thing
    return mention


def _pronoun_agreement(sentence: Sentence, index: int) -> frozenset[str]:
    lower = sentence.lowers[index]
    agreement = frozenset({"Fem"}) if lower == "ihr" else lexicon.AGREEMENT.get(lower, frozenset())
    number = sentence.morphs[sentence.heads[index]].get("Number")
    if sentence.deps[index] == "sb" and number and "Plur" in agreement:
        return frozenset({"Plur" if number == "Plur" else "Fem"})
    return agreement


def _place(sentence: Sentence, mention: LocalMention) -> None:
    """Set the field, case, role and clause."""
    heads, deps, tags = sentence.heads, sentence.deps, sentence.tags
    index = mention.head
    mention.label = mention.label or sentence.words[index]
    field = sentence.innermost[index]
    mention.field = field.label if field else None
    mention.case = sentence.morphs[index].get("Case", "").lower() or None
    while deps[index] in ("cj", "cd", "app") and heads[index] != index:
        index = heads[index]
    if not tags[index].startswith("V"):
        mention.role = ROLE_OF_DEP.get(deps[index], "other")
    while heads[index] != index and not tags[index].endswith(("FIN", "IMP")):
        index = heads[index]
        mention.in_pp = mention.in_pp or tags[index] in lexicon.PREPOSITION_TAGS
    mention.clause = index


def _anchor(sentence: Sentence, mentions: list[LocalMention]) -> None:
    """Tie appositions to their hosts, relative pronouns to their nouns, reflexives to subjects."""
    by_head = {mention.head: mention for mention in mentions}
    for mention in mentions:
        head = mention.head
        if sentence.deps[head] == "app":
            host = sentence.heads[head]
        elif sentence.tags[head] == "PRF":
            subjects = (m for m in mentions if m.clause == mention.clause and m.role == "subj")
            host = next((subject.head for subject in subjects), head)
        elif mention.kind == "bound" and sentence.deps[mention.clause] == "rc":
            host = sentence.heads[mention.clause]
        else:
            continue
        if (
            host not in by_head
            and sentence.heads[host] in by_head
            and sentence.tags[host][0] == "N"
        ):
            host = sentence.heads[host]
        if host in by_head and host != head:
            mention.anchor = host
            if sentence.tags[head] == "PRELS":
                mention.agreement = by_head[host].agreement | _pronoun_agreement(sentence, head)


def _english_mentions(sentence: Sentence) -> list[LocalMention]:
    """Each noun, with the role of the phrase that it is part of, as in Barzilay & Lapata."""
    mentions = []
    for index, pos in enumerate(sentence.pos):
        if pos in ("NOUN", "PROPN"):
            top = index
            while (
                sentence.deps[top] in ("compound", "conj", "appos") and sentence.heads[top] != top
            ):
                top = sentence.heads[top]
            mention = LocalMention(
                index,
                index,
                index + 1,
                "noun",
                sentence.lemmas[index].lower(),
                sentence.words[index],
            )
            mention.role = _ENGLISH_ROLES.get(sentence.deps[top], "other")
            mention.in_pp = sentence.deps[top] == "pobj"
            articles = {sentence.lowers[child] for child in sentence.children[top]}
            mention.determiner = (
                "definite"
                if "the" in articles
                else "indefinite"
                if articles & {"a", "an"}
                else "none"
            )
            mentions.append(mention)
    number_positions(mentions)
    return mentions

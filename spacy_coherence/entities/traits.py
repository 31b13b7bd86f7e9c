"""What the resolver reads of a mention. No trait of a pronoun's own place gives its gender away."""

from ..german import lexicon
from ..german.agreement import PLURAL, genders_of_subject
from ..text.sentence import Sentence
from .mention import NOMINALS, LocalMention
from .nouns import PEOPLE, Nouns
from .pronouns import is_barred

SALIENCE_TRAITS, GENDER_TRAITS, RELATIONS, FUNCTIONS, USES = 8, 7, 16, 7, 4
_GENDER_OF_SORT = {"woman": "Fem", "man": "Masc"}


def agreement_of(sentence: Sentence, pronoun: LocalMention) -> frozenset[str]:
    """For the subject "sie", the verb's ending is surer than the morphologiser."""
    if pronoun.key != "sie" or not is_subject(sentence, pronoun):
        return pronoun.agreement
    return frozenset({"Plur" if _has_plural_verb(sentence, pronoun) else "Fem"})


def _has_plural_verb(sentence: Sentence, subject: LocalMention) -> bool:
    return genders_of_subject(sentence.lowers[sentence.heads[subject.head]]) == PLURAL


def is_subject(sentence: Sentence, mention: LocalMention) -> bool:
    return (
        sentence.deps[mention.head] == "sb"
        and sentence.tags[sentence.heads[mention.head]][0] == "V"
    )


def is_predicate(sentence: Sentence, mention: LocalMention, others: list[LocalMention]) -> bool:
    """As in "Sie war (als) eine Pianistin …", where a pronoun would take up the subject."""
    head = mention.head
    words = map(sentence.lowers.__getitem__, (sentence.heads[head], *sentence.children[head][:1]))
    return (
        mention.kind == "noun"
        and ("als" in words or (sentence.deps[head] == "pd" and mention.determiner != "definite"))
        and any(
            m.role == "subj" and m.clause == mention.clause and m.agreement and m.key != "es"
            for m in others
            if m is not mention
        )
    )


def excludes(sentence: Sentence, pronoun: LocalMention, other: LocalMention) -> bool:
    """As `is_barred`, but not across a comma: the tagger often misses a clause's finite verb."""
    if not is_barred(pronoun, other):
        return False
    first, last = sorted((pronoun.head, other.head))
    return other.start <= pronoun.head < other.head or "," not in sentence.words[first:last]


def may_follow(pronoun: LocalMention, other: LocalMention) -> bool:
    """A subject can come after its pronoun: "In seiner Rede lobte der Minister …"."""
    return other.role == "subj" and other.kind in NOMINALS and pronoun.kind != "demonstrative"


def may_be_polite(sentence: Sentence, pronoun: LocalMention) -> bool:
    """At the start of a sentence, "Sie", "Ihnen" and "Ihr" may address the reader."""
    return (
        pronoun.key in ("sie", "ihr", "ihnen")
        and sentence.words[pronoun.head][0].isupper()
        and not (pronoun.key == "sie" and agreement_of(sentence, pronoun) == {"Fem"})
    )


def sort_and_gender(mention: LocalMention, nouns: Nouns) -> tuple[str, str]:
    """By the lexicon. The gender is empty where the words do not tell it."""
    if mention.kind not in NOMINALS:
        return mention.kind, ""
    if mention.kind == "noun":
        return nouns.noun(mention.key)
    parts = mention.label.lower().split()
    sorts = [nouns.name(part.partition("-")[0]) for part in parts]
    if mention.key not in mention.names:
        sort, gender = nouns.noun(mention.key)
        if sort in PEOPLE:
            return "person", gender
        if not PEOPLE.intersection(sorts) or mention.determiner != "none":
            return sort, gender
    first_name = next((sort for sort in sorts if sort in _GENDER_OF_SORT), None)
    if first_name and (len(sorts) == 1 or first_name != sorts[-1] or sorts[0] == first_name):
        return first_name, _GENDER_OF_SORT[first_name]
    return sorts[-1], ""


def slot_of(sentence: Sentence, mention: LocalMention) -> str:
    """The place that a mention fills, such as the subject of "sagen" or the owner of a "Plan"."""
    head, dep = sentence.heads[mention.head], sentence.deps[mention.head]
    if mention.kind == "possessive" or dep == "ag":
        return f"of {sentence.lemmas[head].lower()}"
    if dep == "sb":
        # The last verb of a chain, or the predicate, says who can be the subject.
        passive = ""
        while below := [i for i in sentence.children[head] if _completes(sentence, head, i)]:
            is_passive = sentence.lemmas[head] == "werden" and sentence.tags[below[0]] == "VVPP"
            passive, head = "passive " if is_passive else passive, below[0]
        dep = passive + dep
    return f"{dep} {sentence.lemmas[head].lower()}"


def _completes(sentence: Sentence, verb: int, child: int) -> bool:
    return (
        sentence.tags[verb][:2] in ("VA", "VM")
        and sentence.deps[child] in ("oc", "pd")
        and not sentence.tags[child].endswith("FIN")
    )


def salience_traits(
    sentence: Sentence, mention: LocalMention, sort: str, before: int, after: int
) -> list[str]:
    """What makes a mention likely to be taken up. `before` and `after` count its neighbours."""
    head, deps, tags = mention.head, sentence.deps, sentence.tags
    parent = sentence.heads[head]
    below = {deps[child] for child in sentence.children[head]}
    number = "Plur" if "Plur" in mention.agreement else "Neut" * (mention.agreement == {"Neut"})
    is_governed = tags[parent] in lexicon.PREPOSITION_TAGS
    is_noun = mention.kind == "noun" or mention.kind == "indefinite"
    return [
        f"sort {mention.kind} {sort} {min(len(mention.names), 2)}",
        f"dep {deps[head]} {tags[parent][0]}",
        f"role {mention.role} {deps[mention.clause]}",
        f"determiner {mention.kind} {mention.determiner} {number}",
        f"place {min(before, 3)} {min(after, 3)} {head < mention.clause}",
        f"key {mention.key if is_noun else ''}",
        f"governor {sentence.lowers[parent]} {deps[parent]}"
        if is_governed
        else f"verb {sentence.lemmas[parent] if deps[head] == 'sb' else ''}",
        f"shape {'rc' in below} {'ag' in below} {'cd' in below} {mention.anchor is not None}",
    ]


def gender_traits(sentence: Sentence, mention: LocalMention, sort: str, gender: str) -> list[str]:
    """What tells which pronoun would take a mention up."""
    head = mention.head
    word, agreement = sentence.lowers[head], "+".join(sorted(mention.agreement))
    kind = mention.kind if mention.kind in NOMINALS else f"{mention.kind} {mention.key}"
    is_plural = "Plur" in mention.agreement
    article = sentence.lowers[mention.start] if sentence.tags[mention.start] == "ART" else ""
    before = sentence.lowers[head - 1][-2:] if mention.start < head else ""
    verb = _has_plural_verb(sentence, mention) if is_subject(sentence, mention) else None
    is_inflected = word != sentence.lemmas[head].lower()
    return [
        f"{kind} {agreement} {mention.determiner == 'none'}",
        f"{kind} {gender} {is_plural} {is_inflected}",
        f"{kind} {sort} {is_plural} {bool(article)}",
        f"{kind} {article} {gender} {is_plural}",
        f"{kind} ending {word[-2:]} {is_plural}",
        f"{kind} after {before} {gender} {is_inflected}",
        f"{kind} verb {verb} {agreement}",
    ]


def pronoun_traits(sentence: Sentence, pronoun: LocalMention, slot: str, nouns: Nouns) -> list[str]:
    """The place of a pronoun."""
    head, deps = pronoun.head, sentence.deps
    takers = nouns.takers.get(slot, "??")
    owned = sentence.heads[head] if pronoun.kind == "possessive" else head
    below = sentence.children[pronoun.clause]
    conjunction = next((sentence.lowers[i] for i in below if deps[i] == "cp"), "")
    return [
        f"pronoun {pronoun.kind} {deps[owned]} {pronoun.in_pp}",
        f"clause {pronoun.kind} {deps[pronoun.clause]} {head < pronoun.clause}",
        f"conjunction {conjunction}",
        f"slot {slot}",
        f"people {pronoun.kind} {takers[0]}",
        f"groups {pronoun.kind} {takers[1]}",
        f"mood {sentence.morphs[pronoun.clause].get('Mood')} {min(head, 3)}",
    ]


def function_of(sentence: Sentence, mention: LocalMention) -> int:
    """A candidate's part in its sentence, as a number below `FUNCTIONS`."""
    dep = sentence.deps[mention.head]
    if mention.role == "subj":
        return int(sentence.deps[mention.clause] not in ("ROOT", "cj"))
    if mention.role == "obj":
        return 2
    if mention.kind == "possessive":
        return 3
    return 4 if dep == "ag" else 5 if mention.in_pp else 6


def use_of(pronoun: LocalMention) -> int:
    """A pronoun's part in its sentence, as a number below `USES`."""
    return {"possessive": 2, "demonstrative": 3}.get(pronoun.kind, int(pronoun.role != "subj"))


def relation(sentence: Sentence, pronoun: LocalMention, other: LocalMention) -> int:
    """How two mentions of one sentence stand to each other, as a number below `RELATIONS`."""
    own, others = _clause_above(sentence, pronoun.head), _clause_above(sentence, other.head)
    if others == own:
        kind = 0 if not other.start <= pronoun.head < other.end else 1
    elif (above := _clause_above(sentence, own)) == others:
        kind = {"rc": 2, "cj": 3}.get(sentence.deps[own], 4)
    elif (other_above := _clause_above(sentence, others)) == own:
        kind = 5
    else:
        kind = 6 if above == other_above else 7
    return 2 * kind + (other.head > pronoun.head)


def _clause_above(sentence: Sentence, index: int) -> int:
    while sentence.heads[index] != index:
        index = sentence.heads[index]
        has_subject = any(sentence.deps[child] == "sb" for child in sentence.children[index])
        if has_subject or sentence.tags[index].endswith(("FIN", "IMP")):
            break
    return index

"""The features of constituents. None tells of the written order within their own clause."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...entities.mention import ANAPHORS, LocalMention
from ...entities.semantics import Semantics
from ...german import lexicon
from ...score.models.link.cues import YEAR
from ...score.models.utterance import Discourse, Utterance
from .clauses import Constituent, FiniteClause, finite_clauses

# Where an entity stood in the last two clauses: unused, by semantic class, or by real chain.
History = Literal["none", "classes", "chains"]

# The parser has a label for "es" that it uses in the Vorfeld only.
_FUNCTIONS = {"ph": "sb", "ep": "sb"}
_OF_RIVALS = {"kind", "word", "class", "given", "marker", "determiner", "classes", "chains"}
_MARKERS = ("ADV", "PDAT", "PIAT", "PPOSAT", "PTKNEG")
_LIFE_DATES = re.compile(r"\( (?:[^)]* )?(?:\*|geboren|getauft) ")


@dataclass
class Item:
    """A constituent's description. `text` only breaks ties."""

    constituent: Constituent
    text: str
    values: dict[str, str]
    entity: int | None
    field: str


@dataclass
class ClauseProblem:
    clause: FiniteClause
    values: dict[str, str]
    items: list[Item]


def describe_text(
    utterances: Discourse, entities: Sequence[Sequence[int]], semantics: Semantics
) -> list[ClauseProblem]:
    biographee = _biographee(utterances, entities)
    problems: list[ClauseProblem] = []
    for index, utterance in enumerate(utterances):
        entity_at = {
            mention.head: entity
            for mention, entity in zip(utterance.mentions, entities[index], strict=True)
        }
        given = (
            {m.key for m in utterances[index - 1].mentions if not m.is_pronoun} if index else set()
        )
        own = []
        for clause in finite_clauses(utterance.sentence):
            items = [
                _item(utterance, part, clause, entity_at, given, biographee, semantics)
                for part in clause.constituents
            ]
            own.append(ClauseProblem(clause, _clause_values(clause), items))
        for problem in own:
            # A clause inside this one would give away where its constituent stands.
            earlier = [
                *problems[-2:],
                *(other for other in own if other.clause.end <= problem.clause.start),
            ]
            _add_history(problem, earlier[-2:])
        problems += own
    return problems


def vorfeld_features(problem: ClauseProblem, item: Item, history: History) -> Iterator[tuple]:
    values = _chosen(item, history)
    function, kind = values["function"], values["kind"]
    subject = next((i.values for i in problem.items if i.values["function"] == "sb"), None)
    against = (subject["kind"], subject["determiner"]) if subject else ()
    for pair in (*values.items(), *problem.values.items()):
        yield pair
        yield function, *pair
        yield function, values["class"], *pair
        yield function, *against, *pair
    yield kind, values["class"], values["words"]
    yield kind, problem.values["verb"]
    yield function, values["word"], problem.values["verb"]
    yield function, values["word"], values["class"], values["marker"]
    for other in problem.items:
        if other is not item:
            rival = _chosen(other, history)
            for name in rival.keys() & _OF_RIVALS:
                yield "rival", rival["function"], name, rival[name]
                yield "rival of", function, rival["function"], name, rival[name]
            yield "rivals", kind, values["class"], rival["kind"], rival["class"]


def precedence_features(
    problem: ClauseProblem, first: Item, second: Item, history: History
) -> Iterator[tuple]:
    a, b = _chosen(first, history), _chosen(second, history)
    functions = (a["function"], b["function"])
    for name in a:
        yield "first", name, a[name]
        yield "second", name, b[name]
        yield "both", name, a[name], b[name]
        yield "first with", *functions, name, a[name]
        yield "second with", *functions, name, b[name]
    for name, value in problem.values.items():
        yield *functions, name, value
    yield (
        "verb first",
        problem.values["verb"],
        a["function"],
        a["word"] if a["function"] != "sb" else "",
    )
    yield (
        "verb second",
        problem.values["verb"],
        b["function"],
        b["word"] if b["function"] != "sb" else "",
    )
    yield "kinds", a["kind"], a["class"], b["kind"], b["class"]


def _chosen(item: Item, history: History) -> dict[str, str]:
    return {
        name: value
        for name, value in item.values.items()
        if name not in ("classes", "chains") or name == history
    }


def _clause_values(clause: FiniteClause) -> dict[str, str]:
    sentence, main = clause.sentence, clause.verbs[-1]
    is_passive = sentence.tags[main] == "VVPP" and any(
        sentence.lemmas[i] == "werden" for i in clause.verbs
    )
    functions = {
        _FUNCTIONS.get(sentence.deps[part.head], sentence.deps[part.head])
        for part in clause.constituents
    }
    return {
        "verb": sentence.lemmas[main].lower(),
        "clause": "conjunct" if sentence.deps[clause.verb] == "cj" else "other",
        "voice": "passive" if is_passive else "active",
        "valency": " ".join(sorted(functions - {"mo", "ng"})),
        "size": f"{min(len(clause.constituents), 6)} {clause.is_main}",
    }


def _item(
    utterance: Utterance,
    part: Constituent,
    clause: FiniteClause,
    entity_at: dict[int, int],
    given: set[str],
    biographee: int | None,
    semantics: Semantics,
) -> Item:
    sentence, head = utterance.sentence, part.head
    tags, deps = sentence.tags, sentence.deps
    mentions = [mention for mention in utterance.mentions if mention.head in part.words]
    nucleus = head
    if tags[head] in lexicon.PREPOSITION_TAGS:
        nucleus = next((i for i in sentence.children[head] if deps[i] == "nk"), head)
    mention = next((m for m in mentions if m.head == nucleus), None)
    entity = entity_at.get(nucleus)
    function = _FUNCTIONS.get(deps[head], deps[head])
    category = (
        "clause"
        if tags[head].startswith("V")
        else "PP"
        if tags[head] in lexicon.PREPOSITION_TAGS
        else tags[head]
    )
    openers = [i for i in sentence.children[head] if deps[i] == "cp"]
    word = sentence.lemmas[openers[0] if openers else head].lower()
    modifiers = (
        {*sentence.children[head], *sentence.children[nucleus]} if category != "clause" else set()
    )
    markers = [sentence.lemmas[i].lower() for i in modifiers if tags[i] in _MARKERS]
    adjectives = [sentence.lemmas[i].lower() for i in modifiers if tags[i] == "ADJA"]
    values = {
        "function": function if function != "mo" else f"mo {category}",
        "kind": f"{function} {category} {mention.kind if mention else ''}",
        "case": sentence.morphs[nucleus].get("Case", ""),
        "word": category if tags[head] in ("NN", "NE", "CARD") else word,
        "noun": f"{word} {sentence.lemmas[nucleus].lower()}"
        if tags[nucleus] != "CARD"
        else f"{word} 0",
        "given": str(any(m.key in given for m in mentions if not m.is_pronoun)),
        "determiner": mention.determiner if mention else "",
        "marker": min(markers, default=""),
        "adjective": min(adjectives, default=""),
        "anaphor": str(any(m.kind in ANAPHORS for m in mentions)),
        "relative": str(any(deps[i] == "rc" for i in part.words)),
        "modifiers": str(min(sum(deps[i] != "punct" for i in sentence.children[nucleus]), 4)),
        "depth": str(min(max(_depth(sentence.heads, i, head) for i in part.words), 5)),
        "words": str(int(len(part.words) ** 0.6)),
        "class": "biographee"
        if entity is not None and entity == biographee
        else _class(utterance, nucleus, mention, semantics),
    }
    is_front = clause.is_main and head < clause.verb
    field = sentence.innermost[nucleus]
    text = " ".join(sentence.lowers[i] for i in part.words)
    return Item(
        part,
        text,
        values,
        entity,
        "v" if is_front else "n" if field and field.label == "NF" else "m",
    )


def _class(
    utterance: Utterance, index: int, mention: LocalMention | None, semantics: Semantics
) -> str:
    sentence = utterance.sentence
    lower = sentence.lowers[index]
    if lower in lexicon.TIME_ADVERBS or YEAR.fullmatch(lower):
        return "time"
    if lower in lexicon.PLACE_ADVERBS:
        return "location"
    if mention is None:
        return "connective" if lower in lexicon.CONNECTIVES else "none"
    if mention.is_pronoun:
        return (
            "person"
            if mention.kind == "participant" or lower in ("er", "ihn", "man")
            else "pronoun"
        )
    return semantics.of(sentence.words[index], sentence.lemmas[index], sentence.tags[index] == "NE")


def _depth(heads: list[int], index: int, top: int) -> int:
    depth = 0
    while index != top and heads[index] != index:
        index, depth = heads[index], depth + 1
    return depth


def _add_history(problem: ClauseProblem, earlier: list[ClauseProblem]) -> None:
    """Values such as "v-": in the Vorfeld two clauses ago, and absent from the last one."""
    for item in problem.items:
        kind = item.values["class"]
        by_class = by_chain = "-" * (2 - len(earlier))
        for other in earlier:
            by_class += next((i.field for i in other.items if i.values["class"] == kind), "-")
            by_chain += next((i.field for i in other.items if i.entity == item.entity), "-")
        item.values["classes"] = f"{kind} {by_class}"
        item.values["chains"] = (
            f"{item.values['anaphor']} {by_chain}" if item.entity is not None else "na"
        )


def _biographee(utterances: Discourse, entities: Sequence[Sequence[int]]) -> int | None:
    """The first entity of a text that opens with life dates."""
    return (
        entities[0][0]
        if utterances and entities[0] and _LIFE_DATES.search(utterances[0].text)
        else None
    )

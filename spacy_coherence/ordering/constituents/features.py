"""The features of constituents. None tells of the written order within their own clause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ...entities.mention import ANAPHORS, LocalMention
from ...entities.merging import merge
from ...entities.semantics import Semantics
from ...german import lexicon
from ...score.models.link.cues import YEAR
from ...score.models.utterance import Discourse, Utterance
from ...text.sentence import Sentence
from .clauses import Constituent, FiniteClause, finite_clauses

# Where an entity stood in the last two clauses: unused, by semantic class, or by real chain.
History = Literal["none", "classes", "chains"]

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


def describe_text(utterances: Discourse, semantics: Semantics) -> list[ClauseProblem]:
    """The weights were fitted to the chains of the merger's rules."""
    entities = merge([utterance.mentions for utterance in utterances]).entities
    # The first entity of a text that opens with life dates.
    is_biography = utterances and entities[0] and _LIFE_DATES.search(utterances[0].text)
    biographee = entities[0][0] if is_biography else None
    problems: list[ClauseProblem] = []
    given: set[str] = set()
    for utterance, row in zip(utterances, entities, strict=True):
        entity_at = dict(zip((mention.head for mention in utterance.mentions), row, strict=True))
        own = []
        for clause in finite_clauses(utterance.sentence):
            items = [
                _item(utterance, part, clause, entity_at, given, biographee, semantics)
                for part in clause.constituents
            ]
            own.append(ClauseProblem(clause, _clause_values(clause), items))
        for problem in own:
            # A clause inside this one would give away where its constituent stands.
            before = [other for other in own if other.clause.end <= problem.clause.start]
            _add_history(problem, [*problems[-2:], *before][-2:])
        problems += own
        given = {mention.key for mention in utterance.mentions if not mention.is_pronoun}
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
    for name, values in (("verb first", a), ("verb second", b)):
        function = values["function"]
        yield name, problem.values["verb"], function, values["word"] if function != "sb" else ""
    yield "kinds", a["kind"], a["class"], b["kind"], b["class"]


def _chosen(item: Item, history: History) -> dict[str, str]:
    unused = {"classes", "chains"} - {history}
    return {name: value for name, value in item.values.items() if name not in unused}


def _clause_values(clause: FiniteClause) -> dict[str, str]:
    sentence, main = clause.sentence, clause.verbs[-1]
    is_passive = sentence.tags[main] == "VVPP" and any(
        sentence.lemmas[i] == "werden" for i in clause.verbs
    )
    functions = {_function(sentence, part) for part in clause.constituents}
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
    nucleus, is_pp = head, tags[head] in lexicon.PREPOSITION_TAGS
    if is_pp:
        nucleus = next((i for i in sentence.children[head] if deps[i] == "nk"), head)
    mention = next((m for m in mentions if m.head == nucleus), None)
    entity, function = entity_at.get(nucleus), _function(sentence, part)
    is_biographee = entity is not None and entity == biographee
    category = "clause" if tags[head].startswith("V") else "PP" if is_pp else tags[head]
    openers = [i for i in sentence.children[head] if deps[i] == "cp"]
    word = sentence.lemmas[openers[0] if openers else head].lower()
    below = {*sentence.children[head], *sentence.children[nucleus]}
    modifiers = below if category != "clause" else set()
    markers = [sentence.lemmas[i].lower() for i in modifiers if tags[i] in _MARKERS]
    adjectives = [sentence.lemmas[i].lower() for i in modifiers if tags[i] == "ADJA"]
    values = {
        "function": function if function != "mo" else f"mo {category}",
        "kind": f"{function} {category} {mention.kind if mention else ''}",
        "case": sentence.morphs[nucleus].get("Case", ""),
        "word": category if tags[head] in ("NN", "NE", "CARD") else word,
        "noun": f"{word} {0 if tags[nucleus] == 'CARD' else sentence.lemmas[nucleus].lower()}",
        "given": str(any(m.key in given for m in mentions if not m.is_pronoun)),
        "determiner": mention.determiner if mention else "",
        "marker": min(markers, default=""),
        "adjective": min(adjectives, default=""),
        "anaphor": str(any(m.kind in ANAPHORS for m in mentions)),
        "relative": str(any(deps[i] == "rc" for i in part.words)),
        "modifiers": str(min(sum(deps[i] != "punct" for i in sentence.children[nucleus]), 4)),
        "depth": str(min(max(_depth(sentence.heads, i, head) for i in part.words), 5)),
        "words": str(int(len(part.words) ** 0.6)),
        "class": "biographee" if is_biographee else _class(sentence, nucleus, mention, semantics),
    }
    is_front = clause.is_main and head < clause.verb
    field = sentence.innermost[nucleus]
    place = "v" if is_front else "n" if field and field.label == "NF" else "m"
    return Item(part, " ".join(sentence.lowers[i] for i in part.words), values, entity, place)


def _function(sentence: Sentence, part: Constituent) -> str:
    """The parser has labels for "es" that it uses in the Vorfeld only."""
    return "sb" if sentence.deps[part.head] in ("ph", "ep") else sentence.deps[part.head]


def _class(
    sentence: Sentence, index: int, mention: LocalMention | None, semantics: Semantics
) -> str:
    lower = sentence.lowers[index]
    if lower in lexicon.TIME_ADVERBS or YEAR.fullmatch(lower):
        return "time"
    if lower in lexicon.PLACE_ADVERBS:
        return "location"
    if mention is None:
        return "connective" if lower in lexicon.CONNECTIVES else "none"
    if mention.is_pronoun:
        is_person = mention.kind == "participant" or lower in ("er", "ihn", "man")
        return "person" if is_person else "pronoun"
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

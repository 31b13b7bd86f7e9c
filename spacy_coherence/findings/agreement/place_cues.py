"""The cues of a pronoun's place, whatever it refers to."""

from collections.abc import Iterator
from itertools import islice, takewhile

from ...entities.lexicon import PREPOSITION_TAGS
from ...entities.nouns import PEOPLE
from ...text.sentence import Sentence
from .context import Context
from .forms import preposition_of

_CLAUSE_MARKS = ("dass", "daß", "ob", "zu", "wenn", "als", "wie", "um", "was", "ohne")


def place_cues(context: Context) -> Iterator[str]:
    sentence, (index, kind, word, case, *_) = context.sentence, context.pronoun
    lowers, tags, deps = sentence.lowers, sentence.tags, sentence.deps
    yield f"kind={kind} {bool(context.weighing)}"
    yield f"word={kind} {word if kind != 'possessive' else word[:3]} {case}"
    yield f"dep={kind} {deps[index]} {bool(preposition_of(sentence, index))}"
    yield f"clause={kind} {deps[context.verb]} {index < context.verb} {min(index, 3)}"
    yield f"row={kind} {min(context.row, 3)} {min(len(context.before), 3)}"
    yield f"quoted={context.text.quoted[context.row][index]}"
    last, second = (tags[index - back] if index >= back else "" for back in (1, 2))
    yield f"tag before={kind} {last} {second}"
    yield f"tag after={kind} {' '.join(tags[index + 1 : index + 2])}"
    yield f"takers={kind} {context.takers[0]}"
    yield f"takers={kind} groups {context.takers[1]}"
    yield from (
        f"marked={name} {noun.sort}"
        for name, noun in context.marked.items()
        if name in ("last", "own subject", "sb 1 True")
    )
    if kind == "relative":
        yield f"before={lowers[index - 1]}"
        below = [i for i in sentence.children[context.verb] if i != index]
        yield from (f"relative has={case} {deps[i]}" for i in below)
        return
    is_es = word == "es"
    yield from (f"within={kind} {name}" for name in _infinitives(sentence, index, context.verb))
    yield f"joined={kind} {'und' in lowers[max(index - 12, 0) : index]}"
    yield f"passed over={len(context.rows) > 1 and context.rows[1] < context.row - 1}"
    names = [a for a in context.before[:8] if a.sort in (*PEOPLE, "name", "opaque")]
    yield f"unknown={kind} {any(len(a.likely) != 1 for a in names)}"
    yield f"slot={is_es} {context.slot}"
    yield f"after={is_es} {' '.join(lowers[index + 1 : index + 2])}"
    yield f"before={is_es} {lowers[index - 1] if index else ''}"
    if kind in ("personal", "demonstrative"):
        yield f"verb={is_es} {sentence.lemmas[context.verb]}"
        yield from (f"clause has={is_es} {name}" for name in _clause(sentence, index, context.verb))


def _clause(sentence: Sentence, index: int, verb: int) -> Iterator[str]:
    """What tells an "es" that refers to nothing: another subject, or a clause that it announces."""
    tags, deps = sentence.tags, sentence.deps
    is_copula = sentence.lemmas[verb] == "sein"
    verbs = [verb, *(i for i in sentence.children[verb] if deps[i] in ("oc", "pd"))]
    for child in (i for head in verbs for i in sentence.children[head] if i != index):
        yield f"{deps[child]} {tags[child]}"
        if deps[child] == "pd" or tags[child] in ("PTKVZ", "PRF", *PREPOSITION_TAGS):
            yield f"{sentence.lemmas[verb]} {sentence.lowers[child]}"
        if tags[child] == "NN" and deps[child] in ("pd", "oa", "sb"):
            yield f"{deps[child]} {sentence.morphs[child].get('Case')} {is_copula}"
    clause = takewhile(lambda i: tags[i] not in ("$,", "$."), range(index + 1, len(tags)))
    for i in islice(clause, 25):
        if tags[i] == "NN" and sentence.tags[sentence.heads[i]] not in PREPOSITION_TAGS:
            yield f"noun {sentence.morphs[i].get('Case')} {is_copula}"
        elif tags[i] in ("PRF", "VVPP", "VVINF"):
            yield f"{sentence.lemmas[verb]} {tags[i]}"
    yield from (f"below {deps[child]}" for child in sentence.children[index])
    rest = sentence.lowers[index + 1 : index + 40]
    yield from (f"later {word}" for word in _CLAUSE_MARKS if word in rest)
    yield from (
        f"later {tag}" for tag in ("VVIZU", "PWAV", "$,") if tag in tags[index : index + 40]
    )
    yield f"ends with {sentence.words[-1] if tags[-1] == '$.' else ''}"


def _infinitives(sentence: Sentence, index: int, verb: int) -> Iterator[str]:
    """An infinitive with "zu" has a subject that is not named."""
    while index != verb:
        index = sentence.heads[index]
        if sentence.tags[index] == "VVIZU" or sentence.tags[index - 1] == "PTKZU":
            yield sentence.deps[index]

"""A bare surname, an abbreviation or a definite phrase that comes before its introduction."""

import random
from collections.abc import Iterator, Sequence

from ...models.utterance import Discourse
from ..analysed import AnalysedText
from ..check import Check, Example, Fix, Learning, Suspect
from ..injection import Damage, arranged
from ..introductions import Naming, article_of, namings
from ..pronouns import mention_of, sort_and_gender
from ..scale import flags
from ..writing import in_case_of, joined

# Further on, an indefinite noun is another thing of the same kind.
_DEFINITE_REACH = 4
_INDEFINITE = {"die": "eine", "das": "ein", "dem": "einem", "den": "einen", "des": "eines"}


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    for first, *others in text.shared(namings).values():
        full = next((naming for naming in others if naming.introduces), None)
        if first.introduces or full is None or full.place.sentence == first.place.sentence:
            continue
        distance = full.place.sentence - first.place.sentence
        if first.kind == "definite" and (
            distance > _DEFINITE_REACH or not _is_definite(text, first)
        ):
            continue
        names = [
            "",
            f"distance {min(distance, 5)}",
            f"between {min(others.index(full), 2)}",
            f"later introductions {min(sum(naming.introduces for naming in others), 3)}",
            *_describe(text, first, "short"),
            *_describe(text, full, "full"),
        ]
        fixes = _FIXES[first.kind](text, first, full)
        yield Suspect(
            first.place,
            flags(*(f"{first.kind} {name}" for name in names)),
            fixes=[Fix(fix) for fix in fixes],
            related=full.place,
            wording=first.kind,
        )


def _is_definite(text: AnalysedText, naming: Naming) -> bool:
    mention = mention_of(text, (naming.place.sentence, naming.rank or 0))
    return mention.determiner in ("definite", "demonstrative") and "Plur" not in mention.agreement


def _describe(text: AnalysedText, naming: Naming, name: str) -> Iterator[str]:
    row = naming.place.sentence
    sentence = text.sentences[row]
    yield f"{name} quoted {text.quoted[row][naming.place.start]}"
    if naming.rank is None:
        return
    mention = mention_of(text, (row, naming.rank))
    yield f"{name} {sentence.deps[mention.head]} {mention.determiner}"
    yield f"{name} in a main clause {sentence.deps[mention.clause] == 'ROOT'} {mention.role}"
    yield f"{name} sort {sort_and_gender(text, (row, naming.rank))[0]}"
    yield f"{name} titled {mention.key not in mention.names}"
    yield f"{name} past {sentence.morphs[mention.clause].get('Tense') == 'Past'}"
    for child in sentence.children[mention.head]:
        is_other = sentence.lowers[child].startswith(("ander", "weiter", "zweit", "solch"))
        yield f"{name} with {'another' if is_other else sentence.tags[child][:4]}"
    if naming.kind == "definite" and article_of(sentence, mention) is None:
        yield f"{name} contracted"


def _full_name(text: AnalysedText, short: Naming, full: Naming) -> list[str]:
    """The first names go between a title and the surname, which keeps its ending."""
    given = mention_of(text, (full.place.sentence, full.rank or 0)).label.split()[:-1]
    *title, surname = text.words(short.place)
    return [" ".join([*title, *given, surname])]


def _spelled_out(text: AnalysedText, short: Naming, full: Naming) -> list[str]:
    """Only after the same word, or for a plain noun: an adjective's ending would be a guess."""
    sentence, source = text.sentences[short.place.sentence], text.sentences[full.place.sentence]
    index, start = short.place.start, full.place.start
    before = sentence.lowers[index - 1 : index]
    is_plain = source.tags[start] in ("NN", "NE") and source.words[start] == source.lemmas[start]
    fits = before == source.lowers[start - 1 : start] or (is_plain and before != ["des"])
    return [f"{joined(text.words(full.place))} ({short.key})"] if fits else []


def _indefinite(text: AnalysedText, short: Naming, _: Naming) -> list[str]:
    mention = mention_of(text, (short.place.sentence, short.rank or 0))
    article, *rest = text.words(short.place)
    forms = _INDEFINITE | {"der": "einer" if "Fem" in mention.agreement else "ein"}
    new = forms.get(article.lower())
    return [f"{in_case_of(article, new)} {rest[0]}"] if new and len(rest) == 1 else []


_FIXES = {"surname": _full_name, "abbreviation": _spelled_out, "definite": _indefinite}


def _inject(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    """The sentence that introduces something moves behind the next one that mentions it."""
    for full, *others in text.shared(namings).values():
        if not full.introduces or not others or others[0].introduces:
            continue
        short, source = others[0], full.place.sentence
        row = short.place.sentence
        if short.kind != "abbreviation":
            mention = mention_of(text, (row, short.rank or 0))
            is_known = mention.determiner in ("definite", "demonstrative")
            if short.kind == "definite" and (not is_known or "Plur" in mention.agreement):
                continue
        if source < row and (short.kind != "definite" or row - source < 3):
            rows = [r for r in range(len(text.utterances)) if r != source]
            rows.insert(row + rng.choice((0, 0, 1, 2)), source)
            yield arranged(text, rows, short.place._replace(sentence=row - 1))


_MESSAGES = {
    "en": {
        "surname": "The full name '{related}' only comes later. Give it here: '{fix}'.",
        "abbreviation": "'{words}' is only explained later, as '{related}'. Spell it out here.",
        "definite": (
            "'{words}' sounds familiar, but '{related}' only comes later. Introduce it first."
        ),
    },
    "de": {
        "surname": ("Der volle Name „{related}“ folgt erst später. Nennen Sie ihn hier: „{fix}“."),
        "abbreviation": (
            "„{words}“ wird erst später als „{related}“ erklärt. Schreiben Sie die "
            "Abkürzung schon hier aus."
        ),
        "definite": (
            "„{words}“ klingt schon bekannt, aber „{related}“ folgt erst später. "
            "Führen Sie die Sache oder Person zuerst ein."
        ),
    },
}

CHECK = Check(
    "not_introduced",
    _MESSAGES,
    _suspects,
    titles={"en": "Not introduced", "de": "Nicht eingeführt"},
    example=Example(
        (
            "[Brandt] leitete den Verlag seit dem Frühjahr. Der Verlag druckte vor "
            "allem Romane. Otto Brandt stammte aus Bremen."
        ),
        ["Otto Brandt"],
        "Otto Brandt",
    ),
    learning=Learning(1, _inject, 0.15, 400),
)

"""A pronoun that could stand for either of two people."""

import random
from collections.abc import Iterator, Sequence

from ...entities.lexicon import PREPOSITION_TAGS
from ...entities.mention import LocalMention
from ...entities.nouns import PEOPLE
from ...entities.resolution import Seat, Weighing
from ...entities.traits import GENDERS
from ...models.utterance import Discourse
from ...text.sentence import Sentence
from ..analysed import AnalysedText, Place
from ..check import Check, Example, Fix, Learning, Suspect
from ..injection import Damage, edited
from ..pronouns import mention_of, naming_words, sort_and_gender, weigh_pronouns
from ..scale import bent, flags
from ..writing import in_case_of

_GENDER_OF = {
    **dict.fromkeys(("er", "ihn", "ihm", "sein"), "Masc"),
    **dict.fromkeys(("sie", "ihr"), "Fem"),
}
_ARTICLES = {"er": "der", "sie": "die", "ihr": "der"}


def people_before(text: AnalysedText, seat: Seat, gender: str) -> dict[int, Seat]:
    """By entity, the people of that gender whom the sentence before a mention names."""
    row = seat[0] - 1
    if row < 0 or text.sentences[row].paragraph != text.sentences[seat[0]].paragraph:
        return {}
    sentence, found = text.sentences[row], {}
    for k, mention in enumerate(text.utterances[row].mentions):
        if _stands_alone(sentence, mention) and mention.agreement != {"Plur"}:
            sort, own = sort_and_gender(text, (row, k))
            if sort in PEOPLE and own == gender:
                found[text.resolution.merged.entities[row][k]] = row, k
    return found


def _stands_alone(sentence: Sentence, mention: LocalMention) -> bool:
    """Not as what somebody is or is called, nor within the description of another."""
    head = sentence.heads[mention.head]
    if sentence.tags[head] in PREPOSITION_TAGS:
        is_free = sentence.lowers[head] not in ("als", "namens", "von")
    else:
        is_free = sentence.deps[mention.head] in ("sb", "oa", "da", "cj")
    is_said = any(
        sentence.deps[i] == "pd" and sentence.tags[i][0] == "N" for i in sentence.children[head]
    )
    return is_free and not is_said and not mention.is_pronoun and mention.anchor is None


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    done = -1
    for pronoun in text.shared(weigh_pronouns):
        (i, _), mention = pronoun.seat, mention_of(text, pronoun.seat)
        weighing, gender = text.resolution.weighings[pronoun.seat], _GENDER_OF.get(mention.key)
        if i == done or not gender or GENDERS.index(gender) not in weighing.own:
            continue
        done = i
        people = people_before(text, pronoun.seat, gender).values()
        chances = _chances(text, weighing, GENDERS.index(gender))
        entities = text.resolution.merged.entities
        ranked = sorted(((chances.get(entities[r][k], 0.0), (r, k)) for r, k in people))[::-1]
        # Another candidate may be likelier than both, such as one in the pronoun's own sentence.
        if len(ranked) < 2 or ranked[0][0] < max(chances.values(), default=0):
            continue
        (best, one), (second, other) = ranked[:2]
        first, last = mention_of(text, one), mention_of(text, other)
        deps = text.sentences[i - 1].deps
        cues = (
            bent("best", best, (0.2, 0.5, 0.8, 1))
            | bent("second", second, (0, 0.02, 0.1, 0.25, 0.5))
            | flags(
                f"pronoun {mention.kind} {mention.role}",
                f"kinds {first.kind} {last.kind}",
                f"first {first.role} {first.determiner}",
                f"second {last.role} {deps[last.head]}",
                f"one clause {first.clause == last.clause}",
                f"taken up {any(m.key in _GENDER_OF for m in text.utterances[i - 1].mentions)}",
                f"length {min(len(deps) // 6, 5)}",
                f"people {min(len(ranked), 4)}",
                f"quoted {text.quoted[i][mention.head]}",
            )
        )
        fixes = [fix for seat in (one, other) if (fix := _fix(text, pronoun.seat, seat))]
        yield Suspect(
            pronoun.place,
            cues,
            fixes=fixes,
            related=naming_words(text, one),
            wording="plain" if len(fixes) == 2 else "unnamed",
        )


def _chances(text: AnalysedText, weighing: Weighing, gender: int) -> dict[int, float]:
    """By entity, given the pronoun's gender."""
    total = float(weighing.chances[:, gender].sum() + weighing.none[gender])
    chances: dict[int, float] = {}
    for (i, k), chance in zip(weighing.seats, weighing.chances[:, gender].tolist(), strict=True):
        entity = text.resolution.merged.entities[i][k]
        chances[entity] = chances.get(entity, 0.0) + chance / total
    return chances


def _fix(text: AnalysedText, seat: Seat, person: Seat) -> Fix | None:
    """The person's name or noun in the pronoun's case, where that needs no guess at an ending."""
    pronoun, noun = mention_of(text, seat), mention_of(text, person)
    sentence, source = text.sentences[seat[0]], text.sentences[person[0]]
    place: Place = naming_words(text, person)
    if noun.kind == "name" and source.deps[noun.head] != "ag":
        is_titled = noun.key not in noun.names and noun.key not in ("frau", "herr")
        name = noun.label if is_titled else " ".join(text.words(place)).replace("Herrn ", "Herr ")
        if pronoun.kind == "possessive":
            if sentence.heads[pronoun.head] != pronoun.head + 1:
                return None
            name += "’" if name.endswith(("s", "ß", "x", "z")) else "s"
        is_oblique = pronoun.role != "subj" and name.startswith("Herr ")
        return Fix(name.replace("Herr ", "Herrn ") if is_oblique else name, place)
    article = _ARTICLES.get(pronoun.key) if pronoun.kind == "personal" else None
    if noun.kind != "noun" or not article:
        return None
    written = sentence.words[pronoun.head]
    return Fix(f"{in_case_of(written, article)} {source.lemmas[noun.head]}", place)


def _inject(text: AnalysedText, _: Sequence[Discourse], rng: random.Random) -> Iterator[Damage]:
    """Where the writer named one of two people again, a pronoun takes the place of the name."""
    for i, utterance in enumerate(text.utterances):
        for k, mention in enumerate(utterance.mentions[:2]):
            if mention.is_pronoun or utterance.sentence.deps[mention.head] != "sb":
                continue
            entity = text.resolution.merged.entities[i][k]
            is_person = sort_and_gender(text, (i, k))[0] in PEOPLE
            for gender, word in (("Masc", "er"), ("Fem", "sie")):
                people = people_before(text, (i, k), gender) if is_person else {}
                if len(people) > 1 and entity in people and "Plur" not in mention.agreement:
                    word = word if mention.start else word.title()
                    place = Place.of_word(i, mention.start)
                    yield edited(text, place, (mention.start, mention.end, word))


_MESSAGES = {
    "en": {
        "plain": "'{words}' could mean '{fix}' or '{other}'. Name the one you mean.",
        "unnamed": "'{words}' could mean '{related}' or someone else. Name the one you mean.",
    },
    "de": {
        "plain": ("„{words}“ kann „{fix}“ oder „{other}“ meinen. Nennen Sie, wer gemeint ist."),
        "unnamed": (
            "„{words}“ kann „{related}“ oder jemand anderen meinen. Nennen Sie, wer gemeint ist."
        ),
    },
}

CHECK = Check(
    "ambiguous_pronoun",
    _MESSAGES,
    _suspects,
    titles={"en": "Ambiguous pronoun", "de": "Mehrdeutiges Pronomen"},
    example=Example(
        "Gestern traf Peter seinen Freund Jonas. [Er] war sehr müde.", ["Peter"], "Peter"
    ),
    learning=Learning(1, _inject, 0.1, 100),
)

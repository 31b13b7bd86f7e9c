"""A pronoun that could stand for either of two people."""

from collections.abc import Iterator

from ...entities.lexicon import PREPOSITION_TAGS
from ...entities.mention import LocalMention
from ...entities.merging import Seat
from ...entities.nouns import PEOPLE
from ...entities.resolution import Weighing
from ...entities.traits import GENDERS
from ...text.sentence import Sentence
from ..agreement.checked import checked_pronouns
from ..analysed import AnalysedText, Place
from ..check import MIN_CONFIDENCE, Check, Example, Fix, Suspect
from ..pronouns import mention_of, naming_words, sort_and_gender
from ..writing import in_case_of

_GENDER_OF = {
    **dict.fromkeys(("er", "ihn", "ihm", "sein"), "Masc"),
    **dict.fromkeys(("sie", "ihr"), "Fem"),
}
_LEAST_CHANCE = 0.02  # of the second person
_ARTICLES = {"er": "der", "sie": "die", "ihr": "der"}


def _people_before(text: AnalysedText, seat: Seat, gender: str) -> dict[int, Seat]:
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
    for seat, weighing in text.resolution.weighings.items():
        i, mention = seat[0], mention_of(text, seat)
        gender = _GENDER_OF.get(mention.key)
        if i == done or not gender or GENDERS.index(gender) not in weighing.own:
            continue
        if all(pronoun.position != mention.head for pronoun in text.shared(checked_pronouns)[i]):
            continue
        done = i
        people = _people_before(text, seat, gender).values()
        chances = _chances(text, weighing, GENDERS.index(gender))
        entities = text.resolution.merged.entities
        ranked = sorted(((chances.get(entities[r][k], 0.0), (r, k)) for r, k in people))[::-1]
        # Another candidate may be likelier than both, such as one in the pronoun's own sentence.
        if len(ranked) < 2 or ranked[0][0] < max(chances.values(), default=0):
            continue
        (_, one), (second, other) = ranked[:2]
        if second < _LEAST_CHANCE or text.quoted[i][mention.head]:
            continue
        fixes = [fix for person in (one, other) if (fix := _fix(text, seat, person))]
        yield Suspect(
            Place.of_word(i, mention.head),
            confidence=MIN_CONFIDENCE,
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
    word = source.words[noun.head]
    # "Beamten" and "ein Beamter" change their ending after "der". A woman's noun never does.
    is_unchanged = word == source.lemmas[noun.head] and (noun.case != "nom" or article != "der")
    is_as_written = source.lowers[noun.head - 1] == article and noun.case == "nom"
    is_certain = is_as_written or (is_unchanged and not word.endswith(("e", "en")))
    if noun.kind != "noun" or not article or not is_certain:
        return None
    written = sentence.words[pronoun.head]
    return Fix(f"{in_case_of(written, article)} {word}", place)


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
    # Readers mostly know who is meant, from what they know of the world.
    is_default=False,
)

"""A sentence from another text, such as one left over from an earlier draft."""

from collections import Counter
from collections.abc import Iterator

from ...german.lexicon import TIME_NOUNS
from ...german.wordlists import words
from ...score.models.utterance import Utterance
from ...score.verdicts import SURELY_STRAY
from ...text.sentence import Sentence
from ..analysed import AnalysedText
from ..check import Check, Example, Suspect
from ..topics import DOUBTFUL, confidence_at, points_back

# In a shorter text, sound sentences stand out too.
_FEWEST_OTHERS = 4
_FEWEST_NOUNS = 2
# In log-odds. A sound sentence that stands out still has two relatives above this in its text.
_UNRELATED = -1.5
# These mark an example, a term or a conclusion.
_REMARKS = words(
    "beispiel beispielsweise übrigens hier spricht nennt genannt bezeichnet fazit insgesamt"
)


def _suspects(text: AnalysedText) -> Iterator[Suspect]:
    if text.assessment is None or text.assessment.strays is None:
        return
    for row, excess in enumerate((text.assessment.strays - SURELY_STRAY).tolist()):
        if (
            excess > -DOUBTFUL
            and text.assessment.evidence.belonging[row] < _UNRELATED
            and _has_company(text, row)
            and _has_nouns_of_its_own(text, row)
            and stands_alone(text.utterances[row])
            and not any(text.quoted[row])
        ):
            signs = [("link", row - 1), ("link", row)]
            yield Suspect(text.whole(row), confidence=confidence_at(excess), signs=signs)


def _has_company(text: AnalysedText, row: int) -> bool:
    """The opening of a text or a section sets its topic."""
    near = range(max(row - _FEWEST_OTHERS, 0), min(row + _FEWEST_OTHERS + 1, len(text.sentences)))
    rows = [r for r in near if text.sentences[r].section == text.sentences[row].section]
    return len(rows) > _FEWEST_OTHERS and rows[0] < row


def _has_nouns_of_its_own(text: AnalysedText, row: int) -> bool:
    nouns, uses = _nouns(text.sentences[row]), text.shared(_sentences_by_noun)
    return len(nouns) >= _FEWEST_NOUNS and all(uses[lemma] == 1 for lemma in nouns)


def _sentences_by_noun(text: AnalysedText) -> Counter[str]:
    return Counter(lemma for sentence in text.sentences for lemma in _nouns(sentence))


def _nouns(sentence: Sentence) -> set[str]:
    return {
        sentence.lemmas[index].lower()
        for index, pos in enumerate(sentence.pos)
        if pos in ("NOUN", "PROPN") and index not in sentence.opaque
    } - TIME_NOUNS


def stands_alone(utterance: Utterance) -> bool:
    """Whether it is a statement in running text that does not say how it belongs there."""
    sentence = utterance.sentence
    return (
        sentence.kind == "prose"
        and sentence.words[-1] == "."
        and not sentence.opaque
        and not points_back(utterance)
        and _REMARKS.isdisjoint(sentence.lowers)
    )


_MESSAGES = {
    "en": {
        "plain": "This sentence seems to have another topic than the text around it. "
        "Does it belong here? If so, say how."
    },
    "de": {
        "plain": "Dieser Satz scheint ein anderes Thema zu haben als der Text um ihn herum. "
        "Gehört er hierher? Dann stellen Sie den Bezug her."
    },
}

CHECK = Check(
    "off_topic",
    _MESSAGES,
    _suspects,
    lang=None,
    titles={"en": "Stray sentence", "de": "Fremder Satz"},
    example=Example(
        (
            "Marta Kessler war eine deutsche Malerin und Bildhauerin. Sie wurde 1871 "
            "als Tochter eines Uhrmachers in Görlitz geboren. Nach der Schule "
            "studierte Kessler an einer Akademie in Dresden. [Der Motor verbraucht "
            "etwa sechs Liter Diesel auf hundert Kilometer.] Dort lernte sie den "
            "Verleger Otto Brandt kennen, den sie 1899 heiratete. Das Paar zog 1905 "
            "nach München, wo Kessler ein Atelier eröffnete. In diesem Atelier "
            "entstanden ihre bekanntesten Bilder. Kessler starb 1948 nach langer "
            "Krankheit."
        ),
    ),
)

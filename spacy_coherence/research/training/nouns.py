"""The lexicon of nouns and names, from word vectors and from counts in parsed text."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from spacy.vocab import Vocab

from ...entities.mention import NOMINALS
from ...entities.nouns import COMMON_SORTS, PEOPLE, Nouns, by_head
from ...entities.traits import slot_of, sort_and_gender
from ...score.models.utterance import Discourse
from .noun_seeds import SEEDS

_MOST_WORDS = 300_000  # of the vectors' keys, which are in order of frequency
_SURE = 0.5
_FEWEST_FILLERS = 6
_SHARES = (0.05, 0.15, 0.3, 0.5, 0.7, 0.85)


def fit_nouns(vocab: Vocab, texts: Sequence[Discourse]) -> Nouns:
    genders = _genders(texts)
    seeds = {word: sort for sort, words in SEEDS.items() for word in words.split()}
    nouns = Nouns(_without_compounds(classify_words(vocab, seeds)), _without_compounds(genders), {})
    return Nouns(nouns.sorts, nouns.genders, _takers(texts, nouns))


def classify_words(vocab: Vocab, seeds: Mapping[str, str]) -> dict[str, str]:
    """In lower case: the `seeds`, and each word whose vector clearly gives it a class of theirs."""
    known = [word for word in seeds if vocab.has_vector(word)]
    model = LogisticRegression(C=30, max_iter=500).fit(
        normalize(np.array([vocab.get_vector(word) for word in known])), [seeds[w] for w in known]
    )
    chances = model.predict_proba(normalize(np.asarray(vocab.vectors.data)))
    by_row = np.where(chances.max(axis=1) > _SURE, model.classes_[chances.argmax(axis=1)], "")
    sorts: dict[str, str] = {}
    for key, row in list(vocab.vectors.key2row.items())[:_MOST_WORDS]:
        word = vocab.strings[key]
        if word[0].isupper() and word.isalpha() and by_row[row]:
            sorts.setdefault(word.lower(), str(by_row[row]))
    return sorts | {word.lower(): sort for word, sort in seeds.items()}


def _genders(texts: Sequence[Discourse]) -> dict[str, str]:
    """The morphologiser's usual verdict on each noun, where an article helps it."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for mention in (m for text in texts for utterance in text for m in utterance.mentions):
        if mention.kind == "noun" and mention.determiner != "none":
            counts[mention.key].update(mention.agreement - {"Plur"})
    return {
        key: gender
        for key, seen in counts.items()
        for gender, count in seen.most_common(1)
        if key.isalpha() and count >= max(2, 0.75 * seen.total())
    }


def _without_compounds(table: Mapping[str, str]) -> dict[str, str]:
    """Leave out what a look-up would get from the word's head anyway."""
    kept: dict[str, str] = {}
    for word in sorted(table, key=len):
        value = table[word]
        is_name = value in SEEDS and value not in COMMON_SORTS
        if is_name or by_head(kept, word) != value:
            kept[word] = value
    return kept


def _takers(texts: Sequence[Discourse], nouns: Nouns) -> dict[str, str]:
    counts: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for utterance in (utterance for text in texts for utterance in text):
        for mention in utterance.mentions:
            if mention.kind in NOMINALS or mention.kind == "participant":
                sort = sort_and_gender(mention, nouns)[0]
                seen = counts[slot_of(utterance.sentence, mention)]
                seen[0] += sort in PEOPLE or sort == "participant"
                seen[1] += sort == "group"
                seen[2] += 1
    return {
        slot: "".join(str(np.searchsorted(_SHARES, part / total)) for part in (people, groups))
        for slot, (people, groups, total) in counts.items()
        if total >= _FEWEST_FILLERS
    }

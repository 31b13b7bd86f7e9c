"""Learning the kinds of names and nouns, from appositions, "X ist ein Y" and word vectors."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spacy.vocab import Vocab

from ...entities.candidates import Describer
from ...entities.kinds import Kinds
from ...entities.nouns import PEOPLE, Nouns, by_head
from ...entities.resolver import Resolver
from ...score.models.utterance import Discourse, Utterance
from .noun_seeds import GENERAL_NOUNS, MEMBERS, SEEDS, TITLES
from .nouns import classify_words

_NO_KIND = "none"
# A title is seen with several people's names, and not far more often without one, as "Arzt" is.
_FEWEST_NAMES, _LEAST_SHARE = 2, 0.1
_MOST_OWNED = 0.5  # for each name: "sein Bruder" is another man


def with_kinds(resolver: Resolver, vectors: Vocab, texts: Sequence[Discourse]) -> Resolver:
    """Names need a large table of `vectors`, in which each word has its own."""
    old = resolver.describer
    people = dict.fromkeys(_nouns_for_people(old.nouns, texts), "person")
    nouns = Nouns({**old.nouns.sorts, **people}, old.nouns.genders, old.nouns.takers)
    kinds = fit_kinds(vectors, nouns, texts)
    return Resolver(Describer(nouns, old.traits, old.genders), resolver.network, kinds)


def _nouns_for_people(nouns: Nouns, texts: Sequence[Discourse]) -> list[str]:
    """Word vectors take "Vorgänger" for a thing, but it mostly stands beside people's names."""
    names: defaultdict[str, set[str]] = defaultdict(set)
    for noun, name in (pair for text in texts for u in text for pair in _classed_names(u)):
        names[noun].add(name)
    seen = Counter(m.key for text in texts for utterance in text for m in utterance.mentions)
    return [
        noun
        for noun, own in names.items()
        for people in [sum(nouns.name(n.lower().split()[0]) in PEOPLE for n in own if " " in n)]
        if people >= _FEWEST_NAMES and people > max(len(own) / 3, _LEAST_SHARE * seen[noun])
        for sort, gender in [nouns.noun(noun)]
        if sort == "thing" and gender != "Neut"  # "das Werk Karl Mays"
    ]


def fit_kinds(vectors: Vocab, nouns: Nouns, texts: Sequence[Discourse]) -> Kinds:
    general: defaultdict[str, list[str]] = defaultdict(list)
    for kind, words in GENERAL_NOUNS.items():
        for word in words.lower().split():
            general[word].append(kind)
    classes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    bearers: defaultdict[str, set[str]] = defaultdict(set)
    for noun, name in (pair for text in texts for u in text for pair in _classed_names(u)):
        if len(kinds := general.get(noun, [])) == 1 and " " not in name:
            classes[name][kinds[0]] += 1
        elif nouns.noun(noun)[0] == "person" and nouns.name(name.lower().split()[0]) in PEOPLE:
            bearers[noun].add(name)
    seeds = {word: _NO_KIND for sort in PEOPLE for word in SEEDS[sort].split()}
    seeds |= {name: seen.most_common(1)[0][0] for name, seen in classes.items() if seen.total() > 1}
    for table in (GENERAL_NOUNS, MEMBERS):
        seeds |= {word: kind for kind, words in table.items() for word in words.split()}
    seeds |= {word: _NO_KIND for word in SEEDS["thing"].split() if word not in seeds}
    found = classify_words(vectors, seeds)
    # Only a word whose head would mislead needs to be listed as having no kind.
    members = {word: kind for word, kind in found.items() if kind != _NO_KIND}
    members |= {w: k for w, k in found.items() if k == _NO_KIND and by_head(members, w)}
    mentions = [m for text in texts for utterance in text for m in utterance.mentions]
    alone = Counter(m.key for m in mentions if m.kind == "noun" and m.agreement != {"Plur"})
    owned = Counter(m.key for m in mentions if m.determiner == "possessive")
    titles = set(TITLES.lower().split()) | {
        noun
        for noun, names in bearers.items()
        if len(names) >= max(_FEWEST_NAMES, _LEAST_SHARE * alone[noun], owned[noun] / _MOST_OWNED)
    }
    return Kinds(members, {word: " ".join(kinds) for word, kinds in general.items()}, titles)


def _classed_names(utterance: Utterance) -> Iterator[tuple[str, str]]:
    """A noun and a name: "die Stadt Ulm", "Ulm, eine Stadt" and "Ulm ist eine Stadt"."""
    sentence, mentions = utterance.sentence, utterance.mentions
    for name in (mention for mention in mentions if mention.kind == "name"):
        if name.key not in name.names:
            yield name.key, name.label
        for noun in (mention for mention in mentions if mention.kind == "noun"):
            is_said = name.role == "subj" and sentence.deps[noun.head] == "pd"
            is_apposed = noun.anchor == name.head or name.anchor == noun.head
            if is_apposed or (is_said and noun.clause == name.clause):
                yield noun.key, name.label

"""The words with which a text's opening leans on something that it does not have."""

import math
import re
from collections.abc import Iterator, Mapping

from ...entities import traits
from ...entities.detectors.antecedents import announces
from ...entities.mention import NOMINALS, LocalMention
from ...entities.merging import Merged, Seat
from ...entities.nouns import PEOPLE, Nouns
from ...entities.resolution import Weighing
from ...german import pointers as german
from ...german.agreement import GENDERS
from ...german.lexicon import TIME_NOUNS
from ...german.wordlists import OPENERS
from ...text.sentence import Sentence
from ...text.tidy import Tidied
from ..evidence import LooseEnd
from ..models.utterance import Discourse, Utterance

# Further on, too much has been named to say that a word has nothing to refer to.
OPENING_SENTENCES = 6
# A pronoun is doubtful unless the merger finds an antecedent this many times likelier than none.
_SAFE_ODDS = 3.0
_PAUSES = (",", ":", ";", "–", "-")
_WORD = re.compile(r"[^\W\d]+")
_ANNOUNCED = re.compile(r"(?:, (?:dass|daß|ob|w\w+)\b|:|, [^,]*\bzu\b|, [^,]*\b\w+zu\w+en\b)")


def leanings(
    utterances: Discourse,
    merged: Merged,
    weighings: Mapping[Seat, Weighing],
    nouns: Nouns,
    tidied: Tidied,
) -> Iterator[LooseEnd]:
    """In the text's opening. A heading may name the subject, and speech has its own context."""
    first = utterances[0].sentence
    if first.kind != "prose":
        return
    titles = (tidied.between(block.start, block.end) for block in tidied.blocks[: first.section])
    named = {word for title in titles for word in _WORD.findall(title.lower())}
    named -= OPENERS | german.PARTS_OF_A_TEXT
    opening = [u for u in utterances[:OPENING_SENTENCES] if u.sentence.section == first.section]
    found = list(_lost_pronouns(opening, merged, weighings, _genders_of(named, nouns)))
    if named:
        found = [end for end in found if end.is_sure]
    else:
        found += [*_lost_places(opening), *_lost_pointers(opening)]
    for end in sorted(found, key=lambda end: (end.sentence, end.start)):
        before = [word for u in opening[: end.sentence] for word in u.words]
        if [*before, *opening[end.sentence].words[: end.start]].count('"') % 2 == 0:
            yield end


def _genders_of(words: set[str], nouns: Nouns) -> set[str]:
    """Those of the pronouns that can take up a heading. A name or an unknown word has any."""
    found = {nouns.name(word) not in PEOPLE and nouns.genders.get(word) for word in words}
    return {gender for own in found for gender in ((own, "Plur") if own else GENDERS)}


def _lost_pointers(opening: Discourse) -> Iterator[LooseEnd]:
    """After the first sentence, only those that need a noun. Even that may be a paraphrase."""
    for row, utterance in enumerate(opening):
        said = " ".join(earlier.text for earlier in opening[:row]).lower()
        for start, end, is_sure in pointers(utterance):
            is_new = end > start + 1 and utterance.lemmas[end - 1].lower() not in said
            if not row or (is_sure and (is_new or utterance.words[start] in ("Der", "Die"))):
                yield LooseEnd("dangling_reference", row, start, end, is_sure and not row)


def pointers(utterance: Utterance) -> Iterator[tuple[int, int, bool]]:
    """The start and end of the words, other than personal pronouns, that point to an earlier
    sentence, and whether that is sure."""
    sentence = utterance.sentence
    lowers, tags, size = sentence.lowers, sentence.tags, len(sentence)
    verb = next((i for i, tag in enumerate(tags) if tag.endswith("FIN")), size)
    # A later clause may point to an earlier one.
    ends = (i for i in range(1, size) if lowers[i] in _PAUSES or (i > verb and tags[i] == "KON"))
    is_main_clause = lowers[verb + 1 : verb + 2] != [","] or verb == 1 or tags[0] != "PROAV"
    reach = next(ends, size) if is_main_clause else 0
    is_announcing = bool(_ANNOUNCED.search(" ".join(lowers[verb:])))
    is_personal = any(mention.kind == "participant" for mention in utterance.mentions)
    for index, (word, tag) in enumerate(zip(lowers, tags, strict=True)):
        if tag == "PDAT" or word.startswith(("solch", "derartig")):
            if (noun := _pointing_noun(sentence, index)) is not None:
                # Who writes of themselves often points to a thing before them.
                yield index, noun + 1, index < reach and not is_personal
        elif index >= reach:
            continue
        elif tag == "PDS" and word not in ("dessen", "deren"):
            is_presenting = sentence.lemmas[sentence.heads[index]] == "sein" or is_announcing
            is_vague = word in ("das", "dies") and (is_presenting or lowers[-1] == "!")
            # The tagger misreads an article or a relative pronoun: "Montag dem 14.", "das für uns".
            is_vague |= 0 < index < verb and tags[index - 1] == "NN"
            is_vague |= word == "das" and tags[index + 1 : index + 2] == ["APPR"]
            yield index, index + 1, not is_vague and tags[reach + 1 : reach + 2] != ["PRELS"]
        elif word in german.BACKWARD_ADVERBS and tag not in ("KOUS", "APPR", "PTKVZ"):
            is_correlate = word.startswith(("da", "hier", "dort", "des")) and (
                is_announcing or lowers[index + 1 : index + 2] == [","]
            )
            is_early = index < 2 or verb < index <= verb + 3
            has_place = word.startswith("dort") and _names_place(sentence, index)
            if not (has_place or (is_correlate and index) or "und" in lowers[1:index]):
                yield index, index + 1, is_early and not is_correlate and lowers[0] != "wie"
        elif index == 0 and word in german.BACKWARD_OPENERS | german.LOOSE_OPENERS:
            is_concessive = lowers[1:2] in (["wenn"], ["ohne"], ["wer"], ["nach"])
            is_recurring = any(lemma.lower() in TIME_NOUNS for lemma in sentence.lemmas[:verb])
            # "Auch Kinder haben Rechte" takes up common knowledge, and a colon keeps in suspense.
            is_general = word == "auch" and (tags[1:2] == ["NN"] or ":" in lowers)
            if tag != "KOUS" and not (is_concessive or is_recurring or is_general):
                yield 0, 1, word in german.BACKWARD_OPENERS and ":" not in lowers


def _pointing_noun(sentence: Sentence, determiner: int) -> int | None:
    """Not one that a relative clause explains, as in "jene Frau, die …", nor a time."""
    noun = sentence.heads[determiner]
    if noun <= determiner or sentence.tags[noun] not in ("NN", "NE"):
        return None
    lemma = sentence.lemmas[noun].lower()
    is_explained = sentence.lowers[determiner].startswith(
        ("jen", "solch", "de", "diej", "das")
    ) and (
        sentence.words[noun + 1 : noun + 2] in ([","], ["wie"]) or "PRELS" in sentence.tags[noun:]
    )
    is_known = lemma in " ".join(sentence.lemmas[:determiner]).lower()
    is_present = lemma.endswith(german.AT_HAND) or lemma in TIME_NOUNS
    return None if is_explained or is_known or is_present or ":" in sentence.words[noun:] else noun


def _lost_places(opening: Discourse) -> Iterator[LooseEnd]:
    """A "dort" after the first sentence, where no place has been named yet."""
    for row, sentence in enumerate(utterance.sentence for utterance in opening):
        end = sentence.lowers.index("dort") if "dort" in sentence.lowers else len(sentence)
        if _names_place(sentence, end):
            return
        if row and end < len(sentence) and sentence.words[end + 1 : end + 2] != [","]:
            yield LooseEnd("dangling_reference", row, end, end + 1)
            return


def _names_place(sentence: Sentence, end: int) -> bool:
    """Whether it may, before the word `end`. "auf Kritik" has no article, and so is no place."""
    for index, tag in enumerate(sentence.tags[:end]):
        governor = sentence.heads[index]
        is_placed = sentence.lowers[governor] in german.PLACE_PREPOSITIONS and (
            governor < index - 1 or sentence.tags[governor] == "APPRART"
        )
        if tag == "NE" or (tag == "NN" and is_placed and sentence.lowers[index] not in TIME_NOUNS):
            return True
        if tag == "NN" and sentence.lowers[index].endswith(german.PLACES):
            return True
    return False


def _lost_pronouns(
    opening: Discourse, merged: Merged, weighings: Mapping[Seat, Weighing], settled: set[str]
) -> Iterator[LooseEnd]:
    """The first of each gender that is not `settled`, if it is likely to mean no noun before it."""
    earlier: list[tuple[LocalMention, float]] = []  # each with the last row that can take it up
    for row, utterance in enumerate(opening):
        sentence = utterance.sentence
        for rank, mention in enumerate(utterance.mentions):
            # "es" often stands for a whole statement, or for nothing.
            if mention.kind not in ("personal", "possessive") or mention.key == "es":
                # "im Nebel" is soon forgotten.
                is_aside = sentence.tags[sentence.heads[mention.head]] == "APPRART"
                earlier.append((mention, row + 1 if is_aside else math.inf))
                continue
            genders = traits.agreement_of(sentence, mention)
            if settled & genders or _addresses_reader(opening, sentence, mention):
                continue
            rivals = [
                other
                for other, last in earlier
                if row <= last
                and _may_agree(other, genders, row > 0)
                and (row or not traits.excludes(sentence, mention, other))
            ]
            if not row:
                is_lost, is_sure = all(other.in_pp for other in rivals), not rivals
            elif (row, rank) in merged.unresolved:
                # Too many nouns can be "sie" to rule all of them out.
                is_lost, is_sure = True, not rivals or "Masc" in genders
            else:
                is_lost, is_sure = _is_doubtful(weighings.get((row, rank))), False
            if is_lost and (is_sure or not row):
                settled |= genders
            if is_lost and not _is_named_next(opening[row : row + 2], mention):
                is_sure &= _is_bare(sentence, mention)
                yield LooseEnd("no_antecedent", row, mention.head, mention.head + 1, is_sure)


def _is_doubtful(weighing: Weighing | None) -> bool:
    if weighing is None:
        return False
    return weighing.chances[:, weighing.own].sum() < _SAFE_ODDS * weighing.none[weighing.own].sum()


def _addresses_reader(opening: Discourse, sentence: Sentence, pronoun: LocalMention) -> bool:
    """As in "Habt ihr Zeit?", "Sie können den Antrag online stellen" and "Sie erreichen uns"."""
    if not traits.may_be_polite(sentence, pronoun):
        return pronoun.key == "ihr" and pronoun.kind == "personal"
    is_personal = any(m.kind == "participant" for u in opening for m in u.mentions)
    return is_personal or "VMFIN" in sentence.tags


def _may_agree(mention: LocalMention, genders: frozenset[str], is_far: bool = False) -> bool:
    """The parser only guesses the gender of a name or a bare noun, and a plural may take up
    several nouns."""
    if mention.key in TIME_NOUNS:
        return False
    is_open = (mention.kind == "name" and not mention.in_pp) or not mention.agreement
    is_bare = mention.determiner == "none" and not mention.in_pp
    is_open |= is_far and ("Plur" in genders or mention.kind == "name" or is_bare)
    return (is_open and mention.kind in NOMINALS) or bool(mention.agreement & genders)


def _is_bare(sentence: Sentence, pronoun: LocalMention) -> bool:
    """Whether it can neither address the reader, nor stand for anybody."""
    is_impersonal = "man" in sentence.lowers or not {"PTKZU", "VVIZU"}.isdisjoint(sentence.tags)
    is_anybody = pronoun.kind == "possessive" and is_impersonal
    return not (is_anybody or traits.may_be_polite(sentence, pronoun))


def _is_named_next(utterances: Discourse, pronoun: LocalMention) -> bool:
    """As in "Als er kam, schlief der Wächter" and "Er war ein Star. Nun ist Karl Brandt tot"."""
    own, sentence = utterances[0], utterances[0].sentence
    if announces(sentence, pronoun.head) and {"PTKZU", "VVIZU"}.isdisjoint(sentence.tags):
        return True
    for utterance in utterances:
        for noun in (mention for mention in utterance.mentions if mention.kind in NOMINALS):
            if utterance is own and noun.start <= pronoun.head:
                continue
            is_full_name = len(noun.names) > 1 or (noun.names and noun.key not in noun.names)
            if is_full_name and utterance.sentence.deps[noun.head] in ("sb", "pd", "app", "ROOT"):
                return True
            # Without an article it may be a name that the tagger does not know.
            is_name = noun.determiner == "none" and noun.agreement != {"Plur"}
            fits = is_name or _may_agree(noun, pronoun.agreement)
            if utterance is own and fits and _may_wait_for(sentence, pronoun, noun):
                return True
    return False


def _may_wait_for(sentence: Sentence, pronoun: LocalMention, noun: LocalMention) -> bool:
    """For the subject of a clause above its own, and a possessive also for that of its own."""
    if noun.clause == pronoun.clause:
        return noun.role == "subj" and pronoun.kind == "possessive"
    return noun.role == "subj" and pronoun.head in sentence.subtree(noun.clause)

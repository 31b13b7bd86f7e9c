"""The words with which a text's opening leans on something that it does not have."""

import math
import re
from collections.abc import Iterator

from ...entities import traits
from ...entities.detectors.antecedents import announces
from ...entities.mention import NOMINALS, LocalMention
from ...entities.merging import Merged
from ...german import pointers as german
from ...german.lexicon import TIME_NOUNS
from ...text.sentence import Sentence
from ...text.tidy import Tidied
from ..evidence import LooseEnd
from ..models.utterance import Discourse, Utterance

# Further on, too much has been named to say that a word has nothing to refer to.
OPENING_SENTENCES = 6
_BLANK_TITLE = re.compile(r"\W*(?:Zusammenfassung|Kurzfassung|Antwort|Auszug)\W*")
_PAUSES = (",", ":", ";", "–", "-")
_ANNOUNCED = re.compile(r"(?:, (?:dass|daß|ob|w\w+)\b|:|, [^,]*\bzu\b|, [^,]*\b\w+zu\w+en\b)")


def leanings(utterances: Discourse, merged: Merged, tidied: Tidied) -> Iterator[LooseEnd]:
    """In the text's opening. A heading may name the subject, and speech has its own context."""
    first = utterances[0].sentence
    titles = (tidied.between(block.start, block.end) for block in tidied.blocks[: first.section])
    if first.kind != "prose" or not all(map(_BLANK_TITLE.fullmatch, titles)):
        return
    opening = [u for u in utterances[:OPENING_SENTENCES] if u.sentence.section == first.section]
    found = [*_lost_pronouns(opening, merged), *_lost_places(opening)]
    found += [LooseEnd("dangling_reference", 0, *pointer) for pointer in pointers(opening[0])]
    for end in sorted(found, key=lambda end: (end.sentence, end.start)):
        before = [word for u in opening[: end.sentence] for word in u.words]
        if [*before, *opening[end.sentence].words[: end.start]].count('"') % 2 == 0:
            yield end


def pointers(utterance: Utterance) -> Iterator[tuple[int, int, bool]]:
    """The start and end of the words, other than personal pronouns, that point to an earlier
    sentence, and whether that is sure."""
    sentence = utterance.sentence
    lowers, tags = sentence.lowers, sentence.tags
    # A later clause may point to an earlier one.
    verb = next((i for i, tag in enumerate(tags) if tag.endswith("FIN")), len(tags))
    reach = next((i for i in range(verb, len(tags)) if tags[i] in ("$,", "KON")), len(tags))
    is_announcing = bool(_ANNOUNCED.search(" ".join(lowers[verb:])))
    is_personal = any(mention.kind == "participant" for mention in utterance.mentions)
    is_main_clause = lowers[verb + 1 : verb + 2] != [","] or verb == 1 or tags[0] != "PROAV"
    for index, (word, tag) in enumerate(zip(lowers[:reach], tags, strict=False)):
        if (index and word in _PAUSES) or not is_main_clause:
            return
        if tag == "PDAT" or word.startswith(("solch", "derartig")):
            if (noun := _pointing_noun(sentence, index)) is not None:
                # Who writes of themselves often points to a thing before them.
                yield index, noun + 1, index < verb or not is_personal
        elif tag == "PDS" and word not in ("dessen", "deren"):
            is_presenting = sentence.lemmas[sentence.heads[index]] == "sein" or is_announcing
            is_vague = word in ("das", "dies") and (is_presenting or lowers[-1] == "!")
            yield index, index + 1, not is_vague and tags[reach + 1 : reach + 2] != ["PRELS"]
        elif word in german.BACKWARD_ADVERBS and tag not in ("KOUS", "APPR", "PTKVZ"):
            is_correlate = word.startswith(("da", "hier", "dort", "des")) and (
                is_announcing or lowers[index + 1 : index + 2] == [","]
            )
            is_early = index < 2 or verb < index <= verb + 3
            has_place = word.startswith("dort") and _names_place(sentence, index)
            if not (has_place or (is_correlate and index) or "und" in lowers[1:index]):
                yield index, index + 1, is_early and not is_correlate
        elif index == 0 and word in german.BACKWARD_OPENERS | german.LOOSE_OPENERS:
            is_concessive = lowers[1:2] in (["wenn"], ["ohne"], ["wer"], ["nach"])
            is_recurring = any(lemma.lower() in TIME_NOUNS for lemma in sentence.lemmas[:verb])
            if tag != "KOUS" and not (is_concessive or is_recurring):
                # "Auch Kinder haben Rechte" takes up common knowledge.
                is_general = word == "auch" and tags[1:2] == ["NN"]
                yield 0, 1, word in german.BACKWARD_OPENERS and not (is_general or ":" in lowers)


def _pointing_noun(sentence: Sentence, determiner: int) -> int | None:
    """Not one that a relative clause explains, as in "jene Frau, die …", nor a time."""
    noun = sentence.heads[determiner]
    if noun <= determiner or sentence.tags[noun] not in ("NN", "NE"):
        return None
    lemma = sentence.lemmas[noun].lower()
    is_explained = sentence.lowers[determiner].startswith(
        ("jen", "solch", "de", "diej", "das")
    ) and (
        sentence.words[noun + 1 : noun + 2] in ([","], ["wie"])
        or any(sentence.deps[child] == "rc" for child in sentence.children[noun])
    )
    is_known = lemma in map(str.lower, sentence.lemmas[:determiner])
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


def _lost_pronouns(opening: Discourse, merged: Merged) -> Iterator[LooseEnd]:
    """The first pronoun of each gender that no noun before it can stand for."""
    reported: set[str] = set()
    earlier: list[tuple[LocalMention, float]] = []  # each with the last row that can take it up
    unresolved = set(merged.unresolved)
    for row, utterance in enumerate(opening):
        sentence = utterance.sentence
        for rank, mention in enumerate(utterance.mentions):
            # "es" often stands for a whole statement, or for nothing.
            is_plain = mention.kind in ("personal", "possessive") and mention.key != "es"
            genders = traits.agreement_of(sentence, mention)
            if not is_plain:
                # "im Nebel" is soon forgotten.
                is_aside = sentence.tags[sentence.heads[mention.head]] == "APPRART"
                earlier.append((mention, row + 1 if is_aside else math.inf))
            elif _addresses_reader(opening, sentence, mention):
                continue
            elif reported.isdisjoint(genders) and (row == 0 or (row, rank) in unresolved):
                rivals = [
                    other
                    for other, last in earlier
                    if row <= last
                    and _may_agree(other, genders, row > 0)
                    and (row or not traits.excludes(sentence, mention, other))
                ]
                if any(row or not other.in_pp for other in rivals):
                    continue
                reported |= genders
                if not _is_named_next(opening[row : row + 2], mention):
                    is_sure = not rivals and _is_bare(sentence, mention)
                    yield LooseEnd("no_antecedent", row, mention.head, mention.head + 1, is_sure)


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
    """Whether it can neither address the reader, nor stand for anybody or for what follows."""
    has_infinitive = not {"PTKZU", "VVIZU"}.isdisjoint(sentence.tags)
    if traits.may_be_polite(sentence, pronoun):
        return False
    if pronoun.kind == "possessive" and ("man" in sentence.lowers or has_infinitive):
        return False
    return has_infinitive or not announces(sentence, pronoun.head)


def _is_named_next(utterances: Discourse, pronoun: LocalMention) -> bool:
    """As in "Als er kam, schlief der Wächter" and "Er war ein Star. Nun ist Karl Brandt tot"."""
    own = utterances[0]
    may_wait = own.sentence.deps[pronoun.clause] != "ROOT" or pronoun.kind == "possessive"
    for utterance in utterances:
        for noun in (mention for mention in utterance.mentions if mention.kind in NOMINALS):
            is_full_name = len(noun.names) > 1 or (noun.names and noun.key not in noun.names)
            if utterance is own and noun.start <= pronoun.head:
                continue
            is_subject = utterance is own and noun.role == "subj"
            # Without an article it may be a name that the tagger does not know.
            fits = noun.determiner == "none" or _may_agree(noun, pronoun.agreement)
            if may_wait and is_subject and fits:
                return True
            if is_full_name and utterance.sentence.deps[noun.head] in ("sb", "pd", "app", "ROOT"):
                return True
    return False

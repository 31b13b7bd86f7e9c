"""Why a link is weak: the evidence that lowered its score most, in a writer's words."""

from collections.abc import Iterator

from ..entities.detectors.openers import connective_of
from ..support.messages import MESSAGES
from .calibration import Calibration
from .evidence import Assessment, Evidence, Fault
from .models.utterance import Discourse, Utterance
from .reader.reader import JUDGEMENTS

WEAK_LINK = 0.3
_MOST_REASONS = 3
_OF_THE_NETWORK = ("fit", "related", "belonging", *JUDGEMENTS)
# These are faults in themselves, so they are named even where the link is not weak.
_ALWAYS_NAMED = ("no_antecedent", "repetition")

Reason = tuple[Fault, str]


def explain(
    utterances: Discourse, assessment: Assessment, calibration: Calibration, language: str = "en"
) -> list[list[Reason]]:
    """For each link, its reasons with their messages."""
    evidence, messages = assessment.evidence, MESSAGES[language].REASONS
    contributions = calibration.contributions(evidence)
    faults = {(fault.code, fault.sentence): fault for fault in reversed(evidence.faults)}
    explained = []
    for link, score in enumerate(assessment.links):
        costly = [name for name, values in contributions.items() if values[link] < 0]
        if score >= WEAK_LINK:
            costly = [name for name in costly if name in _ALWAYS_NAMED]
        # What can be pointed at in the text comes first: it is the easiest to act on.
        found = [faults[name, link + 1] for name in costly if (name, link + 1) in faults]
        reasons = [(fault, _words(utterances, fault)) for fault in found]
        if set(costly) & set(_OF_THE_NETWORK) and "repetition" not in costly:
            reasons += _network_reasons(link, utterances, evidence)
        explained.append(
            [(f, messages[f.code].format(quote)) for f, quote in reasons[:_MOST_REASONS]]
        )
    return explained


def _network_reasons(link: int, utterances: Discourse, evidence: Evidence) -> Iterator[Reason]:
    """The link network lowered the score. These are its inputs and outputs that show why."""

    def whole(code: str, index: int) -> Fault:
        return Fault(code, index, 0, len(utterances[index].sentence))

    own = {name: values[link] for name, values in evidence.links.items()}
    outsider = link + int(evidence.belonging[link + 1] <= evidence.belonging[link])
    rival = evidence.best_predecessors[link]
    # Whatever else is wrong with two sentences about one thing, it is not their topic.
    is_one_topic = bool(_nouns(utterances[link]) & _nouns(utterances[link + 1]))
    is_off_topic = own["belonging"] < 0 and len(utterances) > 2 and not is_one_topic
    connective = (
        connective_of(utterances[link + 1]) if own["fit"] < 0 and not is_off_topic else None
    )
    if connective is not None:
        fault = Fault("dangling_opener", link + 1, connective, connective + 1)
        yield fault, _words(utterances, fault)
    if own["no_carry_over"]:
        yield whole("no_carry_over", link + 1), ""
    if is_off_topic:
        yield whole("off_topic", outsider), _words(utterances, whole("", outsider))
    elif own["related"] < 0 and not is_one_topic:
        yield whole("unrelated", link + 1), ""
    elif own["direction"] < -1:
        yield whole("reversed", link + 1), ""
    elif rival != link and own["rival_lead"] > 2:
        yield whole("misplaced", link + 1), _words(utterances, whole("", rival))
    elif connective is None and not own["no_carry_over"]:
        yield whole("poor_continuation", link + 1), ""


def _nouns(utterance: Utterance) -> set[str]:
    return {mention.key for mention in utterance.mentions if not mention.is_pronoun}


def _words(utterances: Discourse, fault: Fault) -> str:
    words = [
        word
        for word in utterances[fault.sentence].sentence.words[fault.start : fault.end]
        if word[0].isalnum()
    ]
    return opening(words)


def opening(words: list[str], most: int = 5) -> str:
    """How a message quotes a stretch of text."""
    return " ".join(words[:most]) + " …" * (len(words) > most)

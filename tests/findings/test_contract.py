"""What holds for every check, and a text with each one's fault."""

import pickle
import string

import pytest
from faulty import EXAMPLES, SOUND, selecting
from samples import TEXT

from spacy_coherence import CoherenceError
from spacy_coherence.entities.resolver import shipped_resolver
from spacy_coherence.findings.analysed import Place
from spacy_coherence.findings.check import Check, Fix, Suspect
from spacy_coherence.findings.checker import LANGUAGES
from spacy_coherence.findings.registry import CHECKS, register_check
from spacy_coherence.pipeline.standalone import analyse_sentences

every_check = pytest.mark.parametrize("code", list(CHECKS))
ODD = [
    "",
    "Er.",
    '" " "',
    "Er er er sie. Ihm!",
    "(ABC) ABC (",
    "Trotzdem",
    "Ja. " * 50,
    "{0} {x}. {0} {x}.",
]


def checked(nlp, code, text):
    with selecting(nlp, select=[code]):
        return nlp(text)._.coherence


@pytest.fixture(scope="module")
def results(nlp):
    return {code: checked(nlp, code, example.text) for code, example in EXAMPLES.items()}


@every_check
def test_a_check_has_all_its_parts(code):
    messages = CHECKS[code].messages
    assert CHECKS[code].example and tuple(CHECKS[code].titles) == LANGUAGES
    assert tuple(messages) == LANGUAGES

    def fields(language):
        return {
            wording: {name for _, name, _, _ in string.Formatter().parse(template) if name}
            for wording, template in messages[language].items()
        }

    assert fields("de") == fields("en")
    assert set().union(*fields("en").values()) <= {
        "words",
        "related",
        "fix",
        "other",
        "count",
        "hint",
    }


@every_check
def test_its_fault_is_found_once_at_its_words(results, code):
    (finding,), example = results[code].findings, EXAMPLES[code]
    assert (finding.code, finding.span.text) == (code, example.words)
    assert finding.span.start_char == example.marked.index("[")
    assert (finding.related and finding.related.text) == example.related
    assert finding.replacements[:1] == list(example.replacements)
    assert 0.5 <= finding.confidence <= 1
    assert "{" not in finding.message


@pytest.mark.parametrize("code", [code for code in CHECKS if EXAMPLES[code].replacements])
def test_the_first_replacement_mends_the_text(nlp, results, code):
    assert checked(nlp, code, results[code].findings[0].apply()).findings == []


@every_check
def test_the_messages_language_changes_nothing_else(nlp, results, monkeypatch, code):
    monkeypatch.setattr(nlp.get_pipe("coherence"), "messages", "de")
    (german,), (english,) = checked(nlp, code, EXAMPLES[code].text).findings, results[code].findings
    assert german.message != english.message
    assert (german.code, german.confidence) == (english.code, english.confidence)


def test_the_least_confidence_only_takes_findings_away(nlp, monkeypatch):
    def found(least):
        monkeypatch.setattr(nlp.get_pipe("coherence"), "min_confidence", least)
        return [(f.span.start, f.code, f.confidence) for f in nlp(text)._.coherence.findings]

    text = "\n\n".join(f"# Teil\n\n{example.text}" for example in EXAMPLES.values())
    everything = found(0.0)
    middle = sorted(confidence for *_, confidence in everything)[len(everything) // 2]
    assert everything == sorted(everything)
    assert found(middle) == [row for row in everything if row[2] >= middle] != everything


@pytest.mark.parametrize("text", [TEXT, *SOUND])
def test_sound_texts_get_no_finding(nlp, text):
    assert [finding.message for finding in nlp(text)._.coherence.findings] == []


@pytest.mark.parametrize("text", ODD)
def test_the_findings_of_odd_texts_do_not_overlap(nlp, text):
    words = [token.i for finding in nlp(text)._.coherence.findings for token in finding.span]
    assert words == sorted(set(words))


def test_a_users_check_runs_beside_ours(nlp, monkeypatch):
    def suspects(text):
        for row, sentence in enumerate(text.sentences):
            if "eh" in sentence.words:
                place = Place.of_word(row, sentence.words.index("eh"))
                yield Suspect(place, confidence=0.9, fixes=[Fix("ohnehin")])

    check = Check("casual", {"de": {"plain": "„{fix}“ statt „{words}“"}}, suspects)
    monkeypatch.setitem(CHECKS, "casual", check)
    (finding,) = nlp("Der Zug kommt eh zu spät.")._.coherence.findings
    assert finding.message == "„ohnehin“ statt „eh“"
    register_check(check)
    with pytest.raises(CoherenceError, match="already"):
        register_check(Check("repetition", check.messages, suspects))


def test_the_resolver_is_pickled_without_what_it_has_read(nlp):
    resolver = shipped_resolver()
    before = pickle.dumps(resolver)
    text = analyse_sentences(nlp, ["Quirinia Zabelwitz kam.", "Sie lachte."])
    assert resolver.read(text).weighings and pickle.dumps(resolver) == before

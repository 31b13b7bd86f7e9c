import random
from dataclasses import replace

import pytest
from samples import BIOGRAPHY, HARBOUR, bracketed, is_nested, parsed

from spacy_coherence.fields.rules import derive_fields
from spacy_coherence.fields.scheme import is_word
from spacy_coherence.pipeline.standalone import analyse_sentences
from spacy_coherence.research.training.built_sentences import Builder, MainClause

PERFECT = "Er/PPER/sb/1 hat/VAFIN/ROOT/1 Brot/NN/oa/5 in/APPR/mo/5 Ulm/NE/nk/3 gekauft/VVPP/oc/1 ./$./punct/1"
SENTENCES = [
    "Anna trinkt Tee.",
    "Paul trinkt Saft.",
    "Wir haben das Haus im Mai verkauft.",
    "Die Nachbarn haben den Zaun mit Lack gestrichen.",
    "Heute bleibt sie hier, weil es regnet.",
    "Weil er friert, geht er heim.",
]


class First(random.Random):
    def choice(self, items):
        return items[0]


@pytest.mark.parametrize(
    ("construction", "expected"),
    [
        ("extraposition", "[VF er] [LK hat] [MF Brot] [VC gekauft] [NF in Ulm]"),
        ("question", "[LK hat] [MF er Brot in Ulm] [VC gekauft] ?"),
        (
            "shared_verb",
            "[VF er] [LK hat] [MF Brot in Ulm] [VC gekauft] [KOORD und] [MF Brot in Ulm] [VC gekauft]",
        ),
        (
            "parenthesis",
            "[VF er] – [VF er] [LK hat] [MF Brot in Ulm] [VC gekauft] – [LK hat] [MF Brot in Ulm] [VC gekauft]",
        ),
    ],
)
def test_a_construction_moves_the_fields_with_their_words(construction, expected):
    sentence = parsed(PERFECT)
    sentence = replace(sentence, fields=derive_fields(sentence))
    built = getattr(Builder([sentence], First(0)), construction)(MainClause(sentence))
    assert bracketed(built.words, sorted(built.fields, key=lambda f: f.start)) == expected


def test_any_built_sentence_has_nested_fields_and_its_verbs_in_brackets(nlp):
    sentences = [u.sentence for u in analyse_sentences(nlp, [*SENTENCES, *BIOGRAPHY, *HARBOUR])]
    verbs = {
        w.lower() for s in sentences for w, t in zip(s.words, s.tags, strict=True) if t[0] == "V"
    }
    built = list(Builder(sentences, random.Random(0)).build(1500))
    assert len(built) > 400
    for words, fields in built:
        assert is_nested(fields)
        labels = {i: label for label, start, end in fields for i in range(start, end)}
        for index, word in enumerate(words):
            assert index in labels or not is_word(word)
            assert word.lower() not in verbs or labels[index] in ("LK", "VC")


@pytest.mark.parametrize(
    "expected",
    [
        "[VF Das Bad] [LK wird] , [VF so] [LK erklärte] [MF der Pächter] , [MF im Juni] [VC geöffnet] .",
        "[VF Die Ernte] , [LK meint] [MF der Bauer] , [LK fällt] [MF gut] [VC aus] .",
        "[VF Der Zug] – [VF er] [LK war] [MF schon voll] – [LK hielt] [MF nicht] .",
        "[VF Wir] [LK haben] , [LK glaube] [MF ich] , [MF genug Brot] [VC gekauft] .",
        "[VF [VF Das Dach] [LK sei] [MF undicht] , [VF der Keller] [LK stehe] [MF unter Wasser]] , [LK klagte] [MF die Mieterin] .",
        "[VF [VF Wir] [LK haben] [MF wenig Zeit] , [KOORD aber] [VF wir] [LK geben] [MF nicht] [VC auf]] , [LK sagte] [MF der Trainer am Montag] .",
        "[VF [VF [LK Wer] [MF zu spät] [VC bucht]] , [LK riskiert] , [NF [LK dass] [MF die Preise] [VC steigen]]] , [LK warnte] [MF der Verband] .",
        "[VF Sie] [LK stand] [VC auf] , [LK schrieb] [MF einen Zettel] [KOORD und] [LK ging] .",
        "[VF Er] [LK hat] [MF lange] [VC gewartet] [NF auf diesen Tag] .",
        "[VF Paul] [LK kocht] [MF Reis] [KOORD und] [VF Lena] [LK backt] [MF Brot] .",
        "[VF Paul] [LK kocht] [MF Reis und Bohnen] .",
        "[VF Paul] [LK trinkt] [MF Tee] [KOORD und] [VF Lena] [LK liest] [MF Zeitung] .",
        "[VF Anna] [LK kauft] [MF Äpfel] [KOORD und] [VF Peter] [LK holt] [MF Milch] .",
        "[VF Wir] [LK fahren] [MF nach Bonn] [KOORD und] [VF ihr] [LK bleibt] [MF hier] .",
        "[VF Die Firma] [LK baut] [MF Motoren] [KOORD und] [VF der Staat] [LK zahlt] [MF Geld] .",
    ],
)
def test_the_shipped_tagger_knows_these_constructions(nlp, expected):
    assert tagged(nlp, expected) == expected


def tagged(nlp, bracketing):
    words = [word.rstrip("]") for word in bracketing.split() if word[0] != "["]
    text = " ".join(words).replace(" ,", ",").replace(" .", ".")
    (utterance,) = analyse_sentences(nlp, [text])
    return bracketed(words, utterance.sentence.fields)

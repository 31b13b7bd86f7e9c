import random

import pytest
from samples import BIOGRAPHY, HARBOUR, reports

import spacy_coherence
from spacy_coherence.research.evaluation.raw.damage import versions
from spacy_coherence.research.training.fluency import train_fluency

BROKEN = {
    "salad": "Baum die rot singt obwohl Stuhl ein. Stuhl rot ein neben Baum weil tanzt. Singt Baum das Stuhl für gegen die.",
    "keywords": "Schuhe Damen Schuhe günstig kaufen Sneaker Stiefel Sale. Schuhe online bestellen Herren Sneaker Outlet Rabatt Schuhe. Stiefel Damen günstig Winterschuhe Angebot Versand.",
    "loop": "Der Minister sagte der der der der der der der der. Und die und die und die und die und die und die.",
}
SOUND = {
    "learner": "Ich bin gekommen nach Deutschland vor zwei Jahr. Am Anfang ich habe nicht verstanden die Leute weil sie sprechen schnell. Jetzt ich arbeite in eine Restaurant und lerne jeden Tag neue Wort.",
    "dialect": "Gestern san mia auf d Alm gangen und ham a Brotzeit gmacht. Dann hod s zum Regnen ogfangt. Mia san schnell wieda owe ins Tal glaffa.",
    "old": "Es ist gewiß, daß die Thiere im Walde ihre Noth haben. Bey strenger Kälte thut es ihnen weh, und sie seyn froh, wenn der Frühling kömmt.",
    "typos": "Gestren bin ich mit meinen Freunt ins Kino gegagen. Der Flim war zimlich langweilg und wir sind frühr nach hause.",
    "technical": "Der Scheduler serialisiert die Payload per Protobuf und pusht sie via gRPC an den Broker. Bei Timeouts greift ein exponentielles Backoff mit Jitter.",
    "terse": "Zwiebeln schälen und fein würfeln. Butter erhitzen, Zwiebeln glasig dünsten. Reis zugeben, salzen, quellen lassen.",
    "lower case": " ".join(HARBOUR).lower(),
    "capitals": " ".join(HARBOUR).upper(),
    "short": "Ja. Nein.",
}


@pytest.fixture(scope="module", params=["de", "de_fast"])
def pipeline(request, nlp):
    return nlp if request.param == "de" else spacy_coherence.load("de_fast")


@pytest.mark.parametrize("kind", BROKEN)
def test_words_that_form_no_sentences_fail(pipeline, kind):
    found = pipeline(BROKEN[kind])._.coherence
    assert found.score <= found.scores["fluency"] < 0.3
    assert found.to_dict()["cause"]["code"] == "fluency"


@pytest.mark.parametrize("kind", SOUND)
def test_unusual_german_passes(pipeline, kind):
    assert pipeline(SOUND[kind])._.coherence.scores["fluency"] > 0.85


def test_the_words_of_sound_texts_fail_once_they_are_shuffled(pipeline):
    for salad in versions("word salad", [BIOGRAPHY, HARBOUR] * 3):
        assert pipeline(" ".join(salad))._.coherence.score < 0.3


def test_the_cause_leads_to_the_worst_sentence(pipeline):
    text = f"Es regnet heute. {BROKEN['salad']} {BROKEN['loop']}"
    cause = pipeline(text)._.coherence.to_dict()["cause"]
    assert cause["code"] == "fluency" and cause["start"] > 0


def test_it_learns_the_order_of_words_and_reads_each_sentence_alone():
    model = train_fluency([sentence for text in reports(60) for sentence in text])
    (text,), rng = reports(1, seed=5), random.Random(0)
    backwards = [" ".join(sentence[:-1].split()[::-1]) for sentence in text]
    assert model.judge(text)[0].min() > 0 > model.judge(backwards)[0].max()
    order = rng.sample(range(len(text)), len(text))
    assert model.judge(text[i] for i in order)[0].tolist() == model.judge(text)[0][order].tolist()

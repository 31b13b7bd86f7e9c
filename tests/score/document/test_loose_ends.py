"""Texts that do not stand alone. All are model-written, with each fault in square brackets."""

import re

import pytest

import spacy_coherence

CODES = ("no_antecedent", "dangling_reference", "cut_off")
SOUND = "Die Stadt saniert die alte Brücke. Die Arbeiten beginnen im Mai."


def found(nlp, text):
    return [(f.code, f.span.text) for f in nlp(text)._.coherence.findings if f.code in CODES]


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("no_antecedent", "[Er] versprach, die Mieten zu senken. Der Verband hält das für falsch."),
        ("no_antecedent", "[Er] wurde 1702 in Ulm geboren. Sein Vater war Bäcker."),
        ("no_antecedent", "Wer wollte [ihm] den Ärger verübeln?"),
        ("no_antecedent", "[Seine] Romane werden kaum noch gelesen."),
        (
            "no_antecedent",
            "# Zusammenfassung\n\n[Sie] hat den Antrag abgelehnt. Der Streit geht weiter.",
        ),
        ("no_antecedent", "# Die Wahl\n\n[Er] hat den Antrag abgelehnt. Der Streit geht weiter."),
        ("no_antecedent", "[Sein] Nachfolger wird tun, was Brandt lästig war."),
        (
            "no_antecedent",
            "Die Stadt sperrt den Radweg. Die Eltern klagen. Die Schule schweigt. Nun gibt [er] nach.",
        ),
        ("dangling_reference", "# 1 Einleitung\n\n[Daraufhin] trat der Vorstand zurück."),
        ("dangling_reference", "[Dieser Plan] stieß auf Widerstand. Auch [dort] wird gekürzt."),
        ("dangling_reference", "[Daraufhin] trat der Vorstand zurück. Die Wahl ist im Juni."),
        ("dangling_reference", "[Auch] die Schulen bleiben geschlossen."),
        ("dangling_reference", "Die Kosten sind [jedoch] gestiegen. Der Rat berät im Mai."),
        ("dangling_reference", "[Das] führte zu langen Staus."),
        ("cut_off", f"{SOUND} Die Pendler müssen damit [rechnen, dass der]"),
        ("cut_off", f"{SOUND} Die Pendler [brauchen dann viel mehr]"),
        ("cut_off", f"{SOUND}\n\n[Die Pendler müssen den]"),
        ("cut_off", f"{SOUND}\n\n- Der Verkehr ruht.\n- Die Busse [fahren so lange über]"),
        ("cut_off", "Die Anwohner fürchten, [dass der laute Verkehr]"),
    ],
)
def test_a_loose_end_is_marked(nlp, code, marked):
    expected = [(code, words) for words in re.findall(r"\[(.*?)\]", marked)]
    assert found(nlp, re.sub(r"[][]", "", marked)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Dieser Bericht beschreibt die Lage der Schulen.",
        "In diesem Jahr fällt das Fest aus.",
        "Auch in diesem Jahr gibt es einen Markt.",
        "Auch wenn es regnet, findet der Markt statt.",
        "Sie können den Antrag online stellen.",
        "Als ihre Mutter starb, war Talvira sehr traurig.",
        "Auch Kinder können Migräne bekommen. Oft wird sie spät erkannt.",
        "Dieses Werkzeug prüft Texte.",
        "Diese Lampe begleitet mich seit Jahren.",
        "Wie zuvor berichtet bleibt das Bad geschlossen.",
        "Seit Freitag dem 3.5. ist das Bad geöffnet.",
        "Im Mai hat das für diese Saison letzte Konzert stattgefunden.",
        "# git-haken\n\nDiese Sammlung spart viel Arbeit.",
        "# Die Wahl\n\nSie findet im Mai statt.",
        "# Talvira Lagerfeld\n\nSie wurde 1702 in Ulm geboren.",
        f"{SOUND} Ergebnisse: Kiel – Ulm 4:5, Bonn – Trier 2:4",
        f"{SOUND} TECHNISCHE HINWEISE",
        "Dies ist eine Anleitung für Anfänger.",
        "Der Erfolg hängt davon ab, ob es regnet.",
        "Damit der Umzug gelingt, brauchen wir Helfer.",
        "Der Zug fiel aus, deshalb kamen wir zu spät.",
        "Wir fuhren nach Kiel. Dort lag das Schiff.",
        "Wir besuchten das Museum. Dort war es kühl.",
        "„Dort ist es zu laut“, sagt die Nachbarin.",
        "# Der Sparplan\n\nDieser Vorschlag stieß auf Kritik.",
        f"{SOUND}\n\n## Was noch zu tun ist",
        f"{SOUND}\n\nWeitere Informationen",
        f"{SOUND}\n\n- neue Geländer\n- ein breiter Radweg für die Schüler",
        f"{SOUND}\n\nMit freundlichen Grüßen\nAnna Weber",
        f"{SOUND} Vielen Dank und bis bald",
        f"{SOUND} Mehr steht unter www.example.org/bruecke",
        f"{SOUND} (dpa)",
        f"{SOUND}(Anna Weber, 19.1.2016)",
        f"{SOUND} Komm mit, wenn es jemand mag. Ich mag.",
        f"{SOUND} Der Aufruf für die Planung der Arbeiten an der Brücke lautet in der neuen Fassung\n\n```\nplan()\n```",
        "Stadt saniert alte Brücke",
    ],
)
def test_a_sound_opening_or_end_is_not(nlp, text):
    assert found(nlp, text) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{SOUND} Die Pendler müssen damit rechnen, dass der", "cut_off"),
        (SOUND.replace("Die Stadt saniert", "Daraufhin saniert die Stadt"), "leaning"),
        (SOUND.replace("Die Stadt", "Er"), "leaning"),
    ],
)
def test_it_lowers_the_score_with_or_without_the_checks(nlp, text, cause):
    result = nlp(text)._.coherence
    assert result.score < 0.6 * nlp(SOUND)._.coherence.score
    assert result.to_dict()["cause"]["code"] == cause
    unchecked = nlp(text, component_cfg={"coherence": {"checks": False}})._.coherence
    assert (unchecked.score, unchecked.findings) == (result.score, [])


def test_a_pipeline_from_an_earlier_release_keeps_its_scores_and_gets_segments(tmp_path):
    text, nlp = " ".join([SOUND] * 2), spacy_coherence.load("de_fast")
    today, component = nlp(text)._.coherence, nlp.get_pipe("coherence")
    component.to_disk(tmp_path)
    (tmp_path / "documents.zip").unlink()
    component.from_bytes(component.from_disk(tmp_path).to_bytes())
    earlier = nlp(text)._.coherence
    assert today.scores.keys() - earlier.scores.keys() == {"arrangement"}
    assert earlier.to_dict()["weights"] != today.to_dict()["weights"]
    assert len(earlier.segments(count=2)) == 2

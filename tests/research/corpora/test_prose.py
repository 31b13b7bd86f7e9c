from spacy_coherence.research.corpora import prose


def test_encyclopedia_sections(tmp_path):
    (tmp_path / "A.txt").write_text(
        "Das war im Jahr\n1982.\nEs regnete.\n\nEine Liste:\n\n== Kapitel\nEs schneite.\n"
    )
    assert [p.sentences for p in prose.read_encyclopedia(tmp_path)] == [
        ["Das war im Jahr 1982.", "Es regnete."],
        ["Es schneite."],
    ]


def test_speeches_lose_courtesies_heckling_and_the_chair(tmp_path):
    speech = (
        '<rede id="1"><p klasse="redner">X</p><p klasse="J_1">Frau Präsidentin! Wir bauen</p><kommentar>(Beifall)</kommentar>'
        '<p klasse="O">neue Wege. Vielen Dank.</p><name>Y</name><p klasse="J_1">Weiter geht es.</p></rede>'
    )
    for sitting in range(33, 37):
        (tmp_path / f"190{sitting}-data.xml").write_text(f"<a>{speech}</a>", "utf-8")
    assert [p.sentences for p in prose.read_speeches(tmp_path, "test")] == [
        ["Wir bauen neue Wege."]
    ] * 4


def test_news_lose_teaser_and_dateline(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Web;'Ein Anreißer. Graz/Linz – Es regnet; sehr. Alle frieren.'\n", "utf-8"
    )
    assert [p.sentences for p in prose.read_gnad(tmp_path / "a.csv")] == [
        ["Es regnet; sehr.", "Alle frieren."]
    ]

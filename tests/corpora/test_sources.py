import tarfile
from dataclasses import replace

import pytest
from samples import ROOT

from spacy_coherence import CoherenceError
from spacy_coherence.corpora import prose
from spacy_coherence.corpora.passage import split_sentences
from spacy_coherence.corpora.sources import Source, checksum, fetch, read_manifest


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "mirror/owner/name"
    (folder / "data").mkdir(parents=True)
    (folder / "data/a.txt").write_text("eins")
    (folder / "README").write_text("unwanted")
    with tarfile.open(tmp_path / "abc.tar.gz", "w:gz") as archive:
        archive.add(folder, "name-abc")
    unverified = Source("demo", "owner/name", "abc", ["data/*.txt"], "", "", "", True)
    return replace(unverified, sha256=checksum(unverified, folder))


@pytest.mark.parametrize("mirror", ["mirror", None])
def test_both_routes_give_the_verified_files(source, tmp_path, mirror):
    arguments = (
        tmp_path / "assets",
        mirror and tmp_path / mirror,
        tmp_path.as_uri() + "/{commit}.tar.gz",
    )
    with pytest.raises(CoherenceError, match="checksum"):
        fetch(replace(source, sha256="0"), *arguments)
    assert not (tmp_path / "assets/demo").exists()
    for _ in range(2):
        fetch(source, *arguments)
        assert {p.name: p.read_text() for p in (tmp_path / "assets").rglob("*") if p.is_file()} == {
            "a.txt": "eins"
        }
        (tmp_path / "assets/demo/data/a.txt").write_text("changed")


def test_shipped_weights_come_from_no_restricted_source():
    for source in read_manifest(ROOT / "assets/sources.json"):
        assert not source.trains_shipped_weights or not (
            "-NC" in source.licence or "redistribute" in source.licence
        )


def test_splitting_minds_abbreviations_and_ordinals():
    sentences = [
        "Dr. Ott kam am 3. Mai, z. B. per Zug.",
        "„Wann?“",
        "Er wurde 30.",
        "Das war 1990.",
        "Paul ging.",
    ]
    assert split_sentences(" ".join(sentences)) == sentences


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

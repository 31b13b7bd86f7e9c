import pytest

from spacy_coherence import CoherenceError
from spacy_coherence.research.corpora.catalogue import CORPORA, read_corpus, read_unseen
from spacy_coherence.research.corpora.document import Document, Section
from spacy_coherence.research.corpora.parsed import convert_corpora, read_shards
from spacy_coherence.support.checkpoints import Checkpoints


def paragraph(number, length=3):
    word = "".join(chr(97 + int(digit)) for digit in f"{number:03}")
    return " ".join(
        f"Der Verein{word} feiert in diesem Sommer ein Fest am {place}ten Tag."
        for place in range(length)
    )


def write_posts(folder, numbers):
    folder.mkdir()
    for number in numbers:
        (folder / f"{number}.md").write_text(
            f"# Eins\n\n{paragraph(number)}\n\n# Zwei\n\n{paragraph(number + 500)}", "utf-8"
        )


def test_no_document_and_no_reposted_text_stands_in_two_parts(tmp_path):
    write_posts(tmp_path / "okfn", range(20))
    write_posts(tmp_path / "codefor", range(10, 40))
    parts = [
        read_corpus(tmp_path, name, part)
        for name in ("okfn", "codefor")
        for part in ("train", "validation")
    ]
    assert [len({passage.name for passage in part}) for part in parts] == [18, 2, 18, 2]
    assert sorted(int(name[:-3]) for part in parts for name in {p.name for p in part}) == list(
        range(40)
    )


def test_odd_documents_are_for_development_whichever_are_too_short(tmp_path):
    (tmp_path / "web/txt/sources").mkdir(parents=True)
    lines = [paragraph(number, 2 if number == 1 else 3) for number in range(6)]
    (tmp_path / "web/txt/sources/a.de").write_text("\n".join(lines), "utf-8")
    assert {p.text for p in read_unseen(tmp_path, "web", "development")} == set(lines[::2])
    assert {p.text for p in read_unseen(tmp_path, "web", "test")} == {lines[3], lines[5]}
    with pytest.raises(CoherenceError, match="project run fetch"):
        read_unseen(tmp_path, "pcc", "test")


def test_a_long_section_is_cut_without_loss():
    document = Document(
        "a", [Section(paragraphs=[paragraph(0, 50), *map(paragraph, range(1, 20))])]
    )
    pieces = [piece for passage in document.passages() for piece in passage.pieces()]
    assert " ".join(s for piece in pieces for s in piece.sentences) == " ".join(
        document.sections[0].paragraphs
    )
    assert all(5 <= len(piece.sentences) <= 30 for piece in pieces)


@pytest.mark.parametrize("processes", [1, 2])
def test_conversion_keeps_each_passage_with_its_sentences(nlp, tmp_path, monkeypatch, processes):
    monkeypatch.setattr("spacy_coherence.research.corpora.parsed._SHARD_SIZE", 2)
    monkeypatch.setattr("spacy_coherence.research.corpora.parsed._PIECE_SIZE", 1)
    only = {"crisis_management": CORPORA["crisis_management"]}
    monkeypatch.setattr("spacy_coherence.research.corpora.parsed.CORPORA", only)
    write_posts(tmp_path / "crisis_management", range(10))
    with nlp.select_pipes(disable=["topo_fields", "entity_merger", "coherence"]):
        convert_corpora(nlp, tmp_path, tmp_path / "corpus", 3, Checkpoints(processes=processes))
    for part, count in (("train", 3), ("validation", 2)):
        docs = read_shards(tmp_path / "corpus/crisis_management" / part, nlp.vocab)
        passages = read_corpus(tmp_path, "crisis_management", part)
        assert [(d.user_data["name"], [s.text for s in d.sents]) for d in docs] == [
            (passages[index].name, passages[index].sentences) for index in range(count)
        ]

import pytest
import treebank_writer as writer
from hypothesis import given
from hypothesis import strategies as st
from samples import bracketed
from spacy.tokens import DocBin

from spacy_coherence import CoherenceError
from spacy_coherence.research.corpora.treebanks.article import Article, GoldSentence
from spacy_coherence.research.corpora.treebanks.conversion import convert_treebank
from spacy_coherence.research.corpora.treebanks.formats import read_treebank

FORMATS = {
    "export 3": writer.negra(2, 3),
    "export 4": writer.negra(2),
    "xml": writer.export_xml(2),
    "conllu": writer.conllu(2),
}


def read(folder, text, encoding="utf-8"):
    (folder / "treebank").write_bytes(text.encode(encoding))
    return list(read_treebank(folder / "treebank"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_fields(tmp_path, name, encoding):
    articles = read(tmp_path, FORMATS[name].replace("\n", "\r\n"), encoding)
    assert [article.name for article in articles] == ["T000101.1", "T000101.2"]
    first = [word.form for word in articles[1].sentences[0].words]
    expected = [line.replace("NAME", first[0]).replace("TIER", first[3]) for line in writer.FIELDS]
    assert [
        bracketed([w.form for w in s.words], s.fields) for s in articles[1].sentences
    ] == expected


@pytest.mark.parametrize("name", ["export 3", "export 4", "xml"])
def test_phrases_and_chains(tmp_path, name):
    article = read(tmp_path, FORMATS[name])[1]
    phrases = [[article.sentences[i].phrases[k] for i, k in chain] for chain in article.chains]
    assert [[(p.field, p.role, p.case) for p in chain] for chain in phrases] == [
        [("VF", "subj", "nom"), ("MF", "other", "acc"), ("MF", "subj", "nom")],
        [("MF", "obj", "acc"), ("VF", "subj", "nom"), ("MF", "subj", "nom"), ("MF", "obj", "acc")],
    ]
    assert [(p.in_pp, p.position) for p in article.sentences[2].phrases] == [
        (True, 1),
        (False, 2),
        (False, 3),
    ]


def test_a_link_to_an_absent_sentence_is_counted(tmp_path):
    articles = read(tmp_path, FORMATS["export 4"].replace("R=anaphoric.2:", "R=anaphoric.99:"))
    assert [article.skipped_links for article in articles] == [2, 0]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("export 4", "3sis\t\tHD\t\t504", "3sis\t\tHD\t\t777"),
        ("export 4", "3sis\t\tHD\t\t504", "3sis\t\tHD\t\tx"),
        ("export 4", "#EOS 1\n", "#EOS 7\n"),
        ("export 4", "SIMPX\t\t--\t\t--\t\t0", "SIMPX\t\t--\t\t--\t\t501"),
        ("xml", "</word>", "</wort>"),
        ("xml", 'xml:id="s1_2"', 'xml:id="x"'),
        ("conllu", "\tX\tVVFIN", "\tVVFIN"),
        ("conllu", "VVFIN\tNULL\t0", "VVFIN\tNULL\t77"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, name, old, new):
    text = FORMATS[name]
    line = text[: text.index(old)].count("\n") + 1
    with pytest.raises(CoherenceError, match=f"line {line}:"):
        read(tmp_path, text.replace(old, new, 1))


@given(st.sampled_from(sorted(FORMATS)), st.data())
def test_a_damaged_file_gives_articles_or_a_clear_error(tmp_path_factory, name, data):
    text = FORMATS[name]
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        inserted = data.draw(
            st.sampled_from(["", "\n", "\t", "0", "5", "501", "#", '"', "²", "-", " "])
        )
        text = text[:start] + inserted + text[start + data.draw(st.sampled_from([0, 1, 3, 60])) :]
    folder = tmp_path_factory.mktemp("fuzz")
    (folder / "treebank").write_text(text)
    try:
        summary = convert_treebank(folder / "treebank", folder / "corpus.spacy")
    except CoherenceError as error:
        assert "treebank" in str(error)
    else:
        assert "sentences" in summary


def test_conversion_drops_nothing_and_its_chains_are_used(nlp, tmp_path):
    read(tmp_path, FORMATS["xml"])
    assert "2 articles, 6 sentences, 4 chains" in convert_treebank(
        tmp_path / "treebank", tmp_path / "corpus.spacy"
    )
    doc, _ = DocBin().from_disk(tmp_path / "corpus.spacy").get_docs(nlp.vocab)
    assert (doc.user_data["name"], doc.user_data["morphology"][1], doc[1].tag_, doc[1]._.field) == (
        "T000101.1",
        "3sis",
        "VVFIN",
        "LK",
    )
    assert [span.label_ for span in doc.spans["noun_phrases"]][:2] == ["ON", "OA"]
    assert [span.text for span in doc.spans["coref_clusters_1"]][1:] == ["ihren", "sie"]
    assert sorted(len(entity.mentions) for entity in nlp(doc)._.coherence.entities) == [1, 3, 4]


def test_tiger_trees_with_mmax_chains(tmp_path):
    def sentence(words, nodes):
        terminals = "".join(
            f'<t id="{i}" word="{w.split("/")[0]}" pos="{w.split("/")[1]}"/>'
            for i, w in enumerate(words.split())
        )
        edges = {
            name: "".join('<edge label="{}" idref="{}"/>'.format(*e.split(":")) for e in n.split())
            for name, n in nodes.items()
        }
        return (
            f"<graph>{terminals}"
            + "".join(f'<nt id="{name}">{e}</nt>' for name, e in edges.items())
            + "</graph>"
        )

    markables = tmp_path / "coreference-mmax/markables"
    markables.mkdir(parents=True)
    (tmp_path / "syntax").mkdir()
    first = sentence(
        "Im/APPRART alten/ADJA Haus/NN wohnt/VVFIN Anna/NE ./$.",
        {"s": "MO:p HD:3 SB:4", "p": "AC:0 NK:1 NK:2"},
    )
    second = sentence("Sie/PPER liebt/VVFIN es/PPER", {"s": "SB:0 HD:1 OA:2"})
    (tmp_path / "syntax/a.xml").write_text(f"<corpus>{first}{second}</corpus>")
    levels = {
        "primmark": '<m id="1" span="word_1..word_3"/><m id="2" span="word_7" anaphor_antecedent="secmark:1"/>'
        '<m id="3" span="word_9" anaphor_antecedent="1"/>',
        "secmark": '<m id="1" span="word_5" anaphor_antecedent="empty"/>',
        "groups": "",
    }
    for level, content in levels.items():
        (markables / f"a_{level}_level.xml").write_text(f"<markables>{content}</markables>")
    (article,) = read_treebank(tmp_path)
    opening = article.sentences[0]
    assert (
        bracketed([w.form for w in opening.words], opening.fields)
        == "[VF Im alten Haus] [LK wohnt] [MF Anna] ."
    )
    assert [
        [article.sentences[i].phrases[k].label for i, k in chain] for chain in article.chains
    ] == [["Haus", "es"], ["Anna", "Sie"]]
    assert [(p.in_pp, p.role) for p in opening.phrases] == [(True, "other"), (False, "subj")]


def test_chains_follow_their_sentences_when_the_headline_goes():
    sentences = [GoldSentence([], [], [], [str(n)], is_headline=n == 0) for n in range(3)]
    chains = [[(0, 0), (1, 1), (2, 0)], [(0, 1), (2, 1)]]
    body = Article("a", sentences, chains).without_headlines()
    assert (body.sentences, body.chains) == (sentences[1:], [[(0, 1), (1, 0)]])

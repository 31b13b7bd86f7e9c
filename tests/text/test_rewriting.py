import random
import re

import pytest
from markdown_it import MarkdownIt
from pylatexenc.latexwalker import LatexWalker

from spacy_coherence.pipeline.results.suggestion import apply_edits
from spacy_coherence.text.plain import read_text
from spacy_coherence.text.rewriting import Rewriter, edit_for
from spacy_coherence.text.tidy import Tidied

TEX = "\\section{Hof}\n"


def changed(text, old, new):
    """The text in which the words that read as `old` were replaced, or None."""
    tidied = Tidied(text)
    first = tidied.text.rindex(old)
    start, end = tidied.backwards([first])[0], tidied.ends_backwards([first + len(old)])[0]
    written = Rewriter(tidied).replacement(int(start), int(end), new)
    return None if written is None else apply_edits(text, [edit_for(text, start, end, written)])


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("Der [Esel](a.html) rief.", "Der Esel", "Ein Esel", "Ein [Esel](a.html) rief."),
        ("Der **Esel** rief.", "Der Esel", "Ein Esel", "Ein **Esel** rief."),
        (
            "**Der** alte *Esel* rief.",
            "Der alte Esel",
            "Ein alter Esel",
            "**Ein** alter *Esel* rief.",
        ),
        ("> Da rief der\n> Esel laut.", "der Esel", "ein Esel", "> Da rief ein\n> Esel laut."),
        (
            "Der Esel[^1] im Stall rief.",
            "Der Esel im",
            "Ein Esel im",
            "Ein Esel[^1] im Stall rief.",
        ),
        (
            "Die Web Nutzer*innen lesen.",
            "Web Nutzerinnen",
            "Web-Nutzerinnen",
            "Die Web-Nutzer*innen lesen.",
        ),
        ("Die Brü\xadcke steht.", "Brücke", "Brücken", "Die Brü\xadcken steht."),
        ("Die App-Nutzer:innen.", "App-Nutzerinnen", "Appnutzerinnen", "Die Appnutzer:innen."),
        (
            TEX + "Die App Nutzer*innen.",
            "App Nutzerinnen",
            "Appnutzerinnen",
            TEX + "Die Appnutzer*innen.",
        ),
        ("Das *Web* Portal lädt.", "Web Portal", "Webportal", None),
        ("Der `esel` rief.", "Der X", "Ein Y", None),
        ("Er rief.", "Er", "XBFG", None),
        (TEX + "Der \\emph{Esel} rief.", "Der Esel", "Ein Esel", TEX + "Ein \\emph{Esel} rief."),
        (TEX + "Der~Esel rief.", "Der Esel", "Ein Esel", TEX + "Ein~Esel rief."),
        (TEX + 'Er f"ahrt.', "fährt", "grüßt", TEX + 'Er gr"u"st.'),
        (TEX + 'Er f\\"ahrt.', "fährt", "grüßt", TEX + 'Er gr\\"u\\ss{}t.'),
        (TEX + 'Er f\\"{a}hrt.', "fährt", "fuhr", TEX + "Er fuhr."),
        (TEX + '{\\"U}ber Nacht.', "Über", "Für", TEX + 'F{\\"u}r Nacht.'),
        (TEX + "Das hei\\ss t es.", "heißt", "war", TEX + "Das war es."),
        (TEX + 'Er lief "uber Gras.', "lief", "läuft", TEX + 'Er l"auft "uber Gras.'),
        (TEX + "Er lief über Gras.", "lief", "läuft", TEX + "Er läuft über Gras."),
        (TEX + "Er lief.", "Er", "Meier & Co", None),
    ],
)
def test_a_replacement_is_written_among_the_markup(text, old, new, expected):
    assert changed(text, old, new) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Es schneit. **Es taut.** Gut so.",
        "Es schneit. [Es taut.](a.html) Gut so.",
        "**Es schneit. Es** taut. Gut so.",
        "Es schneit.\n\n- Es taut.\n- Gut so.",
        "1. Es schneit.\n2. Es taut.\n3. Gut so.",
        "1. Es schneit.\n2. Es taut.\n   Gut so.",
        "Es schneit.\n\n> Es taut.\n\nGut so.",
        "Es schneit. Es taut.[^1] Gut so.",
        "Es schneit. Es taut. [2] Gut so.",
        "Es schneit. Es taut[^1]. Gut so.",
        "Es schneit. (Es taut.) Gut so.",
        TEX + "Es schneit. \\emph{Es taut.} Gut so.",
        TEX + "Es schneit. Es taut.\\footnote{Im Tal.} Gut so.",
        TEX + "Es schneit. Es taut \\cite{a}. Gut so.",
        TEX + "Es schneit. Es taut.\n\\cite{a}\nGut so.",
        TEX + "Es schneit. Es % wirklich?\ntaut. Gut so.",
        TEX + "\\begin{itemize}\n\\item\nEs taut.\n\\end{itemize}",
    ],
)
def test_no_deletion_leaves_markup_empty_or_astray(text):
    assert changed(text, "Es taut.", "") is None


def test_no_deletion_leaves_a_bracket_open():
    assert changed("Es schneit. (Es friert. Es taut.) Gut so.", "Es taut.)", "") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Es schneit.** Es taut. *Gut* so.", "**Es schneit.** *Gut* so."),
        ("Es schneit. Es *taut*. Gut so.", "Es schneit. Gut so."),
        ("- Es schneit. Es taut.\n- Gut so.", "- Es schneit.\n- Gut so."),
        ("# Wetter\n\nEs taut.\n\n# Wege\n\nGut so.", "# Wetter\n\n# Wege\n\nGut so."),
        (TEX + "Es schneit.\nEs \\emph{taut}.\nGut so.", TEX + "Es schneit.\nGut so."),
    ],
)
def test_a_sentence_that_is_whole_by_itself_is_deleted(text, expected):
    assert changed(text, "Es taut.", "") == expected


WORDS = ["alte", "Esel", "trägt", "Säcke", "zur", "Mühle"]
KEYS = ["[[Web-Client]]", "[[Web-Client|ihn]]", "[Web-Client][]", "[Web-Client]", "docs/Web-Client/index.html", "src/Web-Client", "Web-Client.exe", "alt_Web-Client", "Web-Client@example.org"]  # fmt: skip
LATEX_KEYS = ["\\Acl{Web-Client}", "\\includesvg[width=2cm]{Web-Client}", "\\fach{Web-Client}"]
MARKDOWN = [
    "[[{}]]",
    "[{}][]",
    "**{}**",
    "*{}*",
    "[{}](a.html)",
    "{}[^1]",
    "{} [@key]",
    "$x$ {}",
    "`a_b` {}",
]
LATEX = ["\\emph{{{}}}", "{{\\bf {}}}", "\\enquote{{{}}}", "{}\\footnote{{So.}}", "{}~\\cite{{a}}"]


def random_text(rng, is_latex):
    paragraphs = []
    for _ in range(2):
        sentences = [["Der", *rng.sample(WORDS, 3), "Korn."] for _ in range(rng.randint(1, 3))]
        words = [word for sentence in sentences for word in sentence]
        cuts = sorted(rng.sample(range(len(words) + 1), 4))
        for start, end in (cuts[2:], cuts[:2]):
            mark = rng.choice(LATEX if is_latex else MARKDOWN)
            words[start:end] = [mark.format(" ".join(words[start:end]))]
        frames = ["{}", "\\begin{{itemize}}\n\\item {}\n\\end{{itemize}}"]
        paragraphs.append(
            rng.choice(frames if is_latex else ["{}", "- {}", "> {}"]).format(" ".join(words))
        )
    return TEX * is_latex + "\n\n".join(paragraphs)


def structure(text, is_latex):
    """The notes, and the elements as another parser sees them. It fails where one is broken."""
    notes = re.findall(r"\[\^1\]|\[@key\]|\\cite|\\footnote|\\item \S|^[->] \S", text, re.MULTILINE)
    if is_latex:
        LatexWalker(text, tolerant_parsing=False).get_latex_nodes()
        assert "{}" not in text and "{\\bf }" not in text
        return [note[:5] for note in notes], 0
    page = MarkdownIt().render(text)
    assert "></a>" not in page
    return [note[0] for note in notes], len(re.findall(r"\*|\]\(", page))


@pytest.mark.parametrize(
    ("text", "is_key"),
    [
        *((f"Wir nutzen {place} oft.", True) for place in KEYS),
        *((f"{TEX}Wir nutzen {place} oft.", True) for place in LATEX_KEYS),
        ("Siehe [oben](#der-web-client).\n\n# Der Web-Client", True),
        ("Siehe [oben](#anderes).\n\n# Der Web-Client", False),
        ("Wir nutzen [Web-Client](a.html) oft.", False),
        ("Wir nutzen [Web-Client][a] oft.", False),
        ("Wir nutzen _Web-Client_ oft.", False),
        ("Wir nutzen den Web-Client.Er ist neu.", False),
        (TEX + "Wir nutzen \\emph{Web-Client} oft.", False),
        (TEX + "Wir nutzen \\neu{den Web-Client sehr} oft.", False),
    ],
)
def test_no_edit_changes_what_something_is_looked_up_by(text, is_key):
    start = text.rindex("Web-Client")
    written = Rewriter(Tidied(text)).replacement(start, start + 10, "Webclient")
    assert written == (None if is_key else "Webclient")


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Aber > heißt größer.", "Aber", ""),
        ("Doch # ist ein Zeichen.", "Doch", ""),
        ("Er kam.", "Er", "- Sie"),
        ("Er kam.", "Er", "*Sie*"),
    ],
)
def test_no_edit_makes_markup_of_words(text, old, new):
    assert changed(text, old, new) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Es schneit.Es taut. Gut so.", "Es schneit. Gut so."),
        ("Es schneit. Es taut.Gut so.", "Es schneit. Gut so."),
        ("Es schneit. „Es taut. Gut so.“", "Es schneit. „Gut so.“"),
    ],
)
def test_a_deletion_leaves_the_only_space(text, expected):
    start = text.index("Es taut.")
    assert apply_edits(text, [edit_for(text, start, start + 8, "")]) == expected


@pytest.mark.parametrize("is_latex", [False, True])
def test_any_edit_reads_as_meant_and_keeps_the_markup(is_latex):
    rng, made = random.Random(0), {"deleted": 0, "replaced": 0}
    for _ in range(120):
        text = random_text(rng, is_latex)
        tidied, before = Tidied(text), structure(text, is_latex)
        if before[1]:
            continue  # the marks were put where Markdown does not take them
        sentence = rng.choice(read_text(text).sentences)
        words = list(re.finditer(r"\w+", tidied.text))[is_latex:]
        first, last = (words[i] for i in sorted(rng.sample(range(4), 2)))
        old = tidied.text[first.start() : last.end()]
        start, end = tidied.backwards([first.start()])[0], tidied.ends_backwards([last.end()])[0]
        news = [f"Ein{old[len(first[0]) :]}n", old.replace(" ", "-", 1), first[0], ""]
        for a, b, new in [(*sentence[:2], ""), *((int(start), int(end), new) for new in news)]:
            if (written := Rewriter(tidied).replacement(a, b, new)) is None:
                continue
            made["replaced" if new else "deleted"] += 1
            result = apply_edits(text, [edit_for(text, a, b, written)])
            meant = tidied.between(0, a) + new + tidied.between(b, len(text))
            assert structure(result, is_latex) == before, (text, result)
            keys = [re.findall(r"\[\[.*?\]\]|\[[^\]\[]*\]\[\]", t) for t in (text, result)]
            assert keys[0] == keys[1] if new else set(keys[1]) <= set(keys[0]), (text, result)
            assert re.sub(r"\s", "", Tidied(result).text) == re.sub(r"\s", "", meant), (
                text,
                result,
            )
    assert min(made.values()) > 20

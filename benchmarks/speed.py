"""The CPU time of every way in, each beside a yardstick. From the project's root, on Linux:

    spacy project run fetch
    python benchmarks/speed.py [PART ...] [--quick] [--assets assets]

Without a part it prints the table of docs/results/speed.md: order, pipelines, report, editor,
reader, split. `--quick` takes half of the texts. `reader` needs the extra `proofread`, and
`split` the extra `trf`, with which it downloads the peer's model.

routes, formats and commands time the rest at two sizes. They need pandoc and GNU time.
"""

import argparse
import compileall
import random
import re
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from statistics import mean, median

import pandas
import psutil
import pypdf
import spacy
from fastapi.testclient import TestClient
from pypdf.generic import DictionaryObject, NameObject, StreamObject
from spacy.language import Language

import spacy_coherence
from spacy_coherence.app.batch.chunks import chunks_of
from spacy_coherence.app.batch.local import score_records
from spacy_coherence.app.service.app import create_app
from spacy_coherence.formats.records import Record, read_records
from spacy_coherence.formats.report.page import page_of
from spacy_coherence.research.corpora.catalogue import read_corpus
from spacy_coherence.text.tidy import Tidied

BASE = "de_core_news_md"
PEER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SIZES = (2_000, 20_000)  # words
COMMANDS = ("score", "check", "report", "annotate", "split --model de_fast")
# The French has the identifier of languages loaded too.
WARM_UP = "Die Stadt baut ein Bad. Es kostet viel.\n\nLa ville construit une piscine très chère."

Row = tuple[object, ...]


class News:
    """Hands out each of 10kGNAD's test articles once, so that no cache has seen it."""

    def __init__(self, assets: Path, rounds: int) -> None:
        self._articles = (passage.sentences for passage in read_corpus(assets, "10kgnad", "test"))
        self.rounds = range(rounds)

    def articles(self, count: int, sentences: int | None = None) -> list[str]:
        return [" ".join(next(self._articles)[:sentences]) for _ in range(count)]

    def sentences(self) -> Iterator[str]:
        return (sentence for article in self._articles for sentence in article)

    def text(self, words: int) -> str:
        """With a paragraph for every four sentences."""
        parts: list[str] = []
        for sentence in self.sentences():
            parts.append(sentence + (" " if len(parts) % 4 < 3 else "\n\n"))
            if (words := words - len(sentence.split())) <= 0:
                break
        return "".join(parts)


def seconds(action: Callable[..., object], *arguments: object) -> float:
    """An iterator is run to its end."""
    start = time.process_time()
    if isinstance(result := action(*arguments), Iterator):
        deque(result, 0)
    return time.process_time() - start


def ratio(name: str, pairs: list[tuple[float, float]], count: int = 1) -> Row:
    """Each pair has our time and the yardstick's, for `count` items."""
    ours, theirs = (1000 * mean(times) / count for times in zip(*pairs, strict=True))
    return name, f"{ours / theirs:.2f}", f"{ours:.1f} ms", f"{theirs:.1f} ms"


@cache
def pipeline(name: str, **options: bool) -> Language:
    config = {"coherence": options} if options else {}
    nlp = spacy.load(name) if name == BASE else spacy_coherence.load(name, config=config)
    nlp(WARM_UP)
    return nlp


def against_bare(name: str, nlp: Language, news: News, size: int) -> Row:
    """The first batch is not timed: it brings the commonest words."""
    batches = [news.articles(size) for _ in range(2 * len(news.rounds) + 1)]
    pairs = [(seconds(nlp.pipe, b), seconds(pipeline(BASE).pipe, b)) for b in batches]
    return ratio(f"{name}, against bare", pairs[1:], size)


def order(news: News) -> Iterator[Row]:
    """It comes first, since a process knows only its highest peak of memory."""
    nlp, before = pipeline("de"), psutil.Process().memory_info().rss

    def time_for(n: int) -> float:
        return seconds(spacy_coherence.order, nlp, list(islice(news.sentences(), n)))

    pairs = [(time_for(300), mean(map(time_for, [30] * 4))) for _ in news.rounds]
    yield ratio("`order` on 300 sentences, against 30", pairs)
    growth = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 - before / 1024**2
    yield "The memory that it adds", "", f"{growth:.0f} MB", ""


def pipelines(news: News) -> Iterator[Row]:
    yield against_bare("`load()`", pipeline("de"), news, 32)
    yield against_bare("`load()` without checks", pipeline("de", checks=False), news, 32)
    yield against_bare("`de_fast`", pipeline("de_fast"), news, 32)
    texts = news.articles(40 * len(news.rounds), sentences=2)
    pairs = [(seconds(pipeline("de"), text), seconds(pipeline(BASE), text)) for text in texts]
    yield ratio("One call on two sentences, against bare", pairs)


def report(news: News) -> Iterator[Row]:
    def times(text: str) -> tuple[float, float]:
        start = time.process_time()
        doc = pipeline("de")(text)
        analysis = time.process_time() - start
        return analysis + seconds(page_of, doc._.coherence), analysis

    times(news.text(200))
    pairs = [times(news.text(2000)) for _ in range(2 * len(news.rounds))]
    yield ratio("`report` on 2,000 words, against `nlp(text)`", pairs)


def poster(model: str) -> Callable[..., float]:
    """The time of a request to the server's application, which runs in this process."""
    client = TestClient(create_app(pipeline(model)), "http://localhost")
    return lambda route, **body: seconds(lambda: client.post(route, json=body).raise_for_status())


def editor(news: News, model: str = "de") -> Iterator[Row]:
    post, rng = poster(model), random.Random(0)

    def median_edit(text: str) -> float:
        """Each puts a word in at a random place, and every fourth a sentence."""
        post("/editor/review", text=text)
        times = []
        for number in range(5 * len(news.rounds)):
            gap, new = (" ", "auch ") if number % 4 else (r"\. ", f"Das gilt für {number} Fälle. ")
            place = rng.choice([match.end() for match in re.finditer(gap, text)])
            text = text[:place] + new + text[place:]
            times.append(post("/editor/review", text=text))
        return median(times)

    pair = median_edit(news.text(5000)), median_edit(news.text(400))
    yield ratio(f"An edit with `{model}` at 5,000 words, against one at 400", [pair])


def reader(news: News) -> Iterator[Row]:
    yield against_bare("`de_trf`", pipeline("de_trf"), news, 4)
    yield from editor(news, "de_trf")


def split(news: News) -> Iterator[Row]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer, model = AutoTokenizer.from_pretrained(PEER), AutoModel.from_pretrained(PEER)

    def embed(text: str) -> None:
        """Nearly all that an embedding splitter does: each sentence with its two neighbours."""
        sentences = re.split(r"(?<=[.?!])\s+", text)
        windows = [" ".join(sentences[max(i - 1, 0) : i + 2]) for i in range(len(sentences))]
        for batch in spacy.util.minibatch(sorted(windows, key=len), 32):
            pieces = tokenizer(batch, padding=True, truncation=True, max_length=128)
            with torch.inference_mode():
                model(**pieces.convert_to_tensors("pt"))

    def cut(text: str) -> Iterator:
        view = partial(chunks_of, max_words=200, max_chars=None)
        return score_records([Record("", text=text)], "de_fast", view=view, checks=False)

    texts = [WARM_UP, *(news.text(2000) for _ in news.rounds)]
    pairs = [(seconds(cut, text), seconds(embed, text)) for text in texts]
    yield ratio("`split --model de_fast` on 2,000 words, against MiniLM", pairs[1:])


def routes(news: News) -> Iterator[Row]:
    post = poster("de")
    client = TestClient(create_app(pipeline("de")), "http://localhost")

    def check(text: str) -> None:
        client.post("/v2/check", data={"text": text, "language": "de-DE"}).raise_for_status()

    for route in ("/score", "/suggestions", "/v2/check"):
        ask = partial(seconds, check) if "v2" in route else lambda t, r=route: post(r, text=t)
        small, large = (ask(news.text(words)) for words in (400, 4000))
        yield ratio(f"`{route}` on 4,000 words, against 400", [(large, small)])
    small, large = (post("/order", sentences=[*islice(news.sentences(), n)]) for n in (10, 100))
    yield ratio("`/order` on 100 sentences, against 10", [(large, small)])


def write_pdf(path: Path, text: str) -> None:
    font = {"/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    writer = pypdf.PdfWriter()
    lines = [line for part in text.split("\n") for line in textwrap.wrap(part, 90) or [""]]
    for page_lines in spacy.util.minibatch(lines, 50):
        shown = (f"<{line.encode('cp1252', 'replace').hex()}> '" for line in page_lines)
        page, content = writer.add_blank_page(595, 842), StreamObject()
        content.set_data(f"BT /F 10 Tf 14 TL 60 790 Td {' '.join(shown)} ET".encode())
        page.replace_contents(content)
        own = DictionaryObject({NameObject(key): NameObject(name) for key, name in font.items()})
        page["/Resources"][NameObject("/Font")] = DictionaryObject({NameObject("/F"): own})
    writer.write(path)


def write(path: Path, text: str) -> Path:
    """A table has a row for each paragraph."""
    table = pandas.DataFrame({"text": text.strip().split("\n\n")})
    match path.suffix:
        case ".md":
            path.write_text(text, "utf-8")
        case ".pdf":
            write_pdf(path, text)
        case ".jsonl":
            table.to_json(path, orient="records", lines=True)
        case ".csv":
            table.to_csv(path)
        case ".parquet":
            table.to_parquet(path)
        case ".xlsx":
            table.to_excel(path, index=False)
        case _:
            subprocess.run(
                ["pandoc", "-f", "commonmark", "-o", path], input=text.encode(), check=True
            )
    return path


def formats(news: News) -> Iterator[Row]:
    """From the file to its tidy sentences."""

    def read(path: Path) -> None:
        for record in read_records([path]):
            assert not record.error, record.error
            Tidied(record.text)

    with tempfile.TemporaryDirectory() as folder:
        texts = [WARM_UP, *map(news.text, SIZES)]
        for suffix in (
            "md",
            "tex",
            "html",
            "docx",
            "odt",
            "pdf",
            "csv",
            "jsonl",
            "parquet",
            "xlsx",
        ):
            _, small, large = (seconds(read, write(Path(folder, f"a.{suffix}"), t)) for t in texts)
            yield ratio(f"Reading `.{suffix}` of 20,000 words, against 2,000", [(large, small)])


def in_new_process(*arguments: object) -> tuple[float, str]:
    """Its CPU time and its peak of memory. Status 1 is that of a finding."""
    # `time` starts it, since a child of this process would begin with this one's peak.
    command = ["time", "--quiet", "--format=%U %S %M", sys.executable, *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0 or (run.returncode == 1 and "check" in arguments), run.stderr
    user, system, peak = map(float, run.stderr.split()[-3:])
    return user + system, f"{peak / 1024:.0f} MB"


def commands(news: News) -> Iterator[Row]:
    compileall.compile_dir(spacy_coherence.__path__[0], quiet=1)  # as an installation does
    ours = "-m", "spacy_coherence"
    bare = "-c", f"import spacy, sys; spacy.load({BASE!r})(open(sys.argv[1]).read())"
    with tempfile.TemporaryDirectory() as folder:
        files = [write(Path(folder, f"{words}.md"), news.text(words)) for words in SIZES]
        for name, *arguments in (
            ("Bare, in a script", *bare),
            *((f"`{command}`", *ours, *command.split()) for command in COMMANDS),
        ):
            (small, least), (large, most) = (in_new_process(*arguments, file) for file in files)
            yield (
                f"{name} on 20,000 words, against 2,000",
                f"{large / small:.2f}",
                f"{large:.1f} s, {most}",
                f"{small:.1f} s, {least}",
            )
    pair = in_new_process(*ours, "--help")[0], in_new_process("-c", "import spacy")[0]
    yield ratio("`--help`, against `import spacy`", [pair])


TABLE = (order, pipelines, report, editor, reader, split)
PARTS = {part.__name__: part for part in (*TABLE, routes, formats, commands)}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=[part.__name__ for part in TABLE])
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--assets", type=Path, default=Path("assets"))
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"There is no part {unknown.pop()}.")
    news = News(options.assets, 1 if options.quick else 2)
    print("| CPU time | Ratio | Measured | Yardstick |\n|---|---|---|---|")
    for name in (name for name in PARTS if name in options.parts):
        for row in PARTS[name](news):
            print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()

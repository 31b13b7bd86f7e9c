"""Whether Word files get back all that they had, after random moves and edits.

    python benchmarks/word_saving.py [--rounds N] FILE.docx...

Each round moves a sentence, moves a paragraph, and mixes five edits with two moves, the last also
with tracking on. LibreOffice (`soffice`) then opens each file's last result of either sort.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from spacy_coherence.formats.documents.word_edits import UnplacedEdits, edited_word
from spacy_coherence.formats.records import read_document

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import word_losses as word


def trials(text: str, rng: random.Random) -> dict[str, tuple[str, str]]:
    """For each kind, the new text and the words that it lacks."""
    mixed, removed = word.moved_paragraph(word.moved_sentence(text, rng), rng), ""
    for _ in range(5):
        mixed, gone = word.reworded(mixed, rng)
        removed += gone
    return {
        "sentence": (word.moved_sentence(text, rng), ""),
        "paragraph": (word.moved_paragraph(text, rng), ""),
        "mixed": (mixed, removed),
        "tracked": (mixed, removed),
    }


def faults(kind: str, original: bytes, edited: bytes, removed: str) -> list:
    found = word.losses(original, edited, removed, kind == "tracked")
    if parts := {"sentence": word.sentences, "paragraph": word.paragraphs}.get(kind):
        lost = Counter(parts(word.body(original))) - Counter(parts(word.body(edited)))
        found += [f"a changed {kind}"] * len(lost)
    return found


def main(files: list[Path], rounds: int, folder: Path) -> None:
    outcomes, seconds = Counter[tuple[str, str]](), []
    for number, file in enumerate(files):
        data = file.read_bytes()
        text, tracked = (
            read_document(file.name, data).text,
            word.with_settings(data, "<w:trackRevisions/>"),
        )
        for seed in range(rounds):
            for kind, (new, removed) in trials(text, random.Random(seed)).items():
                original, start = tracked if kind == "tracked" else data, time.process_time()
                try:
                    edited = edited_word(original, new)
                except UnplacedEdits as refusal:
                    outcomes[kind, f"refused ({refusal.code})"] += 1
                    print(file, seed, kind, refusal)
                    continue
                seconds.append(time.process_time() - start)
                if found := faults(kind, original, edited, removed):
                    print(file, seed, kind, str(found)[:300])
                outcomes[kind, "harmed" if found else "whole"] += 1
                (folder / f"{number}-{kind == 'tracked'}.docx").write_bytes(edited)
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"{kind:10} {outcome:22} {count}")
    print(f"Saving took {sum(seconds) / len(seconds):.2f} s, and at most {max(seconds):.2f} s.")
    results = sorted(folder.glob("*.docx"))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "txt", "--outdir", folder]
    subprocess.run([*command, *results], check=True, capture_output=True)
    print(f"LibreOffice opened {len(list(folder.glob('*.txt')))} of {len(results)} results.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        main(options.files, options.rounds, Path(name))

"""What the checks say on forty model-written texts, each sound and with one fault.

python benchmarks/everyday.py [--proofread]
"""

import re
import sys
from pathlib import Path

import spacy_coherence

CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")


def main() -> None:
    nlp = spacy_coherence.load(proofread="--proofread" in sys.argv)
    _, *blocks = Path(__file__).with_suffix(".txt").read_text("utf-8").strip().split("\n\n")
    found = alarmed = rearranged = 0
    for block in blocks:
        heading, text = block.split("\n")
        sound, faulty = (nlp(CHOICE.sub(side, text))._.coherence for side in (r"\1", r"\2"))
        start, fault = next((match.start(), match[2]) for match in CHOICE.finditer(text))
        is_found = any(
            f.code == heading.split()[1] and start - 20 < f.span.start_char <= start + len(fault)
            for f in faulty.findings
        )
        found, alarmed = found + is_found, alarmed + bool(sound.findings)
        suggestions = sound.suggestions()
        rearranged += bool(suggestions)
        print(f"{heading}: {'found' if is_found else 'MISSED'} ({fault.strip()[:40]})")
        for version, result in (("sound", sound), ("faulty", faulty)):
            for finding in result.findings:
                print(f"  {version}: {finding.code} {finding.confidence:.2f} {finding.message}")
        for suggestion in suggestions:
            print(f"  sound: {suggestion.message}")
    print(f"Of {len(blocks)}: {found} faults found;", end=" ")
    print(f"{alarmed} sound texts with a finding, and {rearranged} with a suggestion.")


if __name__ == "__main__":
    main()

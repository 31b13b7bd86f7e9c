"""Texts whose faults stand in square brackets, and what one check finds in them."""

import re

from faulty import selecting

from spacy_coherence.findings.registry import CHECKS


def unmarked(text):
    return re.sub(r"[\[\]]", "", text)


def found(nlp, code, text, **choice):
    with selecting(nlp, ignore=CHECKS.keys() - {code}, **choice):
        return nlp(unmarked(text))._.coherence.findings


def marked(text, findings):
    """The text with brackets around all the places of the findings."""
    text = unmarked(text)
    spans = [place.span for finding in findings for place in (finding, *finding.also)]
    for span in sorted(spans, key=lambda span: -span.start_char):
        text = f"{text[: span.start_char]}[{span.text}]{text[span.end_char :]}"
    return text

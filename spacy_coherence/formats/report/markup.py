"""Sentences as HTML, with nested fields, underlined findings and mentions tied to entities."""

from collections import defaultdict
from collections.abc import Iterator

from markupsafe import Markup, escape

from ...pipeline.results.coherence import Coherence
from ...pipeline.results.finding import Finding
from ...text.rewriting import Rewriter


def marked_sentences(result: Coherence, rewriter: Rewriter) -> Iterator[Markup]:
    doc = result.doc
    opening: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    for field in doc.spans.get(result._record["fields_key"], ()):
        opening[field.start].append((field.end, field.label_))
    # Mentions may cross fields, so each token names its entities in the place of nested tags.
    entities: defaultdict[int, list[int]] = defaultdict(list)
    mentions = [
        (mention.span, entity.index) for entity in result.entities for mention in entity.mentions
    ]
    for span, number in sorted(mentions, key=lambda pair: -len(pair[0])):
        for index in range(span.start, span.end):
            entities[index].append(number)
    faults = {
        token.i: finding
        for finding in result.findings
        for span in (finding.span, *(place.span for place in finding.also))
        for token in span
    }
    for sentence in result.sentences:
        parts: list[str] = []
        ends: list[int] = []
        for token in sentence:
            for end, label in sorted(opening.get(token.i, ()), key=lambda field: -field[0]):
                ends.append(min(end, ends[-1] if ends else sentence.end))
                parts.append(Markup('<span class="field" data-label="{}">').format(label))
            own = " ".join(map(str, entities.get(token.i, ())))
            text = rewriter.printed(token.idx, token.idx + len(token))
            word = Markup('<span data-e="{}">{}</span>').format(own, text) if own else None
            fault = faults.get(token.i)
            parts.append(_underlined(word or escape(text), fault))
            while ends and ends[-1] == token.i + 1:
                ends.pop()
                parts.append(Markup("</span>"))
            if token.whitespace_ and token.i + 1 < sentence.end:
                parts.append(_underlined(" ", fault if faults.get(token.i + 1) is fault else None))
        yield Markup("").join(parts)


def _underlined(content: str, finding: Finding | None) -> str:
    if finding is None:
        return content
    return Markup('<u class="fault" title="{}">{}</u>').format(finding.message, content)

"""Sentences as HTML, with nested fields and with mentions tied to their entities."""

from collections import defaultdict
from collections.abc import Iterator

from markupsafe import Markup, escape

from ..results.coherence import Coherence


def marked_sentences(result: Coherence) -> Iterator[Markup]:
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
    for sentence in result.sentences:
        parts: list[str] = []
        ends: list[int] = []
        for token in sentence:
            for end, label in sorted(opening.get(token.i, ()), key=lambda field: -field[0]):
                ends.append(min(end, ends[-1] if ends else sentence.end))
                parts.append(Markup('<span class="field" data-label="{}">').format(label))
            own = " ".join(map(str, entities.get(token.i, ())))
            parts.append(
                Markup('<span data-e="{}">{}</span>').format(own, token.text)
                if own
                else escape(token.text)
            )
            while ends and ends[-1] == token.i + 1:
                ends.pop()
                parts.append(Markup("</span>"))
            parts.append(token.whitespace_ if token.i + 1 < sentence.end else "")
        yield Markup("").join(parts)

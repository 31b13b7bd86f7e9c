"""Findings as `check` gives them: rows of JSON, lines for a terminal, and comments for Word."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ...formats.places import Places
from ...formats.record import Note, note_title

if TYPE_CHECKING:
    from ...formats.documents.word_comments import Comment
    from ...pipeline.results.coherence import Coherence

Row = dict[str, Any]

_LONGEST_QUOTE = 60
_CONTEXT = 90  # characters of a sentence, on each side of the words
_MANY = 3
_MOST_PLACES = 5


def rows_of(result: "Coherence", places: Places, note: Note | None = None) -> Iterator[Row]:
    """The result may be that of a `note`, whose findings stand where it hangs."""
    text, findings = result.doc.text, result.findings
    sentences = [(span.start_char, span.end_char) for span in result.sentences]

    def row(plain: Row) -> Row:
        start, end = plain["start"], plain["end"]
        found = {**places.of(note.offset if note else start), "text": text[start:end], **plain}
        found |= {"note": note.name, "anchor": note.offset} if note else {}
        if "heading" in found:
            index = bisect_right(sentences, (start, len(text))) - 1
            first, last = sentences[index] if index >= 0 else (start, end)
            found["sentence"] = _excerpt(text, (first, max(last, end)), start)
        return found | ({"also": list(map(row, plain["also"]))} if "also" in plain else {})

    return map(row, result.to_dict()["findings"] if findings else ())


def only_in(row: Row, files: set[str]) -> list[Row]:
    """The finding at those of its places that lie in these files, if any does."""
    places = [place for place in (row, *row.get("also", ())) if place["file"] in files]
    bare = {key: value for key, value in (row | (places or [row])[0]).items() if key != "also"}
    return [bare | ({"also": places[1:]} if places[1:] else {})] if places else []


def lines_for(rows: list[Row]) -> Iterator[str]:
    """The same finding many times over is shown once, with its count."""
    alike: defaultdict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        alike[row["code"], row["message"], _change(row)].append(row)
    for row in rows:
        same = alike[row["code"], row["message"], _change(row)]
        if len(same) < _MANY:
            same = [row]
        elif row is not same[0]:
            continue
        yield f"{where(row)}: {row['code']} {row['message']} {_change(row)}"
        if "sentence" in row:
            yield f"    {row['sentence']}"
        others = [place for each in same for place in (each, *each.get("also", ()))][1:]
        if others:
            names = list(dict.fromkeys(where(place, row["file"]) for place in others))
            more = "; …" * (len(names) > _MOST_PLACES)
            yield f"    {len(others) + 1} times, also: {'; '.join(names[:_MOST_PLACES])}{more}"


def where(place: Row, known_file: str | None = None) -> str:
    parts = [place["file"]] * (place["file"] != known_file)
    if "heading" not in place:
        return ":".join([*parts, str(place["line"]), str(place["column"])])
    if place["page"] is not None:
        return ", ".join([*parts, f"page {place['page']}"])
    heading = place["heading"] and _shortened(place["heading"])
    parts.append(f'under "{heading}"' if heading else "at the start")
    return ", ".join([*parts, place["note"]] if "note" in place else parts)


def comments_for(rows: list[Row], result: "Coherence") -> Iterator["Comment"]:
    from ...findings.registry import CHECKS
    from ...formats.documents.word_comments import Comment
    from ...formats.report.wording import language_of, words_in

    language = language_of(result)
    wording = words_in(language)
    for row in rows:
        title = f"{CHECKS[row['code']].title(language)} ({row['code']})"
        for place in (row, *row.get("also", ())):
            fixes = [
                wording["quoted"].format(fix) if fix else wording["delete"]
                for fix in place["replacements"]
            ]
            change = [f"{wording['replacement']}: {' | '.join(fixes)}"] * bool(fixes)
            lines = [title, *[row["message"]] * (place is row or not fixes), *change]
            start, end = place["start"], place["end"]
            if "note" in place:
                start = end = place["anchor"]
                lines.insert(0, f"{note_title(place['note'], language)}: {place['sentence']}")
            yield Comment(start, end, "\n".join(lines))
    for warning in result.warnings:
        if warning.code == "unread_part" and warning.span is not None:
            yield Comment(warning.span.start_char, warning.span.end_char, warning.message)


def remarks_on(rows: Iterable[Row], result: "Coherence") -> list[str]:
    """The findings of a result's notes, for its page."""
    from ...formats.report.wording import language_of

    language = language_of(result)
    return [f"{note_title(r['note'], language)}: {r['message']} ({r['sentence']})" for r in rows]


def _change(row: Row) -> str:
    fixes = " | ".join(f'"{" ".join(fix.splitlines())}"' for fix in row["replacements"])
    return f'["{_shortened(row["text"])}"{" -> " * bool(fixes)}{fixes}]'


def _shortened(text: str) -> str:
    words = " ".join(text.split())
    return words if len(words) <= _LONGEST_QUOTE else f"{words[: _LONGEST_QUOTE - 1]}…"


def _excerpt(text: str, sentence: tuple[int, int], start: int) -> str:
    """The sentence, or of a very long one the words around a place."""
    first, last = sentence
    if last - first <= 4 * _CONTEXT:
        return " ".join(text[first:last].split())
    left, right = max(first, start - _CONTEXT), min(last, start + 2 * _CONTEXT)
    words = text[left:right].split()
    words[:1] = ["…"] if left > first else words[:1]
    words[-1:] = ["…"] if right < last else words[-1:]
    return " ".join(words)

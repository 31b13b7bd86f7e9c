"""Random edits of a Word file's text, and what the saved file has lost, read without the product."""

import io
import re
import zipfile
from collections import Counter

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
OURS = "spacy-coherence"
_SENTENCE = re.compile(r"(?:(?<=\n\n)|(?<=[a-zß]{3}\. ))[A-ZÄÖÜ][^.\n|]{9,}?[a-zß]{3}\.(?= |\n\n)")
_WORD = re.compile(r"(?<= )[a-zäöüß]{3,}(?= )")
_UNSEEN = ("rPr", "lastRenderedPageBreak", "tab", "commentReference")


def moved_sentence(text, rng):
    sentences = _outside_blocks(_SENTENCE, text)
    moving, target = rng.sample(sentences, 2)
    edits = [(*moving.span(), ""), (target.start(), target.start(), f"{moving[0]} ")]
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end + (text[end] == " " and not new) :]
    return text


def moved_paragraph(text, rng):
    paragraphs = _outside_blocks(re.compile(r"(?<=\n\n)(?:[A-ZÄÖÜ#]|- )[^\n]+\n\n"), text)
    moving, target = rng.sample(paragraphs, 2)
    edits = [(*moving.span(), ""), (target.start(), target.start(), moving[0])]
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def reworded(text, rng):
    """The new text, and the word that it lacks."""
    word = rng.choice(_outside_blocks(_WORD, text))
    new = rng.choice(["", "Quark", f"{word[0]}x", f"{word[0]} ganz neu", f"{word[0]}\n\nNeu"])
    return text[: word.start()] + new + text[word.end() + (not new) :], word[0]


def _outside_blocks(pattern, text):
    blocks = re.compile(r"(?ms)^(`{3,}|:::).*?^\1$|^[|<$][^\n]*")
    return list(pattern.finditer(blocks.sub(lambda found: "|" * len(found[0]), text)))


def body(data):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml"))


def settled(root, accept):
    """With the product's own tracked changes accepted or rejected."""
    goes, stays = ("del", "ins") if accept else ("ins", "del")
    for change in [e for e in root.iter(W + "ins", W + "del") if e.get(W + "author") == OURS]:
        parent = change.getparent()
        if change.tag == W + goes and parent.tag == W + "rPr":
            parent.getparent().getparent().set("runs-on", "")
        elif change.tag == W + stays:
            for text in change.iter(W + "delText", W + "delInstrText"):
                text.tag = W + ("t" if text.tag == W + "delText" else "instrText")
            for child in list(change):
                change.addprevious(child)
        parent.remove(change)
    return root


def paragraphs(root, with_authors=True):
    """The properties of each, and its letters and objects, each with its look, link and field."""
    found, content, fields = [], [], []
    for paragraph in root.xpath("//w:p[not(ancestor::w:p)]", namespaces={"w": W[1:-1]}):
        for run in paragraph.iter(W + "r", "{*}oMath"):
            outer = list(run.iterancestors())
            outer = outer[: outer.index(paragraph)]
            if any(wrapper.tag == W + "p" for wrapper in outer):
                continue
            around = (_shape(w, 0) for w in outer if with_authors or w.tag != W + "ins")
            look = (*map(_shape, run.iterfind(f"{W}rPr/*")), *around)
            for child in (c for c in run if etree.QName(c).localname not in _UNSEEN):
                step = child.get(W + "fldCharType")
                fields += [""] * (step == "begin")
                if child.tag == W + "instrText" and fields:
                    fields[-1] += child.text or ""
                elif child.tag == W + "t":
                    content += [(letter, look, *fields) for letter in child.text or ""]
                elif child.tag != W + "br" or child.attrib:
                    content.append((_shape(child) + child.get(W + "id", ""), look))
                fields = fields[:-1] if step == "end" else fields
        if paragraph.get("runs-on") is None:
            own = (
                p for p in paragraph.iterfind(f"{W}pPr/*") if p.tag not in (W + "rPr", W + "sectPr")
            )
            found.append((tuple(map(_shape, own)), tuple(c for c in content if c[0].strip())))
            content = []
    return found


def _shape(element, depth=9):
    attributes = sorted(pair for pair in element.items() if pair[0] != W + "id")
    inner = [_shape(child, depth - 1) for child in element] if depth else []
    return f"{etree.QName(element).localname}{attributes}{inner}"


def sentences(root, with_authors=True):
    """A note's mark after the stop belongs to the sentence."""
    found = Counter()
    for _, content in paragraphs(root, with_authors):
        # A field shows in its letters, and its marks may stand on either side of a stop.
        start, content = 0, tuple(atom for atom in content if not atom[0].startswith("fldChar"))
        for index, (letter, *_) in enumerate(content):
            before = [c[0] for c in content[max(index - 9, 0) : index] if len(c[0]) == 1]
            if len(letter) == 1 and before[-1:] == ["."]:
                found[content[start:index]] += 1
                start = index
        found[content[start:]] += bool(content)
    return found


def ranges(root):
    """The letters that each comment and bookmark covers. It fails where one ends too soon."""
    found, inside = {}, set()
    for element in root.iter():
        kind, key = etree.QName(element).localname, element.get(W + "id")
        if kind in ("commentRangeStart", "bookmarkStart"):
            inside.add(name := (kind.removesuffix("Start"), key))
            found[name] = ""
        elif kind in ("commentRangeEnd", "bookmarkEnd"):
            inside.remove((kind.removesuffix("End"), key))
        elif kind == "t":
            for name in inside:
                found[name] += "".join((element.text or "").split())
    assert not inside
    return found


def losses(original, edited, removed="", is_tracked=False):
    """What is wrong with an edited file, in which only the letters of `removed` may be missing."""
    old, new = body(original), settled(body(edited), accept=True)
    before, after = (
        Counter(atom for _, content in paragraphs(root, not is_tracked) for atom in content)
        for root in (old, new)
    )
    found = list(Counter(atom[0] for atom in (before - after).elements()) - Counter(removed))
    found += ranges(old).keys() ^ ranges(new).keys()
    for tag in ("sectPr", "tbl", "commentReference", "del"):
        found += [tag] * (len(old.findall(f".//{W}{tag}")) != len(new.findall(f".//{W}{tag}")))
    ids = Counter(e.get(W + "id") for e in body(edited).iter(W + "ins", W + "del", W + "rPrChange"))
    found += [f"id {key}" for key, count in ids.items() if count > 1 or key is None]
    if is_tracked and paragraphs(settled(body(edited), accept=False)) != paragraphs(old):
        found.append("an untracked change")
    return found


def with_settings(data, setting):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            content = old.read(name)
            if name == "word/settings.xml":
                content = re.sub(rb"(<w:settings[^>]*>)", rb"\1" + setting.encode(), content)
            new.writestr(name, content)
    return file.getvalue()

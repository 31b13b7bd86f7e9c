"""Word files, from scraps of their XML."""

import io
import zipfile
from functools import cache

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

TITLE = "Ein Chor für das Dorf"
FOOTNOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style=None, properties=""):
    properties = f'<w:pStyle w:val="{style}"/>' * bool(style) + properties
    content = "".join(r if r.startswith("<") else run(r) for r in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def mark(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def opened_field(instruction):
    return f"{mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{mark('separate')}"


def field(instruction, result):
    return opened_field(instruction) + run(result) + mark("end")


def formula(text):
    return f"<m:oMath><m:r><m:t>{text}</m:t></m:r></m:oMath>"


@cache
def _template():
    """Without the 800 KB of styles that python-docx starts with."""
    document = docx.Document()
    for style in list(document.styles):
        if style.name not in ("Normal", "Heading 1", "List Bullet", "Header", "Caption"):
            style.delete()
    for key, link in list(document.part.rels.items()):
        if link.reltype.endswith("stylesWithEffects"):
            del document.part.rels[key]
    document.save(file := io.BytesIO())
    return file.getvalue()


def word_file(*parts, styles=""):
    document = docx.Document(io.BytesIO(_template()))
    document.sections[0].header.paragraphs[0].text = "Das steht auf jeder Seite."
    document.add_heading(TITLE)
    document.styles.element.extend(parse_xml(f"<w:styles {nsdecls('w')}>{styles}</w:styles>"))
    for part in parse_xml(f"<w:body {nsdecls('w', 'm')}>{''.join(parts)}</w:body>"):
        document.element.body.insert(-1, part)
    document.save(file := io.BytesIO())
    return file.getvalue()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(data, *changes):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members(data).items():
            for old, new in changes:
                content = content.replace(old.encode(), new.encode())
            archive.writestr(name, content)
    return file.getvalue()


def with_footnote(data, *paragraphs):
    """The note that FOOTNOTE refers to."""
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
    link = f'<Relationship Id="notes" Type="{kind}" Target="footnotes.xml"/><Relationship '
    parts = members(data)
    links = parts["word/_rels/document.xml.rels"].decode()
    parts["word/_rels/document.xml.rels"] = links.replace("<Relationship ", link, 1)
    note = f'<w:footnote w:id="2">{"".join(paragraphs)}</w:footnote>'
    parts["word/footnotes.xml"] = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def text_box(*paragraphs):
    return f"<w:r><w:pict><w:txbxContent>{''.join(paragraphs)}</w:txbxContent></w:pict></w:r>"


STRICT = [
    (f"schemas.openxmlformats.org/{space}/2006/", f"purl.oclc.org/ooxml/{space}/")
    for space in ("wordprocessingml", "officeDocument")
]

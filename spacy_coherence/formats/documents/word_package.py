"""The parts of a Word file. Those that are not replaced are saved byte for byte."""

import io
import posixpath
import zipfile
from typing import BinaryIO, TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TYPES = "[Content_Types].xml"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Package:
    """Names are compared without their namespace, in which Strict Open XML alone differs."""

    def __init__(self, file: BinaryIO) -> None:
        self._archive = zipfile.ZipFile(file)
        self._changed: dict[str, Element] = {}
        link = _link(self._parse("_rels/.rels"), "officeDocument")
        if link is None:
            raise ValueError("it has no main part")
        self._link_types = link.get("Type").rpartition("/")[0]
        self._main = link.get("Target").lstrip("/")
        self._folder, name = posixpath.split(self._main)
        self._links_name = posixpath.join(self._folder, "_rels", f"{name}.rels")
        self._links = etree.Element(
            f"{{{_RELATIONSHIPS}}}Relationships", None, {None: _RELATIONSHIPS}
        )
        if self._links_name in self._archive.namelist():
            self._links = self._parse(self._links_name)
        self.document = self._parse(self._main)

    def part(self, kind: str) -> Element | None:
        """The styles or the comments, if the document has any."""
        name = self._name_of(kind)
        return self._parse(name) if name in self._archive.namelist() else None

    def replace(self, kind: str, root: Element) -> None:
        name = self._name_of(kind)
        if name is None:
            name = posixpath.join(self._folder, f"{kind}.xml")
            taken = {link.get("Id") for link in self._links}
            free = next(f"rId{n}" for n in range(1, len(taken) + 2) if f"rId{n}" not in taken)
            link = {"Id": free, "Type": f"{self._link_types}/{kind}", "Target": f"{kind}.xml"}
            etree.SubElement(self._links, f"{{{_RELATIONSHIPS}}}Relationship", link)
            self._changed[self._links_name] = self._links
        types = self._parse(_TYPES)
        if all(entry.get("PartName") != f"/{name}" for entry in types):
            media = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            entry = {"PartName": f"/{name}", "ContentType": media}
            etree.SubElement(types, beside(types, "Override"), entry)
            self._changed[_TYPES] = types
        self._changed[name] = root

    def to_bytes(self) -> bytes:
        parts = {
            name: etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)
            for name, root in (self._changed | {self._main: self.document}).items()
        }
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for member in self._archive.infolist():
                data = parts.pop(member.filename, None) or self._archive.read(member)
                copy = zipfile.ZipInfo(member.filename, member.date_time)
                archive.writestr(copy, data, member.compress_type)
            for name, data in parts.items():
                archive.writestr(name, data)
        return file.getvalue()

    def _name_of(self, kind: str) -> str | None:
        link = _link(self._links, kind)
        if link is None:
            return None
        return posixpath.normpath(posixpath.join(self._folder, link.get("Target"))).lstrip("/")

    def _parse(self, name: str) -> Element:
        return etree.fromstring(self._archive.read(name), etree.XMLParser(resolve_entities=False))


def _link(links: Element, kind: str) -> Element | None:
    return next((link for link in links if link.get("Type", "").endswith(f"/{kind}")), None)


def tag_of(element: Element) -> str:
    """Without its namespace. A comment or an entity has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def beside(element: Element, name: str) -> str:
    """A name in the element's namespace."""
    return element.tag[: element.tag.find("}") + 1] + name


def find(element: Element, path: str) -> Element | None:
    for name in path.split("/"):
        element = next(element.iterchildren(f"{{*}}{name}"), None)
        if element is None:
            break
    return element


def value(element: Element, path: str = "", name: str = "val") -> str | None:
    """An attribute of the element or of one below it: None without that element, or ""."""
    found = find(element, path) if path else element
    return None if found is None else found.get(beside(found, name), "")


def is_on(switch: str | None) -> bool | None:
    return None if switch is None else switch not in ("0", "false", "off")


def new_element(like: Element, tag: str, *children: Element, **attributes: str) -> Element:
    """In the namespace of another."""
    element = etree.Element(beside(like, tag), {beside(like, k): v for k, v in attributes.items()})
    element.extend(children)
    return element


def new_text(like: Element, text: str) -> Element:
    element = etree.Element(beside(like, "t"), {_SPACE: "preserve"})
    element.text = text
    return element

"""XML as a tree whose elements know their lines, without entities and with bounded depth."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any
from xml.sax import ContentHandler, SAXParseException

from ..errors import InputError
from .documents import MOST_DEPTH
from .sources import Fit, Source


@dataclass
class XmlElement:
    tag: str  # without its namespace
    attributes: dict[str, str]
    line: int
    children: list[XmlElement] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def all(self, tag: str) -> list[XmlElement]:
        return [child for child in self.children if child.tag == tag]

    def below(self, tag: str) -> list[XmlElement]:
        """Like `all`, but at any depth."""
        return self.all(tag) + [each for child in self.children for each in child.below(tag)]


def has_root(tag: str, source: Source) -> Fit:
    head = "\n".join(source.head).lstrip()
    found = head.startswith("<") and re.search(rf"<(\w+:|!DOCTYPE )?{tag}\b", head, re.IGNORECASE)
    return Fit.MARKED if found else Fit.NONE


def parse_xml(source: Source) -> XmlElement:
    from defusedxml import DefusedXmlException
    from defusedxml.expatreader import create_parser

    parser = create_parser(forbid_external=False)  # A DTD may be named; it is never fetched.
    parser.setContentHandler(builder := _Builder(parser, source))
    text = source.text()
    try:
        parser.feed(text.lstrip() if text.lstrip().startswith("<?xml") else text)
        parser.close()
    except SAXParseException as error:
        place = source.place(error.getLineNumber())
        raise InputError(f"bad XML: {error.getMessage()}", place=place) from None
    except DefusedXmlException:
        place = source.place(parser.getLineNumber())
        raise InputError("XML that declares entities is not read", place=place) from None
    return builder.open[0].children[0]


class _Builder(ContentHandler):
    def __init__(self, parser: Any, source: Source) -> None:
        super().__init__()
        self._parser, self._source = parser, source
        self.open = [XmlElement("", {}, 0)]

    def startElement(self, name: str, attrs: Any) -> None:
        line = self._parser.getLineNumber()
        if len(self.open) > MOST_DEPTH:
            cause = f"elements nest more than {MOST_DEPTH} deep"
            raise InputError(cause, place=self._source.place(line))
        element = XmlElement(name.rpartition(":")[2].lower(), dict(attrs), line)
        self.open[-1].children.append(element)
        self.open.append(element)

    def endElement(self, name: str) -> None:
        self.open.pop()

    def characters(self, content: str) -> None:
        self.open[-1].pieces.append(content)

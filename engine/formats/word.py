"""The paragraphs and tables of a Word document."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from engine.formats.archive import Archive
from engine.formats.safe_xml import elements
from engine.formats.text import decode

DOCUMENT = "word/document.xml"
_NAMESPACES = (
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}",
    "{http://purl.oclc.org/ooxml/wordprocessingml/main}",
)
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, text that tracked changes remove, and the second copy of each text box.
_UNSEEN = {"pPr", "rPr", "del", "moveFrom", "Fallback", "rt"}


def word_blocks(archive: Archive) -> Iterator[list[str]]:
    """A paragraph as one text, and a table's row as the texts of its cells."""
    tags = [namespace + name for namespace in _NAMESPACES for name in ("p", "tr")]
    for _, block in elements(decode(archive.read(DOCUMENT)), *tags):
        cells = [cell for cell in block if _name(cell) == "tc"] or [block]
        yield ["".join(_texts(cell)).strip() for cell in cells]


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _texts(element: Element) -> Iterator[str]:
    for child in element:
        name = _name(child)
        if name == "t":
            yield child.text or ""
        elif name in _SIGNS:
            yield _SIGNS[name]
        elif name == "p":
            yield from ("\n", *_texts(child), "\n")
        elif name not in _UNSEEN:
            yield from _texts(child)

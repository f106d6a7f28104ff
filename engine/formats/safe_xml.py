"""XML from users: read piece by piece, with line numbers and without entities."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from engine.errors import InputError
from engine.sentences import sentence

PIECE = 2**18
MAX_DEPTH = 200


class _Builder:
    """Builds a tree for each outermost element of the wanted names, and for nothing else."""

    def __init__(self, tags: tuple[str, ...]) -> None:
        self.tags = tags
        self.finished: list[tuple[int, Element]] = []
        self.tree = TreeBuilder()
        self.depth = self.line = 0
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.depth:
            if tag not in self.tags:
                return
            self.tree, self.line = TreeBuilder(), self.parser.parser.CurrentLineNumber
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise _damaged(self.line)
        self.tree.start(tag, attributes)

    def data(self, text: str) -> None:
        if self.depth:
            self.tree.data(text)

    def end(self, tag: str) -> None:
        if self.depth:
            element = self.tree.end(tag)
            self.depth -= 1
            if not self.depth:
                self.finished.append((self.line, element))

    def close(self) -> None:
        """The parser asks its target for a result; this one has handed over everything."""


def elements(xml: str, *tags: str) -> Iterator[tuple[int, Element]]:
    """Each outermost element with one of these names, and the line on which it starts."""
    builder = _Builder(tags)
    try:
        for start in range(0, len(xml), PIECE):
            builder.parser.feed(xml[start : start + PIECE])
            yield from builder.finished
            builder.finished.clear()
        builder.parser.close()
    except ParseError as fault:
        raise _damaged(fault.position[0]) from fault
    except DefusedXmlException as fault:
        raise InputError(
            sentence("This file defines XML entities, which I don't read. Export it again.")
        ) from fault
    yield from builder.finished


def _damaged(line: int) -> InputError:
    return InputError(
        sentence("The XML in this file is damaged in line {line}. Export it again.", line=line)
    )

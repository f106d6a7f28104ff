"""Bytes to text, for every file that users hand in."""

import io
from collections.abc import Iterator

from turbohtml.detect import Detection, detect

from engine.errors import InputError
from engine.sentences import sentence

NOT_TEXT = sentence("This is not a text file. Save it as plain text (UTF-8) and try again.")
# As a browser reads a page from a Western domain, where a short list is never taken for Czech.
_WESTERN = Detection(tld="de")


def decode(content: bytes) -> str:
    text = content.decode(detect(content, _WESTERN).codec or "utf-8").removeprefix("\ufeff")
    if "\0" in text:
        raise InputError(NOT_TEXT)
    return text


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, trimmed and numbered as an editor shows them."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.isspace():
            yield number, line.strip()

"""Bytes to text, for every file that users hand in."""

import io
import logging
from collections.abc import Iterator

import chardet

from engine.errors import InputError
from engine.sentences import sentence

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251"]
NOT_TEXT = sentence("This is not a text file. Save it as plain text (UTF-8) and try again.")
# Nothing in a file names its code page, and a few Western words can pass for one of these.
_DOUBTFUL = {"cp1250": "Windows-1250", "cp1251": "Windows-1251"}

log = logging.getLogger(__name__)


def _encoding(content: bytes) -> str:
    found = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=ENCODINGS, compat_names=False
    )
    return found["encoding"] or "utf-8"


def encoding_notes(content: bytes) -> list[str]:
    """A warning, if `decode` reads these bytes in a code page that it may have mistaken."""
    name = None if content.isascii() else _DOUBTFUL.get(_encoding(content))
    if name is None:
        return []
    return [
        sentence(
            "I read this file as {encoding}. If letters look wrong, save it as UTF-8.",
            encoding=name,
        )
    ]


def decode(content: bytes) -> str:
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError:
        raise InputError(NOT_TEXT) from None
    if "\0" in text:
        raise InputError(NOT_TEXT)
    for note in encoding_notes(content):
        log.warning(note)  # On the command line, this goes to standard error.
    return text


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, trimmed and numbered as an editor shows them."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.isspace():
            yield number, line.strip()

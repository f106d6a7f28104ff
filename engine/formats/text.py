"""Bytes to text, for every file that users hand in."""

import io
from collections.abc import Iterator

import chardetng_py
import webencodings

from engine.errors import InputError
from engine.sentences import sentence

NOT_TEXT = sentence("This is not a text file. Save it as plain text (UTF-8) and try again.")


def decode(content: bytes) -> str:
    """As Firefox reads a page from a Western domain: a short list is never taken for Czech."""
    try:
        text: str = webencodings.decode(
            content, chardetng_py.detect(content, allow_utf8=True, tld=b"de"), errors="strict"
        )[0]
    except (UnicodeError, LookupError):
        raise InputError(NOT_TEXT) from None
    if "\0" in text:
        raise InputError(NOT_TEXT)
    return text


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, trimmed and numbered as an editor shows them."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.isspace():
            yield number, line.strip()

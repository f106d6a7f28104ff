"""Bytes to text, for every file that users hand in."""

import io
import math
from collections.abc import Iterator

from charset_normalizer import from_bytes

from engine.errors import InputError
from engine.sentences import sentence

# The first of these that fits. Left to judge by how the text looks, detection misreads short
# Western European files, and UTF-8 with rare symbols.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> str:
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise InputError(
            sentence("This is not a text file. Save it as plain text (UTF-8) and try again.")
        )
    return str(match)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, trimmed and numbered as an editor shows them."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.isspace():
            yield number, line.strip()

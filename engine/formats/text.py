"""Bytes to text, for every file that users hand in."""

from charset_normalizer import from_bytes

from engine.errors import InputError

# Left to choose among all code pages, detection misreads short Western European files.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> str:
    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise InputError("This is not a text file. Save it as plain text (UTF-8) and try again.")
    return str(match)

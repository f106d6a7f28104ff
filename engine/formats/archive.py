"""Excel, Word and Anki files are ZIP archives, which may unpack to far more than they weigh."""

import io
import zlib
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from engine.errors import InputError
from engine.formats.material import MAX_UNPACKED_BYTES, MEGABYTE
from engine.sentences import sentence

ZIP_START = b"PK\x03\x04"
OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"  # also a new Office file that has a password

DAMAGED = sentence("This file is damaged. Save or export it again.")
OLD_OFFICE = sentence(
    "This is an old Office file, or it has a password. Save it as .xlsx or .docx, without one."
)
_TOO_LARGE = sentence(
    "This file unpacks to more than {limit} MB. Split it into several.",
    limit=MAX_UNPACKED_BYTES // MEGABYTE,
)
_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Archive:
    def __init__(self, content: bytes) -> None:
        try:
            self._zip = ZipFile(io.BytesIO(content))
        except _FAULTS as fault:
            raise InputError(DAMAGED) from fault
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise InputError(_TOO_LARGE)
        # Python unpacks the other methods without a bound, and none of these programs uses them.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise InputError(DAMAGED)
        self.names = self._zip.namelist()

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(name) as member:
                return unpacked(member)
        except _FAULTS as fault:
            raise InputError(DAMAGED) from fault


def unpacked(stream: IO[bytes]) -> bytes:
    content = stream.read(MAX_UNPACKED_BYTES + 1)
    if len(content) > MAX_UNPACKED_BYTES:
        raise InputError(_TOO_LARGE)
    return content

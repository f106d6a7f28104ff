"""Items with known options, read from JSON Lines."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.formats.text import decode
from engine.items import Gap

LONGEST_STEM = 5000
LONGEST_KEY = 200


@dataclass(frozen=True)
class Example:
    """A gap, the distractors that its author wrote, and the words known to be right as well.

    `row` is the whole line, for the fields that only one data set has.
    """

    gap: Gap
    distractors: tuple[str, ...]
    valid: tuple[str, ...]
    row: dict[str, Any]


def read_examples(path: Path) -> list[Example]:
    try:
        content = path.read_bytes()
        content = gzip.decompress(content) if path.suffix == ".gz" else content
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path} ({error}): check the file.") from error
    return [
        Example(gap, listed(row, "distractors"), listed(row, "valid"), row)
        for gap, row in parse_gaps(decode(content))
    ]


def listed(row: dict[str, Any], name: str) -> tuple[str, ...]:
    words = [] if row.get(name) is None else row[name]
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise InputError(
            f'The line with the key "{row["key"]}": write "{name}" as a list of texts, '
            'like ["milk", "silk"].'
        )
    return tuple(words)


def parse_gaps(text: str) -> Iterator[tuple[Gap, dict[str, Any]]]:
    """Each line that is not empty, as a gap and as it stands."""
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise InputError(
                f"Line {number} is not a JSON object: write one on each line, like "
                '{"stem": "Bees make ____.", "key": "honey"}.'
            )
        yield _gap(row, number), row


def _gap(row: dict[str, Any], number: int) -> Gap:
    fields = {}
    for name in ("stem", "key", "prev", "next", "language"):
        value = "" if row.get(name) is None else row[name]
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise InputError(f'Line {number}: write "{name}" as text, in double quotes.')
        # JSON can spell half a surrogate pair, which no tokeniser accepts.
        fields[name] = str(value).encode(errors="replace").decode().strip()
    for name, limit in (("stem", LONGEST_STEM), ("key", LONGEST_KEY)):
        if not fields[name]:
            raise InputError(f'Line {number} has no "{name}": add one.')
        if len(fields[name]) > limit:
            raise InputError(f'Line {number}: shorten "{name}" to {limit} characters or fewer.')
    return Gap(**fields | {"language": fields["language"].lower() or "en"})

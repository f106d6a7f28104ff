"""Items with known options, read from JSON Lines."""

import gzip
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.formats.examples import parse_gaps
from engine.formats.text import decode
from engine.items import Gap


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

"""Gaps as JSON Lines: `stem` and `key`, and optionally `prev`, `next` and `language`."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from engine.errors import InputError
from engine.formats.entries import tidy, with_even_blanks
from engine.formats.jsonl import json_rows
from engine.items import Gap
from engine.language import LANGUAGES
from engine.language.tables import code_of

LONGEST = {"stem": 5000, "key": 200, "prev": 5000, "next": 5000, "language": 40}


def parse_gaps(text: str) -> Iterator[tuple[Gap, dict[str, Any]]]:
    """Each line that is not empty, as a gap and as it stands."""
    for number, _, row in json_rows(text, json.JSONDecoder()):
        if not isinstance(row, dict):
            raise InputError(
                f"Line {number} is not a JSON object: write one on each line, like "
                '{"stem": "Bees make ____.", "key": "honey"}.'
            )
        try:
            yield gap_of(row), row
        except InputError as fault:
            raise InputError(f"Line {number}: {fault}") from None


def gap_of(row: Mapping[str, object]) -> Gap:
    fields = {name: _text(row, name) for name in LONGEST}
    for name in ("stem", "key"):
        if not fields[name]:
            raise InputError(f'"{name}" is missing or empty: fill it in.')
    language = code_of(fields["language"] or "en")
    if language is None:
        raise InputError(
            f'"{fields["language"]}" is not among the languages: use {", ".join(LANGUAGES)}.'
        )
    return Gap(**fields | {"stem": with_even_blanks(fields["stem"]), "language": language})


def _text(row: Mapping[str, object], name: str) -> str:
    value = "" if row.get(name) is None else row[name]
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f'"{name}" is not text: write it in double quotes.')
    text = tidy(str(value))
    if len(text) > LONGEST[name]:
        raise InputError(f'"{name}" has over {LONGEST[name]} characters: shorten it.')
    return text

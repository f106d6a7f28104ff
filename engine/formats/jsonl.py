"""Our own JSON Lines: `kind`, `prompt`, `answer`, `distractors`."""

import json
import re
from collections.abc import Iterator, Sequence

from engine.errors import InputError
from engine.formats.archive import DAMAGED
from engine.formats.entries import Entry, Found, skip
from engine.formats.text import numbered_lines
from engine.sentences import sentence

# A comment or a code fence may stand above the first object.
_START = re.compile(r'\s*+(?:(?:#|//|```).*\n\s*+)*+(\[\s*+)?\{\s*"[^"\n]*"\s*:')
_NO_DATA = ("#", "//", "```")
_AS_WRITTEN = json.JSONDecoder(parse_int=str, parse_float=str)  # An answer of 1.50 stays so.
# `clozebot quiz --json` writes the second of each.
_PROMPTS = ("prompt", "stem", "question", "front", "term")
_ANSWERS = ("answer", "key", "back", "definition")


def is_jsonl(start: str) -> bool:
    return bool(_START.match(start))


def read_jsonl(text: str) -> Iterator[Found]:
    return (_entry(*found) for found in json_rows(text, _AS_WRITTEN))


def json_rows(text: str, decoder: json.JSONDecoder) -> Iterator[tuple[int, str, object]]:
    """The number, text and value of each line, or of each element if the file is one array.

    The value is None if the line is not JSON.
    """

    def decoded(part: str) -> object:
        try:
            return decoder.decode(part.rstrip("`\r\n"))
        except (ValueError, RecursionError):
            return None

    start = _START.match(text)
    if start and start[1]:
        rows = decoded(text[start.start(1) :])
        if not isinstance(rows, list):
            raise InputError(DAMAGED)
        yield from ((number, str(row), row) for number, row in enumerate(rows, 1))
    else:
        lines = ((n, line) for n, line in numbered_lines(text) if not line.startswith(_NO_DATA))
        yield from ((n, line, decoded(line.removesuffix(","))) for n, line in lines)


def _entry(number: int, line: str, row: object) -> Found:
    if not isinstance(row, dict):
        return skip(number, line, sentence("it is not a JSON object on one line."))
    prompt, answer = (
        next((row[name] for name in names if name in row), None) for names in (_PROMPTS, _ANSWERS)
    )
    wrong, hint = row.get("distractors") or [], row.get("hint") or ""
    if (
        isinstance(prompt, str)
        and isinstance(answer, str)
        and isinstance(wrong, list)
        and all(isinstance(text, str) for text in (hint, *wrong))
    ):
        return Entry(number, prompt, answer, wrong, hint, row.get("grammar") is True)
    why = sentence("it needs text for “prompt” and “answer”, and a list of text for “distractors”.")
    return skip(number, line, why)


def write_jsonl(entries: Sequence[Entry], title: str) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return "".join(f"{encode(_row(entry))}\n" for entry in entries).encode()


def _row(entry: Entry) -> dict[str, object]:
    extras = {"hint": entry.hint, "grammar": entry.grammar}
    return {
        "kind": "choice" if entry.wrong else "typed",
        "prompt": entry.prompt,
        "answer": entry.answer,
        "distractors": entry.wrong,
        **{name: value for name, value in extras.items() if value},
    }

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
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)  # An answer stays as it is written.


def is_jsonl(start: str) -> bool:
    return bool(_START.match(start))


def read_jsonl(text: str) -> Iterator[Found]:
    start = _START.match(text)
    if start and start[1]:
        rows = _decoded(text[start.start(1) :])
        if not isinstance(rows, list):
            raise InputError(DAMAGED)
        yield from (_entry(number, str(row), row) for number, row in enumerate(rows, 1))
    else:
        lines = numbered_lines(text)
        yield from (_entry(n, line, _decoded(line.removesuffix(","))) for n, line in lines)


def _decoded(text: str) -> object:
    try:
        return _DECODER.decode(text.rstrip("`\n"))
    except (ValueError, RecursionError):
        return None


def _entry(number: int, line: str, row: object) -> Found:
    if not isinstance(row, dict):
        return skip(number, line, sentence("it is not a JSON object on one line."))
    # `clozebot quiz --json` calls them stem and key.
    prompt, answer = row.get("prompt", row.get("stem")), row.get("answer", row.get("key"))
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

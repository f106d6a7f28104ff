"""Our own JSON Lines: `kind`, `prompt`, `answer`, `distractors`."""

import json
import re
from collections.abc import Iterator, Sequence

from engine.formats.entries import Entry, Found, skip
from engine.formats.text import numbered_lines
from engine.sentences import sentence

_OBJECT = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')


def is_jsonl(start: str) -> bool:
    return bool(_OBJECT.match(start))


def read_jsonl(text: str) -> Iterator[Found]:
    for number, line in numbered_lines(text):
        yield _entry(number, line)


def _entry(number: int, line: str) -> Found:
    try:
        # A number that is an answer stays as it is written.
        row = json.loads(line, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        row = None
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

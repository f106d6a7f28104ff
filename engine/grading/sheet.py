"""The table of typed answers that `clozebot grade` reads."""

from typing import NamedTuple

from engine.errors import InputError
from engine.formats.columns import read_columns
from engine.items import Card

COLUMNS = ("language", "question", "answer", "typed")


class Row(NamedTuple):
    language: str
    card: Card
    typed: str


def read_sheet(text: str) -> list[Row]:
    rows = []
    columns = {name: [name] for name in COLUMNS}
    for line, (language, question, answer, typed) in read_columns(text, columns, ["question"]):
        if not answer.strip():
            raise InputError(f"Line {line} has no answer: fill it in.")
        rows.append(Row(language, Card(question, answer), typed))
    return rows

"""Sentences for teachers and learners, which the bot can put into their own language."""

from collections.abc import Callable, Mapping
from typing import Any, Self


class Sentence(str):
    """English text that remembers its template and values."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, values: Mapping[str, object]) -> Self:
        self = super().__new__(cls, template.format_map(values))
        self.template, self.values = template, values
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Sentence, (self.template, self.values)


def sentence(template: str, /, **values: object) -> Sentence:
    """`template` must be a literal, as it is extracted for translation.

    Values are numbers, users' own text or other sentences, never English built in code.
    """
    return Sentence(template, values)


def translated(text: str, catalogue: Callable[[str], str]) -> str:
    if not isinstance(text, Sentence):
        return text
    values = {
        name: translated(value, catalogue) if isinstance(value, str) else value
        for name, value in text.values.items()
    }
    return catalogue(text.template).format_map(values)


def stored(value: object) -> Any:
    """A sentence as JSON, so that it can be translated when it is read."""
    if not isinstance(value, Sentence):
        return value
    return [value.template, {name: stored(inner) for name, inner in value.values.items()}]


def restored(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    template, values = value
    return Sentence(template, {name: restored(inner) for name, inner in values.items()})
